// Gives each term its value, and states constants, conditions and casts.
#include "oracle/solver/integer/encoder.h"

// Past these a residue is the term's own value, or repeated squaring would never end.
enum { MOST_DEGREE = 12, MOST_MONOMIALS = 64 };

Z3_ast encode_size(Encoder *encoder, Size size) {
  Theory *theory = encoder->theory;
  Z3_ast sum = theory_int(theory, size.constant);
  for (uint32_t i = 0; i < encoder->generic->symbols; i++) {
    Z3_ast times = theory_int(theory, size.times[i]);
    Z3_ast symbol = encoder->symbols[i];
    sum = POLYNOMIAL(theory, "(+ sum (* times symbol))", sum, times, symbol);
  }
  return sum;
}

static Size size_of(const Encoder *encoder, Term term) {
  return generic_size(encoder->generic, term->width);
}

static Width encode_width(Encoder *encoder, Size size) {
  return (Width){encode_size(encoder, size), power_of_size(encoder, size),
                 power_of_size(encoder, size_plus(size, -1))};
}

static Z3_ast unknown_value(Encoder *encoder, const Number *number) {
  Z3_ast value = theory_unknown(encoder->theory, "v");
  Z3_ast m = number->width.modulus;
  FACT(encoder->theory, "(and (<= 0 value) (< value m))", value, m);
  return value;
}

// Says that the value is `exact` wrapped, where that takes at most one turn.
static void wrap_once(Encoder *encoder, const Number *number, Z3_ast exact) {
  Z3_ast value = number->value;
  Z3_ast m = number->width.modulus;
  FACT(encoder->theory, "(=> (< -1 exact m) (= value exact))", value, exact, m);
  FACT(encoder->theory, "(=> (<= (- m) exact -1) (= value (+ exact m)))", value, exact, m);
}

static bool always_fits(const Encoder *encoder, int64_t value, Size size) {
  int64_t width = generic_lower_bound(encoder->generic, size);
  return width >= 64 || (width > 0 && word_signed((uint64_t)value, (uint32_t)width) == value);
}

static void encode_generic_constant(Encoder *encoder, Number *number, GenericValue constant) {
  Theory *theory = encoder->theory;
  Z3_ast exact = encode_size(encoder, constant.offset);
  int64_t offset = constant.offset.constant;
  if (constant.sign) {
    Z3_ast sign = theory_int(theory, constant.sign);
    Z3_ast power = power_of_size(encoder, constant.exponent);
    exact = POLYNOMIAL(theory, "(+ exact (* sign power))", exact, sign, power);
  }
  number->residue = exact;
  if (!constant.sign && size_is_fixed(constant.offset) &&
      always_fits(encoder, offset, size_of(encoder, number->term))) {
    Z3_ast m = number->width.modulus;
    number->signed_value = exact;
    number->value = offset < 0 ? POLYNOMIAL(theory, "(+ exact m)", exact, m) : exact;
  } else {
    number->value = unknown_value(encoder, number);
    wrap_once(encoder, number, exact);
  }
}

static bool encode_constant(Encoder *encoder, Number *number) {
  Term term = number->term;
  GenericValue constant;
  if (generic_value(encoder->generic, term, &constant)) {
    encode_generic_constant(encoder, number, constant);
    return true;
  }
  if (!term_is_constant(term) || !size_is_fixed(size_of(encoder, term)))
    return false;
  number->value = theory_bits(encoder->theory, term->value, false);
  number->residue = number->signed_value = theory_bits(encoder->theory, term->value, true);
  return true;
}

// Two equalities agree if their sides differ by the same polynomial.
static Z3_ast encode_equality(Encoder *encoder, const Number *a, const Number *b) {
  Theory *theory = encoder->theory;
  Z3_ast equal = Z3_mk_eq(theory->z3, a->value, b->value), x = a->residue, y = b->residue;
  uint32_t key[] = {a->term->width,
                    MIN(Z3_get_ast_id(theory->z3, POLYNOMIAL(theory, "(- x y)", x, y)),
                        Z3_get_ast_id(theory->z3, POLYNOMIAL(theory, "(- y x)", x, y)))};
  Z3_ast earlier = map_get(&encoder->equalities, key, sizeof key);
  if (earlier)
    FACT(theory, "(= equal earlier)", equal, earlier);
  else
    map_put(theory->arena, &encoder->equalities, key, sizeof key, equal);
  return equal;
}

