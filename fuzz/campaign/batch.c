// One batch, in a worker. The solver is left to a worker of its own, so that if it hangs or runs
// out of memory that costs one verdict.
#include "fuzz/campaign/feedback.h"
#include "fuzz/campaign/jobs.h"
#include "fuzz/findings/avoid.h"
#include "fuzz/findings/minimise.h"
#include "fuzz/generate/generate.h"
#include "oracle/ir/edit.h"
#include "oracle/process/pool.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"

#include <stdlib.h>

enum {
  MOST_RUNS = 60,
  MOST_FAULTS = 8,
  MOST_SUSPECTS = 16,
  BOLD_BATCH_SHARE = 8,
  FAMILIAR_SHARE = 8, // of a batch, which may be given up with a known crash
  // A query costs as much as a hundred tests. So the solver has each program that is new, and one
  // in so many of the small ones among the others.
  SOLVER_SHARE = 1024,
  LARGEST_SOLVED = 10,
  COSTLIEST_SOLVED = 80, // it would give up on more, after as long as the test took
};

// The solver's work is limited to milliseconds, but Z3 does not count all that it does.
static const double OVERRUN_SECONDS = 1;

// A program that was changed, or that the rewriter failed on.
typedef struct {
  const Module *program;
  const Trial *trial;
  uint32_t size, place; // the latter in the batch
  Verdict verdict;
  bool is_disputed;
  bool spares_poison;
  bool is_doubted; // a test found an input that only the solver can judge
} Case;

typedef struct {
  Arena *arena;
  const Campaign *campaign;
  const Plan *plan;
  const Batch *batch;
  LIST(Case) cases;
  Origin *origins; // of each program
  Feedback feedback;
  LIST(Case *) due; // for the solver
  Counts counts;
  Harvest harvest;
} Work;

static void add_case(Work *work, const Module *program, const Trial *trial, uint32_t place) {
  work->counts.changed += trial->target != NULL;
  harvest_note_change(&work->harvest, &work->origins[place]);
  LIST_PUSH(work->arena, work->cases,
            (Case){program, trial, function_operation_count(trial->source), place});
}

static CheckResult check_case(Arena *arena, const Work *work, const Case *checked, Method method) {
  CheckOptions options = campaign_checker(work->campaign);
  options.method = method;
  options.resources = MIN(options.resources, HASTY_RESOURCES);
  options.hasty = options.skip_shrinking = true;
  return trial_check_program(arena, checked->trial, &options);
}

static void solve_case(void *context, Arena *arena, uint32_t index) {
  const Work *work = context;
  CheckResult result = check_case(arena, work, work->due.items[index], METHOD_LADDER);
  pool_send(result.verdict, result.disputed, result.disputed != NULL);
}

// What was tested stays so if the solver gives up.
static void take_verdict(void *context, uint32_t index, Message message) {
  Case *checked = ((Work *)context)->due.items[index];
  if (checked->verdict != VERDICT_TESTED || message.tag != VERDICT_UNKNOWN)
    checked->verdict = message.tag;
  checked->is_disputed = message.size;
}

static void lose_verdict(void *context, uint32_t index, Loss loss) {
  Work *work = context;
  take_verdict(context, index, (Message){VERDICT_UNKNOWN});
  if (loss.kind == LOSS_DEATH)
    send_text(SENT_NOTE, arena_format(work->arena, "on some program the checker %s", loss.phrase));
}

static void test_cases(Work *work) {
  Arena scratch = {0};
  LIST_EACH (each, work->cases) {
    CheckResult result = check_case(&scratch, work, each, METHOD_NO_SOLVER);
    each->verdict = result.verdict;
    each->is_disputed = result.disputed;
    each->spares_poison = result.verdict == VERDICT_WRONG && !result_takes_poison(&result);
    each->is_doubted = result.why == WHY_NO_SOLVER;
    arena_reset(&scratch);
  }
  arena_free(&scratch);
}

