// Evaluates a matched rule lane by lane, and builds its target.
#include "rewrites/rules/match.h"

#include "oracle/ir/verify.h"
#include "oracle/support/limits.h"
#include "rewrites/rules/evaluate.h"
#include "rewrites/rules/facts.h"

typedef struct {
  const Match *match;
  const Function *function;
  RuleScope scope;
  uint32_t lane, lanes;
  // Where the module leaves the width of `index` open, the rule must hold at both of these.
  uint32_t index_widths[2], index_width_count;
  const Constant **stand_ins; // by node: a lane that is defined, for those that are not
  bool *is_exact;             // by node: the program has just what the pattern says
} Trial;

static ValueId bound_value(const Trial *trial, const RuleNode *node) {
  return trial->match->values[node->id].items[0];
}

static const Constant *bound_lane(const Trial *trial, const RuleNode *node, uint32_t lane) {
  const Constant *constant = value_of(trial->function, bound_value(trial, node))->constant;
  return constant_lane(trial->match->scratch, constant, lane);
}

static Term bound_bits(const Trial *trial, const RuleNode *node, uint32_t width) {
  const Constant *lane = bound_lane(trial, node, trial->lane);
  if (lane->kind != CONSTANT_BITS)
    lane = trial->stand_ins[node->id];
  return term_resize(term_constant(trial->scope.terms, lane->bits), width, true);
}

static Term program_truth(const Trial *trial, const RuleNode *node) {
  const RuleNode *argument = node->args.items[0];
  Terms *terms = trial->scope.terms;
  if (rule_leaf_is_noundef(node))
    return value_is_well_defined(trial->function, bound_value(trial, argument))
               ? term_bool(terms, true)
               : term_variable(terms, (Variable){VARIABLE_INPUT, 1, "noundef"});
  const NodeValues *values = &trial->match->values[argument->id];
  uint32_t uses = 0;
  for (uint32_t i = 0; i < values->count; i++)
    uses += trial->match->subject->values.items[values->items[i]].uses;
  return term_bool(terms, uses == 1);
}

static Term program_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  const Trial *trial = scope->context;
  switch (node->kind) {
  case NODE_CONSTANT:
    return bound_bits(trial, node, width);
  case NODE_INPUT:
    return value_outline(scope->terms, trial->match->subject, bound_value(trial, node), trial->lane,
                         scope->index_width);
  case NODE_FUNCTION:
    return program_truth(trial, node);
  default:
    return NULL;
  }
}

// A view is one lane at one width of `index`.
static uint32_t view_count(const Trial *trial) { return trial->lanes * trial->index_width_count; }

static const RuleScope *view(Trial *trial, uint32_t number) {
  trial->lane = number % trial->lanes;
  trial->scope.index_width = trial->index_widths[number / trial->lanes];
  return &trial->scope;
}

// A constant matches if each lane is a number, poison or undef, and one at least is a number.
static bool examine_constant(Trial *trial, const RuleNode *node) {
  for (uint32_t i = 0; i < trial->lanes; i++) {
    const Constant *lane = bound_lane(trial, node, i);
    if (!lane)
      return false;
    if (node->kind == NODE_POISON || node->kind == NODE_UNDEF) {
      if (lane->kind != (node->kind == NODE_POISON ? CONSTANT_POISON : CONSTANT_UNDEF))
        return false;
    } else if (lane->kind == CONSTANT_POISON || lane->kind == CONSTANT_UNDEF) {
      trial->is_exact[node->id] = false;
      continue;
    } else if (lane->kind != CONSTANT_BITS) {
      return false;
    }
    if (!trial->stand_ins[node->id])
      trial->stand_ins[node->id] = lane;
  }
  return trial->stand_ins[node->id] != NULL;
}

static bool examine_source(Trial *trial) {
  LIST_EACH (slot, trial->match->rule->nodes) {
    const RuleNode *node = *slot;
    bool *is_exact = &trial->is_exact[node->id];
    *is_exact = node->in_source;
    if (!node->in_source || node->kind == NODE_INPUT)
      continue;
    if (node->is_constant) {
      if (!examine_constant(trial, node))
        return false;
      continue;
    }
    const Instr *instr = value_of(trial->function, bound_value(trial, node))->instr;
    *is_exact = !node->op || (instr->flags == node->flags && !instr->attributes);
    LIST_EACH (argument, node->args)
      *is_exact &= trial->is_exact[(*argument)->id];
  }
  return true;
}

// Whether each literal or expression in the source has the value that the program has there.
static bool constants_agree(Trial *trial) {
  LIST_EACH (slot, trial->match->rule->nodes) {
    const RuleNode *node = *slot;
    bool is_computed =
        node->kind == NODE_LITERAL || node->kind == NODE_WIDTH || node->kind == NODE_FUNCTION;
    for (uint32_t i = 0; node->in_source && is_computed && i < view_count(trial); i++) {
      Term wanted = rule_evaluate(view(trial, i), node).value;
      if (bound_lane(trial, node, trial->lane)->kind == CONSTANT_BITS &&
          wanted != bound_bits(trial, node, wanted->width))
        return false;
    }
  }
  return true;
}

