// Division with explicit quotients. Z3 seldom finds a quotient by itself, so likely ones are worked
// out from the dividend's form and offered to it.
#include "oracle/solver/integer/encoder.h"

enum { MOST_SPLIT_DEPTH = 4 };

static const Division *known_division(const Encoder *encoder, Z3_ast dividend, Z3_ast divisor) {
  LIST_EACH (division, encoder->divisions) {
    if (division->dividend == dividend && division->divisor == divisor)
      return division;
  }
  return NULL;
}

static Z3_ast is_remainder(Theory *theory, Z3_ast r, Division division) {
  Z3_ast a = division.dividend, b = division.divisor;
  return EXPRESSION(theory, "(and (< (abs r) (abs b)) (=> (> a 0) (>= r 0)) (=> (< a 0) (<= r 0)))",
                    r, a, b);
}

static void state_unsigned(Theory *theory, Division division) {
  Z3_ast a = division.dividend, b = division.divisor, q = division.quotient, r = division.remainder;
  FACT(theory, "(and (<= 0 r a) (<= 0 q a) (=> (> b 0) (< r b)))", a, b, q, r);
  FACT(theory, "(=> (< a b) (and (= q 0) (= r a)))", a, b, q, r);
  FACT(theory, "(=> (<= 1 b a) (and (>= q 1) (<= r (- a b))))", a, b, q, r);
  FACT(theory, "(=> (<= b a (- (* 2 b) 1)) (and (= q 1) (= r (- a b))))", a, b, q, r);
  FACT(theory, "(and (=> (= b 1) (= q a)) (=> (> b 1) (<= (* 2 q) a)))", a, b, q);
}

static void state_signed(Encoder *encoder, Division division) {
  Theory *theory = encoder->theory;
  Z3_ast a = division.dividend, b = division.divisor, q = division.quotient, r = division.remainder;
  Division plain =
      divide(encoder, POLYNOMIAL(theory, "(abs a)", a), POLYNOMIAL(theory, "(abs b)", b), false);
  FACT(theory, "(= q (ite (xor (< a 0) (< b 0)) (- plain.quotient) plain.quotient))", q, a, b,
       plain.quotient);
  FACT(theory, "(= r (ite (< a 0) (- plain.remainder) plain.remainder))", r, a, plain.remainder);
}

Division divide(Encoder *encoder, Z3_ast dividend, Z3_ast divisor, bool is_signed) {
  Theory *theory = encoder->theory;
  const Division *known = known_division(encoder, dividend, divisor);
  if (known)
    return *known;
  Z3_ast q = EXPRESSION(theory, "(quotient dividend divisor)", dividend, divisor);
  Z3_ast r = EXPRESSION(theory, "(remainder dividend divisor)", dividend, divisor);
  Division division = {dividend, divisor, q, r};
  Z3_ast multiple = multiply(encoder, q, divisor);
  FACT(theory, "(= dividend (+ multiple r))", dividend, multiple, r);
  FACT(theory, "(=> (= divisor 0) (and (= q 0) (= r dividend)))", dividend, q, divisor, r);
  if (is_signed)
    state_signed(encoder, division);
  else
    state_unsigned(theory, division);
  LIST_PUSH(theory->arena, encoder->divisions, division);
  return division;
}

static bool is_right_shift(TermOperator op) { return op == TERM_LSHR || op == TERM_ASHR; }
static bool is_remainder_operator(TermOperator op) { return op == TERM_UREM || op == TERM_SREM; }
static bool is_quotient_operator(TermOperator op) {
  return op == TERM_UDIV || op == TERM_SDIV || is_right_shift(op);
}
static bool divides_signed(TermOperator op) {
  return op == TERM_SDIV || op == TERM_SREM || op == TERM_ASHR;
}

Division division_of(Encoder *encoder, const Number *number) {
  TermOperator op = number->term->op;
  bool is_signed = divides_signed(op);
  Z3_ast divisor =
      is_right_shift(op) ? shift_factor(encoder, number) : number_as(number->args[1], is_signed);
  return divide(encoder, number_as(number->args[0], is_signed), divisor, is_signed);
}

