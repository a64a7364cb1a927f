// The float operators, on MPFR, so that they owe nothing to the host's arithmetic.
#include "oracle/term/reference_float.h"

#include <mpfr.h>

static int round_to_whole(mpfr_ptr result, mpfr_srcptr a, Rounding rounding) {
  static const mpfr_rnd_t modes[] = {[ROUND_EVEN] = MPFR_RNDN,
                                     [ROUND_UP] = MPFR_RNDU,
                                     [ROUND_DOWN] = MPFR_RNDD,
                                     [ROUND_TO_ZERO] = MPFR_RNDZ};
  if (rounding == ROUND_AWAY)
    mpfr_round(result, a);
  else
    mpfr_rint(result, a, modes[rounding]);
  return 0; // the whole number is exact in the argument's format
}

static int convert_integer(mpfr_ptr result, Bits integer, bool is_signed) {
  mpz_t value;
  mpz_init(value);
  bits_to_mpz(value, integer, is_signed);
  int direction = mpfr_set_z(result, value, MPFR_RNDN);
  mpz_clear(value);
  return direction;
}

// Returns the direction in which it rounded.
static int compute(const TermNode *shape, mpfr_ptr result, mpfr_t *x, const Bits *args) {
  switch (shape->op) {
  case TERM_FADD:
    return mpfr_add(result, x[0], x[1], MPFR_RNDN);
  case TERM_FMUL:
    return mpfr_mul(result, x[0], x[1], MPFR_RNDN);
  case TERM_FDIV:
    return mpfr_div(result, x[0], x[1], MPFR_RNDN);
  case TERM_FREM:
    return mpfr_fmod(result, x[0], x[1], MPFR_RNDN);
  case TERM_FMA:
    return mpfr_fma(result, x[0], x[1], x[2], MPFR_RNDN);
  case TERM_FSQRT:
    return mpfr_sqrt(result, x[0], MPFR_RNDN);
  case TERM_FROUND:
    return round_to_whole(result, x[0], shape->detail);
  case TERM_FCONVERT:
    return mpfr_set(result, x[0], MPFR_RNDN);
  default:
    return convert_integer(result, args[0], shape->op == TERM_FSIGNED);
  }
}

// MPFR's manual, mpfr_subnormalize: its exponents are one above IEEE's.
static uint64_t fit_to_format(mpfr_ptr value, int direction, FloatFormat format) {
  mpfr_exp_t least = mpfr_get_emin();
  mpfr_exp_t most = mpfr_get_emax();
  mpfr_set_emin(2 - (mpfr_exp_t)(float_bias(format) + float_fraction_width(format)));
  mpfr_set_emax(float_bias(format) + 1);
  mpfr_subnormalize(value, mpfr_check_range(value, direction, MPFR_RNDN), MPFR_RNDN);
  mpfr_set_emin(least);
  mpfr_set_emax(most);
  return float_from_double(format, mpfr_get_d(value, MPFR_RNDN));
}

Bits reference_float_operator(const TermNode *shape, const Bits *args) {
  FloatFormat format = shape->parameter;
  if (shape->op == TERM_FPAYLOAD)
    return args[float_is_nan(format, args[0].word) && float_is_nan(format, args[1].word)];
  FloatFormat from = shape->op == TERM_FCONVERT ? shape->detail : format;
  uint32_t float_count = shape->op >= TERM_FSIGNED ? 0 : term_operator_arity(shape->op);
  mpfr_t x[3];
  for (uint32_t i = 0; i < float_count; i++) {
    mpfr_init2(x[i], float_fraction_width(FLOAT_DOUBLE) + 1);
    mpfr_set_d(x[i], float_to_double(from, args[i].word), MPFR_RNDN);
  }
  mpfr_t result;
  mpfr_init2(result, float_fraction_width(format) + 1);
  uint64_t pattern = fit_to_format(result, compute(shape, result, x, args), format);
  mpfr_clear(result);
  for (uint32_t i = 0; i < float_count; i++)
    mpfr_clear(x[i]);
  return (Bits){.width = shape->width, .word = pattern};
}
