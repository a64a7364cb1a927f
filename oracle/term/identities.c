// Each identity holds for all values, a divisor of zero included; tests/oracle/normalise_test.c
// checks them on all inputs at small widths. Each removes an operator, narrows one, moves a
// constant outwards, or replaces an operator by one that no identity turns back.
#include "oracle/term/identities.h"

#include "oracle/term/facts.h"

static bool is_power_of_two(Term term) {
  return term_is_constant(term) && bits_popcount(term->value) == 1;
}

static bool has_constant(Term term, TermOperator op) {
  return term->op == op && term_is_constant(term->args[1]);
}

static bool is_extension(Term term) { return term->op == TERM_ZEXT || term->op == TERM_SEXT; }

// What extends to `term` from the same width and in the same way as `narrow`; else NULL.
static Term narrowed_like(Term narrow, Term term) {
  uint32_t width = narrow->args[0]->width;
  if (term->op == narrow->op && term->args[0]->width == width)
    return term->args[0];
  if (term_is_constant(term) &&
      term_resize(term_trunc(term, width), term->width, narrow->op == TERM_SEXT) == term)
    return term_trunc(term, width);
  return NULL;
}

static Term bitwise_identity(TermMap *facts, Term term) {
  Term a = term->args[0];
  Term b = term->args[1];
  if (term_is_constant(b) && has_constant(a, term->op))
    return term_binary(term->op, a->args[0], term_binary(term->op, a->args[1], b));
  if (term->op == TERM_XOR || term->width > 64)
    return NULL;
  Facts in_a = term_facts(facts, a);
  Facts in_b = term_facts(facts, b);
  uint64_t all = width_mask(term->width);
  if ((in_a.zeros | in_b.ones) == all)
    return term->op == TERM_AND ? a : b;
  if ((in_b.zeros | in_a.ones) == all)
    return term->op == TERM_AND ? b : a;
  return NULL;
}

static Term unsigned_division_identity(TermMap *facts, Term term) {
  Term a = term->args[0];
  Term b = term->args[1];
  bool wants_quotient = term->op == TERM_UDIV;
  if (is_power_of_two(b))
    return wants_quotient ? term_lshr(a, term_unary(TERM_CTTZ, b))
                          : term_and(a, term_add(b, term_like(b, -1)));
  if (term->width <= 64) {
    Facts dividend = term_facts(facts, a);
    Facts divisor = term_facts(facts, b);
    if (dividend.high / 2 < divisor.low)
      return term_ite(term_ult(a, b), wants_quotient ? term_like(a, 0) : a,
                      wants_quotient ? term_like(a, 1) : term_sub(a, b));
  }
  Term narrow = a->op == TERM_ZEXT ? narrowed_like(a, b) : NULL;
  if (!narrow)
    return NULL;
  Term result = term_zext(term_binary(term->op, a->args[0], narrow), term->width);
  return wants_quotient ? term_ite(term_equals(narrow, 0), term_like(a, -1), result) : result;
}

static Term division_identity(TermMap *facts, Term term) {
  Term a = term->args[0];
  Term b = term->args[1];
  bool wants_quotient = term->op == TERM_UDIV || term->op == TERM_SDIV;
  if (a == b || term_is_zero(a))
    return wants_quotient ? term_ite(term_equals(b, 0), term_like(a, -1), term_like(a, a == b))
                          : term_like(a, 0);
  if (!wants_quotient && (term_is_zero(b) || (a->op == term->op && a->args[1] == b)))
    return a;
  if (term->op == TERM_UDIV || term->op == TERM_UREM)
    return unsigned_division_identity(facts, term);
  if (term_known_nonnegative(facts, a) && term_known_nonnegative(facts, b))
    return term_binary(wants_quotient ? TERM_UDIV : TERM_UREM, a, b);
  if (!term_is_constant(b))
    return NULL;
  if (b == term_signed_min(b))
    return wants_quotient ? term_zext(term_eq(a, b), term->width)
                          : term_ite(term_eq(a, b), term_like(a, 0), a);
  if (bits_is_negative(b->value))
    return wants_quotient ? term_neg(term_sdiv(a, term_neg(b))) : term_srem(a, term_neg(b));
  if (!is_power_of_two(b))
    return NULL;
  Term biased = term_ite(term_negative(a), term_add(a, term_add(b, term_like(b, -1))), a);
  return wants_quotient ? term_ashr(biased, term_unary(TERM_CTTZ, b))
                        : term_sub(a, term_and(biased, term_neg(b)));
}

static Term product_overflow_identity(Term term) {
  Term a = term->args[0];
  Term b = term->args[1];
  if (!term_is_constant(b) || a->width == 1)
    return NULL;
  if (term_is_zero(b))
    return term_bool(a->store, false);
  if (term->op == TERM_UMULO)
    return term_ult(term_udiv(term_like(b, -1), b), a);
  if (term_is_ones(b))
    return term_eq(a, term_signed_min(a));
  Term ends[] = {term_sdiv(term_signed_min(b), b), term_sdiv(term_signed_max(b), b)};
  bool flips = bits_is_negative(b->value);
  return term_or(term_slt(a, ends[flips]), term_slt(ends[!flips], a));
}

static Term equality_identity(Term a, Term b) {
  if (is_extension(a) && narrowed_like(a, b))
    return term_eq(a->args[0], narrowed_like(a, b));
  if (!term_is_constant(b))
    return NULL;
  if (a->op == TERM_NOT)
    return term_eq(a->args[0], term_not(b));
  if (has_constant(a, TERM_ADD) || has_constant(a, TERM_XOR))
    return term_eq(a->args[0], term_binary(a->op == TERM_ADD ? TERM_SUB : TERM_XOR, b, a->args[1]));
  if (term_is_zero(b) && (a->op == TERM_SUB || a->op == TERM_XOR))
    return term_eq(a->args[0], a->args[1]);
  if (term_is_zero(b) && a->op == TERM_UDIV)
    return term_ult(a->args[0], a->args[1]);
  return NULL;
}

