// affine.apply, min and max. AffineOps.td says little of overflow or of bad divisors: MLIR 22
// lowers them to undefined behaviour, and earlier versions wrap.
#include "oracle/dialects/affine/basis.h"
#include "oracle/dialects/common/division.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/dialects.h"
#include "oracle/tensor/tensor.h"

static const char *const operator_names[] = {"+", "-", "*", "mod", "floordiv", "ceildiv"};
const Predicates affine_operators = {COUNT_OF(operator_names), operator_names};

// The lenient reading passes over such inputs, or failing that allows any result.
static Term divide(Step *step, Division division, Term dividend, Lane divisor) {
  static const char point[] = "an affine divisor that is not positive";
  Term bad = term_or(divisor.poison, term_sle(divisor.bits, term_like(dividend, 0)));
  Term met = term_and(step->reach, bad);
  Term value = division_result(division, dividend, divisor.bits);
  if (term_is_false(met) || met->mentions & ~VARIABLE_INPUT)
    return step_unclear_ub(step, bad, value, point);
  Term strict = step_strict_reading(step, point);
  step_ub_if(step, term_and(bad, strict), point);
  step_assume(step, term_implies(met, strict));
  return value;
}

Lane affine_combine(Step *step, AffineCode code, Lane a, Lane b) {
  static const char point[] = "signed overflow in an affine map";
  static const TermOperator operators[] = {TERM_ADD, TERM_SUB, TERM_MUL};
  static const Division divisions[] = {MODULUS_SIGNED, QUOTIENT_SIGNED_DOWN, QUOTIENT_SIGNED_UP};
  Term poison = term_or(a.poison, b.poison);
  if (code >= AFFINE_MOD)
    return (Lane){divide(step, divisions[code - AFFINE_MOD], a.bits, b), poison};
  Term overflows = term_or(poison, term_overflows(operators[code], true, a.bits, b.bits));
  // A map has no subtraction of its own: `a - b` is `a + b * -1`.
  if (code == AFFINE_SUBTRACT)
    overflows = term_or(overflows, term_eq(b.bits, term_signed_min(b.bits)));
  if (!term_is_false(overflows))
    step_ub_if(step, term_and(overflows, step_strict_reading(step, point)), point);
  return (Lane){term_binary(operators[code], a.bits, b.bits), poison};
}

static AffineResults evaluate_map(Step *step, Field map, const Lanes *operands, bool may_overflow) {
  static const TermOperator operators[] = {TERM_ADD, TERM_SUB, TERM_MUL};
  uint32_t width = step_width(step, type_index());
  AffineResults stack = {0};
  for (uint32_t i = 1; i < map.count; i++) {
    AffineCode code = (AffineCode)map.items[i];
    if (code == AFFINE_CONSTANT) {
      LIST_PUSH(step->arena, stack, lane_of(term_int(step->terms, width, map.items[++i])));
    } else if (code == AFFINE_OPERAND) {
      LIST_PUSH(step->arena, stack, operands[map.items[++i]].lanes[0]);
    } else {
      Lane right = stack.items[--stack.count], left = LIST_LAST(stack);
      LIST_LAST(stack) = may_overflow || code >= AFFINE_MOD
                             ? affine_combine(step, code, left, right)
                             : lane_of(term_binary(operators[code], left.bits, right.bits));
    }
  }
  return stack;
}

AffineResults affine_evaluate(Step *step, Field map, const Lanes *operands) {
  return evaluate_map(step, map, operands, true);
}

TermList affine_indexes(Step *step, Field map, TermList at) {
  Lanes *operands = ARENA_ARRAY(step->arena, Lanes, at.count);
  for (uint32_t i = 0; i < at.count; i++)
    operands[i] = scalar_lanes(step, type_index(), lane_of(at.items[i]));
  AffineResults results = evaluate_map(step, map, operands, false);
  TermList indexes = {0};
  LIST_EACH (result, results)
    LIST_PUSH(step->arena, indexes, index_tidy(result->bits));
  return indexes;
}

// The row's variant is the predicate under which an earlier result is picked over a later one.
static void apply_map(Step *step) {
  AffineResults stack = affine_evaluate(
      step, (Field){step->instr->immediates.items, step->instr->immediates.count}, step->operands);
  Lane value = stack.items[0];
  for (const Lane *next = stack.items + 1; next < stack.items + stack.count; next++) {
    Term keeps = integer_predicate((IntPredicate)step_variant(step), value.bits, next->bits);
    value = (Lane){term_ite(keeps, value.bits, next->bits), term_or(value.poison, next->poison)};
  }
  step->results[0].lanes[0] = value;
}

static const char *verify_map(const Function *function, const Instr *instr) {
  const int64_t *code = instr->immediates.items;
  uint32_t count = instr->immediates.count;
  if (instr->results.count != 1 || result_type(function, instr, 0) != type_index())
    return "its result is an index";
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != type_index())
      return "its operands are indexes";
  int64_t depth = 0;
  bool is_whole = count > 1 && (uint64_t)code[0] <= instr->operands.count;
  for (uint32_t i = 1; is_whole && i < count; i++) {
    bool is_operand = code[i] == AFFINE_OPERAND, is_leaf = is_operand || code[i] == AFFINE_CONSTANT;
    depth += is_leaf ? 1 : -1;
    i += is_leaf;
    is_whole = is_leaf ? i < count && (!is_operand || (uint64_t)code[i] < instr->operands.count)
                       : (uint64_t)code[i] < AFFINE_CONSTANT && depth > 0;
  }
  return is_whole && (depth == 1 || instr->op->variant) ? NULL : "its map does not fit it";
}

bool has_affine_map(const OpInfo *op) { return op->meaning == apply_map; }

#define MAP(name, predicate)                                                                       \
  {name,                                                                                           \
   .types = TYPES_INDEX | TYPES_SCALAR,                                                            \
   .meaning = apply_map,                                                                           \
   .variant = (predicate),                                                                         \
   .form = FORM_CUSTOM,                                                                            \
   .verify = verify_map}

static const OpInfo rows[] = {
    MAP("affine.apply", 0),
    MAP("affine.min", ICMP_SLT),
    MAP("affine.max", ICMP_SGT),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, &affine_basis_table, &affine_loop_table, NULL};

const Dialect affine_dialect = {.name = "affine", .tables = tables};
