#include "rewrites/rules/modifiers.h"

enum { MOST_COMBINATIONS = 1 << 18 };

uint32_t predicate_swapped(const Predicates *predicates, uint32_t predicate) {
  static const IntPredicate integers[] = {ICMP_EQ,  ICMP_NE,  ICMP_SGT, ICMP_SGE, ICMP_SLT,
                                          ICMP_SLE, ICMP_UGT, ICMP_UGE, ICMP_ULT, ICMP_ULE};
  static const FloatPredicate floats[] = {
      FCMP_FALSE, FCMP_OEQ, FCMP_OLT, FCMP_OLE, FCMP_OGT, FCMP_OGE, FCMP_ONE, FCMP_ORD,
      FCMP_UEQ,   FCMP_ULT, FCMP_ULE, FCMP_UGT, FCMP_UGE, FCMP_UNE, FCMP_UNO, FCMP_TRUE};
  return predicates == &int_predicates ? (uint32_t)integers[predicate]
                                       : (uint32_t)floats[predicate];
}

static uint32_t predicate_inverted(const Predicates *predicates, uint32_t predicate) {
  static const IntPredicate integers[] = {ICMP_NE,  ICMP_EQ,  ICMP_SGE, ICMP_SGT, ICMP_SLE,
                                          ICMP_SLT, ICMP_UGE, ICMP_UGT, ICMP_ULE, ICMP_ULT};
  static const FloatPredicate floats[] = {
      FCMP_TRUE, FCMP_UNE, FCMP_ULE, FCMP_ULT, FCMP_UGE, FCMP_UGT, FCMP_UEQ, FCMP_UNO,
      FCMP_ONE,  FCMP_OLE, FCMP_OLT, FCMP_OGE, FCMP_OGT, FCMP_OEQ, FCMP_ORD, FCMP_FALSE};
  return predicates == &int_predicates ? (uint32_t)integers[predicate]
                                       : (uint32_t)floats[predicate];
}

uint32_t modifier_variable(const Modifier *modifier) {
  while (modifier->kind != MODIFIER_VARIABLE)
    modifier = modifier->left;
  return modifier->value;
}

uint32_t open_predicate_for(const RuleNode *node, uint32_t value) {
  for (const Modifier *step = node->open_predicate; step->left; step = step->left)
    value = (step->kind == MODIFIER_SWAPPED ? predicate_swapped
                                            : predicate_inverted)(node->op->predicates, value);
  return value;
}

static uint32_t flags_of(const Modifier *modifier, const ModifierValues *values) {
  switch (modifier->kind) {
  case MODIFIER_VARIABLE:
    return values->of[modifier->value];
  case MODIFIER_BOTH:
    return flags_of(modifier->left, values) & flags_of(modifier->right, values);
  case MODIFIER_EITHER:
    return flags_of(modifier->left, values) | flags_of(modifier->right, values);
  default:
    return modifier->value;
  }
}

static uint32_t node_flags(const RuleNode *node, const ModifierValues *values) {
  return node->flags |
         (node->open_flags ? flags_of(node->open_flags, values) & node->op->flags : 0);
}

static bool targets_agree(const Rule *rule, const ModifierValues *a, const ModifierValues *b) {
  LIST_EACH (node, rule->nodes)
    if ((*node)->in_target && node_flags(*node, a) != node_flags(*node, b))
      return false;
  return true;
}

// A source with more flags is less defined, so whatever refines one with fewer refines it too.
static bool has_idle_flag(const Rule *rule, const ModifierValues *values) {
  for (uint32_t i = 0; i < rule->variables.count; i++) {
    const ModifierVariable *variable = &rule->variables.items[i];
    for (uint32_t rest = variable->predicates ? 0 : values->of[i]; rest; rest &= rest - 1) {
      ModifierValues fewer = *values;
      fewer.of[i] &= ~(rest & -rest);
      if ((fewer.of[i] || !variable->is_listed) && targets_agree(rule, values, &fewer))
        return true;
    }
  }
  return false;
}

