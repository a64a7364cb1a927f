// Exact rewrites of float terms that a solver would have to find gate by gate.
#ifndef FOLDCHECK_TERM_FLOAT_IDENTITIES_H
#define FOLDCHECK_TERM_FLOAT_IDENTITIES_H

#include "oracle/term/term.h"

// Does arithmetic in the narrowest format that gives the same result, and moves it into the arms of
// a choice where that folds a constant.
Term apply_float_identities(Term term);

// The operand, if `term` only sets, clears, flips or replaces its top bit; else NULL.
Term float_under_sign(Term term);

#endif
