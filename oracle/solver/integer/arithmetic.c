// Sums, products, quotients and shifts: their polynomials, and the facts that define them.
#include "oracle/solver/integer/encoder.h"

// A product by a constant up to this wraps so few times that the cases can be listed.
enum { MOST_LISTED_TURNS = 16 };
enum { MOST_NARROWED_DEPTH = 2 };

// What a left shift multiplies by.
static Z3_ast multiplier(Encoder *encoder, const Number *shift) {
  Z3_ast amount = shift->args[1]->value, count = shift->width.count;
  Z3_ast factor = shift_factor(encoder, shift);
  // Past the width the factor is a multiple of the modulus, which serves as well as 0.
  if (theory_is_numeral(encoder->theory, factor))
    return factor;
  return POLYNOMIAL(encoder->theory, "(ite (< amount count) factor 0)", amount, count, factor);
}

// With the term language's result for a divisor of 0.
static Z3_ast total_quotient(Encoder *encoder, const Number *number) {
  Division division = division_of(encoder, number);
  Z3_ast a = division.dividend, b = division.divisor, q = division.quotient;
  return POLYNOMIAL(encoder->theory, "(ite (= b 0) (ite (< a 0) 1 -1) q)", a, b, q);
}

static Z3_ast binary_residue(Encoder *encoder, Number *number) {
  Theory *theory = encoder->theory;
  const Number *a = number->args[0], *b = number->args[1];
  Z3_ast x = a->residue, y = b->residue;
  number->degree = MAX(a->degree, b->degree);
  switch (number->term->op) {
  case TERM_ADD:
    return POLYNOMIAL(theory, "(+ x y)", x, y);
  case TERM_SUB:
    return POLYNOMIAL(theory, "(- x y)", x, y);
  case TERM_MUL:
    number->degree = a->degree + b->degree;
    return POLYNOMIAL(theory, "(* x y)", x, y);
  case TERM_SHL:
    y = multiplier(encoder, number);
    number->degree = a->degree + !theory_is_numeral(theory, y);
    return POLYNOMIAL(theory, "(* x y)", x, y);
  case TERM_UREM:
  case TERM_SREM: {
    Z3_ast q = total_quotient(encoder, number);
    number->degree++;
    return POLYNOMIAL(theory, "(- x (* q y))", x, q, y);
  }
  case TERM_UDIV:
  case TERM_SDIV:
    number->degree = 1;
    return total_quotient(encoder, number);
  default:
    return NULL;
  }
}

// A polynomial that is congruent to the number's low bits, to which an extension does nothing.
static Z3_ast low_residue(Theory *theory, const Number *number, uint32_t width, uint32_t depth) {
  TermOperator op = number->term->op;
  const Number *a = number->args[0];
  if ((op == TERM_ZEXT || op == TERM_SEXT) && a->term->width == width)
    return a->residue;
  if (depth == MOST_NARROWED_DEPTH || (op != TERM_ADD && op != TERM_SUB && op != TERM_MUL))
    return number->residue;
  Z3_ast x = low_residue(theory, a, width, depth + 1);
  Z3_ast y = low_residue(theory, number->args[1], width, depth + 1);
  return POLYNOMIAL(theory,
                    op == TERM_ADD   ? "(+ x y)"
                    : op == TERM_SUB ? "(- x y)"
                                     : "(* x y)",
                    x, y);
}

Z3_ast arithmetic_residue(Encoder *encoder, Number *number) {
  Term term = number->term;
  const Number *a = number->args[0];
  if (term->op == TERM_ZEXT || term->op == TERM_SEXT) {
    number->degree = 1;
    return theory_expand(encoder->theory, number_as(a, term->op == TERM_SEXT));
  }
  if (term->op == TERM_EXTRACT && term->parameter == 0) {
    number->degree = a->degree;
    return low_residue(encoder->theory, a, term->width, 0);
  }
  return term->arity == 2 ? binary_residue(encoder, number) : NULL;
}

// With a symbolic modulus, this keeps a product by a small constant linear.
static void list_turns(Encoder *encoder, const Number *number, Z3_ast x, Z3_ast factor) {
  Theory *theory = encoder->theory;
  Z3_ast value = number->value, m = number->width.modulus;
  int64_t small = 0;
  if (theory_is_numeral(theory, m) || !theory_small_numeral(theory, factor, &small) ||
      small < -MOST_LISTED_TURNS || small > MOST_LISTED_TURNS)
    return;
  Z3_ast cases = Z3_mk_false(theory->z3);
  for (int64_t turn = MIN(small, 0); turn <= MAX(small - 1, 0); turn++) {
    Z3_ast k = theory_int(theory, turn);
    cases = EXPRESSION(theory, "(or cases (= value (- (* x factor) (* k m))))", cases, value, x,
                       factor, k, m);
  }
  theory_add(theory, cases);
}

