// The results that annex F of C17 fixes for the functions of a maths library.
#ifndef FOLDCHECK_DIALECTS_COMMON_FLOAT_LIBRARY_H
#define FOLDCHECK_DIALECTS_COMMON_FLOAT_LIBRARY_H

#include "oracle/term/float.h"

typedef struct {
  Term applies, value;
} ExactCase;

// `name` is C's. The first argument of an odd or even function has no sign.
ExactCase library_exact_case(const char *name, FloatFormat format, const Term *x);

#endif
