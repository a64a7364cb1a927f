#include "rewrites/emit/writer.h"

#include "oracle/support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { LINE_WIDTH = 80 };

void writer_refuse(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  writer->refusal = arena_vformat(writer->arena, format, arguments);
  va_end(arguments);
  longjmp(writer->on_refusal, 1);
}

// Where to break a line that is too long: after the last of the outermost joints that fit.
static const char *line_break(const char *text, size_t room) {
  const char *best = NULL;
  int depth = 0, least = INT16_MAX;
  for (const char *at = text; *at && (at < text + room || !best); at++) {
    depth += (strchr("({[", *at) != NULL) - (strchr(")}]", *at) != NULL);
    bool is_joint =
        *at == ' ' && at > text + room / 4 &&
        (strchr(",{=?:", at[-1]) || strncmp(at - 2, "&&", 2) == 0 || strncmp(at - 2, "||", 2) == 0);
    if (is_joint && depth <= least) {
      best = at;
      least = depth;
    }
  }
  return best;
}

// Checks that follow one another make one statement.
static void write_exit(Writer *writer) {
  const char *condition = writer->exit;
  writer->exit = NULL;
  write_line(writer, "if (%s)", condition);
  write_line(writer, "  %s;", writer->loops ? "continue" : writer->backend->failure);
}

void write_line(Writer *writer, const char *format, ...) {
  if (writer->exit)
    write_exit(writer);
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(writer->arena, format, arguments);
  va_end(arguments);
  int first = (int)(writer->backend->indent + 2 * writer->loops), indent = first;
  for (const char *end;; text = end + 1, indent = first + 4) {
    size_t room = (size_t)MAX(LINE_WIDTH - indent, LINE_WIDTH / 2);
    end = strlen(text) > room ? line_break(text, room) : NULL;
    fprintf(writer->out, "%*s%.*s\n", indent, "", end ? (int)(end - text) : (int)strlen(text),
            text);
    if (!end)
      return;
  }
}

void write_exit_if(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *condition = arena_vformat(writer->arena, format, arguments);
  va_end(arguments);
  if (writer->exit && (strstr(writer->exit, "&&") || strstr(condition, "&&")))
    write_exit(writer);
  writer->exit = writer->exit ? FORMAT(writer, "%s || %s", writer->exit, condition) : condition;
}

// A letter and some digits is safe from C++ and from LLVM. Any other name of the user's is not.
static const char *safe_name(Writer *writer, const char *name) {
  bool is_short = isalpha((unsigned char)*name) && !name[1 + strspn(name + 1, "0123456789")];
  return is_short ? name : FORMAT(writer, "%s%sVal", *name == '_' ? "v" : "", name);
}

const char *new_variable(Writer *writer, const char *wish) {
  char *stem = arena_string(writer->arena, wish);
  *stem = (char)(writer->backend->capitalises ? toupper(*stem) : tolower(*stem));
  const char *name = stem;
  for (uint32_t number = 2; map_get_name(&writer->taken, name); number++)
    name = FORMAT(writer, "%s%u", stem, number);
  map_put_name(writer->arena, &writer->taken, name, name);
  return name;
}

const char *node_variable(Writer *writer, const RuleNode *node) {
  Written *known = written(writer, node);
  bool is_named = node->name && (!node->is_constant || node->kind == NODE_CONSTANT);
  if (!known->name)
    known->name = new_variable(writer, is_named ? safe_name(writer, node->name) : "inner");
  return known->name;
}

const char *with_comma(Writer *writer, const char *list, const char *item) {
  return *list ? FORMAT(writer, "%s, %s", list, item) : item;
}

const char *flags_text(Writer *writer, uint32_t flags) {
  char *text = arena_string(writer->arena, flags ? flag_list(writer->arena, flags, " | ") : "0");
  for (char *at = text; *at; at++)
    if (at == text || at[-1] == ' ')
      *at = (char)toupper(*at);
  return text;
}

