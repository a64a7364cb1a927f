// Running something once for every index of a box, by running it once at an index of placeholders.
#ifndef FOLDCHECK_TENSOR_SCOPE_H
#define FOLDCHECK_TENSOR_SCOPE_H

#include "oracle/tensor/index.h"

typedef struct {
  Index at, sizes;
  // The rest is the scope's own.
  Term reach, ub, past_bound, in_range;
  uint32_t notes, first_term;
} IndexScope;

// No size may be negative.
IndexScope scope_open(Step *step, Index sizes);
// Makes the choices since scope_open differ from index to index, in the `values` too, and raises
// undefined behaviour if some index has it. Returns NULL, or what cannot be said for all at once.
const char *scope_close(Step *step, const IndexScope *scope, Lane *values, uint32_t count);
// The same, but gives up on the function in that case.
void scope_finish(Step *step, const IndexScope *scope, Lane *values, uint32_t count);
// Leaves the scope, and what was run in it, for a caller that is about to undo all that.
void scope_abandon(Step *step, const IndexScope *scope);

// Whether the instruction's regions leave the memory model alone and make no call.
bool regions_are_quiet(const Step *step);

#endif
