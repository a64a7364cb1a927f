#include "fuzz/findings/blame.h"

#include "fuzz/findings/signature.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"
#include "oracle/support/text.h"

enum { LONGEST_DEMAND = 40 };

// The output of the command with these words added; NULL unless it is a lone `opt`.
static const char *debug_output(Arena *arena, const Tool *tool, const Module *program,
                                const char *options) {
  if (!tool_takes_more_options(arena, tool))
    return NULL;
  const char *command = arena_format(arena, "%s %s", tool_command(arena, tool), options);
  const char *input = module_text(arena, program);
  return command_execute(arena, command, input, strlen(input), tool->limits).output;
}

// The module is NULL if the dump cannot be read.
static const Module *read_dump(Arena *arena, Language language, const char *heading,
                               const char *end, ReadError *error) {
  const char *start = strchrnul(heading, '\n');
  while (end > start && end[-1] != '\n')
    end--;
  size_t size = (size_t)(end - start);
  return read_module(arena, language, arena_text(arena, start, size), size, error);
}

static Trial trial_between(Arena *arena, const Function *source, const Module *target) {
  return trial_of(arena, source, (Outcome){OUTCOME_REWRITTEN, target});
}

// One run of one pass. Either module is NULL if it cannot be read.
typedef struct {
  const char *pass;
  const Module *before, *after;
} PassRun;

static bool shows_fault(Arena *arena, const Minimiser *minimiser, const Fault *fault, PassRun run,
                        ReadError error) {
  if (fault->result.verdict != VERDICT_WRONG)
    return fault->result.verdict == VERDICT_INVALID && run.before && !run.after;
  if (!run.after)
    return error.fault == READ_INVALID;
  Trial trial = trial_between(arena, fault->trial.source, run.after);
  return trial_check_program(arena, &trial, &minimiser->checker).verdict == VERDICT_WRONG;
}

// A heading goes on with "InstCombinePass on f ***" or "CSE (cse) ('builtin.module' operation)".
static const char *pass_name(Arena *arena, const char *heading) {
  const char *line = arena_text(arena, heading, strcspn(heading, "\n"));
  const char *end = strstr(line, " on ");
  if (end)
    return arena_text(arena, line, (size_t)(end - line));
  const char *flag = strstr(line, " (");
  return flag ? arena_text(arena, flag + 2, strcspn(flag + 2, ")")) : line;
}

static PassRun guilty_run(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  static const char heading[] = "IR Dump Before ";
  Language language = fault->program->language;
  const char *dumps = debug_output(
      arena, &minimiser->rewriter->tool, fault->program,
      language == LANGUAGE_LLVM
          ? "-print-before-all -print-module-scope 2>&1 >/dev/null"
          : "--mlir-print-ir-before-all --mlir-print-ir-module-scope --mlir-disable-threading "
            "2>&1 >/dev/null");
  PassRun run = {0};
  for (const char *at = dumps ? strstr(dumps, heading) : NULL, *next; at; at = next) {
    next = strstr(at + 1, heading);
    ReadError error = {0};
    // A crash is the last pass's, whatever the dumps hold.
    if (fault->result.verdict != VERDICT_CRASH)
      run.after = read_dump(arena, language, at, next ? next : strchr(at, '\0'), &error);
    // The last dump of a run that fails ends in the tool's complaint.
    bool is_whole = next || fault->trial.target || fault->trial.outcome.text;
    if (run.pass && is_whole && shows_fault(arena, minimiser, fault, run, error))
      return run;
    run = (PassRun){pass_name(arena, at + sizeof heading - 1), run.after};
  }
  run.after = fault->trial.target ? fault->trial.target->module : NULL;
  return run;
}

const char *guilty_pass(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  return guilty_run(arena, minimiser, fault).pass;
}

// The fault as the guilty pass alone shows it, if it does.
static Fault fault_of_run(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                          PassRun run) {
  const Function *source =
      run.before && run.after ? module_function(run.before, fault->trial.source->name) : NULL;
  if (!source || fault->trial.lowered)
    return *fault;
  Trial trial = trial_between(arena, source, run.after);
  Fault alone = {run.before, trial, trial_check_program(arena, &trial, &minimiser->checker)};
  return alone.result.verdict == fault->result.verdict ? alone : *fault;
}

// The log names every pattern that is tried, as in "pattern: NAME (the operation)".
static Strings patterns_tried(Arena *arena, const char *log) {
  static const char marker[] = "`apply-pattern pattern: ";
  Strings names = {0};
  Map seen = {0};
  for (const char *at = log; (at = strstr(at, marker));) {
    at += sizeof marker - 1;
    size_t length = 0;
    while (at[length] && at[length] != '\n' &&
           (strncmp(at + length, " (", 2) != 0 || strncmp(at + length, " (anonymous", 11) == 0))
      length++;
    if (length && !map_get(&seen, at, length)) {
      map_put(arena, &seen, at, length, at);
      LIST_PUSH(arena, names, arena_text(arena, at, length));
    }
  }
  return names;
}

