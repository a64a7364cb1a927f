#include "rewrites/tool/tool.h"

#include "oracle/process/system.h"
#include "oracle/read/read.h"
#include "oracle/support/clock.h"
#include "oracle/support/text.h"
#include "rewrites/tool/language.h"

#include <stdlib.h>

enum { BYTES_PER_EXTRA_SECOND = 50000, LONGEST_REASON = 200, LONGEST_MESSAGE = 2000 };

// A tool takes about as long to start as to rewrite so much.
enum { START_BYTES = 150000 };
static const double HURRIED_PACES = 4, HURRIED_SECONDS = 0.15, PACE_KEPT = 0.9;

static const char NO_FIXPOINT[] = "did not reach a fixpoint";

const char fixpoint_advice[] =
    "InstCombine aborted with \"did not reach a fixpoint\", which is no miscompile; going on with "
    "instcombine<no-verify-fixpoint> where the command names the pass";

static const char *excerpt(Arena *arena, const char *title, const char *text) {
  if (!text)
    return "";
  size_t length = strnlen(text, LONGEST_MESSAGE);
  while (length && text[length - 1] == '\n')
    length--;
  return arena_format(arena, "%s%.*s", title, (int)length, text);
}

const char *outcome_evidence(Arena *arena, const Outcome *outcome) {
  return arena_format(arena, "%s%s%s", excerpt(arena, "Error output:\n", outcome->errors),
                      outcome->errors && outcome->text ? "\n" : "",
                      excerpt(arena, "Output:\n", outcome->text));
}

// Gives each `instcombine` in a list of passes the parameter, quoted unless it is in quotes.
static const char *without_fixpoint_check(Arena *arena, const char *command) {
  static const char pass[] = "instcombine";
  Text text;
  FILE *out = text_begin(&text);
  char quote = 0;
  for (const char *at = command; *at; at++) {
    const char *end = at + sizeof pass - 1;
    if (at > command && strchr("=,('\" ", at[-1]) && strncmp(at, pass, sizeof pass - 1) == 0 &&
        strchr(",)'\" <", *end)) {
      bool has_parameters = *end == '<';
      fputs(pass, out);
      fputs(has_parameters ? "<no-verify-fixpoint;"
            : quote        ? "<no-verify-fixpoint>"
                           : "'<no-verify-fixpoint>'",
            out);
      at = has_parameters ? end : end - 1;
      continue;
    }
    if (*at == quote)
      quote = 0;
    else if (!quote && (*at == '\'' || *at == '"'))
      quote = *at;
    fputc(*at, out);
  }
  return text_finish(&text, arena);
}

const char *tool_command(Arena *arena, const Tool *tool) {
  return tool->missed_fixpoint ? without_fixpoint_check(arena, tool->command) : tool->command;
}

bool is_opt_program(const char *path) {
  const char *name = basename(path);
  return strncmp(name, "opt", 3) == 0 || strstr(name, "-opt");
}

const char *tool_program(Arena *arena, const Tool *tool) {
  const char *start = tool->command + strspn(tool->command, " ");
  const char *word = arena_text(arena, start, strcspn(start, " \t\n"));
  return is_opt_program(word) && !strpbrk(word, "'\"\\;|&<>()`=") ? word : NULL;
}

// From `marker` to the end of its line; NULL if the text lacks it.
static const char *line_from(Arena *arena, const char *text, const char *marker) {
  const char *start = strstr(text, marker);
  return start ? arena_text(arena, start, MIN(strcspn(start, "\n"), LONGEST_REASON)) : NULL;
}

const char *tool_version(Arena *arena, const Tool *tool) {
  const char *program = tool_program(arena, tool);
  if (!program)
    return NULL;
  const char *command = arena_format(arena, "%s --version", program);
  return line_from(arena, command_execute(arena, command, "", 0, tool->limits).output,
                   "LLVM version");
}

// The line of the error output that best says what happened, after ": "; or nothing.
static const char *complaint(Arena *arena, const char *errors, bool any_line) {
  static const char *const markers[] = {"Assertion", "UNREACHABLE", "LLVM ERROR", "Sanitizer",
                                        "error: "};
  const char *line = NULL;
  for (size_t i = 0; !line && i < COUNT_OF(markers); i++)
    line = line_from(arena, errors, markers[i]);
  if (!line && any_line)
    line = line_from(arena, errors, "");
  return line && *line ? arena_format(arena, ": %s", line) : "";
}

static Outcome failure(OutcomeKind kind, const Execution *execution, const char *reason) {
  return (Outcome){.kind = kind,
                   .reason = reason,
                   .errors = *execution->errors ? execution->errors : NULL,
                   .hung = execution->ending == ENDING_TIME};
}

