// One batch, in a worker. The solver is left to a worker of its own, so that if it hangs or runs
// out of memory that costs one verdict.
#include "fuzz/campaign/cores.h"
#include "fuzz/campaign/jobs.h"
#include "fuzz/findings/avoid.h"
#include "fuzz/findings/json.h"
#include "fuzz/generate/generate.h"
#include "fuzz/process/pool.h"
#include "oracle/ir/edit.h"
#include "oracle/read/read.h"

#include <stdlib.h>

enum {
  MOST_RUNS = 60,
  MOST_FAULTS = 8,
  MOST_SUSPECTS = 16,
  BOLD_BATCH_SHARE = 8,
  FAMILIAR_SHARE = 8, // of a batch, which may be given up with a known crash
  LARGEST_KEEPER = 7, // operations at work
  SIFTING_ROUNDS = 2,
  SIFTING_RUNS = 4,
  LARGEST_SOLVED = 10,
  // A query costs as much as a hundred tests, so the solver has one program in so many: of those
  // with new signs, and of the others.
  NOVEL_SOLVER_SHARE = 256,
  SOLVER_SHARE = 1024,
};

// The solver's work is limited to milliseconds, but Z3 does not count all that it does.
static const double OVERRUN_SECONDS = 1;

// A program that was changed, or that the rewriter failed on.
typedef struct {
  const Module *program;
  const Trial *trial;
  uint32_t size, place;
  Signs new_signs;
  bool is_core;
  bool is_piece; // of another case, and so not counted
  Verdict verdict;
} Case;

typedef struct {
  Arena *arena;
  const Campaign *campaign;
  const Plan *plan;
  const Batch *batch;
  LIST(Case) cases;
  Map signs;        // met in this batch
  LIST(Case *) due; // for the solver
  Counts counts;
} Work;

static Signs unseen_signs(Work *work, const Trial *trial) {
  Signs unseen = {0};
  Signs signs = trial_signs(work->arena, trial);
  LIST_EACH (sign, signs)
    if (!plan_knows_sign(work->plan, *sign, work->batch->horizon) &&
        !map_get(&work->signs, sign, sizeof *sign)) {
      map_put(work->arena, &work->signs, sign, sizeof *sign, work);
      LIST_PUSH(work->arena, unseen, *sign);
    }
  return unseen;
}

static void add_case(Work *work, const Module *program, const Trial *trial, bool is_piece) {
  Case added = {program, trial, function_operation_count(trial->source), work->cases.count,
                .is_piece = is_piece};
  if (trial->target && operations_at_work(trial->source) <= LARGEST_KEEPER)
    added.new_signs = unseen_signs(work, trial);
  work->counts.changed += trial->target && !is_piece;
  if (!is_piece || added.new_signs.count)
    LIST_PUSH(work->arena, work->cases, added);
}

// Tells which of the cases from `first` on are cores. Their pieces that are new become cases too,
// if there is a round left to sift them in.
static void sift_cases(Work *work, Rewriter *rewriter, Patience patience, uint32_t first,
                       uint32_t rounds) {
  uint32_t end = work->cases.count;
  uint32_t *starts = ARENA_ARRAY(work->arena, uint32_t, end + 1);
  Pieces all = {0};
  for (uint32_t i = first; i < end; i++) {
    const Case *sifted = &work->cases.items[i];
    Pieces pieces =
        sifted->new_signs.count ? program_pieces(work->arena, sifted->program) : (Pieces){0};
    LIST_EACH (piece, pieces)
      LIST_PUSH(work->arena, all, *piece);
    starts[i + 1] = all.count;
  }
  const Trial *trials = rewrite_programs(work->arena, rewriter, all.items, all.count, patience);
  for (uint32_t i = first; i < end; i++) {
    Case *sifted = &work->cases.items[i];
    sifted->is_core =
        sifted->new_signs.count &&
        is_core(work->arena, sifted->trial, trials + starts[i], starts[i + 1] - starts[i]);
  }
  for (uint32_t i = 0; rounds > 1 && i < all.count; i++)
    if (trial_changed(work->arena, &trials[i]))
      add_case(work, all.items[i], &trials[i], true);
  if (work->cases.count > end)
    sift_cases(work, rewriter, patience, end, rounds - 1);
}

static Verdict check_case(Arena *arena, const Work *work, const Case *checked, Method method) {
  CheckOptions options = campaign_checker(work->campaign);
  options.method = method;
  options.hasty = options.skip_shrinking = true;
  return trial_check_program(arena, checked->trial, &options).verdict;
}

