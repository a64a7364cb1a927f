// One suspect, in a worker.
#include "fuzz/campaign/jobs.h"
#include "fuzz/findings/blame.h"
#include "fuzz/findings/json.h"
#include "fuzz/findings/store.h"
#include "oracle/read/read.h"
#include "oracle/support/text.h"

static const double REDUCTION_SECONDS = 20;

static bool is_known(Arena *arena, const Plan *plan, const Example *example) {
  LIST_EACH (known, plan->examples)
    if (examples_share_cause(arena, known, example))
      return true;
  return false;
}

// A patch may only lead the way to a fault that was there before, as when it folds an operand to
// the constant that sets that off. Reduced without regard to the baseline, such a fault is its too.
static bool is_old_fault(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  if (!minimiser->rewriter->baseline.command)
    return false;
  Rewriter rewriter = *minimiser->rewriter;
  rewriter.baseline.command = NULL;
  Minimiser alone = *minimiser;
  alone.rewriter = &rewriter;
  Fault reduced = minimise_fault(arena, &alone, fault);
  Fault compared = examine_program(arena, minimiser, reduced.program);
  return result_is_old_fault(&compared.result);
}

// A tool sees only text, so a finding must hold for the program as it is printed.
static bool survives_printing(Arena *arena, const Minimiser *minimiser, const Fault *fault) {
  if (!minimiser->rewriter->tool.command || fault->result.verdict != VERDICT_WRONG)
    return true;
  const char *text = module_text(arena, fault->program);
  const Module *printed =
      read_module(arena, fault->program->language, text, strlen(text), &(ReadError){0});
  Trial trial = fault->trial;
  trial.source = printed ? module_function(printed, trial.source->name) : NULL;
  return !trial.source || trial.lowered ||
         trial_check_program(arena, &trial, &minimiser->checker).verdict > VERDICT_VACUOUS;
}

static const char *finding_text(Arena *arena, const Fault *fault, const Example *example,
                                const char *path) {
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%s: %s: %s\nCause: %s\n", path, verdict_name(example->verdict),
          result_headline(arena, &fault->result), example->identity);
  explain_fault(out, fault->trial.source, fault->trial.target, &fault->result);
  return text_finish(&text, arena);
}

static void triage(Arena *arena, const Campaign *campaign, const Plan *plan,
                   const Minimiser *minimiser, const Suspect *suspect) {
  Fault original = examine_program(arena, minimiser, suspect->program);
  if (!verdict_is_fault(original.result.verdict)) {
    send_text(SENT_NOTE, "a program that failed in its batch did not fail alone");
    return;
  }
  Fault fault = minimise_fault(arena, minimiser, &original);
  if (!survives_printing(arena, minimiser, &fault)) {
    send_text(SENT_NOTE,
              arena_format(arena,
                           "this is not printed as it is meant, which is a fault of foldcheck:\n%s",
                           module_text(arena, fault.program)));
    return;
  }
  Example example = example_of(arena, minimiser, &fault);
  json_t *record = NULL;
  const char *error = NULL;
  if (is_known(arena, plan, &example) || is_old_fault(arena, minimiser, &fault))
    record = example_to_json(&example);
  else
    error = store_fault(arena, campaign->out, minimiser, &fault, &example, &record);
  const char *path = json_string_value(json_object_get(record, "path"));
  if (path)
    send_text(SENT_TEXT, finding_text(arena, &fault, &example, path));
  const char *text = json_to_text(arena, record);
  if (error) {
    send_text(SENT_ERROR, arena_format(arena, "%s\nThe finding was: %s\n%s", error, text,
                                       module_text(arena, fault.program)));
    return;
  }
  send_program(arena, fault.program);
  send_text(SENT_EXAMPLE, text);
}

void triage_suspect(Campaign *campaign, const Plan *plan, const Suspect *suspect,
                    const volatile sig_atomic_t *hurry) {
  Arena arena = {0};
  Minimiser minimiser = {
      &campaign->rewriter, campaign_checker(campaign), &plan->examples, REDUCTION_SECONDS, hurry,
      campaign->semantics};
  triage(&arena, campaign, plan, &minimiser, suspect);
  arena_free(&arena);
}
