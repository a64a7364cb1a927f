#include "cli/expected.h"

#include "cli/outline.h"

#include <regex.h>
#include <stdlib.h>

// As in MLIR's SourceMgrDiagnosticVerifierHandler.
static const char DIRECTIVE[] = "expected-(error|note|remark|warning)(-re)? "
                                "*(@([+-][0-9]+|above|below|unknown))? *[{][{].*[}][}][ \t]*$";
enum { GROUP_KIND = 1, GROUP_PLACE = 4, GROUP_COUNT };

typedef LIST(uint32_t) Lines;

// The lines that directives for errors aim at; 0 for one that aims at none.
static Lines expected_lines(Arena *arena, const Chunk *chunk) {
  Lines lines = {0};
  regex_t directive;
  if (chunk->language != LANGUAGE_MLIR || !strstr(chunk->bytes, "expected-error") ||
      regcomp(&directive, DIRECTIVE, REG_EXTENDED) != 0)
    return lines;
  uint32_t above = 0;
  uint32_t waiting = 0; // for a line below that holds no directive
  char *rest = arena_string(arena, chunk->bytes);
  for (uint32_t number = 1; rest; number++) {
    const char *line = strsep(&rest, "\n");
    regmatch_t groups[GROUP_COUNT];
    if (!strstr(line, "expected-") || regexec(&directive, line, GROUP_COUNT, groups, 0) != 0) {
      for (above = number; waiting; waiting--)
        LIST_PUSH(arena, lines, number);
      continue;
    }
    const char *place = groups[GROUP_PLACE].rm_so < 0 ? "" : line + groups[GROUP_PLACE].rm_so;
    if (line[groups[GROUP_KIND].rm_so] != 'e')
      continue;
    if (*place == 'b')
      waiting++;
    else
      LIST_PUSH(arena, lines,
                *place == 'a'   ? above
                : *place == 'u' ? 0
                                : number + (uint32_t)strtol(place, NULL, 10));
  }
  regfree(&directive);
  return lines;
}

// Where the function cannot be placed, any directive will do.
static bool expects_error(const Chunk *chunk, uint32_t line, const char *name) {
  Arena arena = {0};
  Lines lines = expected_lines(&arena, chunk);
  Outline outline = lines.count ? outline_of(&arena, chunk->bytes) : (Outline){0};
  const Extent *function =
      name ? outline_named(&arena, &outline, name) : outline_at_line(&outline, line);
  bool is_expected = false;
  LIST_EACH (aim, lines) {
    const Extent *aimed = outline_at_line(&outline, *aim);
    is_expected |= !function || !aimed || aimed == function;
  }
  arena_free(&arena);
  return is_expected;
}

bool chunk_expects_error(const Chunk *chunk) { return expects_error(chunk, 0, NULL); }

bool expects_error_at_line(const Chunk *chunk, uint32_t line) {
  return expects_error(chunk, line, NULL);
}

bool expects_error_in(const Chunk *chunk, const char *function) {
  return expects_error(chunk, 0, function);
}
