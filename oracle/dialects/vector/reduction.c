// vector.reduction, for the kinds whose result does not depend on the order of the lanes.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/vector/tables.h"

typedef enum {
  KIND_ADD,
  KIND_MUL,
  KIND_AND,
  KIND_OR,
  KIND_XOR,
  KIND_MINUI,
  KIND_MAXUI,
  KIND_MINSI,
  KIND_MAXSI,
  KIND_MINIMUMF,
  KIND_MAXIMUMF,
} Kind;

static const char *const kind_names[] = {"add",   "mul",   "and",   "or",       "xor",     "minui",
                                         "maxui", "minsi", "maxsi", "minimumf", "maximumf"};
static const Predicates kinds = {COUNT_OF(kind_names), kind_names};

// A NaN wins, and -0 is below +0.
static Term float_extreme(FloatFormat format, bool is_maximum, Term a, Term b) {
  Term a_is_below = term_ite(float_equal(format, a, b), float_sign(a), float_less(format, a, b));
  Term picks_a = term_or(
      float_test_nan(format, a),
      term_and_not(is_maximum ? term_not(a_is_below) : a_is_below, float_test_nan(format, b)));
  return term_ite(picks_a, a, b);
}

static Term combine(const Step *step, Term a, Term b) {
  static const TermOperator operators[] = {TERM_ADD, TERM_MUL, TERM_AND, TERM_OR, TERM_XOR};
  static const IntPredicate orders[] = {ICMP_ULT, ICMP_UGT, ICMP_SLT, ICMP_SGT};
  Kind kind = step->instr->predicate;
  if (kind < KIND_MINUI)
    return term_binary(operators[kind], a, b);
  if (kind < KIND_MINIMUMF)
    return term_ite(integer_predicate(orders[kind - KIND_MINUI], a, b), a, b);
  return float_extreme(operand_format(step), kind == KIND_MAXIMUMF, a, b);
}

static bool is_masked(const Function *function, const Instr *instr) {
  return instr->operands.count > 1 &&
         value_type(function, LIST_LAST(instr->operands))->kind == TYPE_VECTOR;
}

// The operands are the vector, then an accumulator if it has one, then the mask of the vector.mask
// around it if it has one.
static void reduce(Step *step) {
  bool has_mask = is_masked(step->function, step->instr);
  uint32_t count = step->instr->operands.count - has_mask;
  TermList inputs = {0};
  Term value = step->operands[0].lanes[0].bits;
  Term has_value = step->poison = term_bool(step->terms, false);
  for (uint32_t operand = 0; operand < count; operand++)
    for (uint32_t i = 0; i < step->operands[operand].count; i++) {
      Lane lane = step->operands[operand].lanes[i];
      Lane counts = has_mask && operand == 0 ? step->operands[count].lanes[i]
                                             : lane_of(term_bool(step->terms, true));
      value = term_ite(counts.bits, term_ite(has_value, combine(step, value, lane.bits), lane.bits),
                       value);
      has_value = term_or(has_value, counts.bits);
      step->poison =
          term_or(step->poison, term_or(counts.poison, term_and(counts.bits, lane.poison)));
      LIST_PUSH(step->arena, inputs, lane.bits);
    }
  step->lane_type = step->results[0].type;
  if (step->lane_type->kind == TYPE_FLOAT)
    value = floating_exact_result(step, value, inputs.items, inputs.count);
  value = step_unclear_poison(step, term_not(has_value), value, "a reduction of no lanes");
  step->results[0].lanes[0] = (Lane){.bits = value, .poison = step->poison};
}

static const char *verify(const Function *function, const Instr *instr) {
  uint32_t count = instr->operands.count - is_masked(function, instr);
  if (instr->results.count != 1 || count < 1 || count > 2)
    return "it has the wrong number of operands or results";
  const Type *vector = operand_type(function, instr, 0);
  const Type *result = result_type(function, instr, 0);
  if (!type_in_class(vector, VECTORS) || vector->element != result || !result->width ||
      (count == 2 && operand_type(function, instr, 1) != result) ||
      (count < instr->operands.count &&
       operand_type(function, instr, count) != type_bool_like(vector)))
    return "it does not take these types";
  return (result->kind == TYPE_FLOAT) == (instr->predicate >= KIND_MINIMUMF)
             ? NULL
             : "this kind has no semantics for this type";
}

static void run_masked(Step *step) {
  uint32_t count;
  const Lanes *yielded = step_run_region(step, 0, term_bool(step->terms, true), NULL, &count);
  step->results[0].lanes[0] =
      yielded ? yielded[0].lanes[0] : step_poison_lane(step, step->results[0].type);
}

static const char *verify_mask(const Function *function, const Instr *instr) {
  static const char fault[] = "it has semantics only around a reduction";
  if (instr->operands.count != 1 || instr->results.count != 1 || instr->regions.count != 1)
    return fault;
  const Block *region = &function->blocks.items[instr->regions.items[0]];
  if (region->instrs.count != 2)
    return fault;
  const Instr *inner = region->instrs.items[0];
  const ValueIds *yielded = &region->instrs.items[1]->operands;
  return inner->op->meaning == reduce && is_masked(function, inner) &&
                 LIST_LAST(inner->operands) == instr->operands.items[0] && yielded->count == 1 &&
                 value_of(function, yielded->items[0])->instr == inner &&
                 value_type(function, yielded->items[0]) == result_type(function, instr, 0)
             ? NULL
             : fault;
}

static const OpInfo rows[] = {
    {"vector.reduction", .types = VECTORS, .meaning = reduce, .form = FORM_CUSTOM,
     .predicates = &kinds, .verify = verify},
    {"vector.mask", .meaning = run_masked, .form = FORM_CUSTOM, .verify = verify_mask,
     .syntax = "\"$n\"($0) ($g0) : ($t0) -> $r"},
    {"vector.yield", .form = FORM_RETURN},
};
const OpTable vector_reduction_table = OP_TABLE(rows);
