#include "oracle/dialects/defined/defined.h"

#include "oracle/print/print.h"
#include "oracle/support/text.h"

#include <inttypes.h>

static const char digits[] = "0123456789";
static DefinedDialects registry;

void define_dialect(const DefinedDialect *dialect) {
  static Arena arena;
  LIST_PUSH(&arena, registry, dialect);
  dialect_register(&dialect->dialect);
}

const DefinedDialects *defined_dialects(void) { return &registry; }

const DefinedDialect *defined_dialect(const char *name) {
  size_t length = strcspn(name, ".");
  LIST_EACH (each, registry)
    if (strncmp((*each)->dialect.name, name, length) == 0 && !(*each)->dialect.name[length])
      return *each;
  return NULL;
}

// Moves past the word if the text starts with it.
static bool skip(const char **text, const char *word) {
  bool starts = strncmp(*text, word, strlen(word)) == 0;
  *text += starts ? strlen(word) : 0;
  return starts;
}

static bool spells(const TypeSpelling *spelling, const Type *type) {
  const Type *lane = type_scalar(type);
  if (type != lane && (!strstr(spelling->pattern, "$shape") || type_is_scalable(type)))
    return false;
  if (spelling->lane)
    return spelling->lane == lane;
  return lane->width && (strstr(spelling->pattern, "$lane") || lane == type_int(lane->width));
}

static const char *spell(Arena *arena, const char *pattern, const Type *type) {
  Text text;
  FILE *out = text_begin(&text);
  while (*pattern) {
    if (skip(&pattern, "$shape"))
      for (const Type *part = type; part->kind == TYPE_VECTOR; part = part->element)
        fprintf(out, "%" PRIu64 "x", part->count);
    else if (skip(&pattern, "$lane"))
      print_mlir_type(out, type_scalar(type));
    else if (skip(&pattern, "$width"))
      fprintf(out, "%u", type_scalar(type)->width);
    else
      fputc(*pattern++, out);
  }
  return text_finish(&text, arena);
}

const char *defined_type_text(Arena *arena, const DefinedDialect *dialect, const Type *type) {
  LIST_EACH (spelling, dialect->spellings)
    if (spells(spelling, type))
      return spell(arena, spelling->pattern, type);
  return NULL;
}

static const char *take(Arena *arena, const char **text, size_t length) {
  *text += length;
  return arena_text(arena, *text - length, length);
}

static size_t shape_length(const char *text) {
  size_t length = 0;
  for (size_t size; (size = strspn(text + length, digits)) && text[length + size] == 'x';)
    length += size + 1;
  return length;
}

static const char *meaning(Arena *arena, const TypeSpelling *spelling, const char *text) {
  const char *shape = "", *lane = spelling->lane ? spell(arena, "$lane", spelling->lane) : "";
  for (const char *pattern = spelling->pattern; *pattern;) {
    if (skip(&pattern, "$shape"))
      shape = take(arena, &text, shape_length(text));
    else if (skip(&pattern, "$lane"))
      lane = take(arena, &text, strspn(text, "bdefinsux0123456789"));
    else if (skip(&pattern, "$width"))
      lane = arena_format(arena, "i%s", take(arena, &text, strspn(text, digits)));
    else if (*pattern++ != *text++)
      return NULL;
  }
  if (*text || !*lane)
    return NULL;
  return *shape ? arena_format(arena, "vector<%s%s>", shape, lane) : lane;
}

const char *defined_type_meaning(Arena *arena, const char *text) {
  LIST_EACH (dialect, registry)
    LIST_EACH (spelling, (*dialect)->spellings) {
      const char *builtin = meaning(arena, spelling, text);
      if (builtin && strcmp(builtin, text) != 0)
        return builtin;
    }
  return NULL;
}
