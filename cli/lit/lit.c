#include "cli/lit/lit.h"

#include "cli/lit/features.h"
#include "cli/lit/opt_flags.h"
#include "oracle/process/command.h"
#include "oracle/process/files.h"
#include "oracle/process/words.h"
#include "rewrites/tool/plain_opt.h"

typedef struct {
  Strings words; // unquoted, and without redirections
  bool reads_test, writes_file;
} Stage;
typedef LIST(Stage) Pipeline;

typedef struct {
  Arena *arena;
  const Chunk *whole;
  const char *baseline;
  LitCommands commands;
  Map seen;
} Test;

// Returns whether the stage is piped to another.
static bool take_stage(Arena *arena, const char **rest, Stage *stage) {
  bool is_operator;
  for (const char *token; (token = shell_token(arena, rest, &is_operator));) {
    if (is_operator && !strpbrk(token, "<>"))
      return strcmp(token, "|") == 0 || strcmp(token, "|&") == 0;
    bool is_output = is_operator ? *token != '<' && *token != '2' : is_flag(token, "o");
    const char *equals = is_output ? strchr(token, '=') : NULL;
    const char *operand = equals                     ? equals + 1
                          : is_operator || is_output ? shell_token(arena, rest, &is_operator)
                                                     : NULL;
    if (strcmp(operand ? operand : token, "%s") == 0)
      stage->reads_test = true;
    else if (operand)
      stage->writes_file |= is_output && strcmp(operand, "-") != 0;
    else
      LIST_PUSH(arena, stage->words, token);
  }
  return false;
}

// `&&`, `||` and `;` end one.
static Pipeline take_pipeline(Arena *arena, const char **rest) {
  Pipeline pipeline = {0};
  do
    LIST_PUSH(arena, pipeline, (Stage){0});
  while (take_stage(arena, rest, &LIST_LAST(pipeline)));
  return pipeline;
}

static bool is_one_of(const char *word, const char *const *names) {
  while (*names && strcmp(word, *names) != 0)
    names++;
  return *names != NULL;
}

static bool runs_opt(const Stage *stage) {
  return stage->words.count && names_an_opt(stage->words.items[0]);
}

static bool only_passes_ir_on(const Stage *stage) {
  static const char *const programs[] = {"llvm-as", "llvm-dis", "cat", NULL};
  return stage->words.count == 1 && !stage->writes_file &&
         is_one_of(stage->words.items[0], programs);
}

// Whether leaving it out leaves no rewrite unchecked.
static bool rewrites_nothing(const Stage *stage) {
  static const char *const programs[] = {
      "FileCheck", "cat",  "cmp",  "count",   "cp",       "diff",  "echo",
      "egrep",     "grep", "head", "llvm-as", "llvm-dis", "mkdir", "rm",
      "sed",       "tail", "test", "touch",   "true",     "wc",    NULL};
  uint32_t first = stage->words.count && strcmp(stage->words.items[0], "not") == 0;
  return first == stage->words.count || is_one_of(stage->words.items[first], programs);
}

static bool mentions_opt(const Stage *stage) {
  LIST_EACH (word, stage->words)
    if (names_an_opt(*word) || strcmp(*word, "%opt") == 0)
      return true;
  return *stage->words.items[0] == '%';
}

static const char *piped(Arena *arena, const char *first, const char *next) {
  return first ? arena_format(arena, "%s | %s", first, next) : next;
}

// Leaves out the options that keep the IR from standard output, or deal with the file as a test.
static Strings words_to_run(const Test *test, const Stage *stage, LitCommand *command) {
  Strings words = {0};
  LIST_EACH (word, stage->words) {
    const char *value = strchr(*word, '=');
    if (is_flag(*word, "split-input-file") && !command->command)
      command->marker = !value ? SPLIT_MARKER : value[1] ? value + 1 : NULL;
    if (!is_flag(*word, "split-input-file") && !is_flag(*word, "output-split-marker") &&
        !is_flag(*word, "verify-diagnostics") && !is_flag(*word, "disable-output"))
      LIST_PUSH(test->arena, words, *word);
  }
  return words;
}