static Term order_identity(TermMap *facts, Term term) {
  Term a = term->args[0];
  Term b = term->args[1];
  bool is_signed = term->op == TERM_SLT;
  if (is_signed && term_known_nonnegative(facts, a) && term_known_nonnegative(facts, b))
    return term_ult(a, b);
  Term least = is_signed ? term_signed_min(a) : term_like(a, 0);
  Term greatest = term_not(least);
  if (a == greatest || b == least)
    return term_bool(a->store, false);
  if (term_is_constant(a))
    return term_not(term_binary(term->op, b, term_add(a, term_like(a, 1))));
  if (b == greatest)
    return term_ne(a, b);
  if (b == term_add(least, term_like(a, 1)))
    return term_eq(a, least);
  if (!is_signed && b == term_signed_min(b))
    return term_not(term_negative(a));
  if (is_extension(a) && narrowed_like(a, b))
    return term_binary(a->op == TERM_ZEXT ? TERM_ULT : term->op, a->args[0], narrowed_like(a, b));
  return NULL;
}

static Term selection_identity(Term condition, Term then, Term otherwise) {
  if (then->op == TERM_ITE && then->args[0] == condition)
    return term_ite(condition, then->args[1], otherwise);
  if (otherwise->op == TERM_ITE && otherwise->args[0] == condition)
    return term_ite(condition, then, otherwise->args[2]);
  Term a = condition->args[0];
  Term b = condition->args[1];
  if (!(a == then && b == otherwise) && !(a == otherwise && b == then))
    return NULL;
  if (condition->op == TERM_EQ)
    return otherwise;
  // A minimum or maximum compares its older operand with the newer.
  if ((condition->op == TERM_ULT || condition->op == TERM_SLT) && a->id > b->id &&
      !term_is_constant(b))
    return term_ite(term_binary(condition->op, b, a), otherwise, then);
  return NULL;
}

static Term extension_identity(TermMap *facts, Term term) {
  Term a = term->args[0];
  if (a->width == 1)
    return term_ite(a, term_like(term, term->op == TERM_SEXT ? -1 : 1), term_like(term, 0));
  if (term->op == TERM_SEXT && (a->op == TERM_ZEXT || term_known_nonnegative(facts, a)))
    return term_zext(a, term->width);
  if (a->op == term->op)
    return term_resize(a->args[0], term->width, a->op == TERM_SEXT);
  if (term->op == TERM_ZEXT && a->op == TERM_EXTRACT && a->parameter == 0 &&
      a->args[0]->width == term->width)
    return term_and(a->args[0], term_zext(term_like(a, -1), term->width));
  return NULL;
}

static Term extraction_identity(Term term) {
  Term a = term->args[0];
  if (term->parameter + 1 == a->width)
    return term_negative(a);
  if (term->parameter == 0 && is_extension(a))
    return term_resize(a->args[0], term->width, a->op == TERM_SEXT);
  // Low bits of these depend on low bits alone, and a narrow product is far cheaper to solve.
  if (term->parameter == 0 && a->op >= TERM_AND && a->op <= TERM_MUL)
    return term_binary(a->op, term_trunc(a->args[0], term->width),
                       term_trunc(a->args[1], term->width));
  return NULL;
}

// An operator on constants and one choice between constants is a choice between its results.
static Term choice_of_constants(Term term) {
  Term condition = NULL;
  Term arms[2][3];
  for (uint32_t i = 0; i < term->arity; i++) {
    Term argument = arms[0][i] = arms[1][i] = term->args[i];
    if (term_is_constant(argument))
      continue;
    if (argument->op != TERM_ITE || (condition && argument->args[0] != condition) ||
        !term_is_constant(argument->args[1]) || !term_is_constant(argument->args[2]))
      return NULL;
    condition = argument->args[0];
    arms[0][i] = argument->args[1];
    arms[1][i] = argument->args[2];
  }
  return condition ? term_ite(condition, term_rebuild(term, arms[0]), term_rebuild(term, arms[1]))
                   : NULL;
}

Term apply_identity(TermMap *facts, Term term) {
  Term chosen = term->op == TERM_APPLY ? NULL : choice_of_constants(term);
  if (chosen)
    return chosen;
  Term a = term->args[0];
  Term b = term->args[1];
  switch (term->op) {
  case TERM_AND:
  case TERM_OR:
  case TERM_XOR:
    return bitwise_identity(facts, term);
  case TERM_SUB:
    return term_is_constant(b) ? term_add(a, term_neg(b)) : NULL;
  case TERM_UDIV:
  case TERM_UREM:
  case TERM_SDIV:
  case TERM_SREM:
    return division_identity(facts, term);
  case TERM_ASHR:
    return term_known_nonnegative(facts, a) ? term_lshr(a, b) : NULL;
  case TERM_REVERSE:
    return a->op == TERM_REVERSE ? a->args[0] : NULL;
  case TERM_UMULO:
  case TERM_SMULO:
    return product_overflow_identity(term);
  case TERM_EQ:
    return equality_identity(a, b);
  case TERM_ULT:
  case TERM_SLT:
    return order_identity(facts, term);
  case TERM_ITE:
    return selection_identity(a, b, term->args[2]);
  case TERM_ZEXT:
  case TERM_SEXT:
    return extension_identity(facts, term);
  case TERM_EXTRACT:
    return extraction_identity(term);
  default:
    return NULL;
  }
}
