// Which nodes may stand in the source, the target and the condition.
#include "rewrites/rules/parser.h"

#include "rewrites/rules/functions.h"

static bool is_instruction(const RuleNode *node) {
  return node->kind == NODE_OPERATION || node->kind == NODE_MEMBER || node->kind == NODE_STRUCT;
}

static bool is_poison_or_undef(const RuleNode *node) {
  return node->kind == NODE_POISON || node->kind == NODE_UNDEF;
}

static bool node_is_number(const RuleNode *node) {
  return node->is_constant && !is_poison_or_undef(node);
}

// Of these only the type or the uses of the argument matter, so it may be any value of the source.
static bool inspects_argument(const RuleNode *node) {
  return node->kind == NODE_WIDTH || node_is_function(node, FUNCTION_ONE_USE);
}

static void check_function(Parser *parser, const RuleNode *node) {
  LIST_EACH (slot, node->args) {
    const RuleNode *argument = *slot;
    if (node_is_function(node, FUNCTION_NO_UNDEF) && argument->kind != NODE_INPUT)
      FAIL_AT(parser, node, "noundef takes an input, such as x");
    if (node_is_function(node, FUNCTION_ONE_USE) && argument->is_constant)
      FAIL_AT(parser, node, "oneuse takes an input or a named operation");
    if (inspects_argument(node) || node_is_function(node, FUNCTION_SAME_TYPE))
      continue;
    if (is_instruction(argument) || is_poison_or_undef(argument))
      FAIL_AT(parser, node, "'%s' takes only constants and inputs", node->function->name);
    if (node_is_function(node, FUNCTION_DIVISION) && !argument->is_constant)
      FAIL_AT(parser, node, "'%s' takes only constants", node->function->name);
  }
}

static void find_constants(Parser *parser) {
  LIST_EACH (slot, parser->rule->nodes) {
    RuleNode *node = *slot;
    node->is_constant = node->kind != NODE_INPUT && !is_instruction(node);
    if (node->kind != NODE_FUNCTION)
      continue;
    node->is_constant = !node_is_function(node, FUNCTION_SAME_TYPE);
    LIST_EACH (argument, node->args)
      node->is_constant &= (*argument)->is_constant;
    check_function(parser, node);
  }
}

static void place_value(Parser *parser, RuleNode *node, bool in_source) {
  bool *placed = in_source ? &node->in_source : &node->in_target;
  if (*placed)
    return;
  *placed = true;
  if (node->kind == NODE_FUNCTION && !node->is_constant)
    FAIL_AT(parser, node, "'%s' takes only constants here; for other values, name an operation",
            node->function->name);
  if (node->kind == NODE_STRUCT && in_source)
    FAIL_AT(parser, node, "only the target can build a struct");
  for (uint32_t i = 0; is_instruction(node) && i < node->args.count; i++) {
    RuleNode *operand = node->args.items[i];
    place_value(parser, operand, in_source);
    if (node->op && rule_signature(node->op)[i] == 'A' && !node_is_number(operand))
      FAIL_AT(parser, operand, "this operand of %s must be a constant", node->op->name);
    if (node->kind != NODE_OPERATION || !strchr("kK", rule_signature(node->op)[i]))
      continue;
    if (operand->kind != NODE_LITERAL)
      FAIL_AT(parser, operand, "this operand of %s must be a literal", node->op->name);
    operand->is_immediate = true;
  }
}

static void check_all_are_used(Parser *parser) {
  const Rule *rule = parser->rule;
  bool *used = ARENA_ARRAY(parser->arena, bool, rule->nodes.count);
  for (uint32_t id = rule->nodes.count; id-- > 0;) {
    const RuleNode *node = rule->nodes.items[id];
    if (!used[id] && !node->in_source && !node->in_target && node != rule->condition)
      FAIL_AT(parser, node, "the rule never uses this");
    LIST_EACH (argument, node->args)
      used[(*argument)->id] = true;
  }
}

static void check_all_are_bound(Parser *parser) {
  LIST_EACH (slot, parser->rule->nodes) {
    const RuleNode *node = *slot;
    if ((node->kind == NODE_INPUT || node->kind == NODE_CONSTANT) && !node->in_source)
      FAIL_AT(parser, node, "'%s' is not an operand in the source, so nothing gives it a value",
              node->name);
    if (inspects_argument(node) && node->args.count && !node->args.items[0]->in_source)
      FAIL_AT(parser, node->args.items[0],
              "this is not a value of the source; name one there, as in t = llvm.add(x, y)");
  }
}

// Types are settled before anything is matched, so `same_type` cannot be negated or optional.
static void check_type_premises(Parser *parser) {
  bool is_optional[LIMIT_RULE_NODES] = {0};
  for (uint32_t id = parser->rule->nodes.count; id-- > 0;) {
    const RuleNode *node = parser->rule->nodes.items[id];
    if (is_optional[id] && node_is_function(node, FUNCTION_SAME_TYPE))
      FAIL_AT(parser, node, "only && can join same_type to the rest of the condition");
    LIST_EACH (argument, node->args)
      is_optional[(*argument)->id] |= is_optional[id] || !node_is_function(node, FUNCTION_AND);
  }
}

void require_condition(Parser *parser, const RuleNode *node) {
  if (is_instruction(node) || is_poison_or_undef(node))
    FAIL_AT(parser, node, "a condition is made of constants and inputs");
}

void place_definition(Parser *parser) {
  Rule *rule = parser->rule;
  find_constants(parser);
  LIST_EACH (node, rule->nodes)
    (*node)->in_source = (*node)->kind == NODE_INPUT || (*node)->kind == NODE_CONSTANT;
  if (rule->target->kind != NODE_STRUCT) {
    place_value(parser, rule->target, true);
    return;
  }
  LIST_EACH (result, rule->target->args)
    place_value(parser, *result, true);
}

void place_nodes(Parser *parser) {
  Rule *rule = parser->rule;
  if (!is_instruction(rule->source))
    FAIL_AT(parser, rule->source, "the source must be an operation");
  const RuleNode *condition = rule->condition;
  if (condition)
    require_condition(parser, condition);
  find_constants(parser);
  place_value(parser, rule->source, true);
  place_value(parser, rule->target, false);
  check_all_are_used(parser);
  check_all_are_bound(parser);
  check_type_premises(parser);
  rule->has_facts = condition && !condition->is_constant;
  rule->is_llvm = true;
  LIST_EACH (node, rule->nodes)
    if ((*node)->op)
      rule->is_llvm &= op_dialect((*node)->op) == dialect_named("llvm");
}
