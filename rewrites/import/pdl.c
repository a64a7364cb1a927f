// Patterns in MLIR's pdl dialect, which is also what mlir-pdll makes of PDLL.
#include "rewrites/import/draft.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
  const OutlineOp *pattern;
  Draft *draft;
  // By OutlineOp. For a type it is some value of that type.
  Map texts;
} Reader;

static bool is(const OutlineOp *op, const char *name) { return strcmp(op->name + 4, name) == 0; }

static const char *known(const Reader *reader, const OutlineOp *op) {
  return map_get(&reader->texts, &op, sizeof op);
}

static const char *remember(Reader *reader, const OutlineOp *op, const char *text) {
  map_put(reader->draft->arena, &reader->texts, &op, sizeof op, text);
  return text;
}

static const char *between(Arena *arena, const char *text, char opening, char closing) {
  const char *start = strchr(text, opening), *end = strrchr(text, closing);
  return start && end > start ? arena_text(arena, start + 1, (size_t)(end - start - 1)) : text;
}

// Rules act lane by lane, so a vector's type counts as that of its lanes.
static const char *lane_type(Arena *arena, const char *type) {
  if (strncmp(type, "vector<", 7) != 0)
    return type;
  type = between(arena, type, '<', '>');
  while (isdigit((unsigned char)*type) || *type == '[')
    type = strchr(type, 'x') + 1;
  return type;
}

static const char *text_of(Reader *reader, const OutlineOp *op);

static void give_type(Reader *reader, const char *value, const OutlineOp *type) {
  if (is(type, "types") && !outline_attribute(type, "constantTypes") && type->uses == 1)
    return;
  if (is(type, "type") && !outline_attribute(type, "constantType") && !known(reader, type))
    remember(reader, type, value);
  else
    draft_same_type(reader->draft, value, text_of(reader, type));
}

static const char *variable(Reader *reader, const OutlineOp *op, const char *wish) {
  const char *name = remember(reader, op, draft_name(reader->draft, wish, isupper(*wish)));
  if (op->operands.count)
    give_type(reader, name, op->operands.items[0].maker);
  return name;
}

// Such as `5 : i32`, `dense<0> : vector<4xi8>` or `true`.
static const char *literal(Reader *reader, const char *attribute) {
  Arena *arena = reader->draft->arena;
  const char *colon = strstr(attribute, " : ");
  if (!colon)
    return attribute;
  const char *number =
      between(arena, arena_text(arena, attribute, (size_t)(colon - attribute)), '<', '>');
  const char *type = lane_type(arena, colon + 3);
  if (strchr(type, 'f') && strstr(number, "0x"))
    draft_refuse(reader->draft, "the float %s, which is given by its bits", attribute);
  return arena_format(arena, "%s: %s", number, type);
}

static Strings texts_of(Reader *reader, const OutlineOp *op) {
  Strings texts = {0};
  LIST_EACH (operand, op->operands)
    LIST_PUSH(reader->draft->arena, texts, text_of(reader, operand->maker));
  return texts;
}

static const char *call_native(Reader *reader, const OutlineOp *op) {
  return draft_native(reader->draft, NULL, outline_attribute(op, "name"), texts_of(reader, op));
}

static const char *modifier_of(Reader *reader, const OpInfo *op, const char *name,
                               const OutlineOp *attribute) {
  Draft *draft = reader->draft;
  if (!attribute_is_modifier(op, name))
    draft_refuse(draft, "the attribute %s of %s", name, op->name);
  const char *value = is(attribute, "attribute") ? outline_attribute(attribute, "value") : NULL;
  if (!value)
    return known(reader, attribute) || !is(attribute, "attribute")
               ? text_of(reader, attribute)
               : variable(reader, attribute, *name == 'p' ? "P" : "F");
  unsigned long number = strtoul(value, NULL, 10);
  if (*name == 'p' && isdigit((unsigned char)*value) && number < op->predicates->count)
    return op->predicates->names[number];
  if (strcmp(value, "unit") == 0)
    return flag_list(draft->arena, op->flags & ~(uint32_t)(FLAGS_WRAP | FLAGS_FAST_MATH), ", ");
  const char *words = between(draft->arena, value, '<', '>'), *space = strrchr(words, ' ');
  return draft_enumerator(draft, *name == 'p' && space ? space + 1 : words);
}

