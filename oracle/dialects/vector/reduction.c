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

// The second operand, if there is one, is an accumulator.
static void reduce(Step *step) {
  TermList inputs = {0};
  Term value = NULL;
  step->poison = term_bool(step->terms, false);
  for (uint32_t operand = 0; operand < step->instr->operands.count; operand++)
    for (uint32_t i = 0; i < step->operands[operand].count; i++) {
      Lane lane = step->operands[operand].lanes[i];
      value = value ? combine(step, value, lane.bits) : lane.bits;
      step->poison = term_or(step->poison, lane.poison);
      LIST_PUSH(step->arena, inputs, lane.bits);
    }
  step->lane_type = step->results[0].type;
  if (step->lane_type->kind == TYPE_FLOAT)
    value = floating_exact_result(step, value, inputs.items, inputs.count);
  step->results[0].lanes[0] = (Lane){.bits = value, .poison = step->poison};
}

static const char *verify(const Function *function, const Instr *instr) {
  if (instr->results.count != 1 || instr->operands.count < 1 || instr->operands.count > 2)
    return "it has the wrong number of operands or results";
  const Type *vector = operand_type(function, instr, 0);
  const Type *result = result_type(function, instr, 0);
  if (!type_in_class(vector, VECTORS) || vector->element != result || !result->width ||
      (instr->operands.count == 2 && operand_type(function, instr, 1) != result))
    return "it does not take these types";
  return (result->kind == TYPE_FLOAT) == (instr->predicate >= KIND_MINIMUMF)
             ? NULL
             : "this kind has no semantics for this type";
}

static const OpInfo rows[] = {
    {"vector.reduction", .types = VECTORS, .meaning = reduce, .form = FORM_CUSTOM,
     .predicates = &kinds, .verify = verify, .syntax = "$n <$p>, $* : $t0 into $r"},
};
const OpTable vector_reduction_table = OP_TABLE(rows);
