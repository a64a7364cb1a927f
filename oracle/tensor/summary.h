// Says what a whole loop does from one trip, whose number is a placeholder. It is exact, and works
// where each element that the loop changes depends on no other such element: an element is then
// either written by one trip, which is found from its position, or is a fold over all of them.
#ifndef FOLDCHECK_TENSOR_SUMMARY_H
#define FOLDCHECK_TENSOR_SUMMARY_H

#include "oracle/tensor/index.h"

typedef struct {
  Term trips;
  uint32_t depth; // tells the loops of one instruction apart
  uint32_t carried_count;
  // Runs the trip with this number, from 0, and returns what it carries on.
  const Lanes *(*run_trip)(Step *step, void *context, Term trip, const Lanes *carried);
  void *context;
  bool is_ordered; // set if several trips may write one element
} Summary;

// Updates the buffers and returns what is carried at the end, or changes nothing and returns NULL.
const Lanes *sum_up(Step *step, Summary *summary, const Lanes *initial);

#endif
