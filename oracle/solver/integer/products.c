// Facts about products of unknowns. They follow from arithmetic, but Z3 is slow to find them, and
// with them most folds need no nonlinear reasoning at all.
#include "oracle/solver/integer/encoder.h"

enum { MOST_RELATED_PRODUCTS = 16 };

Z3_ast multiply(Encoder *encoder, Z3_ast x, Z3_ast y) {
  Theory *theory = encoder->theory;
  Z3_ast p = POLYNOMIAL(theory, "(* x y)", x, y);
  if (theory_is_numeral(theory, x) || theory_is_numeral(theory, y))
    return p;
  LIST_EACH (known, encoder->products)
    if (known->value == p && (known->factors[0] == x || known->factors[1] == x))
      return p;
  LIST_PUSH(theory->arena, encoder->products, (Product){{x, y}, p});
  FACT(theory, "(= (= p 0) (or (= x 0) (= y 0)))", p, x, y);
  FACT(theory, "(=> (and (> x 0) (> y 0)) (>= p (+ x y -1)))", p, x, y);
  FACT(theory, "(=> (and (< x 0) (< y 0)) (>= p (- -1 x y)))", p, x, y);
  FACT(theory, "(=> (and (> x 0) (< y 0)) (<= p (- y x -1)))", p, x, y);
  FACT(theory, "(=> (and (< x 0) (> y 0)) (<= p (- x y -1)))", p, x, y);
  FACT(theory, "(and (=> (= x 1) (= p y)) (=> (= x -1) (= p (- y))))", p, x, y);
  FACT(theory, "(and (=> (= y 1) (= p x)) (=> (= y -1) (= p (- x))))", p, x, y);
  return p;
}

// What a number is if its operator does not wrap; else its value.
static Z3_ast unwrapped(Encoder *encoder, const Number *number, bool is_signed) {
  Theory *theory = encoder->theory;
  TermOperator op = number->term->op;
  if (op < TERM_ADD || op > TERM_SHL || op == TERM_UREM || op == TERM_SREM)
    return number_as(number, is_signed);
  Z3_ast x = number_as(number->args[0], is_signed), y = number_as(number->args[1], is_signed);
  if (op == TERM_UDIV || op == TERM_SDIV)
    return division_of(encoder, number).quotient;
  if (op == TERM_ADD || op == TERM_SUB)
    return POLYNOMIAL(theory, op == TERM_ADD ? "(+ x y)" : "(- x y)", x, y);
  return multiply(encoder, x, op == TERM_SHL ? shift_factor(encoder, number) : y);
}

// Puts a factor's own operands in its place, which is how products are regrouped.
static void expand_factor(Encoder *encoder, const Number *factor, Z3_ast other, bool is_signed) {
  Theory *theory = encoder->theory;
  Z3_ast x = number_as(factor, is_signed), form = unwrapped(encoder, factor, is_signed);
  if (form == x || theory_is_numeral(theory, other))
    return;
  Z3_ast whole = multiply(encoder, x, other), expanded = multiply(encoder, form, other);
  FACT(theory, "(=> (= x form) (= whole expanded))", x, form, whole, expanded);
}

// Compares f * a with f * b.
static void compare_multiples(Theory *theory, Z3_ast f, Z3_ast a, Z3_ast fa, Z3_ast b, Z3_ast fb) {
  FACT(theory, "(=> (< a b) (ite (> f 0) (<= (+ fa f) fb) (>= (+ fa f) fb)))", f, a, fa, b, fb);
  FACT(theory, "(=> (> a b) (ite (> f 0) (>= (- fa f) fb) (<= (- fa f) fb)))", f, a, fa, b, fb);
  FACT(theory, "(=> (= a b) (= fa fb))", a, fa, b, fb);
}

static void compare_products(Theory *theory, const Product *p, const Product *q) {
  for (uint32_t i = 0; i < 2; i++)
    for (uint32_t j = 0; j < 2; j++)
      if (p->factors[i] == q->factors[j])
        compare_multiples(theory, p->factors[i], p->factors[!i], p->value, q->factors[!j],
                          q->value);
}

void relate_products(Encoder *encoder) {
  LIST_EACH (each, encoder->numbers) {
    const Number *number = *each;
    TermOperator op = number->term->op;
    if (op != TERM_UMULO && op != TERM_SMULO)
      continue;
    bool is_signed = op == TERM_SMULO;
    expand_factor(encoder, number->args[0], number_as(number->args[1], is_signed), is_signed);
    expand_factor(encoder, number->args[1], number_as(number->args[0], is_signed), is_signed);
    Z3_ast x = unwrapped(encoder, number->args[0], is_signed),
           y = unwrapped(encoder, number->args[1], is_signed);
    Z3_ast a = number_as(number->args[0], is_signed), b = number_as(number->args[1], is_signed);
    if (x != a && y != b)
      FACT(encoder->theory, "(=> (and (= a x) (= b y)) (= (* a b) (* x y)))", a, b, x, y);
  }
  uint32_t count = MIN(encoder->products.count, MOST_RELATED_PRODUCTS);
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t j = 0; j < i; j++)
      compare_products(encoder->theory, &encoder->products.items[i], &encoder->products.items[j]);
}