// A range of operands that nothing constrains is as many inputs as the operation takes.
static const char *operands_of(Reader *reader, const OpInfo *op, const OutlineOp *range) {
  if (!is(range, "operands") || range->operands.count || known(reader, range))
    return text_of(reader, range);
  const char *list = draft_name(reader->draft, "x", false);
  for (size_t i = 1; i < strcspn(op->signature, ">"); i++)
    list =
        arena_format(reader->draft->arena, "%s, %s", list, draft_name(reader->draft, "x", false));
  return remember(reader, range, list);
}

static const OpInfo *row_of(Reader *reader, const OutlineOp *operation) {
  const char *name = is(operation, "operation") ? outline_attribute(operation, "opName") : NULL;
  if (!name)
    draft_refuse(reader->draft, "an operation with no name");
  return is_constant_operation(name) ? NULL : draft_find_operation(reader->draft, name);
}

static Strings results_of(Reader *reader, const OutlineOp *operation) {
  Strings results = {0};
  const char *text = text_of(reader, operation);
  const OpInfo *op = is(operation, "operation") ? row_of(reader, operation) : NULL;
  if (op)
    draft_results(reader->draft, op, text, &results);
  else
    LIST_PUSH(reader->draft->arena, results, text);
  return results;
}

static const char *translate_operation(Reader *reader, const OutlineOp *operation) {
  Draft *draft = reader->draft;
  const OpInfo *op = row_of(reader, operation);
  char *names = arena_string(draft->arena, outline_attribute(operation, "attributeValueNames"));
  Strings modifiers = {0}, operands = {0};
  LIST(const OutlineOp *) types = {0};
  bool has_predicate = false;
  LIST_EACH (operand, operation->operands) {
    const char *name = strstr(operand->type, "attribute") ? strsep(&names, " ") : NULL;
    has_predicate |= name && *name == 'p';
    if (name && op)
      LIST_PUSH(draft->arena, modifiers, modifier_of(reader, op, name, operand->maker));
    else if (name)
      LIST_PUSH(draft->arena, operands, text_of(reader, operand->maker));
    else if (strstr(operand->type, "type"))
      LIST_PUSH(draft->arena, types, operand->maker);
    else if (op)
      LIST_PUSH(draft->arena, operands, operands_of(reader, op, operand->maker));
  }
  if (op && op->predicates && !has_predicate && !draft->in_target)
    LIST_INSERT(draft->arena, modifiers, 0, draft_name(draft, "P", true));
  if (!op && operands.count > 1)
    draft_refuse(draft, "a constant with several attributes");
  remember(reader, operation,
           op ? draft_define(draft, NULL, draft_operation(draft, op, modifiers, operands))
           : operands.count ? operands.items[0]
                            : draft_name(draft, "C", true));
  Strings results = results_of(reader, operation);
  for (uint32_t i = 0; i < MIN(types.count, results.count); i++)
    give_type(reader, results.items[i], types.items[i]);
  return known(reader, operation);
}

static const char *pick_results(Reader *reader, const OutlineOp *op) {
  Strings results = results_of(reader, op->operands.items[0].maker);
  const char *index = outline_attribute(op, "index");
  unsigned long position = index ? strtoul(index, NULL, 10) : 0;
  if (position >= results.count || (!index && results.count > 1))
    draft_refuse(reader->draft, "these results of %s",
                 text_of(reader, op->operands.items[0].maker));
  return results.items[position];
}

