#include "cli/judge.h"

#include "cli/report.h"
#include "cli/tool_pairs.h"
#include "fuzz/findings/json.h"
#include "fuzz/process/pool.h"
#include "oracle/print/report.h"

static CheckResult result_of(Arena *arena, const Docket *docket, const Pair *pair) {
  if (pair->settled)
    return *pair->settled;
  const Trial *trial = &pair->trial;
  CheckOptions checker = options_for_checker(docket->options, true);
  CheckResult result = trial_check(arena, trial, &checker);
  if (result.verdict != VERDICT_WRONG || !function_is_local(trial->source) ||
      docket->rewriter->rules)
    return result;
  if (docket->rewriter->tool.command && !trial->lowered)
    return confirm_local_fault(arena, docket->rewriter, trial->source, &checker, &result);
  LIST_PUSH(arena, result.assumes, "any code may call this local function");
  return result;
}

static void describe_fault(Arena *arena, const Docket *docket, const Pair *pair, Report *report) {
  const Trial *trial = &pair->trial;
  Verdict verdict = report->result.verdict;
  const char *fingerprint = fault_fingerprint(arena, verdict, pair->name, trial->source);
  json_object_set_new(report->members, "fingerprint", json_string(fingerprint));
  report->is_known =
      known_covers(arena, docket->known, docket->rewriter, fingerprint, verdict, trial);
  const char *evidence = "";
  if (outcome_is_fault(&trial->outcome)) {
    evidence = outcome_evidence(arena, &trial->outcome);
  } else if (trial->lowered) {
    report->source = trial->lowered->source;
    report->target = trial->lowered->target;
    evidence =
        arena_format(arena, "Before lowering, the source was:\n%s\nand the target:\n%s",
                     function_text(arena, trial->source), function_text(arena, trial->target));
  }
  report->details = evidence;
  if (docket->options->known)
    report->details =
        arena_format(arena, "%s%sFingerprint: %s", evidence, *evidence ? "\n" : "", fingerprint);
}

static const char *file_of(const Docket *docket, const Pair *pair) {
  return pair->file ? pair->file : docket->file;
}

static void judge_pair(void *context, Arena *arena, uint32_t index) {
  const Docket *docket = context;
  const Pair *pair = &docket->pairs.items[index];
  Report report = {pair->name, file_of(docket, pair), result_of(arena, docket, pair),
                   pair->trial.source, pair->trial.target};
  if (result_is_old_fault(&report.result)) {
    report_tally(TALLY_OLD_FAULT, 1);
    return;
  }
  report.members = json_object();
  if (docket->command) {
    report.remark = docket->command;
    json_object_set_new(report.members, "with", json_text(docket->command));
  }
  if (verdict_is_fault(report.result.verdict))
    describe_fault(arena, docket, pair, &report);
  report_verdict(docket->options, &report);
}

static void lose_pair(void *context, uint32_t index, Loss loss) {
  const Docket *docket = context;
  const Pair *pair = &docket->pairs.items[index];
  report_lost(docket->options, pair->name, file_of(docket, pair), loss);
}

void judge_pairs(Docket *docket) {
  const Options *options = docket->options;
  double seconds = solver_allowance(options->timeout) * (options->baseline ? 2 : 1);
  report_tasks(options, &(Tasks){docket->pairs.count, seconds, docket, judge_pair, lose_pair});
}