// NULL for an operator that is not stated as a Boolean.
static Z3_ast encode_truth(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  const Number *a = number->args[0], *b = number->args[1], *c = number->args[2];
  switch (number->term->op) {
  case TERM_VARIABLE:
    return Z3_mk_fresh_const(theory->z3, "b", Z3_mk_bool_sort(theory->z3));
  case TERM_NOT:
    return EXPRESSION(theory, "(not a->truth)", a->truth);
  case TERM_AND:
    return EXPRESSION(theory, "(and a->truth b->truth)", a->truth, b->truth);
  case TERM_OR:
    return EXPRESSION(theory, "(or a->truth b->truth)", a->truth, b->truth);
  case TERM_XOR:
    return EXPRESSION(theory, "(xor a->truth b->truth)", a->truth, b->truth);
  case TERM_ITE:
    return Z3_mk_ite(theory->z3, a->truth, b->truth, c->truth);
  case TERM_EQ:
    return encode_equality(encoder, a, b);
  case TERM_ULT:
    return Z3_mk_lt(theory->z3, a->value, b->value);
  case TERM_SLT:
    return Z3_mk_lt(theory->z3, a->signed_value, b->signed_value);
  case TERM_UMULO:
    return Z3_mk_ge(theory->z3, multiply(encoder, a->value, b->value), a->width.modulus);
  case TERM_SMULO: {
    Z3_ast p = multiply(encoder, a->signed_value, b->signed_value), half = a->width.half;
    return EXPRESSION(theory, "(or (< p (- half)) (>= p half))", p, half);
  }
  default:
    return NULL;
  }
}

static bool is_bitwise(Term term) { return term->op >= TERM_NOT && term->op <= TERM_XOR; }

static bool is_too_large(Theory *theory, const Number *number) {
  return number->degree > MOST_DEGREE ||
         Z3_get_app_num_args(theory->z3, Z3_to_app(theory->z3, number->residue)) > MOST_MONOMIALS;
}

// The first term with the number's width and residue, which may be the number itself.
static const Number *first_congruent(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  uint32_t key[] = {number->term->width, Z3_get_ast_id(theory->z3, number->residue)};
  const Number *first = map_get(&encoder->by_residue, key, sizeof key);
  if (!first)
    map_put(theory->arena, &encoder->by_residue, key, sizeof key, number);
  return first ? first : number;
}

static void choose_value(Encoder *encoder, Number *number) {
  number->residue = is_bitwise(number->term) ? bitwise_residue(encoder, number)
                                             : arithmetic_residue(encoder, number);
  if (number->residue && !is_too_large(encoder->theory, number)) {
    const Number *first = first_congruent(encoder, number);
    if (first != number) {
      number->value = first->value;
      number->signed_value = first->signed_value;
      return;
    }
    bool is_zext = number->term->op == TERM_ZEXT;
    number->value = is_zext ? number->args[0]->value : unknown_value(encoder, number);
    if (theory_is_numeral(encoder->theory, number->residue))
      wrap_once(encoder, number, number->residue);
    return;
  }
  number->residue = number->value = unknown_value(encoder, number);
  number->degree = 1;
}

static void define_extract(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  Term term = number->term;
  const Number *a = number->args[0];
  Z3_ast value = number->value, rest = a->value;
  bool takes_top = term->parameter + term->width == a->term->width;
  if (takes_top && term->width == 1) {
    FACT(theory, "(= (= value 1) (>= rest a->width.half))", value, rest, a->width.half);
    return;
  }
  if (term->parameter) {
    Z3_ast low = power_of_size(encoder, generic_size(encoder->generic, term->parameter));
    rest = divide(encoder, rest, low, false).quotient;
  } else {
    Z3_ast s = a->signed_value, half = number->width.half, kept = number->signed_value;
    FACT(theory, "(=> (<= (- half) s (- half 1)) (= kept s))", s, half, kept);
  }
  if (!takes_top)
    rest = divide(encoder, rest, number->width.modulus, false).remainder;
  FACT(theory, "(= value rest)", value, rest);
}

