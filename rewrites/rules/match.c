#include "rewrites/rules/match.h"

#include "oracle/ir/edit.h"

// A deep pattern of commutative operations may match in exponentially many ways.
enum { MOST_ATTEMPTS = 4096 };
// No predicate yet, or every flag so far.
#define UNBOUND UINT32_MAX

typedef struct {
  Match match;
  // Whether to swap the operands of each commutative operation, in the order that they are met.
  bool swaps[LIMIT_RULE_NODES];
  uint32_t met;
} Attempt;

void subject_refresh(const Subject *subject, const Instr *instr) {
  for (uint32_t i = 0, count = instr_use_count(instr); i < count; i++) {
    ValueId *use = instr_use(instr, i);
    while (subject->values.items[*use].successor != *use)
      *use = subject->values.items[*use].successor;
  }
}

static bool match_value(Attempt *attempt, const RuleNode *node, ValueId id);

static bool bind_type(Match *match, uint32_t variable, const Type *type) {
  const TypeVariable *wanted = &match->rule->types.items[variable];
  const Type *lane = type_scalar(type);
  if (type != lane && type_like(match->shape, lane) != type)
    return false;
  const Type **bound = &match->typing[variable];
  if (!*bound && type_in_class(lane, wanted->classes | TYPES_SCALAR))
    *bound = lane;
  return *bound == lane;
}

static const Type *result_part(const Function *function, const RuleNode *node, const Instr *instr,
                               uint32_t part) {
  return node->is_struct ? type_member(result_type(function, instr, 0), part)
                         : result_type(function, instr, part);
}

static bool match_predicate(Match *match, const RuleNode *node, uint32_t predicate) {
  if (!node->open_predicate)
    return predicate == node->predicate;
  uint32_t variable = modifier_variable(node->open_predicate);
  uint32_t *bound = &match->modifiers.of[variable], value = open_predicate_for(node, predicate);
  if (*bound == UNBOUND)
    *bound = value;
  return *bound == value && match->rule->variables.items[variable].allowed >> value & 1;
}

static bool match_flags(Match *match, const RuleNode *node, uint32_t flags) {
  flags |= flags & FLAG_INBOUNDS ? FLAG_NUSW : 0;
  if (node->open_flags) {
    const ModifierVariable *variable = &match->rule->variables.items[node->open_flags->value];
    uint32_t *shared = &match->modifiers.of[node->open_flags->value];
    *shared &= flags & variable->allowed;
    if (variable->is_listed && !*shared)
      return false;
  }
  return !(node->flags & ~flags);
}

static bool match_operation(Attempt *attempt, const RuleNode *node, const Instr *instr) {
  Match *match = &attempt->match;
  NodeValues *bound = &match->values[node->id];
  if (!instr || instr->op != node->op || !match_flags(match, node, instr->flags))
    return false;
  if (node->element && (instr->type != node->element || instr->operands.count != 2))
    return false;
  if (bound->count)
    return bound->items[0] == instr_result(instr);
  LIST_EACH (result, instr->results)
    bound->items[bound->count++] = *result;
  for (uint32_t i = 0; i < node->type_count; i++)
    if (!bind_type(match, node->types[i], result_part(match->subject->function, node, instr, i)))
      return false;

  bool compares = node->op->predicates == &int_predicates;
  bool swaps = (compares || node->op->traits & TRAIT_COMMUTATIVE) && attempt->swaps[attempt->met++];
  uint32_t predicate =
      swaps && compares ? predicate_swapped(&int_predicates, instr->predicate) : instr->predicate;
  if (node->op->predicates && !match_predicate(match, node, predicate))
    return false;
  subject_refresh(match->subject, instr);
  for (uint32_t i = 0; i < node->args.count; i++)
    if (!match_value(attempt, node->args.items[i],
                     instr->operands.items[swaps && i < 2 ? 1 - i : i]))
      return false;
  return true;
}

