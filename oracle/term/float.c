#include "oracle/term/float.h"

static Term build(TermOperator op, FloatFormat format, uint32_t detail, Term a, Term b, Term c) {
  return term_build(&(TermNode){.op = op,
                                .width = float_width(format),
                                .parameter = format,
                                .detail = (uint8_t)detail,
                                .args = {a, b, c}});
}

static Term without_payload(FloatFormat format, Term a) {
  while (a->op == TERM_FPAYLOAD && a->parameter == format)
    a = a->args[0];
  return a;
}

static Term pattern(Term like, uint64_t bits) { return term_word(like->store, like->width, bits); }

Term float_operation(TermOperator op, FloatFormat format, Term a, Term b, Term c) {
  return build(op, format, 0, a, b, c);
}

Term float_subtract(FloatFormat format, Term a, Term b) {
  return build(TERM_FADD, format, 0, a, float_negate(without_payload(format, b)), NULL);
}

Term float_round(FloatFormat format, Rounding rounding, Term a) {
  return build(TERM_FROUND, format, rounding, a, NULL, NULL);
}

Term float_convert(FloatFormat to, FloatFormat from, Term a) {
  return build(TERM_FCONVERT, to, from, a, NULL, NULL);
}

Term float_from_integer(FloatFormat format, Term integer, bool is_signed) {
  return build(is_signed ? TERM_FSIGNED : TERM_FUNSIGNED, format, 0, integer, NULL, NULL);
}

Term float_to_integer(FloatFormat format, Term a, uint32_t width, bool is_signed, Term *fits) {
  a = without_payload(format, a);
  uint32_t fraction_width = float_fraction_width(format);
  uint32_t wide = MAX(width, float_width(format)) + 1;
  Term exponent = term_zext(term_extract(a, fraction_width, float_exponent_width(format)), wide);
  Term significand =
      term_zext(term_concat(term_bool(a->store, true), term_trunc(a, fraction_width)), wide);
  // At this exponent the significand is the value. Far below it, the shift leaves 0.
  Term unit = pattern(exponent, float_bias(format) + fraction_width);
  Term magnitude =
      term_ite(term_ult(exponent, unit), term_lshr(significand, term_sub(unit, exponent)),
               term_shl(significand, term_sub(exponent, unit)));
  magnitude = term_trunc(magnitude, width);
  Term negative = float_sign(a);
  Term in_range = is_signed
                      ? term_or(term_not(term_negative(magnitude)),
                                term_and(negative, term_eq(magnitude, term_signed_min(magnitude))))
                      : term_implies(negative, term_equals(magnitude, 0));
  uint64_t too_large =
      MIN(float_bias(format) + (uint64_t)width, width_mask(float_exponent_width(format)));
  *fits = term_and(term_below(exponent, too_large), in_range);
  return is_signed ? term_ite(negative, term_neg(magnitude), magnitude) : magnitude;
}

Term float_negate(Term a) { return term_xor(a, term_signed_min(a)); }

Term float_abs(Term a) { return term_and(a, term_signed_max(a)); }

Term float_with_sign(Term a, Term negative) {
  return term_concat(negative, term_trunc(a, a->width - 1));
}

Term float_sign(Term a) { return term_negative(a); }

static Term magnitude_of(FloatFormat format, Term a) {
  return float_abs(without_payload(format, a));
}

Term float_test_nan(FloatFormat format, Term a) {
  return term_ult(pattern(a, float_infinity(format)), magnitude_of(format, a));
}

Term float_test_infinite(FloatFormat format, Term a) {
  return term_eq(magnitude_of(format, a), pattern(a, float_infinity(format)));
}

Term float_test_zero(Term a) {
  return term_equals(float_abs(a->op == TERM_FPAYLOAD ? a->args[0] : a), 0);
}

// `test` for each sign whose class is among `classes`.
static Term with_signs(Term test, Term negative, uint32_t classes, uint32_t negative_class,
                       uint32_t positive_class) {
  Terms *terms = test->store;
  return term_and(test, term_ite(negative, term_bool(terms, classes & negative_class),
                                 term_bool(terms, classes & positive_class)));
}

Term float_test_class(FloatFormat format, Term a, uint32_t classes) {
  Term magnitude = magnitude_of(format, a);
  Term negative = float_sign(without_payload(format, a));
  Term zero = term_equals(magnitude, 0);
  Term tiny = term_below(magnitude, UINT64_C(1) << float_fraction_width(format));
  Term finite = term_below(magnitude, float_infinity(format));
  Term quiet = term_bit(a, float_fraction_width(format) - 1);
  Term result =
      with_signs(float_test_nan(format, a), quiet, classes, CLASS_QUIET_NAN, CLASS_SIGNALLING_NAN);
  result = term_or(result, with_signs(float_test_infinite(format, a), negative, classes,
                                      CLASS_NEGATIVE_INFINITY, CLASS_POSITIVE_INFINITY));
  result = term_or(result, with_signs(term_and_not(finite, tiny), negative, classes,
                                      CLASS_NEGATIVE_NORMAL, CLASS_POSITIVE_NORMAL));
  result = term_or(result, with_signs(term_and_not(tiny, zero), negative, classes,
                                      CLASS_NEGATIVE_SUBNORMAL, CLASS_POSITIVE_SUBNORMAL));
  return term_or(result,
                 with_signs(zero, negative, classes, CLASS_NEGATIVE_ZERO, CLASS_POSITIVE_ZERO));
}

static Term ordered(FloatFormat format, Term a, Term b) {
  return term_not(term_or(float_test_nan(format, a), float_test_nan(format, b)));
}

static Term both_zero(Term a, Term b) { return term_and(float_test_zero(a), float_test_zero(b)); }

Term float_less(FloatFormat format, Term a, Term b) {
  a = without_payload(format, a);
  b = without_payload(format, b);
  // Patterns order as signed integers do, except that two negative ones are reversed.
  Term less = term_ite(term_and(float_sign(a), float_sign(b)), term_slt(b, a), term_slt(a, b));
  return term_and(ordered(format, a, b), term_and_not(less, both_zero(a, b)));
}

Term float_equal(FloatFormat format, Term a, Term b) {
  a = without_payload(format, a);
  b = without_payload(format, b);
  return term_and(ordered(format, a, b), term_or(term_eq(a, b), both_zero(a, b)));
}
