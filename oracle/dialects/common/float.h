// Lane meanings that the float operations of several dialects share. They assume the default
// environment (round to nearest even, subnormals kept), honour the fast-math flags that the row
// allows, and leave a NaN result as open as LangRef's "Behavior of Floating-Point NaN values" does.
#ifndef FOLDCHECK_DIALECTS_COMMON_FLOAT_H
#define FOLDCHECK_DIALECTS_COMMON_FLOAT_H

#include "oracle/dialects/common/float_result.h"

// The row's variant is TERM_FADD, FMUL, FDIV, FREM, FMA or FSQRT.
Term floating_arithmetic(Step *step, const Term *x);
Term floating_subtract(Step *step, const Term *x);
// To a whole number. The row's variant is the Rounding.
Term floating_round(Step *step, const Term *x);
// A function of a maths library, such as sin, whose last bits are not specified. Rows whose names
// end alike, as `llvm.intr.sin` and `math.sin` do, are the same unknown function. The row's variant
// says what negating its operand does.
typedef enum { SYMMETRY_NONE, SYMMETRY_EVEN, SYMMETRY_ODD } Symmetry;
Term floating_library_function(Step *step, const Term *x);
Term floating_unknown_function(Step *step, const char *name, Symmetry symmetry, const Term *x);

// These touch the sign bit alone, even of a NaN.
Term floating_negate(Step *step, const Term *x);
Term floating_abs(Step *step, const Term *x);
Term floating_copy_sign(Step *step, const Term *x);

// The row's variant is one of the first three, with EXTREME_GREATER for a maximum.
typedef enum {
  EXTREME_OR_NAN,     // minimum: a NaN if either operand is one
  EXTREME_OF_NUMBERS, // minimumnum: a NaN only if both are
  EXTREME_LOOSE,      // minnum: the same, but unclear on signalling NaNs and the two zeros
  EXTREME_GREATER = 1 << 2,
} Extreme;
Term floating_extreme(Step *step, const Term *x);

// By Instr.predicate if the row has predicates, else by its variant.
Term floating_compare(Step *step, const Term *x);
Term floating_predicate(FloatPredicate predicate, FloatFormat format, Term a, Term b);

// To the result's format, wider or narrower.
Term floating_convert(Step *step, const Term *x);
// For these two the variant says whether the integer is signed.
Term floating_from_integer(Step *step, const Term *x);
Term floating_to_integer(Step *step, const Term *x); // poison if it does not fit

#endif
