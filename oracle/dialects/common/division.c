#include "oracle/dialects/common/division.h"

#include "oracle/dialects/common/integer.h"

static Term is_inexact(TermOperator remainder, Term a, Term b) {
  return term_not(term_equals(term_binary(remainder, a, b), 0));
}

static Term signs_differ(Term a, Term b) { return term_xor(term_negative(a), term_negative(b)); }

Term division_result(Division division, Term dividend, Term divisor) {
  Term a = dividend;
  Term b = divisor;
  switch (division) {
  case QUOTIENT_UNSIGNED:
    return term_udiv(a, b);
  case QUOTIENT_UNSIGNED_UP:
    return term_add(term_udiv(a, b), term_zext(is_inexact(TERM_UREM, a, b), a->width));
  case REMAINDER_UNSIGNED:
    return term_urem(a, b);
  case QUOTIENT_SIGNED:
    return term_sdiv(a, b);
  case REMAINDER_SIGNED:
    return term_srem(a, b);
  case QUOTIENT_SIGNED_UP: {
    Term was_rounded_down = term_and_not(is_inexact(TERM_SREM, a, b), signs_differ(a, b));
    return term_add(term_sdiv(a, b), term_zext(was_rounded_down, a->width));
  }
  default: {
    Term was_rounded_up = term_and(is_inexact(TERM_SREM, a, b), signs_differ(a, b));
    if (division == QUOTIENT_SIGNED_DOWN)
      return term_sub(term_sdiv(a, b), term_zext(was_rounded_up, a->width));
    return term_ite(was_rounded_up, term_add(term_srem(a, b), b), term_srem(a, b));
  }
  }
}

Term division_by_zero(const Step *step) {
  return term_or(step->lane[1].poison, term_equals(step->lane[1].bits, 0));
}

Term division_of_minimum(const Step *step) {
  Lane dividend = step->lane[0];
  Term may_be_minimum =
      term_or(dividend.poison, term_eq(dividend.bits, term_signed_min(dividend.bits)));
  return term_and(may_be_minimum, term_equals(step->lane[1].bits, -1));
}

void division_unclear_remainder(Step *step) {
  Term overflows = division_of_minimum(step);
  if (!term_is_false(overflows))
    step_ub_if(step,
               term_and(overflows, step_strict_reading(step, "the remainder of the minimum by -1")),
               "the remainder of the minimum by -1");
}

Term division_checked(Step *step, const Term *x) {
  Division division = (Division)step_variant(step);
  require_divisible(step, division_is_signed(division));
  return division_result(division, x[0], x[1]);
}
