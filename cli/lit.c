// The syntax is that of LLVM's Testing Infrastructure Guide, "Writing new regression tests".
#include "cli/lit.h"

#include "cli/opt_flags.h"
#include "cli/report.h"
#include "fuzz/tool/tool.h"
#include "oracle/support/text.h"

#include <ctype.h>

typedef struct {
  Strings words; // unquoted, and without redirections
  bool reads_test, writes_file;
} Stage;

static const char OPERATORS[] = "|<>;&";

// Takes a word or an operator, and returns NULL at the end.
static const char *take_token(Arena *arena, const char **rest, bool *is_operator) {
  const char *at = *rest + strspn(*rest, " \t");
  size_t descriptor = *at == '2' && at[1] == '>';
  size_t length = strspn(at + descriptor, OPERATORS);
  *is_operator = length != 0;
  if (*is_operator || !*at) {
    *rest = at + descriptor + length;
    return *at ? arena_text(arena, at, descriptor + length) : NULL;
  }
  Text word;
  FILE *out = text_begin(&word);
  for (char quote = 0; *at && (quote || !(isblank((unsigned char)*at) || strchr(OPERATORS, *at)));
       at++) {
    if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
      fputc(*++at, out);
    else if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
      quote = (char)(quote ? 0 : *at);
    else
      fputc(*at, out);
  }
  *rest = at;
  return text_finish(&word, arena);
}

// Returns whether the stage is piped to another.
static bool take_stage(Arena *arena, const char **rest, Stage *stage) {
  *stage = (Stage){0};
  bool is_operator;
  for (const char *token; (token = take_token(arena, rest, &is_operator));) {
    if (is_operator && !strpbrk(token, "<>"))
      return strcmp(token, "|") == 0;
    bool is_output = (is_operator && *token == '>') || strcmp(token, "-o") == 0;
    const char *operand = is_operator || is_output ? take_token(arena, rest, &is_operator) : NULL;
    if (strcmp(operand ? operand : token, "%s") == 0)
      stage->reads_test = true;
    else if (operand)
      stage->writes_file |= is_output && strcmp(operand, "-") != 0;
    else
      LIST_PUSH(arena, stage->words, token);
  }
  return false;
}

// Whether the word is the flag, with one dash or two and perhaps a value.
static bool is_flag(const char *word, const char *name) {
  const char *bare = word + strspn(word, "-");
  return bare != word && strcspn(bare, "=") == strlen(name) &&
         strncmp(bare, name, strlen(name)) == 0;
}

// These keep the IR from standard output, or deal with the file as a test.
static bool is_for_the_test(const char *word) {
  static const char *const flags[] = {"split-input-file", "verify-diagnostics", "disable-output",
                                      "o"};
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (is_flag(word, flags[i]))
      return true;
  return false;
}

static const char *shell_word(Arena *arena, const char *word) {
  for (const char *at = word; *at; at++)
    if (!isalnum((unsigned char)*at) && !strchr("-_=.,/:+", *at))
      return shell_quoted(arena, word);
  return *word ? word : "''";
}

// Returns NULL if a word holds one of lit's substitutions.
static const char *stage_command(Arena *arena, Language language, Strings words) {
  words.items[0] = installed_program(arena, words.items[0]);
  if (language == LANGUAGE_LLVM)
    words = with_pass_list(arena, words);
  const char *command = shell_word(arena, words.items[0]);
  for (uint32_t i = 1; i < words.count; i++) {
    if (strchr(words.items[i], '%'))
      return NULL;
    if (!is_for_the_test(words.items[i]))
      command = arena_format(arena, "%s %s", command, shell_word(arena, words.items[i]));
  }
  return command;
}

static bool runs_opt(const Stage *stage) {
  const char *program = stage->words.count ? stage->words.items[0] : "";
  return is_opt_program(program) && !strpbrk(program, "%=");
}

static bool only_passes_ir_on(const Stage *stage) {
  return stage->words.count == 1 && (strcmp(stage->words.items[0], "llvm-as") == 0 ||
                                     strcmp(stage->words.items[0], "cat") == 0);
}

// Returns NULL if the line does not start by giving the file to an `opt`.
static const char *line_command(Arena *arena, Language language, const char *line) {
  const char *command = NULL;
  Stage stage;
  bool goes_on = take_stage(arena, &line, &stage);
  if (!stage.reads_test)
    return NULL;
  if (goes_on && only_passes_ir_on(&stage))
    goes_on = take_stage(arena, &line, &stage);
  while (runs_opt(&stage)) {
    const char *part = stage_command(arena, language, stage.words);
    if (!part)
      return NULL;
    command = command ? arena_format(arena, "%s | %s", command, part) : part;
    if (!goes_on || stage.writes_file)
      break;
    goes_on = take_stage(arena, &line, &stage);
  }
  return command;
}

// Joins the RUN lines that a backslash continues. Returns NULL at the end of the text.
static const char *take_run_line(Arena *arena, const char **rest) {
  static const char keyword[] = "RUN:";
  const char *line = NULL;
  for (bool is_continued = true; is_continued;) {
    const char *start = strstr(*rest, keyword);
    if (!start)
      break;
    start += strlen(keyword);
    start += strspn(start, " \t");
    const char *end = *rest = strchrnul(start, '\n');
    while (end > start && isblank((unsigned char)end[-1]))
      end--;
    is_continued = end > start && end[-1] == '\\';
    line =
        arena_format(arena, "%s%.*s", line ? line : "", (int)(end - start) - is_continued, start);
  }
  return line;
}

RunLines lit_run_lines(Arena *arena, const Chunk *whole) {
  RunLines lines = {0};
  Map seen = {0};
  const char *rest = whole->bytes;
  for (const char *line; (line = take_run_line(arena, &rest));) {
    lines.splits_input |= strstr(line, "-split-input-file") != NULL;
    const char *command = line_command(arena, whole->language, line);
    if (!command) {
      report_note("%s: passed over `RUN: %s`, which does not just give %%s to an opt or mlir-opt",
                  whole->file, line);
    } else if (!map_get_name(&seen, command)) {
      map_put_name(arena, &seen, command, command);
      LIST_PUSH(arena, lines.commands, command);
    }
  }
  if (rest == whole->bytes)
    report_note("%s: passed over, since it has no RUN line", whole->file);
  return lines;
}