// Returns NULL if the command did not crash. In a pipeline only the error output may show it.
static const char *crash_reason(Arena *arena, const Tool *tool, const Execution *execution) {
  const char *errors = execution->errors;
  switch (execution->ending) {
  case ENDING_TIME:
    return arena_format(arena, "hung for more than %g s", tool->limits.seconds);
  case ENDING_MEMORY:
    return arena_format(arena, "took more than %u MB of memory", tool->limits.megabytes);
  case ENDING_FLOOD:
    return "flooded its output";
  case ENDING_SIGNAL:
    return arena_format(arena, "%s%s", death_by_signal(arena, execution->code),
                        complaint(arena, errors, false));
  case ENDING_EXIT:
    break;
  }
  bool died = strstr(errors, "Stack dump:") || strstr(errors, "LLVM ERROR: ") ||
              (execution->code && strstr(errors, "Sanitizer"));
  return died ? arena_format(arena, "died%s", complaint(arena, errors, false)) : NULL;
}

static Execution execute(Arena *arena, const Tool *tool, const char *command, const char *input,
                         size_t size) {
  CommandLimits limits = tool->limits;
  limits.seconds += (double)size / (double)BYTES_PER_EXTRA_SECOND;
  if (tool->is_hurried && tool->pace > 0)
    limits.seconds = MIN(limits.seconds, HURRIED_SECONDS + HURRIED_PACES * tool->pace *
                                                               (double)(size + START_BYTES));
  return command_execute(arena, command, input, size, limits);
}

void tool_note_pace(Tool *tool, double pace) { tool->pace = MAX(pace, PACE_KEPT * tool->pace); }

const char *tool_print_generic(Arena *arena, const Tool *tool, const char *bytes, size_t size) {
  const char *program = tool->command ? tool_program(arena, tool) : NULL;
  if (!program)
    return NULL;
  const char *command =
      arena_format(arena, "%s --allow-unregistered-dialect --mlir-print-op-generic", program);
  Execution printed = execute(arena, tool, command, bytes, size);
  return printed.ending == ENDING_EXIT && !printed.code && printed.output_size ? printed.output
                                                                               : NULL;
}

Module *tool_read_generic(Arena *arena, const Tool *tool, const char *bytes, size_t size) {
  const char *text = tool_print_generic(arena, tool, bytes, size);
  return text ? read_mlir(arena, text, strlen(text), &(ReadError){0}) : NULL;
}

static Outcome read_output(Arena *arena, const Tool *tool, const Execution *execution,
                           Language language, const char *input) {
  const char *bytes = execution->output;
  size_t size = execution->output_size;
  const char *text = is_binary_ir(bytes, size) ? NULL : bytes;
  ReadError error;
  language = language_of_ir(bytes, size, language);
  Module *module = read_module(arena, language, bytes, size, &error);
  if (!module && language == LANGUAGE_MLIR && error.fault != READ_LIMIT)
    module = tool_read_generic(arena, tool, bytes, size);
  if (module)
    undo_layout_upgrade(module, bytes, size, input);
  if (module)
    return (Outcome){
        .kind = OUTCOME_REWRITTEN, .module = module, .text = text, .bytes = bytes, .size = size};
  Outcome outcome =
      failure(OUTCOME_UNREADABLE, execution,
              arena_format(arena, "the command's output cannot be read: %s%s",
                           line_from(arena, error.message, ""),
                           text || language != LANGUAGE_LLVM ? "" : "; ask it for text, with -S"));
  outcome.bad_line = error.line;
  if ((error.fault == READ_SYNTAX || error.fault == READ_INVALID) && text)
    outcome.text = text;
  else if (error.fault == READ_INVALID)
    outcome.kind = OUTCOME_INVALID;
  return outcome;
}

Outcome tool_run(Arena *arena, Tool *tool, Language language, const char *input, size_t size) {
  double started = clock_seconds();
  Execution execution = execute(arena, tool, tool_command(arena, tool), input, size);
  if (strstr(execution.errors, NO_FIXPOINT) && !tool->missed_fixpoint) {
    tool->missed_fixpoint = true;
    execution = execute(arena, tool, tool_command(arena, tool), input, size);
  }
  const char *errors = execution.errors;
  if (strstr(errors, NO_FIXPOINT))
    return failure(OUTCOME_REFUSED, &execution,
                   "InstCombine did not reach a fixpoint; use instcombine<no-verify-fixpoint>");
  if (strstr(errors, "LLVM ERROR: Broken"))
    return failure(OUTCOME_INVALID, &execution,
                   arena_format(arena, "the command's verifier rejects its output: %s",
                                line_from(arena, errors, "")));
  const char *crash = crash_reason(arena, tool, &execution);
  if (crash)
    return failure(OUTCOME_CRASH, &execution, arena_format(arena, "the command %s", crash));
  if (execution.code)
    return failure(OUTCOME_REFUSED, &execution,
                   arena_format(arena, "the command exited with status %d%s", execution.code,
                                complaint(arena, errors, true)));
  tool_note_pace(tool, (clock_seconds() - started) / (double)(size + START_BYTES));
  return read_output(arena, tool, &execution, language, input);
}