// As a compiler would, it stops at the first lane that fails, and computes nothing else till then.
static FiringKind decide(Trial *trial) {
  const Rule *rule = trial->match->rule;
  for (uint32_t i = 0; i < view_count(trial); i++) {
    Evaluation condition = rule_evaluate_condition(view(trial, i), rule);
    if (always_holds(condition.traps))
      return FIRING_TRAPS;
    if (!always_holds(condition.value))
      return FIRING_NONE;
  }
  for (uint32_t i = 0; i < view_count(trial); i++)
    if (always_holds(rule_evaluate_firing(view(trial, i), rule).traps))
      return FIRING_TRAPS;
  return FIRING_BUILT;
}

// Returns NULL if no one value serves every width of `index`.
static const Constant *computed_lane(Trial *trial, const RuleNode *node, const Type *type,
                                     uint32_t lane) {
  Term value = term_resize(rule_evaluate(view(trial, lane), node).value, type->width, true);
  for (uint32_t i = lane + trial->lanes; i < view_count(trial); i += trial->lanes) {
    Term narrow = rule_evaluate(view(trial, i), node).value;
    if (narrow != term_trunc(value, narrow->width))
      return NULL;
  }
  Arena *arena = function_arena(trial->function);
  return constant_bits(arena, type, bits_copy(arena, value->value));
}

static const Constant *gather_lanes(Arena *arena, const Type *type, const Constant **lanes) {
  if (type->kind != TYPE_VECTOR)
    return *lanes;
  const Constant **members = ARENA_ARRAY(arena, const Constant *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    members[i] = gather_lanes(arena, type->element, lanes + type_member_lane(type, i, 1));
  return constant_composite(arena, type, members);
}

static ValueId computed_constant(void *context, const RuleNode *node, const Type *type) {
  Trial *trial = context;
  Function *function = trial->match->subject->function;
  Arena *arena = function_arena(function);
  const Constant **lanes = ARENA_ARRAY(trial->match->scratch, const Constant *, trial->lanes);
  bool is_splat = true;
  for (uint32_t i = 0; i < trial->lanes; i++) {
    lanes[i] = computed_lane(trial, node, type_scalar(type), i);
    if (!lanes[i])
      return NO_VALUE;
    is_splat &= bits_equal(lanes[i]->bits, lanes[0]->bits);
  }
  if (!is_splat && type->kind != TYPE_VECTOR)
    return NO_VALUE;
  return function_add_constant(function, is_splat ? constant_splat(arena, type, lanes[0])
                                                  : gather_lanes(arena, type, lanes));
}

static bool results_fit(const Trial *trial, NodeValues results) {
  const NodeValues *old = &trial->match->values[trial->match->rule->source->id];
  for (uint32_t i = 0; i < results.count; i++)
    if (value_type(trial->function, results.items[i]) != value_type(trial->function, old->items[i]))
      return false;
  return results.count == old->count;
}

// A target that is not well typed here, as with a scalar where a vector belongs, is no match.
static Firing build_target(Trial *trial) {
  const Match *match = trial->match;
  const Rule *rule = match->rule;
  Builder builder = {rule,
                     match->typing,
                     match->shape,
                     match->subject->function,
                     ARENA_ARRAY(match->scratch, NodeValues, rule->nodes.count),
                     computed_constant,
                     trial};
  for (uint32_t id = 0; id < rule->nodes.count; id++)
    if (trial->is_exact[id] && id != rule->source->id)
      builder.values[id] = match->values[id];
  NodeValues results = build_side(&builder, rule->target);
  bool is_valid = results_fit(trial, results);
  LIST_EACH (instr, builder.instrs)
    is_valid = is_valid && !instr_verify(trial->function, *instr);
  return (Firing){is_valid ? FIRING_BUILT : FIRING_NONE, builder.instrs, results};
}

static Firing fire_case(const Match *match) {
  const Rule *rule = match->rule;
  uint64_t lanes = type_is_scalable(match->shape) ? 1 : type_lane_count(match->shape, 1);
  uint32_t index_width = match->subject->function->module->index_width;
  Trial trial = {match,
                 match->subject->function,
                 .lanes = (uint32_t)lanes,
                 .index_widths = {index_width ? index_width : 64, 32},
                 .index_width_count = 1,
                 .stand_ins = ARENA_ARRAY(match->scratch, const Constant *, rule->nodes.count),
                 .is_exact = ARENA_ARRAY(match->scratch, bool, rule->nodes.count)};
  for (uint32_t i = 0; i < rule->types.count; i++)
    if (!index_width && match->typing[i]->kind == TYPE_INDEX)
      trial.index_width_count = 2;
  if (!lanes || lanes > LIMIT_LANES || !examine_source(&trial))
    return (Firing){FIRING_NONE};
  trial.scope = (RuleScope){terms_new(match->scratch), match->typing, 0, program_leaf, &trial};
  FiringKind kind = constants_agree(&trial) ? decide(&trial) : FIRING_NONE;
  return kind == FIRING_BUILT ? build_target(&trial) : (Firing){kind};
}

Firing match_fire(const Match *match) {
  Match closed = *match;
  closed.rule = rule_case(match->scratch, match->rule, &match->modifiers);
  return fire_case(&closed);
}