static void define(Encoder *encoder, const Number *number) {
  Theory *theory = encoder->theory;
  const Number *a = number->args[0], *b = number->args[1], *c = number->args[2];
  Z3_ast value = number->value;
  switch (number->term->op) {
  case TERM_ITE:
    FACT(theory, "(= value (ite a->truth b->value c->value))", value, a->truth, b->value, c->value);
    break;
  case TERM_ZEXT:
    FACT(theory, "(= value a->value)", value, a->value);
    break;
  case TERM_SEXT:
    theory_add(theory, Z3_mk_eq(theory->z3, number->signed_value, a->signed_value));
    break;
  case TERM_EXTRACT:
    define_extract(encoder, number);
    break;
  case TERM_CONCAT:
    FACT(theory, "(= value (+ (* a->value b->width.modulus) b->value))", value, a->value,
         b->width.modulus, b->value);
    break;
  case TERM_CTPOP:
  case TERM_CTLZ:
  case TERM_CTTZ:
    define_bit_count(encoder, number);
    break;
  default:
    (number->bitwise ? define_bitwise : define_arithmetic)(encoder, number);
  }
}

// Derives whichever of the number's views are missing.
static void complete(Encoder *encoder, Number *number) {
  Theory *theory = encoder->theory;
  if (!number->value)
    number->residue = number->value = EXPRESSION(theory, "(ite number->truth 1 0)", number->truth);
  Z3_ast value = number->value, m = number->width.modulus, half = number->width.half;
  if (!number->signed_value)
    number->signed_value =
        EXPRESSION(theory, "(ite (< value half) value (- value m))", value, half, m);
  if (number->term->width == 1 && !number->truth)
    number->truth = EXPRESSION(theory, "(= value 1)", value);
}

static const void *encode_term(void *context, Term term) {
  Encoder *encoder = context;
  Theory *theory = encoder->theory;
  Number *number = ARENA_NEW(theory->arena, Number);
  *number = (Number){term, .width = encode_width(encoder, size_of(encoder, term))};
  for (uint32_t i = 0; i < term->arity; i++)
    number->args[i] = term_map_get(&encoder->by_term, term->args[i]);
  number->is_constant = encode_constant(encoder, number);
  if (!number->is_constant && term->width == 1)
    number->truth = encode_truth(encoder, number);
  bool is_stated = number->is_constant || number->truth;
  if (!is_stated)
    choose_value(encoder, number);
  complete(encoder, number);
  if (!is_stated)
    define(encoder, number);
  if (term->width > 1) {
    Z3_ast first = first_congruent(encoder, number)->value;
    if (first != number->value)
      FACT(theory, "(= first number->value)", first, number->value);
  }
  LIST_PUSH(theory->arena, encoder->numbers, number);
  return number;
}

static void declare_symbols(Encoder *encoder) {
  Theory *theory = encoder->theory;
  Z3_ast below = theory_int(theory, (int64_t)encoder->generic->least - 1);
  for (uint32_t i = 0; i < encoder->generic->symbols; i++) {
    Z3_ast symbol = encoder->symbols[i] = theory_unknown(theory, "width");
    FACT(theory, "(< below symbol)", below, symbol);
    below = symbol;
  }
}

Z3_ast encode_condition(Encoder *encoder, Term condition) {
  declare_symbols(encoder);
  const Number *root =
      term_fold(encoder->theory->arena, &encoder->by_term, condition, encode_term, encoder);
  relate_masks(encoder);
  relate_divisions(encoder);
  relate_products(encoder);
  relate_powers(encoder);
  return root->truth;
}
