// Simplifies a goal by what it states outright.
#ifndef FOLDCHECK_LADDER_UNITS_H
#define FOLDCHECK_LADDER_UNITS_H

#include "oracle/term/normalise.h"

// A goal that has a solution just if this one has, though not the same one. Each of its factors is
// true within the others, and a variable that it equates with a term is that term.
Term propagate_units(Normaliser *normaliser, Term goal);

#endif