static const char *text_of(Reader *reader, const OutlineOp *op) {
  Arena *arena = reader->draft->arena;
  if (known(reader, op))
    return known(reader, op);
  const char *value = outline_attribute(op, "value"), *type = outline_attribute(op, "constantType");
  if (is(op, "operand"))
    return variable(reader, op, "x");
  if (is(op, "attribute"))
    return value ? literal(reader, value) : variable(reader, op, "C");
  if (is(op, "type") && type)
    return arena_format(arena, "0: %s", lane_type(arena, type));
  if (is(op, "operation"))
    return translate_operation(reader, op);
  if (is(op, "result") || is(op, "results"))
    return pick_results(reader, op);
  if (op->result_count != 1 || !outline_attribute(op, "name"))
    draft_refuse(reader->draft, "this use of %s", op->name);
  return remember(reader, op, call_native(reader, op));
}

static void write_rewrite(Reader *reader, const OutlineOp *rewrite, const OutlineOp *root) {
  Draft *draft = reader->draft;
  draft->in_target = true;
  LIST_EACH (slot, rewrite->body) {
    const OutlineOp *op = *slot;
    bool replaces_root =
        is(op, "replace") && op->operands.items[0].maker == root && !draft->results.count;
    if (!replaces_root && (!op->result_count || !op->uses))
      draft_refuse(draft, "%s, which does more than replace the root", op->name);
    for (uint32_t i = 1; replaces_root && i < op->operands.count; i++) {
      const OutlineOp *maker = op->operands.items[i].maker;
      if (is(maker, "results") && !outline_attribute(maker, "index"))
        maker = maker->operands.items[0].maker;
      Strings values = results_of(reader, maker);
      LIST_EACH (value, values)
        LIST_PUSH(draft->arena, draft->results, *value);
    }
  }
  if (!draft->results.count)
    draft_refuse(draft, "a rewrite that is written in C++, or does not replace its root");
}

static void write_pattern(Draft *draft, void *context) {
  Reader *reader = context;
  reader->draft = draft;
  const OutlineOp *rewrite = LIST_LAST(reader->pattern->body);
  if (reader->pattern->body.count + rewrite->body.count > LIMIT_RULE_NODES * SIGNATURE_MOST_TYPES)
    draft_refuse(draft, "the pattern is past the limit of %d terms", LIMIT_RULE_NODES);
  if (!rewrite->operands.count)
    draft_refuse(draft, "a rewrite with no root");
  // All of them, since one that the root does not reach constrains the match too.
  LIST_EACH (op, reader->pattern->body)
    if (is(*op, "operation"))
      text_of(reader, *op);
  draft->root = text_of(reader, rewrite->operands.items[0].maker);
  LIST_EACH (op, reader->pattern->body) {
    if (!is(*op, "apply_native_constraint") || (*op)->result_count)
      continue;
    const char *negated = outline_attribute(*op, "isNegated"), *meaning = call_native(reader, *op);
    draft_require(draft, negated && strcmp(negated, "true") == 0
                             ? arena_format(draft->arena, "!(%s)", meaning)
                             : meaning);
  }
  write_rewrite(reader, rewrite, rewrite->operands.items[0].maker);
}

static void import_below(Arena *arena, const char *file, const OutlineOp *holder,
                         const NativeBindings *bindings, Rewrites *rewrites) {
  LIST_EACH (slot, holder->body) {
    const OutlineOp *op = *slot;
    if (strcmp(op->name, "pdl.pattern") != 0) {
      import_below(arena, file, op, bindings, rewrites);
      continue;
    }
    const char *name = outline_attribute(op, "sym_name");
    Rewrite place = {name ? name : arena_format(arena, "line-%u", op->line),
                     .file = op->file && !strchr("<-", *op->file) ? op->file : file,
                     .line = op->line};
    draft_pattern(arena, bindings, place, write_pattern, &(Reader){op}, rewrites);
  }
}

const char *import_pdl(Arena *arena, const char *file, const OutlineOp *module,
                       const NativeBindings *bindings, Rewrites *rewrites) {
  uint32_t first = rewrites->count;
  import_below(arena, file, module, bindings, rewrites);
  if (rewrites->count - first > LIMIT_PATTERNS)
    return arena_format(arena, "%s has more than the limit of %d patterns", file, LIMIT_PATTERNS);
  return rewrites->count == first ? arena_format(arena, "%s holds no pattern", file) : NULL;
}
