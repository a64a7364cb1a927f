#include "oracle/check/ladder.h"

#include "oracle/check/goals.h"
#include "oracle/eval/batch.h"
#include "oracle/support/clock.h"
#include "oracle/term/float_abstraction.h"

// Work is counted in batch_cost, of which one is about 20 ns.
enum { SAMPLING_WORK = 3000, ENUMERATION_WORK = 100000, LAST_ENUMERATION_WORK = 20000000 };

Ladder ladder_new(Terms *terms, Method method, double seconds, uint32_t resources) {
  return (Ladder){.terms = terms,
                  .normaliser = normaliser_new(terms),
                  .method = method,
                  .deadline = seconds > 0 ? clock_seconds() + seconds : 0,
                  .resources = resources};
}

bool ladder_is_spent(const Ladder *ladder) {
  return ladder->deadline > 0 && clock_seconds() >= ladder->deadline;
}

SolverLimits ladder_limits(const Ladder *ladder, double share) {
  double seconds =
      ladder->deadline > 0 ? MAX(0.001, share * (ladder->deadline - clock_seconds())) : 0;
  return (SolverLimits){seconds, ladder->resources};
}

static bool run_batch(Ladder *ladder, Batch *batch, Assignment *model) {
  batch_run(batch);
  ladder->tested += BATCH_SIZE;
  int lane = batch_first_true(batch);
  if (lane >= 0)
    batch_inputs(batch, lane, model);
  return lane >= 0;
}

// Tries every input if that takes at most `enumeration_work`, and samples otherwise.
static Answer test(Ladder *ladder, Term condition, uint64_t sampling_work,
                   uint64_t enumeration_work, Assignment *model) {
  Batch *batch = batch_new(condition, isa_best());
  uint32_t width = batch_input_width(batch);
  bool enumerates = width < 40 && (batch_cost(batch) << width) / BATCH_SIZE <= enumeration_work;
  bool found = false;
  Random random = {sampling_work};
  uint64_t rounds = enumerates ? width > 10 : MAX(2, sampling_work / (batch_cost(batch) + width));
  for (uint64_t round = 0; round < rounds && !found; round++) {
    batch_sample(batch, &random);
    found = run_batch(ladder, batch, model);
  }
  for (uint64_t first = 0; enumerates && !found && first >> width == 0; first += BATCH_SIZE) {
    batch_enumerate(batch, first);
    found = run_batch(ladder, batch, model);
  }
  batch_free(batch);
  return found ? ANSWER_SAT : enumerates ? ANSWER_UNSAT : ANSWER_UNKNOWN;
}

typedef Answer (*Solver)(Term condition, SolverLimits limits, Assignment *model);

static Answer ask(Ladder *ladder, Solver solver, Term goal, SolverLimits limits,
                  Assignment *model) {
  if (ladder_is_spent(ladder))
    return ANSWER_UNKNOWN;
  Assignment *found = assignment_new(model->arena);
  Answer answer = solver(goal, limits, found);
  if (answer != ANSWER_SAT)
    return answer;
  *model = *found;
  return assignment_satisfies(found, goal) ? ANSWER_SAT : ANSWER_UNKNOWN;
}

static bool has_hard_arithmetic(Arena *arena, Term goal) {
  TermList subterms = term_subterms(arena, goal);
  LIST_EACH (term, subterms) {
    TermOperator op = (*term)->op;
    if ((op >= TERM_MUL && op <= TERM_SREM) || op == TERM_UMULH || op == TERM_SMULH ||
        op == TERM_UMULO || op == TERM_SMULO)
      return true;
  }
  return false;
}

static SolverLimits at_most(SolverLimits limits, double seconds, uint32_t resources) {
  if (limits.seconds > 0)
    limits.seconds = MIN(limits.seconds, seconds);
  else
    limits.resources = limits.resources ? MIN(limits.resources, resources) : resources;
  return limits;
}

