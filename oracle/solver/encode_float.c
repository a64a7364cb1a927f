// The float operators in Z3's theory of floating point (encode.h).
#include "oracle/solver/encode.h"
#include "oracle/term/float.h"

static Z3_sort float_sort(const Encoder *encoder, FloatFormat format) {
  return Z3_mk_fpa_sort(encoder->z3, float_exponent_width(format),
                        float_fraction_width(format) + 1);
}

static Z3_ast as_float(const Encoder *encoder, Term term, FloatFormat format) {
  Z3_ast known = term->parameter == format ? term_map_get(&encoder->floats, term) : NULL;
  return known ? known
               : Z3_mk_fpa_to_fp_bv(encoder->z3, encoded_bits(encoder, term),
                                    float_sort(encoder, format));
}

static Z3_ast is_nan(const Encoder *encoder, Z3_ast bits, FloatFormat format) {
  uint32_t width = float_width(format) - 1;
  return Z3_mk_bvugt(encoder->z3, Z3_mk_extract(encoder->z3, width - 1, 0, bits),
                     encode_word(encoder, width, float_infinity(format)));
}

// SMT-LIB has only the remainder to nearest, which Z3 cannot solve in useful time. A finite fmod
// is left unknown, apart from its sign and that it is below the divisor; a model is replayed.
static Z3_ast encode_fmod(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  FloatFormat format = term->parameter;
  uint32_t width = term->width - 1;
  Z3_ast dividend = encoded_bits(encoder, term->args[0]);
  Z3_ast sizes[] = {Z3_mk_extract(z3, width - 1, 0, dividend),
                    Z3_mk_extract(z3, width - 1, 0, encoded_bits(encoder, term->args[1]))};
  Z3_sort sort = Z3_mk_bv_sort(z3, width);
  Z3_symbol name = Z3_mk_string_symbol(z3, arena_format(encoder->arena, "fmod%u", format));
  Z3_ast size =
      Z3_mk_app(z3, Z3_mk_func_decl(z3, name, 2, (Z3_sort[]){sort, sort}, sort), 2, sizes);
  encoder->has_functions = true;
  Z3_ast zero = encode_word(encoder, width, 0);
  Z3_ast infinity = encode_word(encoder, width, float_infinity(format));
  Z3_ast possible =
      Z3_mk_and(z3, 2, (Z3_ast[]){Z3_mk_bvult(z3, size, sizes[1]), Z3_mk_distinct(z3, 2, sizes)});
  size = Z3_mk_ite(z3, Z3_mk_bvult(z3, sizes[0], sizes[1]), sizes[0],
                   Z3_mk_ite(z3, possible, size, zero));
  Z3_ast invalid =
      Z3_mk_or(z3, 3,
               (Z3_ast[]){Z3_mk_bvuge(z3, sizes[0], infinity), Z3_mk_bvugt(z3, sizes[1], infinity),
                          Z3_mk_eq(z3, sizes[1], zero)});
  return Z3_mk_ite(z3, invalid, encode_word(encoder, term->width, float_default_nan(format)),
                   Z3_mk_concat(z3, Z3_mk_extract(z3, width, width, dividend), size));
}

// Z3 4.8.12 gets fp.roundToIntegral wrong for some values, so this works on the bit pattern.
static Term round_by_bits(FloatFormat format, Rounding rounding, Term a) {
  Terms *terms = a->store;
  uint32_t fraction_width = float_fraction_width(format);
  Term magnitude = float_abs(a);
  Term exponent = term_lshr(magnitude, term_like(a, fraction_width));
  Term whole_from = term_like(a, float_bias(format) + fraction_width);
  Term one = term_word(terms, a->width, float_from_double(format, 1));
  Term below_one = term_ult(magnitude, one);
  Term unit = term_shl(term_like(a, 1), term_sub(whole_from, exponent));
  Term rest = term_ite(below_one, magnitude, term_and(magnitude, term_add(unit, term_like(a, -1))));
  Term half = term_ite(below_one, term_word(terms, a->width, float_from_double(format, 0.5)),
                       term_lshr(unit, term_like(a, 1)));
  Term odd = term_not(term_or(below_one, term_equals(term_and(magnitude, unit), 0)));
  Term inexact = term_not(term_equals(rest, 0));
  const Term grows[] = {[ROUND_EVEN] = term_ite(odd, term_ule(half, rest), term_ult(half, rest)),
                        [ROUND_AWAY] = term_ule(half, rest),
                        [ROUND_UP] = term_and_not(inexact, float_sign(a)),
                        [ROUND_DOWN] = term_and(inexact, float_sign(a)),
                        [ROUND_TO_ZERO] = term_bool(terms, false)};
  Term step = term_ite(grows[rounding], term_ite(below_one, one, unit), term_like(a, 0));
  Term rounded = float_with_sign(term_add(term_xor(magnitude, rest), step), float_sign(a));
  return term_ite(float_test_nan(format, a), term_word(terms, a->width, float_default_nan(format)),
                  term_ite(term_ult(exponent, whole_from), rounded, a));
}

