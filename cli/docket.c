#include "cli/docket.h"

#include "cli/tool_pairs.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/report/report.h"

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

static void add_remark(Arena *arena, Report *report, const char *remark) {
  report->remark = report->remark ? arena_format(arena, "%s; %s", report->remark, remark) : remark;
}

static void describe_place(Arena *arena, StepPlace place, Report *report) {
  if (place.pass)
    json_object_set_new(report->members, "pass", json_text(place.pass));
  if (place.number)
    json_object_set_new(report->members, "step", json_integer(place.number));
  if (place.count)
    json_object_set_new(report->members, "steps", json_integer(place.count));
  if (place.number)
    add_remark(arena, report,
               arena_format(arena, "%s, step %u of %u", place.pass, place.number, place.count));
  else if (place.pass)
    add_remark(arena, report, place.pass);
  else if (place.count)
    add_remark(arena, report,
               arena_format(arena, "%u step%s", place.count, place.count == 1 ? "" : "s"));
}

void docket_report(Arena *arena, const Docket *docket, const Pair *pair, CheckResult result,
                   StepPlace place) {
  Report report = {pair->name,
                   pair->file ? pair->file : docket->file,
                   result,
                   pair->trial.source,
                   pair->trial.target,
                   .members = json_object()};
  describe_place(arena, place, &report);
  const char *location = pair->file ? NULL : map_get_name(&docket->places, pair->name);
  if (location) {
    add_remark(arena, &report, location);
    json_object_set_new(report.members, "location", json_text(location));
  }
  if (docket->command) {
    add_remark(arena, &report, docket->command);
    json_object_set_new(report.members, "with", json_text(docket->command));
  }
  if (verdict_is_fault(result.verdict))
    describe_fault(arena, docket, pair, &report);
  report_verdict(docket->options, &report);
}

void docket_report_ruling(const Docket *docket, const Pair *pair, const Ruling *ruling,
                          StepPlace place) {
  Arena arena = {0};
  if (result_is_old_fault(&ruling->result))
    report_tally(TALLY_OLD_FAULT, 1);
  else if (verdict_is_fault(ruling->result.verdict))
    report_forward(ruling->report);
  else
    docket_report(&arena, docket, pair, ruling->result, place);
  arena_free(&arena);
}

typedef struct {
  const Docket *docket;
  Pairs pairs;
  CheckOptions checker;
  void *context;
  void (*take)(void *context, uint32_t index, const Ruling *ruling);
} Sitting;

static bool recall_pair(Arena *arena, const Sitting *sitting, const Trial *trial,
                        CheckResult *result) {
  const Docket *docket = sitting->docket;
  if (!docket->options->cache || trial->lowered)
    return false;
  const char *texts[] = {side_dependencies(arena, &docket->source, trial->source),
                         side_dependencies(arena, &docket->target, trial->target)};
  return texts[0] && texts[1] &&
         recall_result(arena, cache_key(&sitting->checker, (Strings){texts, COUNT_OF(texts)}),
                       result);
}

static CheckResult result_of(Arena *arena, const Sitting *sitting, const Pair *pair) {
  const Rewriter *rewriter = sitting->docket->rewriter;
  const Trial *trial = &pair->trial;
  CheckResult result;
  if (pair->settled)
    return *pair->settled;
  if (recall_pair(arena, sitting, trial, &result))
    return result;
  result = trial_check(arena, trial, &sitting->checker);
  if (result.verdict != VERDICT_WRONG || !function_is_local(trial->source) || rewriter->rules)
    return result;
  forget_key();
  if (rewriter->tool.command && !trial->lowered)
    return confirm_local_fault(arena, rewriter, trial->source, &sitting->checker, &result);
  LIST_PUSH(arena, result.assumes, "any code may call this local function");
  return result;
}

static CheckResult decide_pair(void *context, Arena *arena, uint32_t index) {
  const Sitting *sitting = context;
  const Pair *pair = &sitting->pairs.items[index];
  CheckResult result = result_of(arena, sitting, pair);
  if (verdict_is_fault(result.verdict))
    docket_report(arena, sitting->docket, pair, result, (StepPlace){0});
  return result;
}

static void pass_on(void *context, uint32_t index, const Ruling *ruling) {
  const Sitting *sitting = context;
  sitting->take(sitting->context, index, ruling);
}

void docket_decide(Arena *arena, Docket *docket, Pairs pairs, double seconds, void *context,
                   void (*take)(void *context, uint32_t index, const Ruling *ruling)) {
  const Options *options = docket->options;
  Sitting sitting = {docket, pairs, options_for_checker(options, true), context, take};
  sitting.checker.seconds = seconds;
  if (options->cache) {
    side_index(arena, &docket->source);
    side_index(arena, &docket->target);
  }
  hold_hearing(arena, options,
               &(Hearing){pairs.count, solver_allowance(seconds) * (options->baseline ? 2 : 1),
                          &sitting, decide_pair, pass_on});
}

static void report_pair(void *context, uint32_t index, const Ruling *ruling) {
  const Docket *docket = context;
  const Pair *pair = &docket->pairs.items[index];
  if (pair->is_deleted)
    report_note("@%s has no partner, but its linkage lets a compiler delete it", pair->name);
  else
    docket_report_ruling(docket, pair, ruling, (StepPlace){0});
}

void docket_judge(Arena *arena, Docket *docket) {
  docket_decide(arena, docket, docket->pairs, docket->options->timeout, docket, report_pair);
}
