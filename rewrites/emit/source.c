// Matching the source, an operation at a time. One whose operands may come in either order opens a
// loop, so that a later check that fails moves on to the other order.
#include "rewrites/emit/writer.h"

static void match_value(Writer *writer, const RuleNode *node, const char *value);

const char *through_modifiers(Writer *writer, const RuleNode *node, const char *predicate) {
  bool is_own_type = !writer->rule->is_llvm && node->op->predicates == &float_predicates;
  for (const Modifier *step = node->open_predicate; step->left; step = step->left)
    predicate = FORMAT(writer, "%s%s(%s)", step->kind == MODIFIER_SWAPPED ? "swapped" : "inverted",
                       is_own_type ? "Float" : "", predicate);
  return predicate;
}

static void match_predicate(Writer *writer, const RuleNode *node, const char *predicate) {
  const Backend *backend = writer->backend;
  if (!node->open_predicate) {
    write_exit_if(writer, "%s != %s", predicate,
                  backend->predicate(writer, node->op, node->predicate));
    return;
  }
  uint32_t position = modifier_variable(node->open_predicate);
  const ModifierVariable *variable = &writer->rule->variables.items[position];
  const char **bound = &writer->modifiers[position], *others = "";
  predicate = through_modifiers(writer, node, predicate);
  if (*bound) {
    write_exit_if(writer, "%s != %s", predicate, *bound);
    return;
  }
  *bound = predicate;
  for (uint32_t i = 0; variable->is_listed && i < variable->predicates->count; i++)
    if (variable->allowed >> i & 1)
      others = FORMAT(writer, "%s%s%s != %s", others, *others ? " && " : "", predicate,
                      backend->predicate(writer, node->op, i));
  if (*others)
    write_exit_if(writer, "%s", others);
}

static void open_loop(Writer *writer, Matched *matched, const char *const *wishes, bool compares) {
  const char *first = wishes[0] ? wishes[0] : new_variable(writer, "lhs");
  const char *second = wishes[1] ? wishes[1] : new_variable(writer, "rhs");
  const char *names = FORMAT(writer, "%s, %s", first, second);
  const char *given = FORMAT(writer, "%s, %s", matched->operands[0], matched->operands[1]);
  if (compares) {
    given = with_comma(writer, matched->predicate, given);
    matched->predicate = new_variable(writer, "pred");
    names = with_comma(writer, matched->predicate, names);
  }
  write_line(writer, "for (auto [%s] : %s(%s)) {", names, compares ? "eitherWay" : "eitherOrder",
             given);
  writer->loops++;
  matched->operands[0] = first;
  matched->operands[1] = second;
}

// Whether the operand is met for the first time, and is known by a variable that holds its value.
static bool is_fresh(const Writer *writer, const RuleNode *node, uint32_t position) {
  const RuleNode *operand = node->args.items[position];
  bool is_new = !written(writer, operand)->name && !written(writer, operand)->value;
  return is_new && (operand->kind == NODE_INPUT || (operand->op && writer->rule->is_llvm));
}

static void match_operation(Writer *writer, const RuleNode *node, const char *value) {
  const OpInfo *op = node->op;
  bool compares = op->predicates == &int_predicates;
  bool commutes = compares || op->traits & TRAIT_COMMUTATIVE;
  const char *wishes[SIGNATURE_MOST_TYPES] = {0}, *const none[SIGNATURE_MOST_TYPES] = {0};
  for (uint32_t i = 0; i < node->args.count; i++) {
    char letter = rule_signature(op)[i];
    if (!strchr("TUBCkK", letter) || strchr(rule_signature(op), 'b'))
      writer_refuse(writer, "%s mixes scalars with vectors", op->name);
    wishes[i] = is_fresh(writer, node, i) ? node_variable(writer, node->args.items[i]) : NULL;
  }
  Matched matched = writer->backend->match(writer, node, value, commutes ? none : wishes);
  if (node->flags)
    write_exit_if(writer, "!hasFlags(%s, %s)", written(writer, node)->handle,
                  flags_text(writer, node->flags));
  if (commutes)
    open_loop(writer, &matched, wishes, compares);
  for (uint32_t i = 0; i < node->args.count; i++) {
    const RuleNode *operand = node->args.items[i];
    if (!wishes[i] || operand->kind != NODE_INPUT)
      continue;
    const char *name = operand->in_target ? wishes[i] : matched.operands[i];
    if (strcmp(matched.operands[i], name) != 0)
      write_line(writer, "%s%s = %s;", writer->backend->value_type, wishes[i], matched.operands[i]);
    written(writer, operand)->value = name;
  }
  if (op->predicates)
    match_predicate(writer, node, matched.predicate);
  for (uint32_t i = 0; i < node->args.count; i++)
    if (!wishes[i] || node->args.items[i]->kind != NODE_INPUT)
      match_value(writer, node->args.items[i], matched.operands[i]);
}

