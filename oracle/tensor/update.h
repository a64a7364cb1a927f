// From what one trip of a loop does to the element at each position, to what all its trips do.
#ifndef FOLDCHECK_TENSOR_UPDATE_H
#define FOLDCHECK_TENSOR_UPDATE_H

#include "oracle/tensor/fold.h"

// The lanes are in terms of tensor_position.
typedef struct {
  Index sizes;
  Term trip, trips;
  Lane initial;
  Lane before; // from accumulator_new
  Lane after;  // in terms of `trip`, and of `before` at any position
  bool is_buffer;
} Update;

// Whether it reads another state, at any position.
bool update_reads(Step *step, const Update *update, Lane other_before);
// Returns false if an element depends on another one, or its trips cannot be found.
bool update_solve(Step *step, const Update *update, Lane *last, bool *is_fold);

#endif