static bool match_member(Attempt *attempt, const RuleNode *node, ValueId value) {
  const Subject *subject = attempt->match.subject;
  const RuleNode *whole = node->args.items[0];
  const Instr *instr = value_of(subject->function, value)->instr;
  if (!instr)
    return false;
  if (!whole->is_struct)
    return match_operation(attempt, whole, instr) && instr->results.items[node->position] == value;
  if (instr->op->form != FORM_EXTRACT_MEMBER || instr->immediates.count != 1 ||
      instr->immediates.items[0] != node->position)
    return false;
  subject_refresh(subject, instr);
  return match_operation(attempt, whole,
                         value_of(subject->function, instr->operands.items[0])->instr);
}

static bool match_value(Attempt *attempt, const RuleNode *node, ValueId id) {
  Match *match = &attempt->match;
  const Function *function = match->subject->function;
  const Value *value = value_of(function, id);
  NodeValues *bound = &match->values[node->id];
  if (node->kind == NODE_OPERATION)
    return match_operation(attempt, node, value->instr);
  if (bound->count) {
    const Constant *earlier = value_of(function, bound->items[0])->constant;
    return bound->items[0] == id ||
           (earlier && value->constant && constant_equal(match->scratch, earlier, value->constant));
  }
  *bound = (NodeValues){1, {id}};
  if (!bind_type(match, node->types[0], value->type))
    return false;
  if (node->kind == NODE_MEMBER)
    return match_member(attempt, node, id);
  return node->kind == NODE_INPUT || value->constant;
}

static bool choices_are_private(const Match *match) {
  const Rule *rule = match->rule;
  ChoiceUses choices = rule_choice_uses(rule);
  const Tracked *tracked = match->subject->values.items;
  BlockId block = tracked[match->values[rule->source->id].items[0]].block;
  for (uint32_t id = 0; id < rule->nodes.count; id++) {
    if (!choices.of[id])
      continue;
    const Tracked *value = &tracked[match->values[id].items[0]];
    if (match->values[id].count > 1 || value->uses != choices.of[id] || value->block != block)
      return false;
  }
  return true;
}

static bool match_root(Attempt *attempt, const Instr *root) {
  Match *match = &attempt->match;
  const RuleNode *source = match->rule->source;
  attempt->met = 0;
  memset(match->values, 0, match->rule->nodes.count * sizeof *match->values);
  for (uint32_t i = 0; i < match->rule->types.count; i++)
    match->typing[i] = match->rule->types.items[i].fixed;
  for (uint32_t i = 0; i < match->rule->variables.count; i++)
    match->modifiers.of[i] = UNBOUND;
  if (source->kind == NODE_OPERATION)
    return match_operation(attempt, source, root);
  uint32_t result = source->args.items[0]->is_struct ? 0 : source->position;
  return match_value(attempt, source, root->results.items[result]);
}

// Moves on to the next order of operands that differs where the last attempt got to.
static bool backtrack(Attempt *attempt) {
  while (attempt->met && attempt->swaps[attempt->met - 1])
    attempt->swaps[--attempt->met] = false;
  if (attempt->met)
    attempt->swaps[attempt->met - 1] = true;
  return attempt->met != 0;
}

static bool could_be_root(const Rule *rule, const Instr *instr) {
  const RuleNode *source = rule->source;
  if (source->kind == NODE_MEMBER && source->args.items[0]->is_struct)
    return instr->op->form == FORM_EXTRACT_MEMBER;
  return instr->op == rule_root_operation(rule);
}

bool match_each(Arena *scratch, const Subject *subject, const Rule *rule, const Instr *root,
                bool (*accept)(void *context, const Match *match), void *context) {
  if (!could_be_root(rule, root))
    return false;
  Attempt attempt = {{scratch, subject, rule, result_part(subject->function, rule->source, root, 0),
                      ARENA_ARRAY(scratch, const Type *, rule->types.count),
                      ARENA_ARRAY(scratch, NodeValues, rule->nodes.count)}};
  const Match *match = &attempt.match;
  uint32_t attempts = 0;
  do {
    if (match_root(&attempt, root) && rule_admits(rule, match->typing) &&
        choices_are_private(match) && accept(context, match))
      return true;
  } while (++attempts < MOST_ATTEMPTS && backtrack(&attempt));
  return false;
}
