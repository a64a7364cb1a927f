#include "oracle/term/float_identities.h"

#include "oracle/term/float.h"
#include "oracle/term/walk.h"

Term float_under_sign(Term term) {
  if (term->arity != 2)
    return NULL;
  Term second = term->args[1];
  switch (term->op) {
  case TERM_XOR:
  case TERM_ADD:
  case TERM_OR:
    return second == term_signed_min(term) ? term->args[0] : NULL;
  case TERM_AND:
    return second == term_signed_max(term) ? term->args[0] : NULL;
  case TERM_CONCAT:
    return second->op == TERM_EXTRACT && second->width == term->width - 1 && !second->parameter &&
                   second->args[0]->width == term->width
               ? second->args[0]
               : NULL;
  default:
    return NULL;
  }
}

// Whether every number of the format `narrow` is one of `wide` too.
static bool holds_all(FloatFormat wide, FloatFormat narrow) {
  return float_exponent_width(wide) >= float_exponent_width(narrow) &&
         float_fraction_width(wide) >= float_fraction_width(narrow);
}

static Term narrowed_constant(FloatFormat narrow, FloatFormat wide, Term constant) {
  Term converted = float_convert(narrow, wide, constant);
  return float_convert(wide, narrow, converted) == constant ? converted : NULL;
}

// A term of the format `narrow` for the same number, or for some NaN if `term` is one; else NULL.
static Term narrowed(FloatFormat narrow, FloatFormat wide, Term term) {
  if (term_is_constant(term))
    return narrowed_constant(narrow, wide, term);
  if (term->op == TERM_FPAYLOAD && term->parameter == wide)
    return narrowed(narrow, wide, term->args[0]);
  if (term->op == TERM_FCONVERT && term->parameter == wide && holds_all(narrow, term->detail))
    return term->detail == narrow ? term->args[0]
                                  : float_convert(narrow, term->detail, term->args[0]);
  Term inner = float_under_sign(term);
  inner = inner ? narrowed(narrow, wide, inner) : NULL;
  if (!inner)
    return NULL;
  if (term->op == TERM_CONCAT)
    return float_with_sign(inner, term->args[0]);
  return term_binary(term->op, inner,
                     term->op == TERM_AND ? term_signed_max(inner) : term_signed_min(inner));
}

// Figueroa, "When is double rounding innocuous?": with more than twice the precision, and an
// exponent range in which the first rounding loses none of it.
static bool rounds_twice_alike(FloatFormat narrow, FloatFormat wide) {
  return float_fraction_width(wide) + 1 >= 2 * (float_fraction_width(narrow) + 1) + 2 &&
         float_exponent_width(wide) >= float_exponent_width(narrow) + 2;
}

// `operation`, done in the format `narrow` if its operands fit; else NULL.
static Term narrowed_operation(FloatFormat narrow, Term operation) {
  TermNode shape = {.op = operation->op,
                    .width = float_width(narrow),
                    .parameter = narrow,
                    .detail = operation->detail};
  for (uint32_t i = 0; i < operation->arity; i++) {
    shape.args[i] = narrowed(narrow, operation->parameter, operation->args[i]);
    if (!shape.args[i])
      return NULL;
  }
  return term_build(&shape);
}

// A whole part or a remainder is exact, so it fits wherever its operands do.
static Term widen_afterwards(Term term) {
  FloatFormat wide = term->parameter;
  for (FloatFormat narrow = 0; narrow < FLOAT_FORMAT_COUNT; narrow++) {
    Term result =
        narrow != wide && holds_all(wide, narrow) ? narrowed_operation(narrow, term) : NULL;
    if (result)
      return float_convert(wide, narrow, result);
  }
  return term;
}

static Term simplify_conversion(Term term) {
  FloatFormat to = term->parameter, from = term->detail;
  Term operand = term->args[0];
  Term exact = holds_all(from, to) ? narrowed(to, from, operand) : NULL;
  if (exact)
    return term_ite(float_test_nan(to, exact),
                    term_word(term->store, term->width, float_default_nan(to)), exact);
  if (!term_operator_is_float(operand->op) || operand->parameter != from)
    return term;
  if (operand->op == TERM_FCONVERT && holds_all(from, operand->detail) && to != operand->detail)
    return float_convert(to, operand->detail, operand->args[0]);
  bool rounds_once = operand->op <= TERM_FDIV || operand->op == TERM_FSQRT;
  Term result =
      rounds_once && rounds_twice_alike(to, from) ? narrowed_operation(to, operand) : NULL;
  return result ? result : term;
}

// op(c ? K : x, L) becomes c ? op(K, L) : op(x, L).
static Term fold_into_arms(Term term) {
  for (uint32_t i = 0; term->arity == 2 && i < 2; i++) {
    Term choice = term->args[i];
    if (choice->op != TERM_ITE || !term_is_constant(term->args[1 - i]) ||
        !(term_is_constant(choice->args[1]) || term_is_constant(choice->args[2])))
      continue;
    Term then[] = {term->args[0], term->args[1]}, otherwise[] = {term->args[0], term->args[1]};
    then[i] = choice->args[1];
    otherwise[i] = choice->args[2];
    return term_ite(choice->args[0], term_rebuild(term, then), term_rebuild(term, otherwise));
  }
  return term;
}

static const void *simplify_node(void *context, Term term) {
  Term args[3] = {NULL};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(context, term->args[i]);
  term = term->arity ? term_rebuild(term, args) : term;
  switch (term->op) {
  case TERM_FADD:
  case TERM_FMUL:
  case TERM_FDIV:
    return fold_into_arms(term);
  case TERM_FREM:
  case TERM_FROUND:
    return widen_afterwards(term);
  case TERM_FCONVERT:
    return simplify_conversion(term);
  default:
    return term;
  }
}

Term apply_float_identities(Term term) {
  TermMap images = {0};
  return term_fold(term->store->arena, &images, term, simplify_node, &images);
}
