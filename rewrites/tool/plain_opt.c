// The lists follow `--help-hidden` of opt and mlir-opt 22.
#include "rewrites/tool/plain_opt.h"

#include "oracle/process/words.h"

#include <ctype.h>

// In the name of an option or a pass, or in a pipeline.
static const char *const starts_something[] = {
    "plugin",           "exec-on",        "print-changed",       "view",          "dot",
    "polly-show",       "assembler",      "interactive-channel", "debugger-hook", "shared-libs",
    "module-to-binary", "gpu-lower-to",   "gpu-triple",          "gpu-format",    "toolkit",
    "reproducer",       "preload-library"};
// In the name of an option.
static const char *const names_a_file[] = {"file",
                                           "filename",
                                           "path",
                                           "dir",
                                           "directory",
                                           "output",
                                           "export",
                                           "write-summary",
                                           "actions-to",
                                           "time-trace",
                                           "cs-profilegen",
                                           "dotcfg",
                                           "print-partition-summaries",
                                           "polly-dump"};

static bool holds_phrase(const char *word, const char *end, const char *phrase) {
  for (const char *at = word; (at = strstr(at, phrase)) && at < end; at++)
    if ((at == word || !isalnum((unsigned char)at[-1])) &&
        !isalnum((unsigned char)at[strlen(phrase)]))
      return true;
  return false;
}

static bool holds_any(const char *word, const char *end, const char *const *phrases, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (holds_phrase(word, end, phrases[i]))
      return true;
  return false;
}

bool names_an_opt(const char *program) {
  const char *name = basename(program);
  size_t length = strlen(name);
  while (length && strchr("0123456789.-", name[length - 1]))
    length--;
  return length >= 3 && strncmp(name + length - 3, "opt", 3) == 0 &&
         (length == 3 || name[length - 4] == '-');
}

// A script of the transform dialect can run any pass, and a string can spell that with escapes.
static bool input_names_passes(const char *word, const char *input) {
  if (!strstr(word, "transform"))
    return false;
  for (const char *at = input; (at = strchr(at, '\\')); at++)
    if (isxdigit((unsigned char)at[1]))
      return true;
  return strstr(input, "apply_registered_pass") != NULL;
}

const char *why_not_plain_opt(Arena *arena, Strings words, const char *input) {
  if (!words.count || !names_an_opt(words.items[0]) || strpbrk(words.items[0], "/="))
    return "it is no plain call of an opt on PATH";
  for (uint32_t i = 1; i < words.count; i++) {
    const char *word = words.items[i];
    if (is_flag(word, "load") || input_names_passes(word, input) ||
        holds_any(word, strchr(word, '\0'), starts_something, COUNT_OF(starts_something)))
      return arena_format(arena, "`%s` may load code or start a program", word);
    if (*word == '@' || strchr(word, '/') || is_flag(word, "o") ||
        holds_any(word, strchrnul(word, '='), names_a_file, COUNT_OF(names_a_file)))
      return arena_format(arena, "`%s` may read or write a file", word);
  }
  return NULL;
}
