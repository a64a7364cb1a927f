// What the files of the tensor dialect share, with each other and with the reader.
#ifndef FOLDCHECK_DIALECTS_TENSOR_TABLES_H
#define FOLDCHECK_DIALECTS_TENSOR_TABLES_H

#include "oracle/tensor/view.h"

#define TENSOR_CONSTANT "tensor.constant"
#define TENSOR_ELEMENTWISE "tensor.elementwise"

extern const OpTable tensor_view_table;

// The element that the instruction's region yields for each position. It is run only where
// `is_needed` holds, which is in terms of the position.
Lane tensor_generated(Step *step, Index sizes, Term is_needed);
// The meaning of tensor.rank and memref.rank.
void shaped_rank(Step *step);

#endif
