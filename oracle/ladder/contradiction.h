// A refinement that fails has a source with no undefined behaviour and a target with some. Where
// the two have the same conditions for it, no solver is needed to see that this cannot be.
#ifndef FOLDCHECK_LADDER_CONTRADICTION_H
#define FOLDCHECK_LADDER_CONTRADICTION_H

#include "oracle/term/term.h"

// True only if the condition never holds, as its own conjuncts show by `and`, `or` and `not`.
bool contradicts_itself(Arena *arena, Term condition);

#endif