// Returns NULL, or why the stage cannot be run.
static const char *add_stage(const Test *test, const Stage *stage, LitCommand *command) {
  Arena *arena = test->arena;
  Strings words = words_to_run(test, stage, command);
  LIST_EACH (word, words)
    if (strchr(*word, '%'))
      return arena_format(arena, "`%s` has a substitution that only lit knows", *word);
  const char *obstacle = why_not_plain_opt(arena, words, test->whole->bytes);
  if (obstacle)
    return obstacle;
  const char *name = words.items[0];
  words.items[0] = installed_program(arena, name);
  if (test->whole->language == LANGUAGE_LLVM)
    words = with_pass_list(arena, words);
  command->command = piped(arena, command->command, shell_command(arena, words));
  if (!test->baseline)
    return NULL;
  const char *old = is_folder(test->baseline)
                        ? shell_quoted(arena, arena_format(arena, "%s/%s", test->baseline, name))
                        : test->baseline;
  const char *options = shell_command(arena, (Strings){words.items + 1, words.count - 1});
  command->baseline = piped(arena, command->baseline, arena_format(arena, "%s %s", old, options));
  return NULL;
}

static void add_command(Test *test, LitCommand command) {
  const char *key =
      arena_format(test->arena, "%s\n%s", command.excuse ? command.excuse : command.command,
                   command.marker ? command.marker : "");
  if (!map_get_name(&test->seen, key))
    LIST_PUSH(test->arena, test->commands, command);
  map_put_name(test->arena, &test->seen, key, key);
}

static void excuse(Test *test, const char *reason) {
  add_command(test, (LitCommand){.excuse = reason, .marker = SPLIT_MARKER});
}

static void add_pipeline(Test *test, Pipeline pipeline, const char *line) {
  LitCommand command = {0};
  const char *obstacle = NULL;
  uint32_t next = 0;
  for (bool has_ir = pipeline.items[0].reads_test; has_ir && next < pipeline.count; next++) {
    const Stage *stage = &pipeline.items[next];
    obstacle = runs_opt(stage) ? add_stage(test, stage, &command) : NULL;
    if (obstacle || !(runs_opt(stage) || only_passes_ir_on(stage)))
      break;
    has_ir = !stage->writes_file;
  }
  if (command.command)
    add_command(test, command);
  // What takes the output of an opt, such as llc, is no rewrite of it unless it is an opt too.
  for (; !obstacle && next < pipeline.count; next++)
    if (!rewrites_nothing(&pipeline.items[next]) &&
        (!command.command || mentions_opt(&pipeline.items[next])))
      obstacle = "it does not just give %s to an opt or mlir-opt";
  if (obstacle)
    excuse(test, arena_format(test->arena, "passed over `RUN: %s`: %s", line, obstacle));
}

// The first opt that the lines call, or NULL.
static const char *program_under_test(Arena *arena, const Script *script) {
  bool is_operator;
  LIST_EACH (line, script->runs)
    for (const char *rest = *line, *word; (word = shell_token(arena, &rest, &is_operator));)
      if (*word != '-' && !why_not_plain_opt(arena, (Strings){&word, 1}, ""))
        return installed_program(arena, word);
  return NULL;
}

static bool has_conditions(const Script *script) {
  LIST_EACH (line, script->runs)
    if (strstr(*line, "%if "))
      return true;
  return script->required.count || script->unsupported.count || script->expected_to_fail.count;
}

LitCommands lit_commands(Arena *arena, const Chunk *whole, const char *baseline) {
  Test test = {arena, whole, baseline};
  Script script = script_of(arena, whole->bytes);
  Strings features =
      has_conditions(&script)
          ? features_of_program(arena, program_under_test(arena, &script), whole->bytes)
          : (Strings){0};
  const char *obstacle = script.error ? script.error : script_obstacle(arena, &script, features);
  for (uint32_t i = 0; !obstacle && i < script.runs.count; i++) {
    const char *line = without_conditionals(arena, script.runs.items[i], features);
    for (const char *rest = line; *rest;)
      add_pipeline(&test, take_pipeline(arena, &rest), line);
  }
  // By lit's custom, a folder of this name holds what tests read.
  bool is_input = !script.runs.count && strstr(whole->file, "/Inputs/");
  if (!test.commands.count && !is_input)
    excuse(&test, arena_format(arena, "passed over the file: %s",
                               obstacle ? obstacle : "no RUN line gives it to an opt or mlir-opt"));
  return test.commands;
}
