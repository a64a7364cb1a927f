// The checks that keep a fold to the types of its proof, and the types of what it makes.
#include "rewrites/emit/writer.h"

#include "oracle/support/limits.h"
#include "rewrites/rules/functions.h"

enum { SWEPT_WIDTHS = 65 }; // past these, every width is treated alike

static const char *const float_semantics[FLOAT_FORMAT_COUNT] = {
    "APFloat::IEEEhalf()", "APFloat::BFloat()", "APFloat::IEEEsingle()", "APFloat::IEEEdouble()"};

static bool is_matched_value(const RuleNode *node) {
  return node->in_source && node->type_count == 1;
}

const RuleNode *typed_value(const Writer *writer, uint32_t variable, bool needs_shape) {
  LIST_EACH (node, writer->rule->nodes)
    if (is_matched_value(*node) && (*node)->types[0] == variable &&
        !(needs_shape && written(writer, *node)->is_loose))
      return *node;
  return NULL;
}

const char *measure_of(Writer *writer, uint32_t variable) {
  const Type *fixed = writer->rule->types.items[variable].fixed;
  if (fixed)
    return fixed->kind == TYPE_FLOAT ? float_semantics[fixed->format]
                                     : FORMAT(writer, "%u", fixed->width);
  const char **measure = &writer->measures[variable];
  if (!*measure) {
    bool is_float = rule_type_is_float(writer->rule, variable);
    *measure = new_variable(writer, is_float ? "format" : "width");
    write_line(writer, "%s%s = %s(%s);", is_float ? "const fltSemantics &" : "unsigned ", *measure,
               is_float ? "laneFormat" : "laneWidth",
               written(writer, typed_value(writer, variable, false))->value);
  }
  return *measure;
}

const char *type_of(Writer *writer, uint32_t variable, bool is_shaped) {
  const char *root = written(writer, writer->rule->source)->value;
  const RuleNode *value = is_shaped ? typed_value(writer, variable, true) : NULL;
  if (value)
    return FORMAT(writer, "%s%sgetType()", written(writer, value)->value,
                  writer->rule->is_llvm ? "->" : ".");
  const Type *fixed = writer->rule->types.items[variable].fixed;
  const char *lane =
      !fixed ? FORMAT(writer, "laneType(%s)",
                      written(writer, typed_value(writer, variable, false))->value)
      : fixed->kind == TYPE_INDEX
          ? "rewriter.getIndexType()"
          : FORMAT(writer, "%s(%s, %s)", fixed->kind == TYPE_FLOAT ? "floatType" : "integerType",
                   root, measure_of(writer, variable));
  return is_shaped ? FORMAT(writer, "shapedLike(%s, %s)", root, lane) : lane;
}

// An index constant holds 64 bits, of which a target may use 32. Only what comes to the same in
// the low bits either way can be computed with it.
static bool suits_index(const Writer *writer, uint32_t variable) {
  LIST_EACH (slot, writer->rule->nodes) {
    const RuleNode *node = *slot;
    bool computes = node->kind == NODE_WIDTH ||
                    (node->kind == NODE_FUNCTION && !node_is_function(node, FUNCTION_ONE_USE) &&
                     !node_is_function(node, FUNCTION_SAME_TYPE));
    bool touches = node->types[0] == variable && !node_is_truth(node);
    LIST_EACH (argument, node->args)
      touches |= (*argument)->types[0] == variable;
    const char *name = node->function ? node->function->name : "width";
    if (computes && touches && (name[1] || !strchr("+-*&|^~", *name)))
      return false;
  }
  return fold_covers_width(writer->fold, 32) && fold_covers_width(writer->fold, 64);
}

// Returns NULL if it takes no integer.
static const char *integer_test(Writer *writer, const TypeVariable *type, const char *value) {
  const char *ranges = "";
  bool takes_all = true;
  for (uint32_t width = 1, first = 0; width <= SWEPT_WIDTHS + 1; width++) {
    bool takes = width <= SWEPT_WIDTHS && fold_covers_width(writer->fold, width) &&
                 type_in_class(type_int(width), type->classes | TYPES_SCALAR);
    takes_all &= takes || width > SWEPT_WIDTHS;
    if (!takes && first)
      ranges = with_comma(writer, ranges,
                          width > SWEPT_WIDTHS ? FORMAT(writer, "{%u, UINT_MAX}", first)
                                               : FORMAT(writer, "{%u, %u}", first, width - 1));
    first = !takes ? 0 : first ? first : width;
  }
  return takes_all ? FORMAT(writer, "isInteger(%s)", value)
         : *ranges ? FORMAT(writer, "isIntegerWithin(%s, {%s})", value, ranges)
                   : NULL;
}

static void check_class(Writer *writer, const RuleNode *node) {
  const TypeVariable *type = &writer->rule->types.items[node->types[0]];
  const char *value = written(writer, node)->value;
  if (type->fixed == type_pointer(0)) {
    write_exit_if(writer, "!isPlainPointer(%s, Root)", value);
    return;
  }
  if (type->fixed && type->fixed->kind != TYPE_INDEX) {
    write_exit_if(writer, "!%s(%s, %s)",
                  type->fixed->kind == TYPE_FLOAT ? "isFloatOf" : "isIntegerOf", value,
                  measure_of(writer, node->types[0]));
    return;
  }
  uint32_t classes = type->fixed ? TYPES_INDEX : type->classes;
  const char *tests[] = {type->fixed ? NULL : integer_test(writer, type, value),
                         classes & TYPES_INDEX && suits_index(writer, node->types[0])
                             ? FORMAT(writer, "isIndex(%s)", value)
                             : NULL,
                         classes & TYPES_FLOAT ? FORMAT(writer, "isFloat(%s)", value) : NULL};
  const char *fails = "";
  for (size_t i = 0; i < COUNT_OF(tests); i++)
    if (tests[i])
      fails = FORMAT(writer, "%s%s!%s", fails, *fails ? " && " : "", tests[i]);
  if (!*fails)
    writer_refuse(writer,
                  "what it computes depends on the width of index, which a pattern is not told");
  write_exit_if(writer, "%s", fails);
}

