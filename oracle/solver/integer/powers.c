// Powers of two with unknown exponents, logarithms, and the operators that count bits.
#include "oracle/solver/integer/encoder.h"

enum {
  MOST_NUMERAL_EXPONENT = 1 << 16,
  MOST_LISTED_EXPONENTS = 64,
  MOST_RELATED_POWERS = 24,
};

static Z3_ast numeral_power(Theory *theory, int64_t exponent) {
  uint32_t position = (uint32_t)exponent;
  return theory_bits(theory, bits_power_of_two(theory->arena, position + 1, position), false);
}

static const Power *known_power(const Encoder *encoder, Z3_ast exponent) {
  LIST_EACH (power, encoder->powers) {
    if (power->exponent == exponent)
      return power;
  }
  return NULL;
}

// It is 0 for a negative exponent.
static Z3_ast power_of_two(Encoder *encoder, Z3_ast exponent, Z3_ast form) {
  Theory *theory = encoder->theory;
  const Power *known = known_power(encoder, exponent);
  if (known)
    return known->value;
  Z3_ast power = NULL;
  int64_t fixed = 0;
  if (theory_small_numeral(theory, exponent, &fixed) && fixed >= 0 &&
      fixed <= MOST_NUMERAL_EXPONENT) {
    power = numeral_power(theory, fixed);
  } else {
    power = EXPRESSION(theory, "(pow2 exponent)", exponent);
    FACT(theory, "(and (<= 0 power) (< exponent power))", exponent, power);
    FACT(theory, "(=> (<= 0 exponent 1) (= power (+ exponent 1)))", exponent, power);
    FACT(theory, "(=> (> exponent 0) (= power (* 2 (pow2 (- exponent 1)))))", exponent, power);
  }
  LIST_PUSH(theory->arena, encoder->powers, (Power){exponent, power, form});
  return power;
}

// Sizes that differ by a constant share one unknown power.
Z3_ast power_of_size(Encoder *encoder, Size size) {
  Theory *theory = encoder->theory;
  Z3_ast exponent = encode_size(encoder, size);
  int64_t above = size.constant + 1;
  Size base = size_plus(size, -above);
  if (size_is_fixed(size) || above <= 0 || generic_lower_bound(encoder->generic, base) < 0)
    return power_of_two(encoder, exponent, exponent);
  Z3_ast shared = power_of_size(encoder, base), factor = numeral_power(theory, above);
  Z3_ast power = EXPRESSION(theory, "(* factor shared)", factor, shared);
  if (!known_power(encoder, exponent))
    LIST_PUSH(theory->arena, encoder->powers, (Power){exponent, power, exponent});
  return power;
}

Z3_ast shift_factor(Encoder *encoder, const Number *shift) {
  Theory *theory = encoder->theory;
  Z3_ast amount = shift->args[1]->value;
  Z3_ast factor = power_of_two(encoder, amount, shift->args[1]->residue);
  int64_t width = 0;
  if (!theory_is_numeral(theory, amount) &&
      theory_small_numeral(theory, shift->width.count, &width) && theory_is_new(theory, factor)) {
    for (int64_t i = 2; i < MIN(width, MOST_LISTED_EXPONENTS); i++) {
      Z3_ast exponent = theory_int(theory, i), power = numeral_power(theory, i);
      FACT(theory, "(=> (= amount exponent) (= factor power))", amount, exponent, factor, power);
    }
  }
  return factor;
}

// The highest power of two in a positive value.
static Z3_ast leading_power(Encoder *encoder, Z3_ast value) {
  Theory *theory = encoder->theory;
  Z3_ast exponent = EXPRESSION(theory, "(log2 value)", value);
  Z3_ast power = power_of_two(encoder, exponent, exponent);
  if (theory_is_new(theory, exponent)) {
    FACT(theory, "(=> (> value 0) (and (<= 0 exponent) (<= power value) (< value (* 2 power))))",
         value, exponent, power);
    LIST_PUSH(theory->arena, encoder->logarithms, value);
  }
  return power;
}

Z3_ast is_power_of_two(Encoder *encoder, Z3_ast value) {
  Z3_ast power = leading_power(encoder, value);
  return EXPRESSION(encoder->theory, "(and (> value 0) (= value power))", value, power);
}

void define_bit_count(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  Z3_ast n = number->value, x = number->args[0]->value;
  Z3_ast w = number->width.count, m = number->width.modulus;
  Z3_ast single = is_power_of_two(encoder, x);
  FACT(theory, "(<= n w)", n, w);
  if (number->term->op == TERM_CTPOP) {
    FACT(theory, "(and (<= n x) (= (= n 0) (= x 0)))", n, x);
    FACT(theory, "(and (= (= n 1) single) (= (= n w) (= x (- m 1))))", n, single, w, x, m);
    return;
  }
  FACT(theory, "(= (= n w) (= x 0))", n, w, x);
  if (number->term->op == TERM_CTLZ) {
    FACT(theory, "(=> (> x 0) (= n (- w 1 (log2 x))))", x, n, w);
  } else {
    FACT(theory, "(= (= n 0) (= (mod x 2) 1))", n, x);
    FACT(theory, "(=> (> x 0) (and (<= n (log2 x)) (= single (= n (log2 x)))))", x, n, single);
  }
}

static void order_powers(Theory *theory, Power a, Power b) {
  Z3_ast i = a.exponent, j = b.exponent, p = a.value, q = b.value;
  FACT(theory, "(=> (< -1 i j) (<= (* 2 p) q))", i, j, p, q);
  FACT(theory, "(=> (and (<= 0 i) (= (+ i 1) j)) (= (* 2 p) q))", i, j, p, q);
}

// Products slow the solver, so they are stated only where the exponents look like a sum.
static void multiply_powers(Encoder *encoder, Power a, Power b) {
  Theory *theory = encoder->theory;
  Z3_ast i = a.exponent, j = b.exponent, p = a.value, q = b.value;
  Z3_ast sum = POLYNOMIAL(theory, "(+ a.form b.form)", a.form, b.form);
  LIST_EACH (c, encoder->powers) {
    if (theory_expand(theory, c->form) == sum)
      FACT(theory, "(=> (and (<= 0 i) (<= 0 j) (= (+ i j) c->exponent)) (= (* p q) c->value))", i,
           j, p, q, c->exponent, c->value);
  }
}

void relate_powers(Encoder *encoder) {
  Theory *theory = encoder->theory;
  if (encoder->generic->symbols)
    power_of_size(encoder, (Size){encoder->generic->least - 1});
  uint32_t count = MIN(encoder->powers.count, MOST_RELATED_POWERS);
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = 0; j <= i; j++) {
      Power a = encoder->powers.items[i], b = encoder->powers.items[j];
      if (theory_is_numeral(theory, a.value) && theory_is_numeral(theory, b.value))
        continue;
      multiply_powers(encoder, a, b);
      if (i == j)
        continue;
      order_powers(theory, a, b);
      order_powers(theory, b, a);
      FACT(theory, "(=> (= a.exponent b.exponent) (= a.value b.value))", a.exponent, b.exponent,
           a.value, b.value);
    }
  }
}
