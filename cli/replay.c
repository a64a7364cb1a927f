// `foldcheck replay`: says which findings are fixed and which remain.
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/rewriter.h"
#include "fuzz/findings/store.h"
#include "oracle/process/pool.h"
#include "oracle/process/words.h"
#include "oracle/report/json.h"
#include "rewrites/tool/plain_opt.h"

typedef struct {
  const Options *options;
  Findings findings;
} Replay;

// A finding may come from anywhere. Returns NULL after reporting that its command is not to be run.
static const char *vetted(Arena *arena, const Finding *finding, const char *command,
                          const char *option) {
  Strings words = shell_words(arena, command);
  const char *obstacle =
      why_not_plain_opt(arena, words, module_text(arena, finding->example.program));
  if (!obstacle)
    return shell_command(arena, words);
  report_error(
      "%s: the recorded command is not run unasked, since %s. If you trust it, add: --%s %s",
      finding->path, obstacle, option, shell_quoted(arena, command));
  return NULL;
}

static bool take_recorded(Arena *arena, const Finding *finding, Options *options) {
  if (finding->by_tool)
    options->with = vetted(arena, finding, finding->tested, "with");
  else
    options->rules = finding->tested;
  if (!options->with && !options->rules)
    return false;
  if (options->lower || !finding->lowering)
    return true;
  options->lower = vetted(arena, finding, finding->lowering, "lower");
  return options->lower != NULL;
}

static void replay_finding(void *context, Arena *arena, uint32_t index) {
  const Replay *replay = context;
  const Finding *finding = &replay->findings.items[index];
  Options options = *replay->options;
  if (!options.with && !options.rules && !take_recorded(arena, finding, &options))
    return;
  options.index_bits = options.index_bits ? options.index_bits : finding->checker.index_width;
  options.loop_bound = options.loop_bound ? options.loop_bound : finding->checker.loop_bound;
  Rewriter rewriter;
  if (!rewriter_from_options(arena, &options, &rewriter))
    return;
  const Module *program = finding->example.program;
  Minimiser minimiser = {&rewriter, options_for_checker(&options, finding->checker.undef_inputs)};
  Fault fault = examine_program(arena, &minimiser, program);
  const char *trouble =
      fault.trial.target ? NULL : rewriter_trouble(arena, &rewriter, program->language);
  if (trouble) {
    report_error("%s", trouble);
    return;
  }
  Verdict verdict = fault.result.verdict;
  const char *state = verdict_is_fault(verdict)       ? "remains"
                      : verdict_is_undecided(verdict) ? "undecided"
                                                      : "fixed";
  const char *headline = result_headline(arena, &fault.result);
  Report report = {fault.trial.source->name, finding->file, fault.result};
  if (options.json) {
    report.members = json_pack("{so ss}", "path", json_text(finding->path), "state", state);
    report_verdict(&options, &report);
    return;
  }
  report_test_case(&report);
  report_as_text(verdict, arena_format(arena, "%s: %s (%s%s%s)\n", finding->path, state,
                                       verdict_name(verdict), headline ? ": " : "",
                                       headline ? headline : ""));
}

static void lose_finding(void *context, uint32_t index, Loss loss) {
  const Replay *replay = context;
  const Finding *finding = &replay->findings.items[index];
  report_lost(replay->options, finding->path, finding->file, loss);
}

static void command_replay(Arena *arena, const Options *options) {
  Replay replay = {options};
  LIST_EACH (folder, options->arguments) {
    const char *error = store_load(arena, *folder, &replay.findings);
    if (error)
      report_error("%s", error);
  }
  if (!replay.findings.count && report_status() != STATUS_ERROR)
    report_shortfall("there are no findings to replay");
  double seconds = solver_allowance(options->timeout) + 4 * options->tool_timeout;
  report_tasks(options,
               &(Tasks){replay.findings.count, seconds, &replay, replay_finding, lose_finding});
  report_summary(options);
}

const Command replay_command = {
    .name = "replay",
    .run = command_replay,
    .summary = "say which findings are fixed and which remain",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = CHECKER_OPTIONS GATE_OPTIONS "with rules lower tool-timeout",
    .usages = {"DIR... --with CMD",
               "DIR...   (runs the command that each finding records, if it is a plain opt)"},
    .examples = {"findings --with 'build/bin/mlir-opt --canonicalize'"},
};