const char *spelled_like(Arena *arena, const char *spellings, const char *name) {
  char *letters = arena_string(arena, name), *end = letters;
  for (; *name; name++)
    if (isalnum((unsigned char)*name))
      *end++ = *name;
  *end = 0;
  for (char *rest = arena_string(arena, spellings); rest;) {
    const char *spelling = strsep(&rest, " ");
    if (strcasecmp(spelling, letters) == 0)
      return spelling;
  }
  return NULL;
}

const char *fold_name(Arena *arena, const Rule *rule, Folds others) {
  char *stem = arena_alloc(arena, strlen(rule->name) + 1), *end = stem;
  for (const char *at = rule->name; *at; at++)
    if (isalnum((unsigned char)*at))
      *end++ = (char)(at == rule->name || !isalnum((unsigned char)at[-1]) ? toupper(*at) : *at);
  const char *prefix = rule->is_llvm ? "fold" : "Fold";
  const char *name = arena_format(arena, "%s%s", prefix, stem);
  for (uint32_t i = 0, number = 2; i < others.count;)
    if (strcmp(others.items[i++].name, name) == 0) {
      name = arena_format(arena, "%s%s_%u", prefix, stem, number++);
      i = 0;
    }
  return name;
}

bool fold_covers_width(const Fold *fold, uint32_t width) {
  for (const char *at = fold->bound; at && *at;) {
    char *end = NULL;
    unsigned long first = strtoul(at, &end, 10);
    unsigned long last = *end == '-' ? strtoul(end + 1, &end, 10) : first;
    if (width >= first && width <= last)
      return true;
    at = end + (*end != 0);
  }
  return !fold->bound;
}

static void write_heading(Writer *writer, const Proof *proof) {
  Text text;
  rule_print(text_begin(&text), writer->rule);
  for (char *rest = text_finish(&text, writer->arena); *rest;)
    fprintf(writer->out, "// %s\n", strsep(&rest, "\n"));
  if (strcmp(proof->widths, "all") == 0)
    fputs("// Proved for all widths.\n", writer->out);
  else
    fprintf(writer->out, "// Proved for widths %s, and it fires at no other.\n", proof->widths);
  LIST_EACH (assumption, proof->result.assumes)
    fprintf(writer->out, "// The proof assumes that %s.\n", *assumption);
}

static void write_fold(Writer *writer, const Proof *proof) {
  if (setjmp(writer->on_refusal))
    return;
  write_heading(writer, proof);
  writer->backend->begin(writer);
  write_match(writer);
  write_type_checks(writer);
  write_condition(writer);
  write_target(writer);
  bool may_fall_through = writer->loops != 0;
  while (writer->loops) {
    writer->loops--;
    write_line(writer, "}");
  }
  if (may_fall_through)
    write_line(writer, "%s;", writer->backend->failure);
  fputs(writer->backend->end, writer->out);
}

const char *fold_write(Arena *arena, Fold *fold, const Proof *proof, const CheckOptions *options) {
  const Rule *rule = fold->rule;
  fold->bound = proof->result.verdict == VERDICT_BOUNDED ? proof->widths : NULL;
  // The fold checks the classes of types and their widths, but no limit of an operation's own.
  Rule matcher = *rule;
  matcher.target = matcher.source;
  if (find_ill_typed_target(arena, &matcher, rule, options).example)
    return "its target is not valid at all the types that its source takes; give them";
  Text text;
  Writer writer = {arena,
                   rule->is_llvm ? &llvm_backend : &mlir_backend,
                   fold,
                   rule,
                   text_begin(&text),
                   .nodes = ARENA_ARRAY(arena, Written, rule->nodes.count),
                   .measures = ARENA_ARRAY(arena, const char *, rule->types.count)};
  write_fold(&writer, proof);
  fold->code = text_finish(&text, arena);
  return writer.refusal;
}
