// A defined operation is executed as a call of its definition, which is built at its types.
#include "rewrites/semantics/definition.h"

#include "oracle/step/step.h"
#include "rewrites/rules/build.h"
#include "rewrites/rules/evaluate.h"

static const Type *lane_at(const Function *function, const Instr *instr, uint32_t position) {
  uint32_t count = instr->operands.count;
  return type_scalar(position < count ? operand_type(function, instr, position)
                                      : result_type(function, instr, position - count));
}

// Returns NULL unless the case takes the instruction's types.
static Typing case_typing(Arena *arena, const Rule *rule, const Function *function,
                          const Instr *instr) {
  const Type **typing = ARENA_ARRAY(arena, const Type *, rule->types.count);
  for (uint32_t i = 0; i < rule->types.count; i++)
    typing[i] = rule->types.items[i].fixed;
  for (uint32_t i = 0; i < instr->operands.count + instr->results.count; i++) {
    uint32_t variable = case_type_at(rule, i);
    const Type *lane = lane_at(function, instr, i);
    if (!typing[variable])
      typing[variable] = lane;
    if (typing[variable] != lane)
      return NULL;
    // The prover also asks at widths that real tools lack.
    uint32_t classes = rule->types.items[variable].classes;
    if (!type_in_class(lane, classes | TYPES_SCALAR | (classes & TYPES_STANDARD ? TYPES_ODD : 0)))
      return NULL;
  }
  return rule_admits(rule, typing) ? typing : NULL;
}

typedef struct {
  const DefinitionCase *chosen; // NULL if none takes the types
  RuleScope scope;
  const Lanes *operands;
  uint32_t lane;
  Term reads_poison; // in what has been evaluated
  Step *step;
  Builder builder;
  LIST(Lanes) arguments;
} Call;

static Term operand_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  (void)width;
  Call *call = scope->context;
  const Rule *rule = call->chosen->rule;
  for (uint32_t i = 0; i < case_operand_count(rule); i++) {
    bool is_input = i < rule->inputs.count;
    if (node != (is_input ? rule->inputs.items[i] : rule->constants.items[i - rule->inputs.count]))
      continue;
    Lane lane = call->operands[i].lanes[is_input ? call->lane : 0];
    call->reads_poison = term_or(call->reads_poison, lane.poison);
    return lane.bits;
  }
  return NULL;
}

static void call_begin(Call *call, Arena *arena, const Function *function, const Instr *instr) {
  *call = (Call){.scope = {.leaf = operand_leaf, .context = call}};
  LIST_EACH (each, definition_of(instr->op)->cases) {
    Typing typing = each->predicate == instr->predicate
                        ? case_typing(arena, each->rule, function, instr)
                        : NULL;
    if (typing) {
      call->chosen = each;
      call->scope.typing = typing;
    }
  }
}

static Term value_in_lane(Call *call, const RuleNode *node, uint32_t lane) {
  call->lane = lane;
  call->reads_poison = term_bool(call->scope.terms, false);
  return rule_evaluate(&call->scope, node).value;
}

// A condition that reads poison might be true, and counts as true.
static Term any_holds(Call *call, const RuleNodes *conditions, uint32_t lane) {
  Term holds = term_bool(call->scope.terms, false);
  LIST_EACH (condition, *conditions) {
    holds = term_or(holds, term_not(term_equals(value_in_lane(call, *condition, lane), 0)));
    holds = term_or(holds, call->reads_poison);
  }
  return holds;
}

static Term breaks_requirements(Call *call) {
  Term broken = term_bool(call->scope.terms, false);
  LIST_EACH (requirement, call->chosen->requirements)
    broken = term_or(broken, term_equals(value_in_lane(call, *requirement, 0), 0));
  return broken;
}

// An attribute need not be known, so what is computed from it is passed as a further argument.
static ValueId pass_constant(void *context, const RuleNode *node, const Type *type) {
  Call *call = context;
  Term value = value_in_lane(call, node, 0);
  if (node->is_immediate)
    return function_add_constant(call->builder.function,
                                 constant_bits(call->step->arena, type, value->value));
  Lanes lanes = step_new_lanes(call->step, type);
  for (uint32_t i = 0; i < lanes.count; i++)
    lanes.lanes[i] = lane_of(value);
  LIST_PUSH(call->step->arena, call->arguments, lanes);
  return function_add_parameter(call->builder.function, 0, type,
                                node->kind == NODE_CONSTANT ? node->name : NULL);
}

