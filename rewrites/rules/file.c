#include "rewrites/rules/file.h"

#include "rewrites/rules/rule.h"

#include <errno.h>

const char *rule_file_read(Arena *arena, const char *path, size_t *size, const char **error) {
  Arena scratch = {0};
  char *bytes = arena_alloc(&scratch, LIMIT_RULE_FILE_BYTES + 1);
  FILE *file = fopen(path, "rb");
  *size = file ? fread(bytes, 1, LIMIT_RULE_FILE_BYTES + 1, file) : 0;
  const char *text = file && !ferror(file) ? arena_text(arena, bytes, *size) : NULL;
  if (!text)
    *error = arena_format(arena, "cannot read %s: %s", path, strerror(errno));
  if (file)
    fclose(file);
  arena_free(&scratch);
  return text;
}