// A value as multiple * divisor + rest. The facts imply this equation whatever wraps.
typedef struct {
  Z3_ast multiple, rest;
} Split;

typedef struct {
  Encoder *encoder;
  Z3_ast divisor;
  bool is_signed;
} Splitter;

static Split split_number(const Splitter *splitter, const Number *number, uint32_t depth);

static bool has_multiple(Theory *theory, Split split) {
  return split.multiple != theory_int(theory, 0);
}

// Splits what needs no look inside.
static Split split_plainly(const Splitter *splitter, Z3_ast value) {
  Theory *theory = splitter->encoder->theory;
  Z3_ast divisor = splitter->divisor, zero = theory_int(theory, 0);
  if (value == divisor)
    return (Split){theory_int(theory, 1), zero};
  if (theory_is_numeral(theory, value) && theory_is_numeral(theory, divisor) && divisor != zero)
    return (Split){POLYNOMIAL(theory, "(div value divisor)", value, divisor),
                   POLYNOMIAL(theory, "(mod value divisor)", value, divisor)};
  const Division *known = known_division(splitter->encoder, value, divisor);
  return known ? (Split){known->quotient, known->remainder} : (Split){zero, value};
}

// The split of a + factor * b.
static Split add_multiple(Theory *theory, Split a, Z3_ast factor, Split b) {
  return (Split){
      POLYNOMIAL(theory, "(+ a.multiple (* factor b.multiple))", a.multiple, factor, b.multiple),
      POLYNOMIAL(theory, "(+ a.rest (* factor b.rest))", a.rest, factor, b.rest)};
}

// Splits value = (value - x * y) + x * y by whichever factor has a multiple of the divisor.
static Split split_product(const Splitter *splitter, const Number *product, uint32_t depth) {
  Theory *theory = splitter->encoder->theory;
  bool is_shift = product->term->op == TERM_SHL;
  Z3_ast value = number_as(product, splitter->is_signed);
  Z3_ast x = number_as(product->args[0], splitter->is_signed);
  Z3_ast y = is_shift ? shift_factor(splitter->encoder, product)
                      : number_as(product->args[1], splitter->is_signed);
  Split lost = {theory_int(theory, 0), EXPRESSION(theory, "(- value (* x y))", value, x, y)};
  Split right =
      is_shift ? split_plainly(splitter, y) : split_number(splitter, product->args[1], depth + 1);
  return has_multiple(theory, right)
             ? add_multiple(theory, lost, x, right)
             : add_multiple(theory, lost, y, split_number(splitter, product->args[0], depth + 1));
}

// Splits value = (value - a - factor * b) + a + factor * b.
static Split split_sum(const Splitter *splitter, const Number *sum, Z3_ast factor, uint32_t depth) {
  Theory *theory = splitter->encoder->theory;
  Z3_ast value = number_as(sum, splitter->is_signed);
  Z3_ast a = number_as(sum->args[0], splitter->is_signed);
  Z3_ast b = number_as(sum->args[1], splitter->is_signed);
  Split split = split_number(splitter, sum->args[0], depth + 1);
  split.rest = EXPRESSION(theory, "(+ split.rest (- value a (* factor b)))", split.rest, value, a,
                          factor, b);
  return add_multiple(theory, split, factor, split_number(splitter, sum->args[1], depth + 1));
}

static Split split_choice(const Splitter *splitter, const Number *choice, uint32_t depth) {
  Z3_context z3 = splitter->encoder->theory->z3;
  Z3_ast condition = choice->args[0]->truth;
  Split a = split_number(splitter, choice->args[1], depth + 1);
  Split b = split_number(splitter, choice->args[2], depth + 1);
  return (Split){a.multiple == b.multiple ? a.multiple
                                          : Z3_mk_ite(z3, condition, a.multiple, b.multiple),
                 Z3_mk_ite(z3, condition, a.rest, b.rest)};
}

