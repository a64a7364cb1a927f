// Builds terms, with only the identities that keep poison flags and path conditions small.
// Each step returns an existing term or builds one from strictly smaller parts, so it ends.
#include "oracle/term/reference.h"
#include "oracle/term/store.h"

#include <assert.h>

bool term_operator_is_commutative(TermOperator op) {
  switch (op) {
  case TERM_AND:
  case TERM_OR:
  case TERM_XOR:
  case TERM_ADD:
  case TERM_MUL:
  case TERM_UMULH:
  case TERM_SMULH:
  case TERM_EQ:
  case TERM_UMULO:
  case TERM_SMULO:
  case TERM_FADD:
  case TERM_FMUL:
  case TERM_FMA:
    return true;
  default:
    return false;
  }
}

static bool complementary(Term a, Term b) {
  return (a->op == TERM_NOT && a->args[0] == b) || (b->op == TERM_NOT && b->args[0] == a);
}

static bool has_argument(Term term, TermOperator op, Term argument) {
  return term->op == op && (term->args[0] == argument || term->args[1] == argument);
}

static Term simplify_and(Term a, Term b) {
  if (a == b || term_is_ones(b) || has_argument(a, TERM_AND, b))
    return a;
  if (term_is_zero(b) || has_argument(b, TERM_AND, a))
    return b;
  return complementary(a, b) ? term_like(a, 0) : NULL;
}

// Where the two arms of a branch meet, (g & c) | (g & ~c) is g again.
static Term rejoined_guard(Term a, Term b) {
  if (a->op != TERM_AND || b->op != TERM_AND)
    return NULL;
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      if (a->args[i] == b->args[j] && complementary(a->args[1 - i], b->args[1 - j]))
        return a->args[i];
  return NULL;
}

static Term simplify_or(Term a, Term b) {
  if (a == b || term_is_zero(b) || has_argument(a, TERM_OR, b))
    return a;
  if (term_is_ones(b) || has_argument(b, TERM_OR, a))
    return b;
  return complementary(a, b) ? term_like(a, -1) : rejoined_guard(a, b);
}

static Term simplify_ite(Term condition, Term then, Term otherwise) {
  if (term_is_constant(condition))
    return term_is_true(condition) ? then : otherwise;
  if (then == otherwise)
    return then;
  if (condition->op == TERM_NOT)
    return term_ite(condition->args[0], otherwise, then);
  if (then->width == 1 && term_is_constant(then))
    return term_is_true(then) ? term_or(condition, otherwise) : term_and_not(otherwise, condition);
  if (then->width == 1 && term_is_constant(otherwise))
    return term_is_true(otherwise) ? term_implies(condition, then) : term_and(condition, then);
  return NULL;
}

static Term simplify_extract(Term a, uint32_t low, uint32_t width) {
  if (width == a->width)
    return a;
  if (a->op == TERM_EXTRACT)
    return term_extract(a->args[0], a->parameter + low, width);
  if (a->op != TERM_CONCAT)
    return NULL;
  uint32_t seam = a->args[1]->width;
  if (low >= seam)
    return term_extract(a->args[0], low - seam, width);
  return low + width <= seam ? term_extract(a->args[1], low, width) : NULL;
}

static Term simplify_concat(Term high, Term low) {
  if (high->op == TERM_EXTRACT && low->op == TERM_EXTRACT && high->args[0] == low->args[0] &&
      high->parameter == low->parameter + low->width)
    return term_extract(low->args[0], low->parameter, high->width + low->width);
  return NULL;
}

static Term simplify_equality(Term a, Term b) {
  if (a == b)
    return term_bool(a->store, true);
  if (a->width == 1 && term_is_constant(b))
    return term_is_true(b) ? a : term_not(a);
  return NULL;
}

// Returns NULL if no identity applies.
static Term simplify(const TermNode *shape) {
  Term a = shape->args[0];
  Term b = shape->args[1];
  switch (shape->op) {
  case TERM_NOT:
    return a->op == TERM_NOT ? a->args[0] : NULL;
  case TERM_AND:
    return simplify_and(a, b);
  case TERM_OR:
    return simplify_or(a, b);
  case TERM_XOR:
    return a == b ? term_like(a, 0) : term_is_zero(b) ? a : term_is_ones(b) ? term_not(a) : NULL;
  case TERM_ADD:
  case TERM_SUB:
  case TERM_SHL:
  case TERM_LSHR:
  case TERM_ASHR:
    return term_is_zero(b) ? a : NULL;
  case TERM_MUL:
    return term_is_zero(b) ? b : term_is_constant(b) && bits_is_one(b->value) ? a : NULL;
  case TERM_EQ:
    return simplify_equality(a, b);
  case TERM_ULT:
    return a == b || term_is_zero(b) ? term_bool(a->store, false) : NULL;
  case TERM_SLT:
    return a == b ? term_bool(a->store, false) : NULL;
  case TERM_ITE:
    return simplify_ite(a, b, shape->args[2]);
  case TERM_ZEXT:
  case TERM_SEXT:
    return a->width == shape->width ? a : NULL;
  case TERM_EXTRACT:
    return simplify_extract(a, shape->parameter, shape->width);
  case TERM_CONCAT:
    return simplify_concat(a, b);
  default:
    return NULL;
  }
}