// The mutants of a program that fails mostly fail too, and what it reaches is left for a sound one.
// With a baseline, only those that differ from it lead towards the patch.
static void gather_feedback(Work *work, Module *const *programs, const Trial *trials) {
  Module **sound = ARENA_COPY(work->arena, programs, work->batch->size);
  for (uint32_t i = 0; i < work->batch->size; i++)
    if (!trials[i].target || (trials[i].baseline && !trial_changed(work->arena, &trials[i])))
      sound[i] = NULL;
  LIST_EACH (each, work->cases)
    if (verdict_is_fault(each->verdict))
      sound[each->place] = NULL;
  work->feedback = batch_feedback(work->arena, work->plan, work->batch,
                                  &work->campaign->rewriter.tool, sound, trials);
}

static void solve_cases(Work *work) {
  const Batch *batch = work->batch;
  uint64_t share = (batch->first + batch->size) / SOLVER_SHARE - batch->first / SOLVER_SHARE;
  uint64_t turns[] = {share, share}; // by is_doubted
  // Neighbours come first in a batch, and are no fair sample of it.
  for (uint32_t i = work->cases.count; i-- > 0;) {
    Case *each = &work->cases.items[i];
    bool is_open = each->verdict == VERDICT_TESTED || each->verdict == VERDICT_UNKNOWN;
    bool is_new =
        work->feedback.signs[each->place].count && program_cost(each->program) <= COSTLIEST_SOLVED;
    if (is_open && each->trial->target &&
        (is_new || (turns[each->is_doubted] && each->size <= LARGEST_SOLVED))) {
      turns[each->is_doubted] -= !is_new;
      LIST_PUSH(work->arena, work->due, each);
    }
  }
  pool_run(&(Pool){work->due.count, 1, MIN(work->campaign->checker.seconds, OVERRUN_SECONDS),
                   work->campaign->megabytes, work, solve_case, take_verdict, lose_verdict});
}

static bool is_explained(const Work *work, const Suspect *suspect) {
  LIST_EACH (example, work->plan->examples)
    if (example->horizon <= work->batch->horizon && example_explains(work->arena, example, suspect))
      return true;
  return false;
}

