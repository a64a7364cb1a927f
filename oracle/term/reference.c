// The integer operators, on GMP.
#include "oracle/term/reference.h"

#include "oracle/term/reference_float.h"

static bool reads_signed(TermOperator op) {
  return op == TERM_SDIV || op == TERM_SREM || op == TERM_SMULH || op == TERM_SLT ||
         op == TERM_SMULO || op == TERM_SEXT;
}

static void divide(TermOperator op, mpz_ptr a, mpz_srcptr b) {
  bool wants_quotient = op == TERM_UDIV || op == TERM_SDIV;
  if (mpz_sgn(b) != 0)
    (wants_quotient ? mpz_tdiv_q : mpz_tdiv_r)(a, a, b);
  else if (wants_quotient)
    mpz_set_si(a, mpz_sgn(a) < 0 ? 1 : -1);
}

static void shift(TermOperator op, mpz_ptr a, mpz_srcptr amount, uint32_t width) {
  mp_bitcnt_t count = mpz_cmp_ui(amount, width) < 0 ? mpz_get_ui(amount) : width;
  (op == TERM_SHL ? mpz_mul_2exp : mpz_fdiv_q_2exp)(a, a, count);
}

static void multiply(TermOperator op, mpz_ptr a, mpz_srcptr b, uint32_t width) {
  mpz_mul(a, a, b);
  if (op != TERM_MUL)
    mpz_fdiv_q_2exp(a, a, op == TERM_SMULO ? width - 1 : width);
  if (op == TERM_UMULO || op == TERM_SMULO)
    mpz_set_ui(a, mpz_sgn(a) != 0 && mpz_cmp_si(a, -1) != 0);
}

static void count_or_reverse(TermOperator op, mpz_ptr result, Bits a) {
  if (op == TERM_CTPOP) {
    mpz_set_ui(result, bits_popcount(a));
  } else if (op == TERM_CTLZ) {
    mpz_set_ui(result, a.width - bits_length(a));
  } else if (op == TERM_CTTZ) {
    mpz_set_ui(result, bits_is_zero(a) ? a.width : mpz_scan1(result, 0));
  } else {
    mpz_set_ui(result, 0);
    for (uint32_t i = 0; i < a.width; i++)
      if (bits_test(a, i))
        mpz_setbit(result, a.width - 1 - i);
  }
}

// Leaves the result, not yet wrapped, in `a`.
static void compute(const TermNode *shape, mpz_ptr a, mpz_srcptr b, const Bits *args) {
  switch (shape->op) {
  case TERM_NOT:
    mpz_com(a, a);
    break;
  case TERM_AND:
    mpz_and(a, a, b);
    break;
  case TERM_OR:
    mpz_ior(a, a, b);
    break;
  case TERM_XOR:
    mpz_xor(a, a, b);
    break;
  case TERM_ADD:
    mpz_add(a, a, b);
    break;
  case TERM_SUB:
    mpz_sub(a, a, b);
    break;
  case TERM_MUL:
  case TERM_UMULH:
  case TERM_SMULH:
  case TERM_UMULO:
  case TERM_SMULO:
    multiply(shape->op, a, b, args[0].width);
    break;
  case TERM_UDIV:
  case TERM_UREM:
  case TERM_SDIV:
  case TERM_SREM:
    divide(shape->op, a, b);
    break;
  case TERM_SHL:
  case TERM_LSHR:
  case TERM_ASHR:
    shift(shape->op, a, b, shape->width);
    break;
  case TERM_CTPOP:
  case TERM_CTLZ:
  case TERM_CTTZ:
  case TERM_REVERSE:
    count_or_reverse(shape->op, a, args[0]);
    break;
  case TERM_EQ:
    mpz_set_ui(a, mpz_cmp(a, b) == 0);
    break;
  case TERM_ULT:
  case TERM_SLT:
    mpz_set_ui(a, mpz_cmp(a, b) < 0);
    break;
  case TERM_EXTRACT:
    mpz_fdiv_q_2exp(a, a, shape->parameter);
    break;
  case TERM_CONCAT:
    mpz_mul_2exp(a, a, args[1].width);
    mpz_ior(a, a, b);
    break;
  default: // an extension keeps the value
    break;
  }
}

Bits reference_operator(Arena *arena, const TermNode *shape, const Bits *args) {
  if (term_operator_is_float(shape->op))
    return reference_float_operator(shape, args);
  if (shape->op == TERM_ITE)
    return args[0].word ? args[1] : args[2];
  // Kept between calls for their storage.
  static mpz_t a, b;
  static bool ready;
  if (!ready)
    mpz_inits(a, b, NULL);
  ready = true;
  bits_to_mpz(a, args[0], reads_signed(shape->op) || shape->op == TERM_ASHR);
  if (term_operator_arity(shape->op) == 2)
    bits_to_mpz(b, args[1], reads_signed(shape->op));
  compute(shape, a, b, args);
  return bits_from_mpz(arena, shape->width, a);
}

Bits bits_unary(Arena *arena, TermOperator op, Bits a) { return bits_binary(arena, op, a, a); }

Bits bits_binary(Arena *arena, TermOperator op, Bits a, Bits b) {
  TermNode shape = {.op = op, .width = term_operator_is_condition(op) ? 1 : a.width};
  return reference_operator(arena, &shape, (Bits[]){a, b, b});
}

Bits bits_resize(Arena *arena, Bits a, uint32_t width, bool is_signed) {
  TermNode shape = {.op = is_signed ? TERM_SEXT : TERM_ZEXT, .width = width};
  return reference_operator(arena, &shape, (Bits[]){a, a, a});
}