static bool fails_without_rounding(Ladder *ladder, Term goal) {
  Term abstract = abstract_floats(goal);
  Assignment *unused = assignment_new(ladder->terms->arena);
  return abstract != goal &&
         ask(ladder, solve_bit_vectors, normalise(ladder->normaliser, abstract),
             ladder_limits(ladder, 0.5), unused) == ANSWER_UNSAT;
}

// Bit-vectors and integers each do in milliseconds what the other cannot do at all, so both get a
// short turn before either gets a long one.
static Answer solve_goal(Ladder *ladder, Term goal, Assignment *model) {
  Answer answer = test(ladder, goal, SAMPLING_WORK, ENUMERATION_WORK, model);
  if (answer == ANSWER_UNKNOWN && fails_without_rounding(ladder, goal))
    return ANSWER_UNSAT;
  bool is_hard = answer == ANSWER_UNKNOWN && has_hard_arithmetic(ladder->terms->arena, goal);
  if (is_hard)
    answer =
        ask(ladder, solve_integers, goal, at_most(ladder_limits(ladder, 0.1), 0.05, 100000), model);
  if (answer == ANSWER_UNKNOWN)
    answer = ask(ladder, solve_bit_vectors, goal,
                 at_most(ladder_limits(ladder, 0.2), 0.15, 1000000), model);
  if (answer == ANSWER_UNKNOWN && !ladder_is_spent(ladder))
    answer = test(ladder, goal, 300 * (uint64_t)SAMPLING_WORK,
                  ladder->deadline > 0 ? LAST_ENUMERATION_WORK : ENUMERATION_WORK, model);
  if (answer == ANSWER_UNKNOWN && is_hard)
    answer =
        ask(ladder, solve_integers, goal, at_most(ladder_limits(ladder, 0.3), 1e9, 5000000), model);
  if (answer == ANSWER_UNKNOWN)
    answer = ask(ladder, solve_bit_vectors, goal, ladder_limits(ladder, 1), model);
  return answer;
}

// Goals that differ only in their variables' names, as the lanes of a vector do, are solved once.
static Answer solve_goals(Ladder *ladder, Term condition, Assignment *model) {
  Arena *arena = ladder->terms->arena;
  Answer answer = ANSWER_UNSAT;
  TermList goals = split_goals(arena, condition);
  LIST_EACH (each, goals) {
    Term goal = normalise(ladder->normaliser, *each);
    const void *key;
    size_t size = goal_key(arena, goal, &key);
    if (term_is_false(goal) || map_get(&ladder->refuted_goals, key, size))
      continue;
    Answer outcome = solve_goal(ladder, goal, model);
    if (outcome == ANSWER_SAT)
      return outcome;
    if (outcome == ANSWER_UNSAT)
      map_put(arena, &ladder->refuted_goals, key, size, goal);
    else
      answer = ANSWER_UNKNOWN;
  }
  return answer;
}

static Answer climb(Ladder *ladder, Term condition, Assignment *model) {
  if (ladder->method == METHOD_SOLVER_ONLY)
    return ask(ladder, solve_bit_vectors, condition, ladder_limits(ladder, 1), model);
  Term normal = normalise(ladder->normaliser, condition);
  if (term_is_constant(normal))
    return term_is_true(normal) ? ANSWER_SAT : ANSWER_UNSAT;
  Answer answer = test(ladder, normal, SAMPLING_WORK, ENUMERATION_WORK, model);
  return answer != ANSWER_UNKNOWN || ladder->method == METHOD_NO_SOLVER
             ? answer
             : solve_goals(ladder, condition, model);
}

Answer ladder_exists(Ladder *ladder, Term condition, Assignment **model) {
  *model = assignment_new(ladder->terms->arena);
  if (term_is_constant(condition))
    return term_is_true(condition) ? ANSWER_SAT : ANSWER_UNSAT;
  Answer answer = climb(ladder, condition, *model);
  if (answer == ANSWER_SAT && !assignment_satisfies(*model, condition))
    return ANSWER_UNKNOWN;
  return answer;
}
