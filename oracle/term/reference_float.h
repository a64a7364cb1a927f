#ifndef FOLDCHECK_TERM_REFERENCE_FLOAT_H
#define FOLDCHECK_TERM_REFERENCE_FLOAT_H

#include "oracle/term/term.h"

// reference_operator for the float operators.
Bits reference_float_operator(const TermNode *shape, const Bits *args);

#endif