static bool mentions(const Modifier *modifier, uint32_t variable) {
  return modifier &&
         (modifier->kind == MODIFIER_VARIABLE
              ? modifier->value == variable
              : mentions(modifier->left, variable) || mentions(modifier->right, variable));
}

typedef LIST(uint32_t) Values;

static Values variable_values(Arena *arena, const Rule *rule, uint32_t position) {
  const ModifierVariable *variable = &rule->variables.items[position];
  Values values = {0};
  if (variable->predicates) {
    for (uint32_t rest = variable->allowed; rest; rest &= rest - 1)
      LIST_PUSH(arena, values, (uint32_t)__builtin_ctz(rest));
    return values;
  }
  bool matters = variable->is_listed;
  LIST_EACH (node, rule->nodes)
    matters |= (*node)->in_target && mentions((*node)->open_flags, position);
  uint32_t all = matters ? variable->allowed : 0;
  for (uint32_t subset = all; subset; subset = (subset - 1) & all)
    LIST_PUSH(arena, values, subset);
  if (!variable->is_listed)
    LIST_PUSH(arena, values, 0);
  return values;
}

RuleCases rule_cases(Arena *arena, const Rule *rule) {
  Values choices[LIMIT_RULE_VARIABLES];
  uint64_t combinations = 1;
  for (uint32_t i = 0; i < rule->variables.count; i++) {
    choices[i] = variable_values(arena, rule, i);
    combinations *= choices[i].count;
  }
  RuleCases cases = {0};
  for (uint32_t number = 0; combinations <= MOST_COMBINATIONS && number < combinations; number++) {
    ModifierValues values = {0};
    for (uint32_t i = 0, rest = number; i < rule->variables.count; rest /= choices[i++].count)
      values.of[i] = choices[i].items[rest % choices[i].count];
    if (has_idle_flag(rule, &values))
      continue;
    if (cases.count == LIMIT_RULE_CASES)
      return (RuleCases){0};
    LIST_PUSH(arena, cases, values);
  }
  return cases;
}

static RuleNodes counterparts(Arena *arena, const Rule *copy, RuleNode *const *nodes,
                              uint32_t count) {
  RuleNodes found = {0};
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(arena, found, copy->nodes.items[nodes[i]->id]);
  return found;
}

const Rule *rule_case(Arena *arena, const Rule *rule, const ModifierValues *values) {
  if (!rule->variables.count)
    return rule;
  Rule *copy = ARENA_COPY(arena, rule, 1);
  copy->variables.count = 0;
  LIST_UNSHARE(arena, copy->nodes);
  LIST_EACH (slot, copy->nodes) {
    RuleNode *node = *slot = ARENA_COPY(arena, *slot, 1);
    node->args.items = counterparts(arena, copy, node->args.items, node->args.count).items;
    node->args.capacity = node->args.count;
    node->flags = node_flags(node, values);
    if (node->open_predicate)
      node->predicate =
          open_predicate_for(node, values->of[modifier_variable(node->open_predicate)]);
    node->open_predicate = node->open_flags = NULL;
  }
  copy->source = copy->nodes.items[rule->source->id];
  copy->target = copy->nodes.items[rule->target->id];
  copy->condition = rule->condition ? copy->nodes.items[rule->condition->id] : NULL;
  copy->inputs = counterparts(arena, copy, rule->inputs.items, rule->inputs.count);
  copy->constants = counterparts(arena, copy, rule->constants.items, rule->constants.count);
  return copy;
}

const char *rule_case_name(Arena *arena, const Rule *rule, const ModifierValues *values) {
  const char *name = "";
  for (uint32_t i = 0; i < rule->variables.count; i++) {
    const Predicates *predicates = rule->variables.items[i].predicates;
    const char *part = predicates      ? predicates->names[values->of[i]]
                       : values->of[i] ? flag_list(arena, values->of[i], "+")
                                       : "plain";
    name = arena_format(arena, "%s%s%s", name, i ? "." : "", part);
  }
  return name;
}