// Constants go last, and otherwise the older term goes first.
static bool in_order(Term a, Term b) {
  return term_is_constant(a) == term_is_constant(b) ? a->id <= b->id : term_is_constant(b);
}

// No float operator but TERM_FPAYLOAD can tell one NaN from another.
static void drop_payloads(TermNode *shape) {
  if (!term_operator_is_float(shape->op) || shape->op >= TERM_FSIGNED)
    return;
  uint32_t format = shape->op == TERM_FCONVERT ? shape->detail : shape->parameter;
  for (uint32_t i = 0; i < shape->arity; i++)
    while (shape->args[i]->op == TERM_FPAYLOAD && shape->args[i]->parameter == format)
      shape->args[i] = shape->args[i]->args[0];
}

Term term_build(TermNode *shape) {
  shape->store = shape->args[0]->store;
  shape->arity = shape->args[2] ? 3 : shape->args[1] ? 2 : 1;
  if (shape->op == TERM_APPLY)
    return term_intern(shape);
  drop_payloads(shape);
  Bits values[3];
  uint32_t constants = 0;
  for (; constants < shape->arity && term_is_constant(shape->args[constants]); constants++)
    values[constants] = shape->args[constants]->value;
  if (constants == shape->arity)
    return term_constant(shape->store, reference_operator(shape->store->arena, shape, values));
  if (term_operator_is_commutative(shape->op) && !in_order(shape->args[0], shape->args[1])) {
    Term first = shape->args[0];
    shape->args[0] = shape->args[1];
    shape->args[1] = first;
  }
  Term simpler = simplify(shape);
  return simpler ? simpler : term_intern(shape);
}

Term term_rebuild(Term original, const Term *args) {
  if (original->arity == 0 || memcmp(original->args, args, original->arity * sizeof *args) == 0)
    return original;
  TermNode shape = *original;
  memcpy(shape.args, args, original->arity * sizeof *args);
  return term_build(&shape);
}

Term term_unary(TermOperator op, Term a) {
  if (op == TERM_NOT && a->width == 1 && term_is_constant(a))
    return term_bool(a->store, term_is_false(a));
  return term_build(&(TermNode){.op = op, .width = a->width, .args = {a}});
}

Term term_binary(TermOperator op, Term a, Term b) {
  assert(a->width == b->width);
  // Most calls join a guard or a poison flag with a constant.
  if (a->width == 1 && (op == TERM_AND || op == TERM_OR)) {
    if (term_is_constant(a))
      return term_is_true(a) == (op == TERM_AND) ? b : a;
    if (term_is_constant(b))
      return term_is_true(b) == (op == TERM_AND) ? a : b;
  }
  bool is_condition = term_operator_is_condition(op);
  return term_build(&(TermNode){.op = op, .width = is_condition ? 1 : a->width, .args = {a, b}});
}

Term term_ite(Term condition, Term then, Term otherwise) {
  assert(condition->width == 1 && then->width == otherwise->width);
  if (term_is_constant(condition))
    return term_is_true(condition) ? then : otherwise;
  return term_build(
      &(TermNode){.op = TERM_ITE, .width = then->width, .args = {condition, then, otherwise}});
}

Term term_zext(Term a, uint32_t width) {
  assert(width >= a->width);
  return term_build(&(TermNode){.op = TERM_ZEXT, .width = width, .args = {a}});
}

Term term_sext(Term a, uint32_t width) {
  assert(width >= a->width);
  return term_build(&(TermNode){.op = TERM_SEXT, .width = width, .args = {a}});
}

Term term_extract(Term a, uint32_t low, uint32_t width) {
  assert(width > 0 && low + width <= a->width);
  if (term_is_constant(a) && a->width <= 64)
    return term_word(a->store, width, a->value.word >> low);
  return term_build(&(TermNode){.op = TERM_EXTRACT, .width = width, .parameter = low, .args = {a}});
}

Term term_concat(Term high, Term low) {
  return term_build(
      &(TermNode){.op = TERM_CONCAT, .width = high->width + low->width, .args = {high, low}});
}

Term term_below(Term a, uint64_t bound) {
  if (bound > width_mask(a->width))
    return term_bool(a->store, true);
  return term_ult(a, term_word(a->store, a->width, bound));
}

Term term_overflows(TermOperator op, bool is_signed, Term a, Term b) {
  if (op == TERM_MUL)
    return term_binary(is_signed ? TERM_SMULO : TERM_UMULO, a, b);
  Term result = term_binary(op, a, b);
  if (op == TERM_SHL)
    return term_ne(term_binary(is_signed ? TERM_ASHR : TERM_LSHR, result, b), a);
  if (!is_signed)
    return op == TERM_ADD ? term_ult(result, a) : term_ult(a, b);
  // An exact sum is below `a` just when `b` is negative, and a difference above it.
  return term_xor(op == TERM_ADD ? term_slt(result, a) : term_slt(a, result), term_negative(b));
}
