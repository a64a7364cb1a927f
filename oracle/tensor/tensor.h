// A tensor is a shape and a function from index to element. Its lanes are its sizes, and then one
// lane whose terms give the element at the placeholders of tensor_position. What that lane gives
// outside the shape means nothing. So the cost of a tensor does not grow with its size.
#ifndef FOLDCHECK_TENSOR_TENSOR_H
#define FOLDCHECK_TENSOR_TENSOR_H

#include "oracle/tensor/index.h"

Index tensor_position(Step *step, uint32_t rank);
static inline Lane *tensor_element(Lanes tensor) { return &tensor.lanes[tensor.count - 1]; }
// `element` is in terms of tensor_position. The type has the sizes that are constants.
Lanes tensor_new(Step *step, const Type *element_type, Index sizes, Lane element);

// Of a tensor or a memref. One that is poison is undefined behaviour.
Index shaped_sizes(Step *step, Lanes shaped);
// The sizes of a type, whose dynamic ones are these operands in turn. Negative ones are undefined.
Index sizes_from_operands(Step *step, const Type *type, const Lanes *operands);
// The operands from `first` on. One that is poison is undefined behaviour.
Index index_of_operands(Step *step, uint32_t first, uint32_t count);

// These two do not check the bounds.
Lane tensor_at(Step *step, Lanes tensor, Index at);
Lanes tensor_with(Step *step, Lanes tensor, Term when, Index at, Lane value);
// `then` where the condition holds, which is in terms of tensor_position too.
Lanes tensor_where(Step *step, Lanes tensor, Term condition, Lane then);
// A tensor of the same sizes that records where the other is written, even with what it held.
Lanes marks_new(Step *step, Lanes tensor);
Lanes marks_with(Step *step, Lanes marks, Term is_written);

// Sets a result, whose type must agree with the sizes. All of it is poison where `poison` holds.
void tensor_give(Step *step, uint32_t result, Index sizes, Lane element, Term poison);
// Indexes or sizes that do not fit are undefined behaviour. Yet operations on tensors and views are
// Pure, and are moved to where they would not have run, so in a counterexample's target they give
// only poison. Returns where they do.
Term tensor_misfit(Step *step, Term condition, const char *reason);
// Where the sizes are not those that the type states.
Term sizes_belie_type(Step *step, Index sizes, const Type *type);

// An element of a tensor whose contents are not specified.
Lane element_unspecified(Step *step, const Type *element_type, uint32_t rank);
// One that is an unknown function of the position and of `seed`, which may be NULL. Tensors of one
// name and seed are equal.
Lane element_unknown(Step *step, const Type *element_type, uint32_t rank, const char *name,
                     Term seed);
// A row of a constant: `count` pairs of a position and the bits from there on, in order.
Lane element_of_runs(Step *step, const Type *element_type, Term position, const int64_t *runs,
                     uint32_t count);
// How many bits each dynamic size of such a type has, so that their product fits in an index.
uint32_t dynamic_size_bits(Step *step, const Type *type);

// What the operations in a region see of the one around them.
typedef struct Enclosing {
  const Instr *instr;
  Index counters;
  Lanes *outputs; // as far as they have been combined
  Lanes *marks;   // NULL, or for each output a tensor that is 1 where a trip has put a slice
} Enclosing;
Enclosing **enclosing_of(const Step *step);
// Runs the first region with `enclosing`, and returns the `count` values that it yields.
const Lanes *run_enclosed(Step *step, Enclosing enclosing, const Lanes *arguments, uint32_t count);
Lanes scalar_lanes(Step *step, const Type *type, Lane lane);

#endif
