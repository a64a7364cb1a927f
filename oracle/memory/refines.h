// What the comparison of memories takes from that of scalars.
#ifndef FOLDCHECK_MEMORY_REFINES_H
#define FOLDCHECK_MEMORY_REFINES_H

#include "oracle/memory/side.h"

// `step` if it is of that side, and else the side's own.
Step *step_on_side(Step *step, Memory *memory);
// A property of a block: whether it is unsettled that another object may stand in for it.
Term target_is_interchangeable(Memory *memory, const Target *target, const void *by_local);
// A hint for matching the source's choices.
void note_pair(World *world, Term source, Term target);
// A frozen value can match any one use of undef, but not two. Says whether it drew both again.
bool draw_again(Memory *first, Lane *a, Memory *second, Lane *b);
// Where two blocks differ in their object, or in the parameter that they are based on.
Term origins_differ(World *world, Term a, Term b);

#endif
