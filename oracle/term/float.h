// Terms over floats. Whatever can be said with integer operators on the bit pattern is.
#ifndef FOLDCHECK_TERM_FLOAT_H
#define FOLDCHECK_TERM_FLOAT_H

#include "oracle/term/term.h"

// LangRef, llvm.is.fpclass.
typedef enum {
  CLASS_SIGNALLING_NAN = 1 << 0,
  CLASS_QUIET_NAN = 1 << 1,
  CLASS_NEGATIVE_INFINITY = 1 << 2,
  CLASS_NEGATIVE_NORMAL = 1 << 3,
  CLASS_NEGATIVE_SUBNORMAL = 1 << 4,
  CLASS_NEGATIVE_ZERO = 1 << 5,
  CLASS_POSITIVE_ZERO = 1 << 6,
  CLASS_POSITIVE_SUBNORMAL = 1 << 7,
  CLASS_POSITIVE_NORMAL = 1 << 8,
  CLASS_POSITIVE_INFINITY = 1 << 9,
} FloatClass;

// TERM_FADD, FMUL, FDIV, FREM, FMA, FSQRT or FPAYLOAD; arguments it does not take are NULL.
// Wrap a NaN choice in TERM_FPAYLOAD: all that ignores payloads looks through it.
Term float_operation(TermOperator op, FloatFormat format, Term a, Term b, Term c);
Term float_subtract(FloatFormat format, Term a, Term b);
Term float_round(FloatFormat format, Rounding rounding, Term a);
Term float_convert(FloatFormat to, FloatFormat from, Term a);
Term float_from_integer(FloatFormat format, Term integer, bool is_signed);
// Rounds towards zero. The result means something only where `*fits` holds.
Term float_to_integer(FloatFormat format, Term a, uint32_t width, bool is_signed, Term *fits);

// These change the sign bit alone.
Term float_negate(Term a);
Term float_abs(Term a);
Term float_with_sign(Term a, Term negative);

Term float_sign(Term a);
Term float_test_nan(FloatFormat format, Term a);
Term float_test_infinite(FloatFormat format, Term a);
Term float_test_zero(Term a);
Term float_test_class(FloatFormat format, Term a, uint32_t classes);
// IEEE comparisons: false if either is a NaN, and the two zeros are equal.
Term float_less(FloatFormat format, Term a, Term b);
Term float_equal(FloatFormat format, Term a, Term b);

#endif
