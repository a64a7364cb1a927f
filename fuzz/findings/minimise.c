#include "fuzz/findings/minimise.h"

#include "fuzz/findings/avoid.h"
#include "fuzz/reduce/reduce.h"
#include "fuzz/reduce/resemble.h"
#include "oracle/support/clock.h"

enum { CANDIDATES_PER_RUN = 100, RUNS_PER_STEP = 40 };

// A candidate is tiny, so it is taken to hang well before the full time is up.
static const double HANG_SHARE = 0.2;
static const double LEAST_SECONDS = 0.3, PATIENCE = 4;

typedef struct {
  const Minimiser *minimiser;
  Rewriter rewriter;
  CheckOptions checker;
  const Fault *original;
  Patience patience;
  double deadline;
  bool shuns_poison; // since a known fault that needs a poison input may lie in the same code
} Search;

static bool has_time(const Search *search) {
  const volatile sig_atomic_t *hurry = search->minimiser->hurry;
  return !(hurry && *hurry) && clock_seconds() < search->deadline;
}

static bool fails_alike(const Trial *trial, const Trial *original) {
  if (trial->target || trial->outcome.hung != original->outcome.hung)
    return false;
  const char *assertion = strstr(original->outcome.reason, "Assertion");
  return !assertion || strstr(trial->outcome.reason, assertion);
}

// A real fault must not be traded for a rewrite that LLVM makes on purpose.
static bool is_alike(CheckResult result, const CheckResult *original) {
  return result.verdict == original->verdict && (!result.disputed || original->disputed);
}

static bool test_candidates(void *context, Module *const *candidates, uint32_t count, bool *fails) {
  Search *search = context;
  if (!has_time(search))
    return false;
  Arena arena = {0};
  bool wants_wrong = search->original->result.verdict == VERDICT_WRONG;
  Module **programs = ARENA_COPY(&arena, candidates, count);
  for (uint32_t i = 0; wants_wrong && i < count; i++)
    if (examples_predict_failure(&arena, search->minimiser->known, UINT64_MAX, programs[i]))
      programs[i] = NULL;
  const Trial *trials =
      rewrite_programs(&arena, &search->rewriter, programs, count, search->patience);
  for (uint32_t i = 0; i < count && !(i && fails[i - 1]) && has_time(search); i++) {
    if (!(wants_wrong ? trial_changed(&arena, &trials[i])
                      : fails_alike(&trials[i], &search->original->trial)))
      continue;
    CheckResult result = trial_check_program(&arena, &trials[i], &search->checker);
    fails[i] = is_alike(result, &search->original->result) &&
               !(search->shuns_poison && result_takes_poison(&result));
  }
  arena_free(&arena);
  return true;
}

Fault examine_program(Arena *arena, const Minimiser *minimiser, const Module *program) {
  Module *copy = module_copy(arena, program);
  Trial trial = *rewrite_programs(arena, minimiser->rewriter, &copy, 1, (Patience){0});
  return (Fault){copy, trial, trial_check_program(arena, &trial, &minimiser->checker)};
}

// A new crash must not be traded for a known one.
static Patience patience_for(Arena *arena, const Minimiser *minimiser, const Fault *original) {
  if (original->result.verdict == VERDICT_WRONG)
    return (Patience){RUNS_PER_STEP, .hangs_are_familiar = true, .subjects_are_alike = true};
  Stacks known = examples_stacks(arena, minimiser->known, UINT64_MAX, 1);
  bool is_known = stacks_hold(known, outcome_stack(&original->trial.outcome));
  return (Patience){RUNS_PER_STEP, 1, is_known ? (Stacks){0} : known, 1,
                    .subjects_are_alike = true};
}

// Most candidates are sound, and the solver is slow to say so. Each gets the least effort that
// shows the original's fault, and a few times the time that this took.
static CheckOptions quickest_checker(Arena *arena, CheckOptions whole, const Fault *original) {
  whole.skip_shrinking = true;
  whole.method = METHOD_LADDER;
  CheckOptions efforts[] = {whole, whole, whole};
  efforts[0].method = METHOD_NO_SOLVER;
  efforts[1].hasty = true;
  efforts[1].resources = HASTY_RESOURCES;
  for (CheckOptions *effort = efforts; effort < efforts + COUNT_OF(efforts); effort++) {
    double started = clock_seconds();
    if (trial_check_program(arena, &original->trial, effort).verdict != original->result.verdict)
      continue;
    effort->seconds = MIN(effort->seconds, LEAST_SECONDS + PATIENCE * (clock_seconds() - started));
    return *effort;
  }
  return whole;
}

Fault minimise_fault(Arena *arena, const Minimiser *minimiser, const Fault *original) {
  Search search = {minimiser,
                   *minimiser->rewriter,
                   minimiser->checker,
                   original,
                   patience_for(arena, minimiser, original),
                   clock_seconds() + minimiser->seconds};
  LIST_EACH (known, *minimiser->known)
    search.shuns_poison |= known->needs_poison && !result_takes_poison(&original->result) &&
                           program_resembles(arena, original->program, known->program);
  search.checker = quickest_checker(arena, minimiser->checker, original);
  search.rewriter.tool.is_hurried = original->trial.outcome.hung;
  if (original->trial.outcome.hung)
    search.rewriter.tool.limits.seconds *= HANG_SHARE;
  Reduction reduction = {test_candidates, &search,
                         search.rewriter.tool.command ? CANDIDATES_PER_RUN : 1};
  Fault reduced =
      examine_program(arena, minimiser, reduce_program(arena, original->program, &reduction));
  return is_alike(reduced.result, &original->result) ? reduced : *original;
}
