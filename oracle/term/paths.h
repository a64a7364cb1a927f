// Path conditions as decision diagrams over the comparisons that they are made of, so that two
// which are equal by logic alone are one term. Every answer is safe: where a diagram would be too
// large, nothing is simplified and nothing is implied.
#ifndef FOLDCHECK_TERM_PATHS_H
#define FOLDCHECK_TERM_PATHS_H

#include "oracle/term/term.h"

// The first condition met that is equal to this one.
Term path_canonical(Term condition);
bool path_implies(Term known, Term wanted);
static inline bool paths_exclude(Term a, Term b) { return path_implies(a, term_not(b)); }
// A condition that equals `condition` wherever `known` holds, and is mostly simpler.
Term path_given(Term known, Term condition);

// Where two trees of selections among constants are equal, in terms of their conditions.
Term selections_agree(Term a, Term b);
// The distinct leaves of a tree of selections that can be reached where `known` holds.
TermList selection_leaves(Term known, Term tree);

#endif