static Split split_inside(const Splitter *splitter, const Number *number, uint32_t depth) {
  Theory *theory = splitter->encoder->theory;
  switch (number->term->width > 1 ? number->term->op : TERM_VARIABLE) {
  case TERM_ITE:
    return split_choice(splitter, number, depth);
  case TERM_MUL:
  case TERM_SHL:
    return split_product(splitter, number, depth);
  case TERM_ADD:
  case TERM_SUB:
    return split_sum(splitter, number, theory_int(theory, number->term->op == TERM_ADD ? 1 : -1),
                     depth);
  case TERM_UREM:
  case TERM_SREM: {
    Z3_ast q = division_of(splitter->encoder, number).quotient;
    return split_sum(splitter, number, EXPRESSION(theory, "(- q)", q), depth);
  }
  default:
    return (Split){theory_int(theory, 0), number_as(number, splitter->is_signed)};
  }
}

static Split split_number(const Splitter *splitter, const Number *number, uint32_t depth) {
  Split split = split_plainly(splitter, number_as(number, splitter->is_signed));
  return has_multiple(splitter->encoder->theory, split) || depth == MOST_SPLIT_DEPTH
             ? split
             : split_inside(splitter, number, depth);
}

// If what is left over could be the remainder, it is.
static void offer_quotient(Encoder *encoder, const Number *number, Division division) {
  Theory *theory = encoder->theory;
  Splitter splitter = {encoder, division.divisor, divides_signed(number->term->op)};
  Split split = split_inside(&splitter, number->args[0], 0);
  if (!has_multiple(theory, split))
    return;
  Z3_ast fits = is_remainder(theory, split.rest, division);
  FACT(theory,
       "(=> fits (and (= division.quotient split.multiple) (= division.remainder split.rest)))",
       fits, division.quotient, split.multiple, division.remainder, split.rest);
}

// (x / c) / b = x / (c * b)
static void join_divisors(Encoder *encoder, const Number *number, Division outer) {
  Theory *theory = encoder->theory;
  Division inner = division_of(encoder, number->args[0]);
  bool is_signed = divides_signed(number->term->op) || divides_signed(number->args[0]->term->op);
  Z3_ast product = multiply(encoder, inner.divisor, outer.divisor);
  Division whole = divide(encoder, inner.dividend, product, is_signed);
  FACT(theory, "(=> (= outer.dividend inner.quotient) (= outer.quotient whole.quotient))",
       outer.dividend, inner.quotient, outer.quotient, whole.quotient);
}

// (x * y) / (k * y) = x / k
static void cancel_factor(Encoder *encoder, const Number *number, Z3_ast x, Z3_ast y) {
  Theory *theory = encoder->theory;
  Splitter splitter = {encoder, y, divides_signed(number->term->op)};
  Division division = division_of(encoder, number);
  Split split = is_right_shift(number->term->op) ? split_plainly(&splitter, division.divisor)
                                                 : split_number(&splitter, number->args[1], 0);
  if (!has_multiple(theory, split) || y == division.divisor)
    return;
  Z3_ast a = division.dividend, q = division.quotient, r = division.remainder;
  Z3_ast k = split.multiple, rest = split.rest;
  Division reduced = divide(encoder, x, k, true);
  FACT(theory,
       "(=> (and (= a (* x y)) (= rest 0) (distinct y 0))"
       " (and (= q reduced.quotient) (= r (* reduced.remainder y))))",
       a, x, y, rest, q, reduced.quotient, r, reduced.remainder);
}

static void relate_division(Encoder *encoder, const Number *number) {
  const Number *dividend = number->args[0];
  TermOperator inner = dividend->term->op;
  bool is_signed = divides_signed(number->term->op);
  Division division = division_of(encoder, number);
  offer_quotient(encoder, number, division);
  if (is_quotient_operator(inner))
    join_divisors(encoder, number, division);
  if (inner != TERM_MUL && inner != TERM_SHL)
    return;
  Z3_ast x = number_as(dividend->args[0], is_signed);
  Z3_ast y =
      inner == TERM_SHL ? shift_factor(encoder, dividend) : number_as(dividend->args[1], is_signed);
  cancel_factor(encoder, number, x, y);
  cancel_factor(encoder, number, y, x);
}

void relate_divisions(Encoder *encoder) {
  LIST_EACH (number, encoder->numbers) {
    TermOperator op = (*number)->term->op;
    if (is_quotient_operator(op) || is_remainder_operator(op))
      relate_division(encoder, *number);
  }
}
