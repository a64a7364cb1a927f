// A bindings file has lines of the form `CODE => MEANING`, and comments that start with `#`.
#include "rewrites/import/import.h"

#include <ctype.h>

// Spaces in C++ are its author's taste.
static const char *without_spaces(Arena *arena, const char *code) {
  char *packed = arena_string(arena, code), *end = packed;
  for (; *code; code++)
    if (!isspace((unsigned char)*code))
      *end++ = *code;
  *end = 0;
  return packed;
}

const char *binding_of(Arena *arena, const NativeBindings *bindings, const char *code) {
  return map_get_name(&bindings->meanings, without_spaces(arena, code));
}

static char *trimmed(char *text) {
  for (char *end = strchr(text, 0); end > text && isspace((unsigned char)end[-1]);)
    *--end = 0;
  return text + strspn(text, " \t");
}

const char *bindings_add(Arena *arena, NativeBindings *bindings, const char *file,
                         const char *text) {
  for (uint32_t number = 1; *text; number++) {
    size_t length = strcspn(text, "\r\n");
    char *line = trimmed(arena_text(arena, text, length));
    text += length + (text[length] != 0) + (strncmp(text + length, "\r\n", 2) == 0);
    if (!*line || *line == '#')
      continue;
    char *arrow = strstr(line, "=>"), *meaning = arrow ? arrow + 2 : NULL;
    if (meaning) {
      *arrow = *strchrnul(meaning, '#') = 0;
      meaning = trimmed(meaning);
    }
    if (!meaning || !*meaning || !*line)
      return arena_format(arena, "%s:%u: error: expected CODE => MEANING", file, number);
    map_put_name(arena, &bindings->meanings, without_spaces(arena, line), meaning);
  }
  return NULL;
}