// By node, another whose type the verifier makes the same. SPIR-V's operands may differ in sign.
typedef struct {
  uint32_t like[LIMIT_RULE_NODES];
} Likeness;

static uint32_t first_alike(const Likeness *likeness, uint32_t id) {
  while (likeness->like[id] != id)
    id = likeness->like[id];
  return id;
}

static void note_alike(Likeness *likeness, const RuleNode *a, const RuleNode *b) {
  uint32_t x = first_alike(likeness, a->id), y = first_alike(likeness, b->id);
  likeness->like[MAX(x, y)] = MIN(x, y);
}

static Likeness verified_likeness(const Rule *rule) {
  Likeness likeness;
  for (uint32_t id = 0; id < LIMIT_RULE_NODES; id++)
    likeness.like[id] = id;
  LIST_EACH (slot, rule->nodes) {
    const RuleNode *node = *slot, *first = NULL;
    if (!node->in_source || !node->op || op_dialect(node->op) == dialect_named("spirv"))
      continue;
    for (uint32_t i = 0; i < node->args.count; i++)
      if (rule_signature(node->op)[i] == 'T')
        note_alike(&likeness, first = first ? first : node->args.items[i], node->args.items[i]);
    if (first && strcmp(strchr(rule_signature(node->op), '>'), ">T") == 0)
      note_alike(&likeness, first, node);
  }
  return likeness;
}

// One scalar may serve all lanes as the condition of a select, or in a getelementptr. The target
// may use it only as a condition. A cast that may change the shape must not do so.
static void check_shapes(Writer *writer) {
  const Rule *rule = writer->rule;
  bool needs_shape[LIMIT_RULE_NODES] = {0};
  needs_shape[rule->target->id] = true;
  for (uint32_t id = rule->nodes.count; id-- > 0;) {
    const RuleNode *node = rule->nodes.items[id];
    for (uint32_t i = 0; !node->is_constant && node->kind != NODE_FUNCTION && i < node->args.count;
         i++) {
      const RuleNode *operand = node->args.items[i];
      char letter = node->op ? rule_signature(node->op)[i] : 'T';
      if (node->in_source)
        written(writer, operand)->is_loose |=
            written(writer, node)->is_loose || strchr("CkK", letter) || node->element;
      needs_shape[operand->id] |=
          node->in_target && !(letter == 'C' && operand->kind == NODE_INPUT);
      if (node->in_source && node->op && node->op->relation == RELATION_SAME_SIZE)
        write_exit_if(writer, "!sameShape(%s, %s)", written(writer, operand)->value,
                      written(writer, node)->value);
    }
  }
  LIST_EACH (node, rule->nodes)
    if (needs_shape[(*node)->id] && written(writer, *node)->is_loose && !(*node)->is_constant &&
        (*node)->type_count == 1) {
      write_exit_if(writer, "!sameShape(%s, %s)", written(writer, *node)->value,
                    written(writer, rule->source)->value);
      written(writer, *node)->is_loose = false;
    }
}

const char *width_of(Writer *writer, uint32_t variable) {
  const Type *fixed = writer->rule->types.items[variable].fixed;
  if (fixed || !rule_type_is_float(writer->rule, variable))
    return fixed ? FORMAT(writer, "%u", fixed->width) : measure_of(writer, variable);
  return FORMAT(writer, "laneWidth(%s)",
                written(writer, typed_value(writer, variable, false))->value);
}

static bool source_relates(const Rule *rule, const WidthRelation *link) {
  LIST_EACH (node, rule->nodes)
    if ((*node)->in_source && (*node)->op && (*node)->op->relation == link->relation &&
        (*node)->args.items[0]->types[0] == link->t && (*node)->types[0] == link->u)
      return true;
  return false;
}

void write_type_checks(Writer *writer) {
  const Rule *rule = writer->rule;
  Likeness likeness = verified_likeness(rule);
  LIST_EACH (slot, rule->nodes) {
    const RuleNode *node = *slot;
    if (!is_matched_value(node) || first_alike(&likeness, node->id) != node->id ||
        node->is_immediate)
      continue;
    const RuleNode *first = typed_value(writer, node->types[0], false);
    if (first != node)
      write_exit_if(writer, "laneType(%s) != laneType(%s)", written(writer, node)->value,
                    written(writer, first)->value);
    else if (!node->op || !strstr(rule_signature(node->op), ">B"))
      check_class(writer, node);
  }
  check_shapes(writer);
  LIST_EACH (link, rule->relations) {
    if (link->t == link->u || source_relates(rule, link))
      continue;
    const char *t = width_of(writer, link->t), *u = width_of(writer, link->u);
    write_exit_if(writer, "%s %s %s", u,
                  link->relation == RELATION_WIDER         ? "<="
                  : link->relation == RELATION_NARROWER    ? ">="
                  : link->relation == RELATION_OTHER_WIDTH ? "=="
                                                           : "!=",
                  t);
  }
}
