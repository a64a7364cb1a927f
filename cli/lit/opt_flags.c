#include "cli/lit/opt_flags.h"

#include "oracle/process/command.h"
#include "oracle/read/read.h"

#include <stdlib.h>

// Each question is asked once.
static Execution ask(const char *question) {
  static const CommandLimits limits = {.seconds = 10, .megabytes = 2048};
  static Arena arena;
  static Map answers;
  Execution *answer = map_get_name(&answers, question);
  if (!answer) {
    answer = ARENA_NEW(&arena, Execution);
    *answer = command_execute(&arena, question, "", 0, limits);
    map_put_name(&arena, &answers, question, answer);
  }
  return *answer;
}

const char *program_answer(Arena *arena, const char *program, const char *options) {
  return ask(arena_format(arena, "%s %s", shell_quoted(arena, program), options)).output;
}

static bool is_installed(Arena *arena, const char *name) {
  return ask(arena_format(arena, "command -v %s", shell_quoted(arena, name))).code == 0;
}

const char *matching_program(Arena *arena, const char *name) {
  const char *numbered =
      arena_format(arena, "%s-%ld", name, strtol(linked_llvm_version(), NULL, 10));
  return is_installed(arena, numbered) ? numbered : name;
}

const char *installed_program(Arena *arena, const char *name) {
  return is_installed(arena, name) ? name : matching_program(arena, name);
}

typedef enum { FLAG_OPTION, FLAG_PASS, FLAG_ANALYSIS } FlagKind;

// The listing has headings such as "Function analyses:", and below them lines such as "  gvn<pre>".
static FlagKind kind_of_flag(const char *listing, const char *word) {
  const char *name = word + strspn(word, "-");
  size_t length = strlen(name);
  FlagKind section = FLAG_OPTION;
  for (const char *line = listing; name != word && length && *line; line += *line == '\n') {
    size_t size = strcspn(line, "\n");
    if (*line != ' ')
      section = memmem(line, size, "analyses", strlen("analyses")) ? FLAG_ANALYSIS : FLAG_PASS;
    else if (strcspn(line, "<\n") == length + 2 && strncmp(line + 2, name, length) == 0)
      return section;
    line += size;
  }
  return FLAG_OPTION;
}

Strings with_pass_list(Arena *arena, Strings words) {
  LIST_EACH (word, words)
    if (strstr(*word, "-passes") || strcmp(*word, "-p") == 0)
      return words;
  const char *listing = program_answer(arena, words.items[0], "--print-passes");
  Strings kept = {0};
  const char *list = NULL;
  LIST_EACH (word, words) {
    FlagKind kind = kind_of_flag(listing, *word);
    if (kind == FLAG_OPTION)
      LIST_PUSH(arena, kept, *word);
    else if (kind == FLAG_PASS)
      list = arena_format(arena, "%s%c%s", list ? list : "-passes", list ? ',' : '=',
                          *word + strspn(*word, "-"));
  }
  if (list)
    LIST_PUSH(arena, kept, list);
  return kept;
}
