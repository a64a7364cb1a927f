// Reduction of a failing program to a canonical, minimal one.
#ifndef FOLDCHECK_REDUCE_REDUCE_H
#define FOLDCHECK_REDUCE_REDUCE_H

#include "oracle/ir/module.h"

typedef struct {
  // Sets fails[i], which starts false, for the first candidate that still fails in the same way.
  // Returns false to end the reduction early.
  // The candidates are valid, keep the names of their symbols, and last only for the call.
  bool (*test)(void *context, Module *const *candidates, uint32_t count, bool *fails);
  void *context;
  uint32_t batch; // the most candidates in one call: 1 in process, about 100 for an outside tool
} Reduction;

// Returns the smallest failing program found, in `arena`. `program` must fail. Any of its
// functions and globals may go, so the test decides which of them matter.
Module *reduce_program(Arena *arena, const Module *program, const Reduction *reduction);

#endif
