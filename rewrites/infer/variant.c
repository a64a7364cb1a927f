#include "rewrites/infer/variant.h"

#include "oracle/support/text.h"
#include "rewrites/rules/functions.h"

static void add_conjuncts(Arena *arena, RuleNodes *conjuncts, RuleNode *node) {
  if (!node_is_function(node, FUNCTION_AND) || node->name) {
    LIST_PUSH(arena, *conjuncts, node);
    return;
  }
  LIST_EACH (part, node->args)
    add_conjuncts(arena, conjuncts, *part);
}

RuleNodes rule_conjuncts(Arena *arena, const Rule *rule) {
  RuleNodes conjuncts = {0};
  if (rule->condition)
    add_conjuncts(arena, &conjuncts, rule->condition);
  return conjuncts;
}

// A definition that nothing uses any more would be an error.
static RuleNodes nodes_in_use(Arena *arena, const Rule *rule, RuleNodes kept) {
  bool used[LIMIT_RULE_NODES] = {0};
  used[rule->source->id] = used[rule->target->id] = true;
  LIST_EACH (conjunct, kept)
    used[(*conjunct)->id] = true;
  RuleNodes nodes = {0};
  for (uint32_t id = rule->nodes.count; id-- > 0;) {
    if (!used[id])
      continue;
    LIST_INSERT(arena, nodes, 0, rule->nodes.items[id]);
    LIST_EACH (argument, rule->nodes.items[id]->args)
      used[(*argument)->id] = true;
  }
  return nodes;
}

const Rule *rule_with_condition(Arena *arena, const Rule *rule, const char *more, RuleNodes kept) {
  Rule bare = *rule;
  bare.condition = NULL;
  bare.nodes = nodes_in_use(arena, rule, kept);
  Text text;
  FILE *out = text_begin(&text);
  rule_print(out, &bare);
  if (more)
    fprintf(out, "if (%s)", more);
  for (uint32_t i = 0; i < kept.count; i++)
    fprintf(out, "%s (%s)", more || i ? " &&" : "if", rule_node_text(arena, rule, kept.items[i]));
  const char *spelling = text_finish(&text, arena);
  Rules rules = {0};
  const char *error = NULL;
  return rules_parse(arena, rule->file, spelling, text.size, &rules, &error) ? rules.items[0]
                                                                             : NULL;
}
