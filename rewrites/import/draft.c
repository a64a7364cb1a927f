#include "rewrites/import/draft.h"

#include "oracle/support/text.h"
#include "rewrites/rules/functions.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_TEXT = 1 << 16 }; // a binding may repeat its argument, and be nested in itself

static const char NO_FLAGS[] = "none";

void draft_refuse(Draft *draft, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  draft->refusal = arena_vformat(draft->arena, format, arguments);
  va_end(arguments);
  longjmp(draft->on_refusal, 1);
}

static const char *joined(Draft *draft, const char *first, const char *joint, const char *second) {
  if (strlen(first) + strlen(second) > LONGEST_TEXT)
    draft_refuse(draft, "the pattern is past the limit of %d terms", LIMIT_RULE_NODES);
  return *first ? arena_format(draft->arena, "%s%s%s", first, joint, second) : second;
}

static size_t name_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_')
    length++;
  return length;
}

static bool is_reserved(const char *name) {
  static const char *const words[] = {"rule",   "if",    "true",   "false", "width",
                                      "poison", "undef", NO_FLAGS, IGNORED};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    if (strcmp(name, words[i]) == 0)
      return true;
  return rule_function_named(name, -1) || flag_named(name) ||
         predicate_named(&int_predicates, name) >= 0 ||
         predicate_named(&float_predicates, name) >= 0;
}

const char *draft_name(Draft *draft, const char *wish, bool is_capital) {
  char *stem = wish && isalpha((unsigned char)*wish)
                   ? arena_text(draft->arena, wish, name_length(wish))
                   : arena_string(draft->arena, is_capital ? "C" : "v");
  *stem = (char)(is_capital ? toupper(*stem) : tolower(*stem));
  const char *name = stem;
  for (uint32_t number = 1; is_reserved(name) || map_get_name(&draft->taken, name); number++)
    name = arena_format(draft->arena, "%s%u", stem, number);
  if (draft->taken.count > LIMIT_RULE_NODES)
    draft_refuse(draft, "the pattern is past the limit of %d terms", LIMIT_RULE_NODES);
  map_put_name(draft->arena, &draft->taken, name, name);
  return name;
}

static DraftSide *current_side(Draft *draft) {
  return draft->in_target ? &draft->target : &draft->source;
}

const char *draft_define(Draft *draft, const char *wish, const char *value) {
  const char *name = draft_name(draft, wish ? wish : "t", false);
  DraftSide *side = current_side(draft);
  side->definitions =
      joined(draft, side->definitions, "\n", arena_format(draft->arena, "%s = %s", name, value));
  return name;
}

bool is_constant_operation(const char *name) {
  const char *last = strrchr(name, '.');
  return last && strcasecmp(last, ".constant") == 0;
}

const OpInfo *draft_find_operation(Draft *draft, const char *name) {
  const OpInfo *op = op_named(name);
  if (!op)
    draft_refuse(draft, "the operation %s", name);
  if (!op->signature)
    draft_refuse(draft, "%s, which does not compute numbers lane by lane", name);
  return op;
}

const char *draft_operation(Draft *draft, const OpInfo *op, Strings modifiers, Strings operands) {
  const char *inside = "", *list = "";
  LIST_EACH (modifier, modifiers)
    if (strcmp(*modifier, NO_FLAGS) != 0)
      inside = joined(draft, inside, ", ", *modifier);
  LIST_EACH (operand, operands)
    list = joined(draft, list, ", ", *operand);
  return arena_format(draft->arena, "%s%s%s%s(%s)", op->name, *inside ? "<" : "", inside,
                      *inside ? ">" : "", list);
}

uint32_t operation_result_count(const OpInfo *op) {
  const char *results = strchr(op->signature, '>') + 1;
  return *results == '{' ? 1 : (uint32_t)strlen(results);
}

void draft_results(Draft *draft, const OpInfo *op, const char *name, Strings *values) {
  uint32_t count = operation_result_count(op);
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(draft->arena, *values,
              count == 1 ? name : arena_format(draft->arena, "%s[%u]", name, i));
}

bool attribute_is_modifier(const OpInfo *op, const char *name) {
  if (strcmp(name, "predicate") == 0 || strcmp(name, "pred") == 0)
    return op->predicates != NULL;
  return op->flags & (strcmp(name, "overflowFlags") == 0  ? FLAGS_WRAP
                      : strncmp(name, "fastmath", 8) == 0 ? FLAGS_FAST_MATH
                      : strcmp(name, "isExact") == 0      ? FLAG_EXACT
                      : strcmp(name, "isDisjoint") == 0   ? FLAG_DISJOINT
                      : strcmp(name, "nonNeg") == 0       ? FLAG_NNEG
                                                          : 0);
}