// The two factors are congruent: the unsigned and the signed reading of one multiplier.
static void define_product(Encoder *encoder, const Number *number, Z3_ast factor,
                           Z3_ast signed_factor) {
  Theory *theory = encoder->theory;
  const Number *a = number->args[0];
  Z3_ast product = multiply(encoder, a->value, factor);
  Z3_ast wrapped = divide(encoder, product, number->width.modulus, false).remainder;
  FACT(theory, "(= number->value wrapped)", number->value, wrapped);
  Z3_ast exact = multiply(encoder, a->signed_value, signed_factor);
  Z3_ast half = number->width.half, s = number->signed_value;
  FACT(theory, "(=> (<= (- half) exact (- half 1)) (= s exact))", half, exact, s);
  list_turns(encoder, number, a->value, signed_factor);
  if (number->term->op == TERM_MUL)
    list_turns(encoder, number, factor, a->signed_value);
}

// Says that `result` is the quotient rounded down, for a positive divisor.
static Z3_ast is_floor(Theory *theory, Z3_ast result, Division division) {
  Z3_ast q = division.quotient, r = division.remainder;
  return EXPRESSION(theory, "(= result (ite (< r 0) (- q 1) q))", result, q, r);
}

static void define_right_shift(Encoder *encoder, const Number *number, bool is_signed) {
  Theory *theory = encoder->theory;
  Z3_ast result = number_as(number, is_signed), x = number_as(number->args[0], is_signed);
  Z3_ast amount = number->args[1]->value, count = number->width.count;
  Z3_ast shifted = is_floor(theory, result, division_of(encoder, number));
  FACT(theory, "(=> (< amount count) shifted)", amount, count, shifted);
  Z3_ast last = theory_int(theory, is_signed);
  FACT(theory, "(=> (>= amount (- count last)) (= result (ite (< x 0) -1 0)))", amount, count, last,
       result, x);
  // This is how a left shift is tested for overflow.
  const Number *left = number->args[0];
  if (left->term->op == TERM_SHL && left->args[1] == number->args[1]) {
    Z3_ast y = number_as(left->args[0], is_signed), factor = multiplier(encoder, left);
    FACT(theory, "(=> (< amount count) (= (= result y) (= x (* y factor))))", amount, count, result,
         x, y, factor);
  }
}

static void define_high_product(Encoder *encoder, const Number *number, bool is_signed) {
  Theory *theory = encoder->theory;
  Z3_ast x = number_as(number->args[0], is_signed), y = number_as(number->args[1], is_signed);
  Z3_ast product = multiply(encoder, x, y);
  Division division = divide(encoder, product, number->width.modulus, is_signed);
  theory_add(theory, is_floor(theory, number_as(number, is_signed), division));
}

void define_arithmetic(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  if (number->term->arity != 2)
    return;
  TermOperator op = number->term->op;
  Z3_ast value = number->value, m = number->width.modulus;
  Z3_ast x = number->args[0]->value, y = number->args[1]->value;
  switch (op) {
  case TERM_ADD:
    FACT(theory, "(= value (ite (< (+ x y) m) (+ x y) (- (+ x y) m)))", value, x, y, m);
    break;
  case TERM_SUB:
    FACT(theory, "(= value (ite (< x y) (+ (- x y) m) (- x y)))", value, x, y, m);
    break;
  case TERM_MUL:
    define_product(encoder, number, y, number->args[1]->signed_value);
    break;
  case TERM_SHL:
    y = multiplier(encoder, number);
    define_product(encoder, number, y, y);
    break;
  case TERM_LSHR:
  case TERM_ASHR:
    define_right_shift(encoder, number, op == TERM_ASHR);
    break;
  case TERM_UMULH:
  case TERM_SMULH:
    define_high_product(encoder, number, op == TERM_SMULH);
    break;
  case TERM_UDIV:
  case TERM_SDIV:
    x = total_quotient(encoder, number);
    FACT(theory, "(= value (ite (< x 0) (+ x m) x))", value, x, m);
    break;
  case TERM_UREM:
  case TERM_SREM:
    theory_add(theory, Z3_mk_eq(theory->z3, number_as(number, op == TERM_SREM),
                                division_of(encoder, number).remainder));
    break;
  default:
    break;
  }
}