static Z3_ast encode_value(const Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Z3_ast even = Z3_mk_fpa_rne(z3);
  Z3_sort sort = float_sort(encoder, term->parameter);
  if (term->op == TERM_FSIGNED || term->op == TERM_FUNSIGNED)
    return (term->op == TERM_FSIGNED ? Z3_mk_fpa_to_fp_signed : Z3_mk_fpa_to_fp_unsigned)(
        z3, even, encoded_bits(encoder, term->args[0]), sort);
  Z3_ast x[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    x[i] = as_float(encoder, term->args[i],
                    term->op == TERM_FCONVERT ? term->detail : term->parameter);
  switch (term->op) {
  case TERM_FADD:
    return Z3_mk_fpa_add(z3, even, x[0], x[1]);
  case TERM_FMUL:
    return Z3_mk_fpa_mul(z3, even, x[0], x[1]);
  case TERM_FDIV:
    return Z3_mk_fpa_div(z3, even, x[0], x[1]);
  case TERM_FMA:
    return Z3_mk_fpa_fma(z3, even, x[0], x[1], x[2]);
  case TERM_FSQRT:
    return Z3_mk_fpa_sqrt(z3, even, x[0]);
  default:
    return Z3_mk_fpa_to_fp_float(z3, even, x[0], sort);
  }
}

// SMT-LIB has no conversion to bits: fp.to_ieee_bv is Z3's own.
static Z3_ast bits_of(Encoder *encoder, Z3_ast value, uint32_t width) {
  Z3_context z3 = encoder->z3;
  if (!z3_is_observed())
    return Z3_mk_fpa_to_ieee_bv(z3, value);
  Z3_ast bits = Z3_mk_fresh_const(z3, "bits", Z3_mk_bv_sort(z3, width));
  Z3_ast fact = Z3_mk_eq(z3, Z3_mk_fpa_to_fp_bv(z3, bits, Z3_get_sort(z3, value)), value);
  LIST_PUSH(encoder->arena, encoder->patterns, Z3_to_app(z3, bits));
  encoder->pattern_facts =
      encoder->pattern_facts ? Z3_mk_and(z3, 2, (Z3_ast[]){encoder->pattern_facts, fact}) : fact;
  return bits;
}

Z3_ast encode_float_operator(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  FloatFormat format = term->parameter;
  if (term->op == TERM_FREM)
    return encode_fmod(encoder, term);
  if (term->op == TERM_FROUND)
    return encode(encoder, round_by_bits(format, term->detail, term->args[0]));
  if (term->op == TERM_FPAYLOAD) {
    Z3_ast value = encoded_bits(encoder, term->args[0]);
    Z3_ast payload = encoded_bits(encoder, term->args[1]);
    return Z3_mk_ite(
        z3,
        Z3_mk_and(z3, 2,
                  (Z3_ast[]){is_nan(encoder, value, format), is_nan(encoder, payload, format)}),
        payload, value);
  }
  encoder->has_floats = true;
  Z3_ast value = encode_value(encoder, term);
  term_map_put(encoder->arena, &encoder->floats, term, value);
  return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, value),
                   encode_word(encoder, term->width, float_default_nan(format)),
                   bits_of(encoder, value, term->width));
}