const char *draft_enumerator(Draft *draft, const char *spelling) {
  const char *colon = strrchr(spelling, ':');
  char *word = arena_string(draft->arena, colon ? colon + 1 : spelling);
  for (char *at = word; *at; at++)
    *at = (char)tolower(*at);
  if (strcmp(word, "fast") == 0)
    return flag_list(draft->arena, FLAGS_FAST_MATH, ", ");
  return strncmp(word, "always", 6) == 0 ? word + 6 : word + strspn(word, "_");
}

const char *draft_native(Draft *draft, const char *name, const char *code, Strings arguments) {
  const char *meaning = name ? binding_of(draft->arena, draft->bindings, name) : NULL;
  meaning = meaning ? meaning : binding_of(draft->arena, draft->bindings, code);
  if (!meaning) {
    LIST_PUSH(draft->arena, draft->unbound, code);
    return "0";
  }
  const char *text = "";
  for (const char *hole; (hole = strchr(meaning, '$')); meaning = hole + 2) {
    uint32_t position = (uint32_t)(hole[1] - '0');
    if (position >= MIN(arguments.count, 10))
      draft_refuse(draft, "the binding of `%s` has %.2s, but it gets %u arguments", code, hole,
                   arguments.count);
    const char *argument = arguments.items[position];
    bool is_whole = !strpbrk(argument, " -");
    text = joined(draft, text, "",
                  arena_format(draft->arena, "%.*s%s%s%s", (int)(hole - meaning), meaning,
                               is_whole ? "" : "(", argument, is_whole ? "" : ")"));
  }
  return joined(draft, text, "", meaning);
}

// If the meaning is a call of `function`, splits it at its first comma.
static bool is_call(Draft *draft, const char *meaning, const char *function, char *parts[2]) {
  size_t length = strlen(function);
  if (strncmp(meaning, function, length) != 0 || meaning[length] != '(' ||
      strchrnul(meaning, ')') + 1 != strchr(meaning, 0))
    return false;
  parts[1] = arena_text(draft->arena, meaning + length + 1, strlen(meaning) - length - 2);
  parts[0] = strsep(&parts[1], ",");
  parts[1] = parts[1] ? parts[1] + strspn(parts[1], " ") : strchr(parts[0], 0);
  return true;
}

static void note_unused(Draft *draft, const char *value) {
  size_t length = strlen(draft->root);
  if (strncmp(value, draft->root, length) != 0 || value[length] != '[')
    draft_refuse(draft, "a constraint that %s is unused, which is not one of several results",
                 value);
  draft->unused |= 1U << (value[length + 1] - '0') % SIGNATURE_MOST_TYPES;
}

// The name that is defined has to be the one that stays.
static void note_identical(Draft *draft, const char *a, const char *b) {
  const char *lines = arena_format(draft->arena, "\n%s", draft->source.definitions);
  bool b_stays = strstr(lines, arena_format(draft->arena, "\n%s = ", b)) != NULL;
  const char *gone = b_stays ? a : b, *kept = b_stays ? b : a;
  if (gone[name_length(gone)] || map_get_name(&draft->aliases, gone) ||
      map_get_name(&draft->aliases, kept))
    draft_refuse(draft, "the constraint that %s and %s are identical", a, b);
  map_put_name(draft->arena, &draft->aliases, gone, kept);
}

static void note_absent(Draft *draft, const char *name) {
  for (uint32_t i = 0; i < draft->opaque.count; i++)
    if (strcmp(draft->opaque.items[i], name) == 0) {
      LIST_REMOVE(draft->opaque, i);
      return;
    }
  draft_refuse(draft, "the constraint that %s is absent", name);
}

void draft_require(Draft *draft, const char *meaning) {
  char *parts[2];
  if (is_call(draft, meaning, "unused", parts)) {
    note_unused(draft, parts[0]);
  } else if (is_call(draft, meaning, "identical", parts)) {
    note_identical(draft, parts[0], parts[1]);
  } else if (is_call(draft, meaning, "absent", parts)) {
    note_absent(draft, parts[0]);
  } else if (is_call(draft, meaning, "one_of", parts) && !map_get_name(&draft->lists, parts[0])) {
    map_put_name(draft->arena, &draft->lists, parts[0], parts[1]);
  } else if (strcmp(meaning, IGNORED) != 0 && strcmp(meaning, "true") != 0) {
    DraftSide *side = current_side(draft);
    side->condition =
        joined(draft, side->condition, " && ", arena_format(draft->arena, "(%s)", meaning));
  }
}

