// Building the target. A matched operation that the target has too is used again only if it is
// just what the rule says: with more flags or with undefined lanes it would be less defined.
#include "rewrites/emit/writer.h"

static const char *modifier_text(Writer *writer, const Modifier *modifier) {
  if (modifier->kind == MODIFIER_VARIABLE)
    return writer->modifiers[modifier->value];
  if (modifier->kind == MODIFIER_FLAG)
    return flags_text(writer, modifier->value);
  const char *left = modifier_text(writer, modifier->left);
  return FORMAT(writer, "(%s %c %s)", left, modifier->kind == MODIFIER_BOTH ? '&' : '|',
                modifier_text(writer, modifier->right));
}

static const char *node_flags_text(Writer *writer, const RuleNode *node) {
  if (!node->open_flags)
    return flags_text(writer, node->flags);
  const char *open = modifier_text(writer, node->open_flags);
  uint32_t possible = 0;
  LIST_EACH (variable, writer->rule->variables)
    possible |= variable->predicates ? 0 : variable->allowed;
  if (possible & ~node->op->flags)
    open = FORMAT(writer, "(%s & (%s))", open, flags_text(writer, node->op->flags));
  return node->flags ? FORMAT(writer, "%s | %s", open, flags_text(writer, node->flags)) : open;
}

// Empty if it is always so.
static const char *exactness(Writer *writer, const RuleNode *node) {
  Written *known = written(writer, node);
  if (known->exact)
    return known->exact;
  const char *test = "";
  if (node->is_constant)
    return writer->rule->is_llvm && node->kind != NODE_POISON && node->kind != NODE_UNDEF
               ? FORMAT(writer, "!hasUndefLane(%s)", known->value)
               : "";
  if (node->op && (node->op->flags || strstr(node->op->name, ".intr.")))
    test = FORMAT(writer, "hasOnly(%s, %s)", known->handle, node_flags_text(writer, node));
  LIST_EACH (argument, node->args) {
    const char *part = exactness(writer, *argument);
    test = *test && *part ? FORMAT(writer, "%s && %s", test, part) : *part ? part : test;
  }
  known->exact = *test ? new_variable(writer, "reuse") : "";
  if (*test)
    write_line(writer, "bool %s = %s;", known->exact, test);
  return known->exact;
}

static const char *build(Writer *writer, const RuleNode *node);

static const char *build_all(Writer *writer, const RuleNode *node) {
  const char *list = "";
  for (uint32_t i = 0; i < node->args.count; i++) {
    if (node->op &&
        (!strchr("TUBCkK", rule_signature(node->op)[i]) || strchr(rule_signature(node->op), 'b')))
      writer_refuse(writer, "%s mixes scalars with vectors", node->op->name);
    list = with_comma(writer, list, build(writer, node->args.items[i]));
  }
  return list;
}

static const char *new_operation(Writer *writer, const RuleNode *node) {
  const char *operands = build_all(writer, node), *types = "", *predicate = NULL;
  for (uint32_t i = 0; i < node->type_count; i++)
    types = with_comma(writer, types, type_of(writer, node->types[i], true));
  if (node->op->predicates)
    predicate = node->open_predicate
                    ? through_modifiers(writer, node,
                                        writer->modifiers[modifier_variable(node->open_predicate)])
                    : writer->backend->predicate(writer, node->op, node->predicate);
  const char *made = writer->backend->operation(writer, node, types, predicate, operands);
  return node->flags || node->open_flags
             ? FORMAT(writer, "withFlags(%s, %s)", made, node_flags_text(writer, node))
             : made;
}

static const char *new_constant(Writer *writer, const RuleNode *node) {
  const char *type = type_of(writer, node->types[0], !node->is_immediate);
  if (node->kind == NODE_UNDEF && !writer->rule->is_llvm)
    writer_refuse(writer, "it makes undef");
  if (node->kind == NODE_UNDEF)
    return FORMAT(writer, "UndefValue::get(%s)", type);
  if (node->kind == NODE_POISON)
    return FORMAT(writer, "makePoison(%s, %s)", writer->backend->context, type);
  return writer->backend->constant(writer, type, constant_lanes(writer, node));
}

static bool has_several_results(const RuleNode *node) {
  return node->type_count > 1 && !node->is_struct;
}

static const char *make(Writer *writer, const RuleNode *node) {
  const char *context = writer->backend->context;
  if (node->is_constant)
    return new_constant(writer, node);
  if (node->kind == NODE_OPERATION)
    return new_operation(writer, node);
  const char *parts = build_all(writer, node);
  if (node->kind == NODE_STRUCT)
    return FORMAT(writer, "makeStruct(%s, %s, {%s})", context, writer->backend->root_value, parts);
  return node->args.items[0]->is_struct
             ? FORMAT(writer, "makeMember(%s, %s, %u)", context, parts, node->position)
             : FORMAT(writer, "%s->getResult(%u)", parts, node->position);
}

// For an operation with several results this is the operation, and else a value.
static const char *build(Writer *writer, const RuleNode *node) {
  Written *known = written(writer, node);
  if (known->built || node->kind == NODE_INPUT)
    return known->built ? known->built : known->value;
  bool is_shared = node->in_source && !node->is_constant && node != writer->rule->source;
  const char *exact = is_shared ? exactness(writer, node) : NULL;
  bool is_several = has_several_results(node);
  const char *old =
      is_several && is_shared ? FORMAT(writer, "%s.getOperation()", known->handle) : known->value;
  if (exact && !*exact)
    return known->built = old;
  const char *made = make(writer, node);
  if (node == writer->rule->target && !exact && writer->rule->is_llvm)
    return made;
  known->built = new_variable(writer, node->is_constant ? "newConstant" : "newValue");
  const char *type = is_several ? "Operation *" : writer->backend->value_type;
  if (exact && !writer->rule->is_llvm)
    made = FORMAT(writer, is_several ? "%s.getOperation()" : "Value(%s)", made);
  write_line(writer, "%s%s = %s;", type, known->built,
             exact ? FORMAT(writer, "%s ? %s : %s", exact, old, made) : made);
  return known->built;
}

void write_target(Writer *writer) {
  const RuleNode *target = writer->rule->target;
  const char *results = target->kind == NODE_STRUCT && !target->is_struct
                            ? FORMAT(writer, "{%s}", build_all(writer, target))
                            : build(writer, target);
  writer->backend->replace(writer, results);
}