static void solve_case(void *context, Arena *arena, uint32_t index) {
  const Work *work = context;
  pool_send(check_case(arena, work, work->due.items[index], METHOD_LADDER), NULL, 0);
}

// What was tested stays so if the solver gives up.
static void take_verdict(void *context, uint32_t index, Message message) {
  Case *checked = ((Work *)context)->due.items[index];
  if (checked->verdict != VERDICT_TESTED || message.tag != VERDICT_UNKNOWN)
    checked->verdict = message.tag;
}

static void lose_verdict(void *context, uint32_t index, Loss loss) {
  Work *work = context;
  take_verdict(context, index, (Message){VERDICT_UNKNOWN});
  if (loss.kind == LOSS_DEATH)
    send_text(SENT_NOTE, arena_format(work->arena, "on some program the checker %s", loss.phrase));
}

static uint64_t solver_turns(const Batch *batch, uint32_t share) {
  return (batch->first + batch->size) / share - batch->first / share;
}

static void check_cases(Work *work) {
  Arena scratch = {0};
  LIST_EACH (each, work->cases) {
    each->verdict = check_case(&scratch, work, each, METHOD_NO_SOLVER);
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  uint64_t left[] = {solver_turns(work->batch, SOLVER_SHARE),
                     solver_turns(work->batch, NOVEL_SOLVER_SHARE)};
  LIST_EACH (each, work->cases) {
    bool is_open = each->verdict == VERDICT_TESTED || each->verdict == VERDICT_UNKNOWN;
    uint64_t *turns = &left[each->is_core];
    if (is_open && each->trial->target && each->size <= LARGEST_SOLVED && *turns) {
      --*turns;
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

static void send_results(Work *work) {
  if (work->cases.count)
    qsort(work->cases.items, work->cases.count, sizeof(Case), compare_sizes);
  uint32_t suspects = 0;
  Signs idle = {0};
  LIST_EACH (sent, work->cases) {
    Suspect suspect = {sent->verdict, sent->program, sent->trial->outcome.fired};
    work->counts.verdicts[sent->verdict] += !sent->is_piece;
    if (!verdict_is_fault(sent->verdict)) {
      // The mutants of a vacuous program mostly are so too.
      if (!sent->is_core || sent->verdict == VERDICT_VACUOUS) {
        LIST_EACH (sign, sent->new_signs)
          LIST_PUSH(work->arena, idle, *sign);
        continue;
      }
      send_program(work->arena, sent->program);
      uint64_t family = trial_family(work->arena, sent->trial);
      worker_send(SENT_FAMILY, &family, sizeof family);
      worker_send(SENT_SIGNS, sent->new_signs.items, sent->new_signs.count * sizeof(uint64_t));
    } else if (suspects < MOST_SUSPECTS && !is_explained(work, &suspect)) {
      suspects++;
      suspect.seen = sighting_of(work->arena, sent->trial);
      send_suspect(work->arena, &suspect);
    }
  }
  if (idle.count)
    worker_send(SENT_IDLE_SIGNS, idle.items, idle.count * sizeof *idle.items);
  worker_send(SENT_COUNTS, &work->counts, sizeof work->counts);
}

void try_batch(Campaign *campaign, const Plan *plan, const Batch *batch) {
  Arena arena = {0};
  Work work = {&arena, campaign, plan, batch, .counts.programs = batch->size};
  Module **programs = plan_programs(&arena, plan, batch);
  // Each failure costs several runs. So only a bold batch has operations that often fail, and
  // traces a known crash to its program, which teaches another shape to keep out.
  bool is_bold = batch->number / plan->grounds.count % BOLD_BATCH_SHARE == 0;
  Strings fragile =
      is_bold ? (Strings){0} : examples_fragile_operations(&arena, &plan->examples, batch->horizon);
  for (uint32_t i = 0; campaign->rewriter.tool.command && i < batch->size; i++)
    if (program_holds_any(programs[i], fragile) ||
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
      add_case(&work, programs[i], &trials[i], false);
  patience.runs = SIFTING_RUNS;
  patience.hangs_are_familiar = true;
  sift_cases(&work, &campaign->rewriter, patience, 0, SIFTING_ROUNDS);
  check_cases(&work);
  if (joint.input)
    send_joint_failure(&arena, &joint, programs);
  send_results(&work);
  arena_free(&arena);
}