static void match_member(Writer *writer, const RuleNode *node, const char *value) {
  const RuleNode *whole = node->args.items[0];
  if (whole->is_struct) {
    const char *name = new_variable(writer, "whole");
    write_line(writer, "%s%s = structWithMember(%s, %u);", writer->backend->value_type, name, value,
               node->position);
    write_exit_if(writer, "!%s", name);
    match_value(writer, whole, name);
    return;
  }
  if (!written(writer, whole)->handle)
    match_operation(writer, whole, value);
  write_exit_if(writer, "%s != %s->getResult(%u)", value, written(writer, whole)->handle,
                node->position);
}

static void match_constant(Writer *writer, const RuleNode *node, const char *value) {
  if (node->kind == NODE_UNDEF && !writer->rule->is_llvm)
    writer_refuse(writer, "it matches undef");
  if (node->kind == NODE_POISON || node->kind == NODE_UNDEF)
    write_exit_if(writer, "!%s(%s)", node->kind == NODE_POISON ? "isPoison" : "isUndef", value);
  if (node->kind != NODE_CONSTANT)
    return; // its value is checked with the condition
  bool is_float = rule_type_is_float(writer->rule, node->types[0]);
  const char *name = written(writer, node)->lanes = node_variable(writer, node);
  write_line(writer, "%s %s = %s(%s);", is_float ? "Floats" : "Ints", name,
             is_float ? "floatsOf" : "intsOf", value);
  write_exit_if(writer, "%s.empty()", name);
}

static void match_value(Writer *writer, const RuleNode *node, const char *value) {
  Written *known = written(writer, node);
  if (known->value) {
    write_exit_if(writer, writer->rule->is_llvm || node->op ? "%s != %s" : "!isSame(%s, %s)", value,
                  known->value);
    return;
  }
  known->value = value;
  if (node->kind == NODE_OPERATION)
    match_operation(writer, node, value);
  else if (node->kind == NODE_MEMBER)
    match_member(writer, node, value);
  else if (node->is_constant)
    match_constant(writer, node, value);
}

static void match_open_flags(Writer *writer, uint32_t position) {
  const ModifierVariable *variable = &writer->rule->variables.items[position];
  const char *shared = "";
  LIST_EACH (node, writer->rule->nodes)
    if ((*node)->in_source && (*node)->open_flags && (*node)->open_flags->value == position)
      shared = FORMAT(writer, "%s%sflagsOf(%s)", shared, *shared ? " & " : "",
                      written(writer, *node)->handle);
  if (variable->is_listed) {
    shared = FORMAT(writer, "%s & (%s)", shared, flags_text(writer, variable->allowed));
    write_exit_if(writer, "!(%s)", shared);
  }
  writer->modifiers[position] = strchr(shared, '&') ? FORMAT(writer, "(%s)", shared) : shared;
}

static void match_private_choices(Writer *writer) {
  const Rule *rule = writer->rule;
  ChoiceUses choices = rule_choice_uses(rule);
  for (uint32_t id = 0; id < rule->nodes.count; id++)
    if (choices.of[id])
      write_exit_if(writer, "!isPrivate(%s, %s, %u)", writer->nodes[id].value,
                    writer->backend->root, choices.of[id]);
}

void write_match(Writer *writer) {
  const RuleNode *source = writer->rule->source;
  const RuleNode *whole = source->kind == NODE_MEMBER ? source->args.items[0] : source;
  Written *root = written(writer, source);
  root->value = writer->backend->root_value;
  if (whole != source && whole->is_struct) {
    match_member(writer, source, root->value);
  } else {
    if (whole != source) {
      root->value = FORMAT(writer, "%s->getResult(%u)", writer->backend->root, source->position);
      write_exit_if(writer, "%s.use_empty()", root->value);
    }
    match_operation(writer, whole, NULL);
  }
  for (uint32_t i = 0; i < writer->rule->variables.count; i++)
    if (!writer->rule->variables.items[i].predicates)
      match_open_flags(writer, i);
  match_private_choices(writer);
}
