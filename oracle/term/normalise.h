#ifndef FOLDCHECK_TERM_NORMALISE_H
#define FOLDCHECK_TERM_NORMALISE_H

#include "oracle/term/term.h"

// Rewrites terms towards a normal form, and remembers what it has done.
typedef struct Normaliser Normaliser;

Normaliser *normaliser_new(Terms *terms);
// The result has the same value as `term` whatever its variables and functions are.
Term normalise(Normaliser *normaliser, Term term);

#endif