// Where the command has a --canonicalize with no options, the end of it; else NULL.
static const char *after_canonicalize(const char *command) {
  static const char flag[] = "-canonicalize";
  for (const char *at = command + 1; (at = strstr(at, flag)); at++)
    if (strchr("- ", at[-1]) && strchr(" ", at[sizeof flag - 1]))
      return at + sizeof flag - 1;
  return NULL;
}

static bool is_cured_without(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                             const char *const *patterns, uint32_t count) {
  Text option;
  FILE *out = text_begin(&option);
  for (uint32_t i = 0; i < count; i++)
    fprintf(out, "%s%s", i ? "," : "=disable-patterns=\"", patterns[i]);
  fputc('"', out); // mlir-opt 19 takes quotes only around the whole list
  const char *quoted = shell_quoted(arena, text_finish(&option, arena));
  Rewriter rewriter = {.tool = minimiser->rewriter->tool,
                       .lowering = minimiser->rewriter->lowering};
  const char *command = rewriter.tool.command;
  const char *rest = after_canonicalize(command);
  rewriter.tool.command =
      arena_format(arena, "%.*s%s%s", (int)(rest - command), command, quoted, rest);
  Fault without =
      examine_program(arena, &(Minimiser){&rewriter, minimiser->checker}, fault->program);
  return without.trial.target && without.result.verdict != fault->result.verdict;
}

const char *guilty_pattern(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  const Tool *tool = &minimiser->rewriter->tool;
  if (!tool->command || !after_canonicalize(tool->command) || fault->trial.outcome.hung)
    return NULL;
  const char *log = debug_output(arena, tool, fault->program, "--log-actions-to=-");
  Strings tried = patterns_tried(arena, log ? log : "");
  if (!tried.count)
    return NULL;
  // Disabling the patterns from `low` on is taken to cure the fault; those from `high` on do not.
  uint32_t low = 0;
  for (uint32_t high = tried.count; high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    if (is_cured_without(arena, minimiser, fault, tried.items + middle, tried.count - middle))
      low = middle;
    else
      high = middle;
  }
  if (!is_cured_without(arena, minimiser, fault, tried.items + low, 1))
    return NULL;
  static const char anonymous[] = "(anonymous namespace)::";
  const char *name = tried.items[low];
  return strncmp(name, anonymous, sizeof anonymous - 1) == 0 ? name + sizeof anonymous - 1 : name;
}

// The first built-in rewrite that shows the fault by itself, or else all that fired.
static Strings guilty_rewrites(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  LIST_EACH (rewrite, minimiser->rewriter->rewrites) {
    Outcome outcome = apply_rewrites(arena, &(Rewrites){rewrite, 1, 1}, fault->program);
    Trial alone = trial_of(arena, fault->trial.source, outcome);
    if (outcome.fired.count &&
        trial_check_program(arena, &alone, &minimiser->checker).verdict == fault->result.verdict)
      return outcome.fired;
  }
  return fault->trial.outcome.fired;
}

// An assertion, or what a verifier wants of a type: one missing check shows through many
// operations.
static const char *complaint_in(Arena *arena, const char *reason) {
  const char *demand = strstr(reason, " must be ");
  return demand ? arena_format(arena, "type%.*s", LONGEST_DEMAND, demand)
                : strstr(reason, "Assertion");
}

static bool is_explained(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  Suspect suspect = {fault->result.verdict, fault->program, fault->trial.outcome.fired};
  for (uint32_t i = 0; minimiser->known && i < minimiser->known->count; i++)
    if (example_explains(arena, &minimiser->known->items[i], &suspect))
      return true;
  return false;
}

Example example_of(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  Example example = {fault->result.verdict, fault->program};
  example.stack = example.verdict != VERDICT_WRONG ? outcome_stack(&fault->trial.outcome) : 0;
  example.needs_poison = result_takes_poison(&fault->result);
  example.hung = fault->trial.outcome.hung;
  example.rewrites = guilty_rewrites(arena, minimiser, fault);
  if (example.rewrites.count)
    example.identity = spaced_list(arena, example.rewrites);
  else
    example.identity = guilty_pattern(arena, minimiser, fault);
  if (!example.identity && !fault->trial.target)
    example.identity = complaint_in(arena, fault->trial.outcome.reason);
  Fault step = *fault;
  if (minimiser->rewriter->tool.command && !example.hung &&
      !is_explained(arena, minimiser, fault)) {
    PassRun run = guilty_run(arena, minimiser, fault);
    example.pass = run.pass;
    step = fault_of_run(arena, minimiser, fault, run);
  }
  example.is_disputed = step.result.disputed;
  if (!example.identity)
    example.identity = broken_promise(arena, &step.trial, &step.result);
  if (example.identity)
    return example;
  example.identity = trial_operations(arena, &step.trial);
  if (example.pass && !example.is_disputed)
    example.signature = fault_signature(arena, minimiser, fault, example.pass);
  return example;
}
