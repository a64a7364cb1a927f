// Questions about a parsed rule.
#include "rewrites/rules/rule.h"

static bool modifiers_alike(const Modifier *a, const Modifier *b) {
  return a == b || (a && b && a->kind == b->kind && a->value == b->value &&
                    modifiers_alike(a->left, b->left) && modifiers_alike(a->right, b->right));
}

// Shared subterms can make a tree of exponential size, so there is a limit on the steps.
static bool are_alike(const RuleNode *a, const RuleNode *b, uint32_t *steps) {
  if (a == b || a->kind == NODE_INPUT || a->kind == NODE_CONSTANT)
    return a == b;
  bool alike = ++*steps <= LIMIT_RULE_NODES && a->kind == b->kind && a->function == b->function &&
               a->op == b->op && a->element == b->element && a->flags == b->flags &&
               a->predicate == b->predicate && a->position == b->position &&
               a->args.count == b->args.count &&
               modifiers_alike(a->open_predicate, b->open_predicate) &&
               modifiers_alike(a->open_flags, b->open_flags) &&
               (a->kind != NODE_LITERAL || strcmp(a->name, b->name) == 0);
  for (uint32_t i = 0; alike && i < a->args.count; i++)
    alike = are_alike(a->args.items[i], b->args.items[i], steps);
  return alike;
}

bool rule_nodes_alike(const RuleNode *a, const RuleNode *b) {
  return are_alike(a, b, &(uint32_t){0});
}

void rule_drop_needless_names(Rule *rule) {
  uint32_t mentions[LIMIT_RULE_NODES] = {0};
  mentions[rule->source->id]++;
  mentions[rule->target->id]++;
  LIST_EACH (node, rule->nodes)
    LIST_EACH (argument, (*node)->args)
      mentions[(*argument)->id]++;
  LIST_EACH (node, rule->nodes)
    if ((*node)->args.count && mentions[(*node)->id] == 1)
      (*node)->name = NULL;
}

const OpInfo *rule_root_operation(const Rule *rule) {
  return (rule->source->kind == NODE_MEMBER ? rule->source->args.items[0] : rule->source)->op;
}

RuleOperations rule_source_operations(Arena *arena, const Rule *rule) {
  RuleOperations operations = {0};
  for (uint32_t id = rule->nodes.count; id-- > 0;) {
    const RuleNode *node = rule->nodes.items[id];
    bool is_new = node->in_source && node->op;
    LIST_EACH (earlier, operations)
      is_new &= *earlier != node->op;
    if (is_new)
      LIST_PUSH(arena, operations, node->op);
  }
  return operations;
}

ChoiceUses rule_choice_uses(const Rule *rule) {
  ChoiceUses uses = {0};
  bool chooses[LIMIT_RULE_NODES] = {0};
  LIST_EACH (slot, rule->nodes) {
    const RuleNode *node = *slot;
    if (!node->in_source || node->is_constant)
      continue;
    chooses[node->id] = node->op && node->op->traits & TRAIT_FREEZES;
    LIST_EACH (argument, node->args)
      if (chooses[(*argument)->id]) {
        uses.of[(*argument)->id]++;
        chooses[node->id] = true;
      }
  }
  return uses;
}

uint32_t rule_type_choices(const Rule *rule, uint32_t variable, uint32_t width,
                           const Type *choices[MOST_TYPE_CHOICES]) {
  const TypeVariable *wanted = &rule->types.items[variable];
  if (wanted->fixed) {
    choices[0] = wanted->fixed;
    return wanted->fixed->width == width;
  }
  const Type *candidates[2 + FLOAT_FORMAT_COUNT] = {type_int(width), type_index()};
  for (int format = 0; format < FLOAT_FORMAT_COUNT; format++)
    candidates[2 + format] = type_float((FloatFormat)format);
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(candidates); i++)
    if (candidates[i]->width == width &&
        type_in_class(candidates[i], wanted->classes | TYPES_SCALAR))
      choices[count++] = candidates[i];
  return count;
}

bool rule_type_is_float(const Rule *rule, uint32_t variable) {
  const TypeVariable *type = &rule->types.items[variable];
  return type->fixed ? type->fixed->kind == TYPE_FLOAT : type->classes == TYPES_FLOAT;
}

bool widths_related(TypeRelation relation, uint32_t t_width, uint32_t u_width) {
  switch (relation) {
  case RELATION_WIDER:
    return u_width > t_width;
  case RELATION_NARROWER:
    return u_width < t_width;
  case RELATION_OTHER_WIDTH:
    return u_width != t_width;
  default:
    return u_width == t_width;
  }
}

bool rule_admits(const Rule *rule, Typing typing) {
  LIST_EACH (link, rule->relations)
    if (!widths_related(link->relation, typing[link->t]->width, typing[link->u]->width))
      return false;
  return true;
}
