#include "rewrites/rules/facts.h"

#include "oracle/dialects/common/integer.h"
#include "oracle/solver/solver.h"
#include "oracle/term/normalise.h"
#include "oracle/term/walk.h"

// Also what ends the walk in unreachable code, where an instruction may use itself.
enum { OUTLINE_DEPTH = 5 };
enum { WIDEST_CIRCUIT = 1024, CIRCUIT_RESOURCES = 100000 };

const Constant *constant_lane(Arena *arena, const Constant *constant, uint32_t lane) {
  if (type_is_scalable(constant->type))
    return constant_splat_value(arena, constant);
  while (constant->type->kind == TYPE_VECTOR) {
    uint32_t member_lanes = (uint32_t)type_lane_count(constant->type->element, 1);
    constant = constant_member(arena, constant, lane / member_lanes);
    lane %= member_lanes;
  }
  return constant;
}

typedef struct {
  Terms *terms;
  const Subject *subject;
  uint32_t lane, index_width;
} Outliner;

static Term outline(const Outliner *outliner, ValueId id, uint32_t depth);

// Flags are ignored: they only add poison. Returns NULL for an operation that it does not know.
static Term outline_instr(const Outliner *outliner, const Instr *instr, uint32_t width,
                          uint32_t depth) {
  const OpInfo *op = instr->op;
  bool is_binary =
      op->lane == integer_binary || op->lane == integer_shift || op->lane == integer_divide;
  bool is_select = op->signature && strcmp(op->signature, "CTT>T") == 0;
  if (!is_binary && !is_select && op->lane != integer_resize && op->lane != integer_pick)
    return NULL;
  subject_refresh(outliner->subject, instr);
  Term x[3] = {0};
  for (uint32_t i = 0; i < instr->operands.count; i++)
    x[i] = outline(outliner, instr->operands.items[i], depth - 1);
  if (is_select)
    return term_ite(x[0], x[1], x[2]);
  if (op->lane == integer_resize)
    return term_resize(x[0], width, op->variant);
  if (op->lane == integer_pick)
    return term_ite(integer_predicate((IntPredicate)op->variant, x[0], x[1]), x[0], x[1]);
  return x[0]->width == x[1]->width ? term_binary((TermOperator)op->variant, x[0], x[1]) : NULL;
}

static Term outline(const Outliner *outliner, ValueId id, uint32_t depth) {
  const Value *value = value_of(outliner->subject->function, id);
  const Type *scalar = type_scalar(value->type);
  uint32_t width = scalar->kind == TYPE_INDEX ? outliner->index_width : scalar->width;
  const Constant *lane =
      value->constant ? constant_lane(outliner->terms->arena, value->constant, outliner->lane)
                      : NULL;
  if (lane && lane->kind == CONSTANT_BITS)
    return term_resize(term_constant(outliner->terms, lane->bits), width, true);
  Term known = value->instr && depth ? outline_instr(outliner, value->instr, width, depth) : NULL;
  return known ? known : term_variable(outliner->terms, (Variable){VARIABLE_INPUT, width, "value"});
}

Term value_outline(Terms *terms, const Subject *subject, ValueId value, uint32_t lane,
                   uint32_t index_width) {
  return outline(&(Outliner){terms, subject, lane, index_width}, value, OUTLINE_DEPTH);
}

bool value_is_well_defined(const Function *function, ValueId id) {
  const Value *value = value_of(function, id);
  if (value->constant)
    return !constant_contains(value->constant, CONSTANT_POISON) &&
           !constant_contains(value->constant, CONSTANT_UNDEF) &&
           !constant_contains(value->constant, CONSTANT_ADDRESS);
  if (value->instr)
    return value->instr->op->traits & TRAIT_FREEZES;
  const ValueIds *parameters = function_parameters(function);
  for (uint32_t i = 0; i < parameters->count; i++)
    if (parameters->items[i] == id)
      return attributes_of_parameter(&function->attributes, i)->flags & VALUE_NOUNDEF;
  return false;
}

// The normaliser knows the bits of terms that fit a word. Wider ones get a brief turn as a circuit.
bool always_holds(Term condition) {
  if (!term_is_constant(condition))
    condition = normalise(normaliser_new(condition->store), condition);
  if (term_is_constant(condition))
    return term_is_true(condition);
  Arena *arena = condition->store->arena;
  TermList subterms = term_subterms(arena, condition);
  uint32_t widest = 0;
  LIST_EACH (term, subterms)
    widest = MAX(widest, (*term)->width);
  return widest > 64 && widest <= WIDEST_CIRCUIT &&
         solve_abstract_circuit(term_not(condition), (SolverLimits){0, CIRCUIT_RESOURCES},
                                assignment_new(arena)) == ANSWER_UNSAT;
}
