#include "oracle/dialects/common/float_library.h"

typedef enum { OPEN, SAME, ZERO, ONE, TWO, MINUS_ONE, INFINITE, MINUS_INFINITE, NO_NUMBER } Outcome;

static const struct {
  const char *names;
  Outcome at_zero, at_one, at_infinity, at_minus_infinity, below_zero;
} cases[] = {
    {" sin tan ", SAME, OPEN, NO_NUMBER},
    {" cos ", ONE, OPEN, NO_NUMBER},
    {" asin ", SAME, OPEN, NO_NUMBER},
    {" acos ", OPEN, ZERO, NO_NUMBER, NO_NUMBER},
    {" atan ", SAME},
    {" sinh asinh cbrt ", SAME, OPEN, SAME},
    {" cosh ", ONE, OPEN, SAME},
    {" tanh erf ", SAME, OPEN, ONE},
    {" acosh ", NO_NUMBER, ZERO, SAME, NO_NUMBER, NO_NUMBER},
    {" atanh ", SAME, INFINITE, NO_NUMBER},
    {" erfc ", ONE, OPEN, ZERO, TWO},
    {" exp exp2 exp10 ", ONE, OPEN, SAME, ZERO},
    // The usual lowering of these two loses the sign of a zero.
    {" expm1 ", OPEN, OPEN, SAME, MINUS_ONE},
    {" log log2 log10 ", MINUS_INFINITE, ZERO, SAME, NO_NUMBER, NO_NUMBER},
    {" log1p ", OPEN, OPEN, SAME, NO_NUMBER},
    {" rsqrt ", OPEN, ONE, ZERO, NO_NUMBER, NO_NUMBER},
};

static Term value_of_outcome(Outcome outcome, FloatFormat format, Term x) {
  uint64_t unit = UINT64_C(1) << float_fraction_width(format);
  uint64_t one = (uint64_t)float_bias(format) * unit;
  uint64_t magnitude = outcome == ZERO                          ? 0
                       : outcome == ONE || outcome == MINUS_ONE ? one
                       : outcome == TWO                         ? one + unit
                       : outcome == NO_NUMBER                   ? float_default_nan(format)
                                                                : float_infinity(format);
  Term value = outcome == SAME ? x : term_word(x->store, x->width, magnitude);
  return outcome == MINUS_ONE || outcome == MINUS_INFINITE ? float_negate(value) : value;
}

static void add_case(ExactCase *exact, FloatFormat format, Term x, Term when, Outcome outcome) {
  if (outcome == OPEN)
    return;
  exact->applies = term_or(exact->applies, when);
  exact->value = term_ite(when, value_of_outcome(outcome, format, x), exact->value);
}

static bool is_listed(const char *names, const char *name) {
  for (const char *at = names; (at = strstr(at + 1, name));)
    if (at[-1] == ' ' && at[strlen(name)] == ' ')
      return true;
  return false;
}

ExactCase library_exact_case(const char *name, FloatFormat format, const Term *x) {
  Term a = x[0], one = value_of_outcome(ONE, format, a);
  Term infinity = value_of_outcome(INFINITE, format, a);
  ExactCase exact = {term_bool(a->store, false), one};
  bool is_powi = strcmp(name, "powi") == 0;
  if (is_powi || strcmp(name, "pow") == 0) {
    add_case(&exact, format, a, is_powi ? term_equals(x[1], 0) : float_test_zero(x[1]), ONE);
    add_case(&exact, format, a, term_eq(a, one), ONE);
    add_case(&exact, format, a,
             is_powi ? term_and_not(term_equals(x[1], 1), term_negative(x[1])) : term_eq(x[1], one),
             SAME);
  } else if (is_listed(" expm1 log1p ", name)) {
    add_case(&exact, format, a, term_equals(a, 0), SAME);
  } else if (strcmp(name, "atan2") == 0) {
    add_case(&exact, format, a, term_and_not(float_test_zero(a), float_sign(x[1])), SAME);
    add_case(&exact, format, a, term_or(float_test_nan(format, a), float_test_nan(format, x[1])),
             NO_NUMBER);
  }
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    if (is_listed(cases[i].names, name)) {
      add_case(&exact, format, a, term_and_not(float_sign(a), float_test_zero(a)),
               cases[i].below_zero);
      add_case(&exact, format, a, float_test_zero(a), cases[i].at_zero);
      add_case(&exact, format, a, term_eq(a, one), cases[i].at_one);
      add_case(&exact, format, a, term_eq(a, infinity), cases[i].at_infinity);
      add_case(&exact, format, a, term_eq(a, float_negate(infinity)), cases[i].at_minus_infinity);
      add_case(&exact, format, a, float_test_nan(format, a), NO_NUMBER);
    }
  return exact;
}