static void run_definition(Call *call) {
  Step *step = call->step;
  const Rule *rule = call->chosen->rule;
  Builder *builder = &call->builder;
  *builder = (Builder){rule, call->scope.typing, step->results[0].type, .constant = pass_constant,
                       .context = call};
  for (uint32_t i = 0; i < rule->inputs.count; i++)
    LIST_PUSH(step->arena, call->arguments, step->operands[i]);
  builder_begin_function(builder, module_new(step->arena, LANGUAGE_MLIR), step->instr->op->name);
  builder_end_function(builder, build_side(builder, rule->target));
  step_run_function(step, builder->function, call->arguments.items);
}

void definition_meaning(Step *step) {
  Call call;
  call_begin(&call, step->arena, step->function, step->instr);
  if (!call.chosen)
    step_unsupported(step, "%s at these types", step->instr->op->name);
  call.step = step;
  call.operands = step->operands;
  call.scope.terms = step->terms;
  for (uint32_t i = 0; i < call.chosen->rule->types.count; i++)
    if (call.scope.typing[i]->kind == TYPE_INDEX)
      call.scope.index_width = step_width(step, type_index());
  uint32_t lanes = step->results[0].count;
  step_ub_if(step, breaks_requirements(&call), "its attributes break its `requires`");
  for (uint32_t lane = 0; lane < lanes; lane++)
    step_ub_if(step, any_holds(&call, &call.chosen->undefined_if, lane), "its `ub if` holds");
  run_definition(&call);
  for (Lanes *result = step->results; result < step->results + step->instr->results.count;
       result++) {
    result->lanes = ARENA_COPY(step->arena, result->lanes, lanes); // they may be an operand's
    for (uint32_t lane = 0; lane < lanes; lane++)
      step_poison_lane_if(step, &result->lanes[lane],
                          any_holds(&call, &call.chosen->poison_if, lane), "its `poison if` holds");
  }
}

static bool dialect_has(const DefinedDialect *dialect, const Type *lane) {
  bool has = !dialect->lanes.count;
  LIST_EACH (listed, dialect->lanes)
    has |= *listed == lane;
  return has && lane->sign == SIGNLESS && lane->family == FAMILY_BUILTIN;
}

static const char *verify_in(Arena *arena, const Function *function, const Instr *instr) {
  Call call;
  call_begin(&call, arena, function, instr);
  if (!call.chosen)
    return "its semantics do not take these types";
  const Rule *rule = call.chosen->rule;
  Terms *terms = call.scope.terms = rule->constants.count ? terms_new(arena) : NULL;
  Lanes *operands = ARENA_ARRAY(arena, Lanes, instr->operands.count);
  for (uint32_t i = 0; i < instr->operands.count + instr->results.count; i++) {
    if (i < rule->inputs.count || i >= instr->operands.count) {
      if (!dialect_has(defined_dialect(instr->op->name), lane_at(function, instr, i)))
        return "its dialect does not list these types";
      continue;
    }
    const Constant *attribute = operand_constant(function, instr, i);
    Lane lane =
        lane_of(attribute->kind == CONSTANT_BITS
                    ? term_constant(terms, attribute->bits)
                    : term_variable(terms, (Variable){VARIABLE_INPUT, attribute->type->width,
                                                      attribute->symbol}));
    operands[i].lanes = ARENA_COPY(arena, &lane, 1);
  }
  if (!call.chosen->requirements.count)
    return NULL;
  call.operands = operands;
  call.scope.terms = terms ? terms : terms_new(arena);
  return term_is_true(breaks_requirements(&call)) ? "it breaks its `requires`" : NULL;
}

const char *definition_verify(const Function *function, const Instr *instr) {
  Arena arena = {0};
  const char *fault = verify_in(&arena, function, instr);
  arena_free(&arena);
  return fault;
}
