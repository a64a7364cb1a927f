// Reductions: applying a body to an accumulator, once for each value of a counter.
#ifndef FOLDCHECK_TENSOR_FOLD_H
#define FOLDCHECK_TENSOR_FOLD_H

#include "oracle/tensor/index.h"

// The counter and both terms of each accumulator are placeholders, over which `next` is stated.
typedef struct {
  Term counter, trips;
  uint32_t count;
  const Lane *accumulators, *next;
} Fold;

// A pair of placeholders that stands for what is carried at a position of the given rank.
Lane accumulator_new(Step *step, uint32_t width, uint32_t rank);

// The accumulators after counting up from 0. A fold is unrolled, as far as the loop bound if its
// length is not known. Or, under TensorPlan.names_folds, it is an unknown function that is named
// after its body, so that two folds that are made alike are equal at any length.
Lane *fold_run(Step *step, const Fold *fold, const Lane *initial);

// For a reduction whose order is not specified, of `count` steps or so. Proofs follow it in order.
// A counterexample must stand in any order, so there the source's is poison unless it is exact:
// returns what to add to the poison of `next`, which was computed from `accumulator`.
Term reduction_doubt(Step *step, const Type *type, Term accumulator, Term next, uint64_t count);

#endif
