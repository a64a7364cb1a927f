#ifndef FOLDCHECK_TERM_IDENTITIES_H
#define FOLDCHECK_TERM_IDENTITIES_H

#include "oracle/term/walk.h"

// A simpler or more usual term with the same value, by one identity at the top; NULL if none
// applies. The arguments must be in normal form. `facts` is as for term_facts.
Term apply_identity(TermMap *facts, Term term);

#endif