// Ties are broken by the place in the batch, so that the order is the same everywhere.
static int compare_sizes(const void *left, const void *right) {
  const Case *a = left;
  const Case *b = right;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

static void send_suspect(Arena *arena, const Suspect *suspect) {
  send_program(arena, suspect->program);
  send_text(SENT_SUSPECT, json_to_text(arena, suspect_to_json(suspect)));
}

// A hang that does not recur was the machine's.
static Sighting sighting_of(Arena *arena, const Trial *trial) {
  if (trial->outcome.hung || trial->outcome.fired.count || trial->lowered)
    return (Sighting){0};
  return (Sighting){module_text(arena, module_extract(arena, trial->source)),
                    trial->target ? module_text(arena, module_extract(arena, trial->target)) : NULL,
                    trial->outcome.reason, trial->outcome.errors};
}

// Any program stands for the batch, where one is wanted.
static void send_joint_failure(Arena *arena, const JointFailure *joint, Module *const *programs) {
  while (!*programs)
    programs++;
  const Outcome *outcome = &joint->outcome;
  send_suspect(arena, &(Suspect){outcome_result(outcome).verdict, *programs,
                                 .seen = {joint->input, NULL, outcome->reason, outcome->errors,
                                          .needs_batch = true}});
}

// Whether the target is just the source as it reads once it is printed.
static bool is_echo(Arena *arena, const Trial *trial) {
  const char *text = module_text(arena, module_extract(arena, trial->source));
  const Module *read =
      read_module(arena, trial->source->module->language, text, strlen(text), &(ReadError){0});
  const Function *printed = read ? module_function(read, trial->source->name) : NULL;
  return printed && !trial_changed(arena, &(Trial){printed, trial->target});
}

// A program may be read back in another form than it was made in. That is too costly to allow for
// once the tool is known to change something.
static bool is_changed(const Work *work, const Trial *trial) {
  return trial_changed(work->arena, trial) &&
         (work->counts.changed || trial->baseline || !work->campaign->rewriter.tool.command ||
          !is_echo(work->arena, trial));
}

static void send_strategy(const Work *work, uint32_t place) {
  worker_send(SENT_STRATEGY, &work->origins[place].strategy, sizeof(Strategy));
}

static void send_keepers(Work *work, Module *const *programs) {
  Signs *signs = work->feedback.signs;
  LIST_EACH (each, work->cases)
    if (verdict_is_fault(each->verdict))
      signs[each->place].count = 0;
  for (uint32_t i = 0; i < work->batch->size; i++)
    harvest_note(&work->harvest, &work->origins[i], programs[i] ? program_cost(programs[i]) : 0,
                 signs[i].count);
  for (uint32_t i = 0; i < work->batch->size; i++)
    if (signs[i].count) {
      send_program(work->arena, programs[i]);
      send_strategy(work, i);
      worker_send(SENT_SIGNS, signs[i].items, signs[i].count * sizeof(uint64_t));
    }
  Signs idle = work->feedback.idle;
  if (idle.count)
    worker_send(SENT_IDLE_SIGNS, idle.items, idle.count * sizeof *idle.items);
  worker_send(SENT_HARVEST, &work->harvest, sizeof work->harvest);
}

static void send_results(Work *work) {
  if (work->cases.count)
    qsort(work->cases.items, work->cases.count, sizeof(Case), compare_sizes);
  uint32_t suspects = 0;
  LIST_EACH (sent, work->cases) {
    Suspect suspect = {sent->verdict, sent->program, sent->trial->outcome.fired,
                       .spares_poison = sent->spares_poison};
    work->counts.verdicts[sent->verdict]++;
    work->counts.disputed += sent->is_disputed;
    if (verdict_is_fault(sent->verdict) && !sent->is_disputed && suspects < MOST_SUSPECTS &&
        !is_explained(work, &suspect)) {
      send_strategy(work, sent->place);
      suspects++;
      suspect.seen = sighting_of(work->arena, sent->trial);
      send_suspect(work->arena, &suspect);
    }
  }
  worker_send(SENT_COUNTS, &work->counts, sizeof work->counts);
}

void try_batch(Campaign *campaign, const Plan *plan, const Batch *batch) {
  Arena arena = {0};
  Work work = {&arena, campaign, plan, batch, .counts.programs = batch->size};
  work.origins = ARENA_ARRAY(&arena, Origin, batch->size);
  Module **programs = plan_programs(&arena, plan, batch, work.origins);
  // Each failure costs several runs. So only a bold batch has operations that often fail, and
  // traces a known crash to its program, which teaches another shape to keep out.
  bool is_bold = batch->number / plan->grounds.count % BOLD_BATCH_SHARE == 0;
  Frailty frailty =
      is_bold ? (Frailty){0} : examples_frailty(&arena, &plan->examples, batch->horizon);
  for (uint32_t i = 0; campaign->rewriter.tool.command && i < batch->size; i++)
    if (program_meets_frailty(programs[i], frailty) ||
        examples_predict_failure(&arena, &plan->examples, batch->horizon, programs[i]))
      programs[i] = NULL;
  JointFailure joint = {0};
  Patience patience = {
      MOST_RUNS,
      MOST_FAULTS,
      examples_stacks(&arena, &plan->examples, batch->horizon, is_bold ? OFTEN : 1),
      batch->size / FAMILIAR_SHARE,
      .hangs_are_familiar = !is_bold && examples_hold_hang(&plan->examples, batch->horizon),
      .subjects_are_alike = true,
      .joint = &joint};
  const Trial *trials =
      rewrite_programs(&arena, &campaign->rewriter, programs, batch->size, patience);
  if (campaign->rewriter.tool.missed_fixpoint)
    send_text(SENT_FIXPOINT, "");
  worker_send(SENT_PACE, &campaign->rewriter.tool.pace, sizeof(double));
  for (uint32_t i = 0; i < batch->size; i++)
    if (trials[i].outcome.kind == OUTCOME_UNTRIED)
      work.counts.passed_over++;
    else if (!trials[i].target || is_changed(&work, &trials[i]))
      add_case(&work, programs[i], &trials[i], i);
  test_cases(&work);
  gather_feedback(&work, programs, trials);
  solve_cases(&work);
  send_keepers(&work, programs);
  if (joint.input)
    send_joint_failure(&arena, &joint, programs);
  send_results(&work);
  arena_free(&arena);
}
