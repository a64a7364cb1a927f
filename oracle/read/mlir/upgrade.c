// Spellings of MLIR 16, 19 and 22 that 22 rejects, each with its present form of the same meaning.
#include "oracle/read/mlir/parts.h"
#include "oracle/support/text.h"

#include <regex.h>

typedef struct {
  const char *word; // that a line must hold before the pattern is tried
  const char *pattern;
  const char *replacement; // in which \1 is the first group
} Respelling;

#define VALUE "(%[^ ,:]+)"
#define VECTOR "(vector<[^>]*>)"
// A vector of one dimension; its second group is the lane type.
#define ROW "(vector<\\[?[0-9]+\\]?x([a-z][a-z0-9]*)>)"

static const Respelling respellings[] = {
    {"spirv.VectorShuffle", VALUE " *: " VECTOR ", " VALUE " *: " VECTOR, "\\1, \\3 : \\2, \\4"},
    {"Dot", "(spirv\\.[SU]+Dot(AccSat)? [^:]*): \\(([^,]*),[^)]*\\)", "\\1: \\3"},
    {"Dot", "(spirv\\.[SU]+Dot(AccSat)? [^{]*) \\{format = #spirv.packed_vector_format(<[^>]*>)\\}",
     "\\1, \\3"},
    {"arith.m", "arith\\.(max|min)f([ \"])", "arith.\\1imumf\\2"},
    {"llvm.mlir.null", "llvm\\.mlir\\.null", "llvm.mlir.zero"},
    {"vector.extract ", "(vector\\.extract [^:]*: )" ROW, "\\1\\3 from \\2"},
    {"vector.splat ", "vector\\.splat " VALUE " : (vector<[][0-9x]*x([a-z][a-z0-9]*)>)",
     "vector.broadcast \\1 : \\3 to \\2"},
    {"\"vector.splat\"", "\"vector\\.splat\"", "\"vector.broadcast\""},
    // The printer writes the least index in a map, which the parser takes as too large.
    {"affine_map", "-9223372036854775808", "(-9223372036854775807 - 1)"},
};

enum { MOST_GROUPS = 5 };

// Returns `line` itself if the pattern does not match.
static const char *respell(Arena *arena, const char *line, const regex_t *pattern,
                           const char *replacement) {
  regmatch_t groups[MOST_GROUPS];
  if (regexec(pattern, line, MOST_GROUPS, groups, 0) != 0)
    return line;
  Text text;
  FILE *out = text_begin(&text);
  fwrite(line, 1, (size_t)groups[0].rm_so, out);
  for (const char *at = replacement; *at; at++) {
    if (*at == '\\') {
      regmatch_t group = groups[*++at - '0'];
      fwrite(line + group.rm_so, 1, (size_t)(group.rm_eo - group.rm_so), out);
    } else {
      fputc(*at, out);
    }
  }
  fputs(respell(arena, line + groups[0].rm_eo, pattern, replacement), out);
  return text_finish(&text, arena);
}

static const regex_t *compiled_patterns(void) {
  static regex_t patterns[COUNT_OF(respellings)];
  static bool compiled;
  for (size_t i = 0; !compiled && i < COUNT_OF(respellings); i++)
    regcomp(&patterns[i], respellings[i].pattern, REG_EXTENDED);
  compiled = true;
  return patterns;
}

const char *mlir_upgrade(Arena *arena, const char *text) {
  const regex_t *patterns = compiled_patterns();
  bool changed = false;
  Text upgraded;
  FILE *out = text_begin(&upgraded);
  while (*text) {
    size_t length = strcspn(text, "\n");
    length += text[length] == '\n';
    const char *original = arena_text(arena, text, length);
    const char *line = original;
    for (size_t i = 0; i < COUNT_OF(respellings); i++)
      if (strstr(line, respellings[i].word))
        line = respell(arena, line, &patterns[i], respellings[i].replacement);
    fputs(line, out);
    changed |= line != original;
    text += length;
  }
  const char *result = text_finish(&upgraded, arena);
  return changed ? result : NULL;
}