static bool accepts(Arena *arena, const Tool *tool, const char *command, const char *input,
                    size_t size) {
  Execution execution = execute(arena, tool, command, input, size);
  return execution.ending == ENDING_EXIT && execution.code == 0 &&
         !strstr(execution.errors, "error: ");
}

// IR that cannot be read here is valid in another version if the tool itself reads it, and is a
// tool that does not take just anything.
static bool is_valid_for_tool(Arena *arena, const Tool *tool, const char *text) {
  const char *program = tool_program(arena, tool);
  const char *command = program ? program : tool_command(arena, tool);
  return accepts(arena, tool, command, text, strlen(text)) &&
         !accepts(arena, tool, command, "?\n", 2);
}

// Bufferization refuses an operation in the verifier's words.
bool is_verifier_error(const char *error) {
  return (strstr(error, "' op ") && !strstr(error, "not bufferiz")) || strstr(error, "dominate");
}

bool tool_takes_more_options(Arena *arena, const Tool *tool) {
  return tool_program(arena, tool) && !strpbrk(tool->command, "|&#\n");
}

const char **tool_errors_by_chunk(Arena *arena, const Tool *tool, Strings chunks) {
  static const char position[] = "<stdin>:";
  const char **errors = ARENA_ARRAY(arena, const char *, chunks.count);
  if (!tool_takes_more_options(arena, tool))
    return errors;
  Text text;
  FILE *out = text_begin(&text);
  LIST(uint32_t) chunk_of_line = {0};
  fputs("//\n", out); // a marker on the first line is not taken for one
  LIST_PUSH(arena, chunk_of_line, 0);
  for (uint32_t i = 0; i < chunks.count; i++) {
    fprintf(out, "// -----\n%s", chunks.items[i]);
    for (const char *at = chunks.items[i]; at; at = strchr(at + 1, '\n'))
      LIST_PUSH(arena, chunk_of_line, i);
  }
  const char *input = text_finish(&text, arena);
  const char *command = arena_format(arena, "%s --split-input-file 2>&1 >/dev/null", tool->command);
  const char *log = execute(arena, tool, command, input, strlen(input)).output;
  for (const char *at = log; (at = strstr(at, position)); at += strcspn(at, "\n")) {
    unsigned long line = strtoul(at + sizeof position - 1, NULL, 10) - 1;
    const char *error = line_from(arena, arena_text(arena, at, strcspn(at, "\n")), "error: ");
    if (line < chunk_of_line.count && !errors[chunk_of_line.items[line]])
      errors[chunk_of_line.items[line]] = error;
  }
  return errors;
}

// mlir-opt words its verifier's complaints alike before and after the passes.
static bool verifier_failed_after_passes(Arena *arena, const Tool *tool, const char *input,
                                         size_t size, const Outcome *outcome) {
  const char *program = tool_program(arena, tool);
  return program && is_verifier_error(outcome->reason) &&
         accepts(arena, tool, program, input, size);
}

void tool_diagnose(Arena *arena, Tool *tool, const char *input, size_t size, Outcome *outcome) {
  if (outcome->kind == OUTCOME_UNREADABLE && outcome->text &&
      !is_valid_for_tool(arena, tool, outcome->text))
    outcome->kind = OUTCOME_INVALID;
  if (outcome->kind == OUTCOME_REFUSED &&
      verifier_failed_after_passes(arena, tool, input, size, outcome))
    outcome->kind = OUTCOME_INVALID;
}

const char *tool_failure_message(Arena *arena, const Tool *tool, const Outcome *outcome) {
  // The reason quotes one line of the errors, which follow in full.
  size_t length = strcspn(outcome->reason, outcome->errors ? ":" : "");
  return arena_format(arena, "cannot use %s%s%s: %.*s%s", tool->role ? tool->role : "",
                      tool->role ? " " : "", shell_quoted(arena, tool->command), (int)length,
                      outcome->reason, excerpt(arena, "\n", outcome->errors));
}

const char *tool_trouble(Arena *arena, Tool *tool, Language language) {
  const char *empty = language == LANGUAGE_LLVM ? "\n" : "module {\n}\n";
  Outcome outcome = tool_run(arena, tool, language, empty, strlen(empty));
  return outcome.kind == OUTCOME_REWRITTEN ? NULL : tool_failure_message(arena, tool, &outcome);
}
