// Lane meanings on floats that several dialects of MLIR share, and LLVM IR does not.
#ifndef FOLDCHECK_DIALECTS_COMMON_FLOAT_MLIR_H
#define FOLDCHECK_DIALECTS_COMMON_FLOAT_MLIR_H

#include "oracle/dialects/common/float_result.h"

enum {
  CLASSES_NAN = CLASS_SIGNALLING_NAN | CLASS_QUIET_NAN,
  CLASSES_INFINITE = CLASS_NEGATIVE_INFINITY | CLASS_POSITIVE_INFINITY,
  CLASSES_FINITE = (2 * CLASS_POSITIVE_INFINITY - 1) & ~(CLASSES_NAN | CLASSES_INFINITE),
};

// The row's variant holds FloatClass bits.
Term floating_test_class(Step *step, const Term *x);

// `value`, or also `other` where `is_open` holds and the point has its least defined reading.
Term floating_perhaps(Step *step, Term is_open, Term other, Term value, const char *point);

// For an operation that is documented as fused, or named so, yet need not be lowered so.
Term floating_perhaps_fused(Step *step, const Term *x);

#endif
