// A view picks out elements of a base and numbers them anew. Tensors and memrefs share them.
#ifndef FOLDCHECK_TENSOR_VIEW_H
#define FOLDCHECK_TENSOR_VIEW_H

#include "oracle/tensor/fields.h"
#include "oracle/tensor/tensor.h"

typedef struct {
  Index sizes;
  Index to_base; // in terms of the view's position
  // These two are in terms of the base's position.
  Term covers;
  Index from_base; // where it covers
  Term repeats;    // two of its indexes pick one element, so that `from_base` means nothing
  Term misfit;     // it does not lie in its base
} View;

View view_whole(Step *step, Index sizes);

// As many of each as the base has dimensions.
typedef struct {
  Index offsets, sizes, strides;
  const bool *is_dropped; // from the view, which has a lower rank
} Slice;
// From an instruction whose first three fields are the static offsets, sizes and strides, and whose
// last operands are the dynamic ones. `part` is the type of the slice, or NULL to drop nothing.
Slice slice_of_instr(Step *step, const Type *part);
View view_slice(Step *step, Index base_sizes, Slice slice);

// `groups` has the number of dimensions into which each of the base's is split.
View view_expand(Step *step, Index base_sizes, Field groups, Index sizes);
// `groups` has the number of the base's dimensions that make each of the view's.
View view_collapse(Step *step, Index base_sizes, Field groups);
// Dimension i of the view is dimension `order[i]` of the base.
View view_permute(Step *step, Index base_sizes, const int64_t *order);
// `inner` is a view of `outer`.
View view_compose(Step *step, View outer, View inner);

// In terms of the view's position.
Lane view_read(Step *step, View view, Lanes base);
// The base with `part`, a tensor of the view's shape, written through the view where `when` holds.
Lanes view_write(Step *step, View view, Lanes base, Term when, Lanes part);

// Row by row, as the identity layout has it.
Term index_linearise(Step *step, Index at, Index sizes);

#endif
