// Ridding a goal of its quantifier, since the search at all widths has none.
#ifndef FOLDCHECK_REWRITES_PROVE_CHOICES_H
#define FOLDCHECK_REWRITES_PROVE_CHOICES_H

#include "oracle/term/term.h"

// A condition with no choices of the source, which holds wherever `condition` holds for all of
// them. It is a disjunction of cases that are best solved apart. `pairs` is as for ladder_refute.
Term guess_choices(Term condition, TermList pairs);

#endif
