// Hash-consing, for the builders of this folder.
#ifndef FOLDCHECK_TERM_STORE_H
#define FOLDCHECK_TERM_STORE_H

#include "oracle/term/term.h"

// The one term equal to `shape`, whose store, arity and arguments must be set. Simplifies nothing.
Term term_intern(TermNode *shape);

#endif