void draft_same_type(Draft *draft, const char *a, const char *b) {
  draft_require(draft, arena_format(draft->arena, "same_type(%s, %s)", a, b));
}

// Puts in what the constraints said of names. A variable gets its alternatives where it is first
// mentioned.
static const char *with_names_settled(Draft *draft, const char *text) {
  Text settled;
  FILE *out = text_begin(&settled);
  Map listed = {0};
  for (const char *at = text; *at;) {
    size_t length = MAX(name_length(at), 1);
    bool is_name = !(at > text && at[-1] == '.') && at[length] != '.';
    const char *alias = is_name ? map_get(&draft->aliases, at, length) : NULL;
    const char *list = is_name ? map_get(&draft->lists, at, length) : NULL;
    fprintf(out, "%.*s", (int)(alias ? strlen(alias) : length), alias ? alias : at);
    if (list && !map_get(&listed, at, length)) {
      fprintf(out, " = %s", list);
      map_put(draft->arena, &listed, at, length, list);
    }
    at += length;
  }
  return text_finish(&settled, draft->arena);
}

static Rule *parsed(Draft *draft, DraftSide whole, const char *source, const char *target) {
  const char *error = NULL;
  const char *text = arena_format(draft->arena, "%s\n%s => %s%s%s", whole.definitions, source,
                                  target, *whole.condition ? " if " : "", whole.condition);
  Rule *rule = rule_parse_pattern(draft->arena, with_names_settled(draft, text), &error);
  if (rule)
    return rule;
  const char *cause = strstr(error, "error: ") + strlen("error: ");
  const char *line = strchrnul(cause, '\n');
  draft_refuse(draft, "%.*s, in `%.*s`", (int)(line - cause), cause,
               (int)strcspn(line + (*line != 0), "\n"), line + (*line != 0));
}

static void refuse_unbound(Draft *draft) {
  const char *lines = "";
  LIST_EACH (code, draft->unbound) {
    char *line = arena_format(draft->arena, "`%s => MEANING`", *code);
    for (char *at = line; (at = strpbrk(at, "\r\n"));)
      *at = ' ';
    lines = strstr(lines, line) ? lines : joined(draft, lines, " and ", line);
  }
  draft_refuse(draft, "C++ with no binding; add %s to %s", lines, draft->bindings->file);
}

static Rule *finish(Draft *draft) {
  if (draft->unbound.count)
    refuse_unbound(draft);
  if (draft->opaque.count)
    draft_refuse(draft, "the attribute %s, which has no semantics", draft->opaque.items[0]);
  const char *source = draft->root, *target = "";
  uint32_t used = (uint32_t)width_mask(draft->results.count) & ~draft->unused;
  for (uint32_t i = 0; i < draft->results.count; i++)
    if (used >> i & 1)
      target = joined(draft, target, ", ", draft->results.items[i]);
  draft->in_target = false;
  if (draft->unused && __builtin_popcount(used) != 1)
    draft_refuse(draft, "unused results, unless just one is used");
  if (draft->unused)
    source = draft_define(draft, "used",
                          arena_format(draft->arena, "%s[%d]", source, __builtin_ctz(used)));
  DraftSide whole = {joined(draft, draft->source.definitions, "\n", draft->target.definitions),
                     draft->source.condition};
  if (*draft->target.condition)
    whole.condition = joined(draft, whole.condition, " && ", draft->target.condition);
  Rule *rule = parsed(draft, whole, source, target);
  if (rule->target == rule->source)
    draft_refuse(draft, "a root that replaces itself");
  rule->matcher = parsed(draft, draft->source, source, source);
  rule_drop_needless_names(rule);
  return rule;
}

static Rule *attempt(Draft *draft, void (*write)(Draft *draft, void *context), void *context) {
  if (setjmp(draft->on_refusal))
    return NULL;
  write(draft, context);
  return finish(draft);
}

void draft_pattern(Arena *arena, const NativeBindings *bindings, Rewrite place,
                   void (*write)(Draft *draft, void *context), void *context, Rewrites *rewrites) {
  Draft draft = {arena, bindings, .source = {"", ""}, .target = {"", ""}};
  Rule *rule = attempt(&draft, write, context);
  if (rule) {
    rule->name = place.name;
    rule->file = place.file;
    rule->line = place.line;
    place = rewrite_of_rule(arena, rule);
    place.file = rule->file;
  } else {
    place.unsupported = draft.refusal;
    place.summary = arena_format(arena, "unsupported: %s", draft.refusal);
    place.dialect = "";
  }
  LIST_PUSH(arena, *rewrites, ARENA_COPY(arena, &place, 1));
}
