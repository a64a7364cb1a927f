// One suspect, in a worker.
#include "fuzz/campaign/jobs.h"
#include "fuzz/findings/blame.h"
#include "fuzz/findings/store.h"
#include "fuzz/generate/generate.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"
#include "oracle/support/text.h"
#include "rewrites/tool/language.h"

static const double REDUCTION_SECONDS = 20;

// What cannot be reduced cannot be told apart, and a tool that fails now and then does so on
// programs of every kind.
enum { MOST_UNREDUCED = 2 };

static bool is_known(Arena *arena, const Plan *plan, const Example *example) {
  uint32_t unreduced = 0;
  LIST_EACH (known, plan->examples) {
    if (examples_share_cause(arena, known, example))
      return true;
    unreduced += known->is_unreduced && known->verdict == VERDICT_WRONG;
  }
  return example->is_unreduced && example->verdict == VERDICT_WRONG && unreduced >= MOST_UNREDUCED;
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
  if (!minimiser->rewriter->tool.command)
    return true;
  const char *text = module_text(arena, fault->program);
  ReadError error;
  const Module *printed = read_module(arena, fault->program->language, text, strlen(text), &error);
  if (!printed)
    return error.fault != READ_INVALID;
  if (fault->result.verdict != VERDICT_WRONG || fault->trial.lowered)
    return true;
  Trial trial = fault->trial;
  trial.source = module_function(printed, trial.source->name);
  if (!trial.source)
    return true;
  CheckResult result = trial_check_program(arena, &trial, &minimiser->checker);
  return result.verdict > VERDICT_VACUOUS && result.why != WHY_APPROXIMATION;
}

static const char *finding_text(Arena *arena, const Fault *fault, const Example *example,
                                const char *path) {
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%s: %s: %s\nCause: %s\n", path, verdict_name(example->verdict),
          result_headline(arena, &fault->result), example->identity);
  if (example->pass)
    fprintf(out, "Guilty pass: %s\n", example->pass);
  explain_fault(out, fault->trial.source, fault->trial.target, &fault->result);
  return text_finish(&text, arena);
}

static void keep(Arena *arena, const Campaign *campaign, const Plan *plan,
                 const Minimiser *minimiser, Fault fault, Example example) {
  json_t *record = NULL;
  const char *error = NULL;
  if (example.is_disputed || is_known(arena, plan, &example) ||
      (!example.is_unreduced && is_old_fault(arena, minimiser, &fault)))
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
  send_program(arena, example.program);
  send_text(SENT_EXAMPLE, text);
}

static const Module *read_seen(Arena *arena, const char *text, Language language) {
  size_t size = strlen(text);
  return (language_of_ir(text, size, language) == LANGUAGE_LLVM
              ? read_llvm
              : read_mlir_keeping_unknown)(arena, text, size, &(ReadError){0});
}

// The fault as its batch showed it. The verdict is no fault's if that cannot be made out.
static Fault fault_as_seen(Arena *arena, const Minimiser *minimiser, const Suspect *suspect) {
  const Sighting *seen = &suspect->seen;
  Language language = suspect->program->language;
  const Module *source = seen->source ? read_seen(arena, seen->source, language) : NULL;
  const Module *target = seen->target ? read_seen(arena, seen->target, language) : NULL;
  if (!source || !program_subject(source) || (!target && !seen->reason))
    return (Fault){0};
  OutcomeKind kind = target                              ? OUTCOME_REWRITTEN
                     : suspect->verdict == VERDICT_CRASH ? OUTCOME_CRASH
                                                         : OUTCOME_INVALID;
  Trial trial =
      trial_of(arena, program_subject(source), (Outcome){kind, target, seen->reason, seen->errors});
  return (Fault){source, trial, trial_check_program(arena, &trial, &minimiser->checker)};
}

// A fault that needs other programs beside it, or comes only now and then, is kept as it was seen.
static void keep_unreduced(Arena *arena, const Campaign *campaign, const Plan *plan,
                           const Minimiser *minimiser, const Suspect *suspect) {
  Fault fault = fault_as_seen(arena, minimiser, suspect);
  if (!verdict_is_fault(fault.result.verdict)) {
    send_text(SENT_NOTE, "a program that failed in its batch did not fail alone");
    return;
  }
  if (minimiser->rewriter->baseline.command &&
      examine_program(arena, minimiser, fault.program).result.why == WHY_BASELINE)
    return;
  const char *what =
      fault.trial.target ? trial_operations(arena, &fault.trial) : fault.trial.outcome.reason;
  keep(arena, campaign, plan, minimiser, fault,
       (Example){
           fault.result.verdict, suspect->program,
           arena_format(arena, "%s %s", suspect->seen.needs_batch ? "batch:" : "sporadic:", what),
           .stack = outcome_stack(&fault.trial.outcome), .is_unreduced = true});
}

static void triage(Arena *arena, const Campaign *campaign, const Plan *plan,
                   const Minimiser *minimiser, const Suspect *suspect) {
  Fault original =
      suspect->seen.needs_batch ? (Fault){0} : examine_program(arena, minimiser, suspect->program);
  if (result_is_old_fault(&original.result) || original.result.disputed)
    return;
  if (!verdict_is_fault(original.result.verdict)) {
    keep_unreduced(arena, campaign, plan, minimiser, suspect);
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
  keep(arena, campaign, plan, minimiser, fault, example_of(arena, minimiser, &fault));
}

void triage_suspect(Campaign *campaign, const Plan *plan, const Batch *batch,
                    const Suspect *suspect, const volatile sig_atomic_t *hurry) {
  Arena arena = {0};
  Minimiser minimiser = {&campaign->rewriter,
                         campaign_checker(campaign),
                         &plan->examples,
                         REDUCTION_SECONDS,
                         hurry,
                         campaign->semantics,
                         plan->coverage,
                         plan->grounds.items[batch->ground].vocabulary};
  triage(&arena, campaign, plan, &minimiser, suspect);
  arena_free(&arena);
}
