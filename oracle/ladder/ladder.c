#include "oracle/ladder/ladder.h"

#include "oracle/eval/batch.h"
#include "oracle/ladder/contradiction.h"
#include "oracle/ladder/goals.h"
#include "oracle/support/clock.h"
#include "oracle/term/float_abstraction.h"

// Work is counted in batch_cost, of which one is about 20 ns.
enum { SAMPLING_WORK = 3000, ENUMERATION_WORK = 100000 };
enum { HASTY_SAMPLING_WORK = 600, HASTY_ENUMERATION_WORK = 3000 };
enum { LAST_SAMPLING_WORK = 900000, LAST_ENUMERATION_WORK = 20000000 };
// In resources, of which a million take about 0.1 s.
enum { SHORT_TURN = 150000, MIDDLE_TURN = 1000000, LONG_TURN = 5000000 };
// A limit on work is for each query. Where it is less than a short turn, as in fuzzing, this bounds
// the work of all.
enum { MOST_UNDECIDED_QUERIES = 6 };
enum { MOST_SELECTORS = 6, DEEPEST_CASE = 3 };

Ladder ladder_new(Terms *terms, Method method, double seconds, uint32_t resources) {
  return (Ladder){.terms = terms,
                  .normaliser = normaliser_new(terms),
                  .method = method,
                  .deadline = seconds > 0 ? clock_seconds() + seconds : 0,
                  .resources = resources};
}

bool ladder_is_spent(const Ladder *ladder) {
  return (ladder->deadline > 0 && clock_seconds() >= ladder->deadline) ||
         (ladder->resources && ladder->resources < SHORT_TURN &&
          ladder->undecided_queries >= MOST_UNDECIDED_QUERIES);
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
  if (lane < 0)
    return false;
  *model = *assignment_new(model->arena);
  batch_inputs(batch, lane, model);
  return true;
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
  ladder->undecided_queries += answer == ANSWER_UNKNOWN;
  if (answer != ANSWER_SAT)
    return answer;
  *model = *found;
  return assignment_satisfies(found, goal) ? ANSWER_SAT : ANSWER_UNKNOWN;
}

typedef struct {
  bool multiplies, has_floats;
} Difficulties;

static Difficulties difficulties_of(Arena *arena, Term goal) {
  Difficulties found = {0};
  TermList subterms = term_subterms(arena, goal);
  LIST_EACH (term, subterms) {
    TermOperator op = (*term)->op;
    found.multiplies |= (op >= TERM_MUL && op <= TERM_SREM) || op == TERM_UMULH ||
                        op == TERM_SMULH || op == TERM_UMULO || op == TERM_SMULO;
    found.has_floats |= term_operator_is_float(op);
  }
  return found;
}

// A turn is counted in resources, so that a busy machine takes the same path as an idle one.
static SolverLimits turn(const Ladder *ladder, double share, uint32_t resources) {
  SolverLimits limits = ladder_limits(ladder, share);
  limits.resources = limits.resources ? MIN(limits.resources, resources) : resources;
  return limits;
}

static Answer test_at_length(Ladder *ladder, Term goal, Assignment *model) {
  if (ladder->hasty)
    return ANSWER_UNKNOWN;
  return ladder_is_spent(ladder)
             ? ANSWER_UNKNOWN
             : test(ladder, goal, LAST_SAMPLING_WORK,
                    ladder->deadline > 0 ? LAST_ENUMERATION_WORK : ENUMERATION_WORK, model);
}

static bool fails_without_rounding(Ladder *ladder, Term goal) {
  Term abstract = abstract_floats(goal);
  if (abstract == goal)
    return false;
  abstract = normalise(ladder->normaliser, abstract);
  Arena *arena = ladder->terms->arena;
  return ask(ladder,
             difficulties_of(arena, abstract).has_floats ? solve_bit_vectors : solve_circuit,
             abstract, ladder_limits(ladder, 0.5), assignment_new(arena)) == ANSWER_UNSAT;
}

static Answer solve_floats(Ladder *ladder, Term goal, Assignment *model) {
  if (fails_without_rounding(ladder, goal))
    return ANSWER_UNSAT;
  Answer answer = test_at_length(ladder, goal, model);
  return answer != ANSWER_UNKNOWN
             ? answer
             : ask(ladder, solve_bit_vectors, goal, ladder_limits(ladder, 1), model);
}

// Circuits and integers each do in milliseconds what the other cannot do at all, so both get a
// short turn before either gets a long one.
static Answer solve_products(Ladder *ladder, Term goal, Assignment *model) {
  Answer answer = ask(ladder, solve_integers, goal, turn(ladder, 0.1, SHORT_TURN), model);
  if (answer == ANSWER_UNKNOWN)
    answer = ask(ladder, solve_circuit, goal, turn(ladder, 0.1, MIDDLE_TURN), model);
  if (answer == ANSWER_UNKNOWN)
    answer = test_at_length(ladder, goal, model);
  if (answer == ANSWER_UNKNOWN)
    answer = ask(ladder, solve_integers, goal, turn(ladder, 0.3, LONG_TURN), model);
  return answer;
}

// The quick rungs. A goal that they do not decide is left in `*goal`, perhaps made simpler.
static Answer solve_quickly(Ladder *ladder, Term *goal, Assignment *model) {
  if (term_is_false(*goal))
    return ANSWER_UNSAT;
  Answer answer = test(ladder, *goal, SAMPLING_WORK, ENUMERATION_WORK, model);
  if (answer == ANSWER_UNKNOWN)
    answer = ask(ladder, solve_abstract_circuit, *goal, turn(ladder, 0.2, SHORT_TURN), model);
  if (answer != ANSWER_UNKNOWN || ladder_is_spent(ladder))
    return answer;
  *goal = normalise(ladder->normaliser, merge_equal_subterms(*goal, turn(ladder, 0.2, SHORT_TURN)));
  return term_is_false(*goal) ? ANSWER_UNSAT : ANSWER_UNKNOWN;
}

// A rewrite that moves arithmetic across a select leaves, in each case, two sides that normalise
// alike. It gives up at the first case that stays hard.
static Answer solve_by_cases(Ladder *ladder, Term goal, int depth, Assignment *model) {
  Arena *arena = ladder->terms->arena;
  TermList selectors = goal_selectors(arena, goal);
  if (!selectors.count || selectors.count > MOST_SELECTORS || depth == DEEPEST_CASE)
    return ANSWER_UNKNOWN;
  Answer answer = ANSWER_UNSAT;
  for (int value = 0; value < 2 && answer == ANSWER_UNSAT; value++) {
    Term part = normalise(ladder->normaliser, goal_in_case(arena, goal, selectors.items[0], value));
    answer = solve_quickly(ladder, &part, model);
    if (answer == ANSWER_UNKNOWN)
      answer = solve_by_cases(ladder, part, depth + 1, model);
  }
  return answer;
}

static bool fails_as_linear(Ladder *ladder, Term goal) {
  return !ladder->hasty && !ladder_is_spent(ladder) && suits_linear_arithmetic(goal) &&
         solve_linear(goal, turn(ladder, 0.2, SHORT_TURN), &(bool){0}) == ANSWER_UNSAT;
}

static Answer solve_goal(Ladder *ladder, Term goal, Assignment *model) {
  Answer answer = solve_quickly(ladder, &goal, model);
  if (answer == ANSWER_UNKNOWN && fails_as_linear(ladder, goal))
    return ANSWER_UNSAT;
  if (answer == ANSWER_UNKNOWN)
    answer = solve_by_cases(ladder, goal, 0, model);
  if (answer != ANSWER_UNKNOWN)
    return answer;
  Difficulties difficulties = difficulties_of(ladder->terms->arena, goal);
  if (difficulties.has_floats)
    return solve_floats(ladder, goal, model);
  answer = difficulties.multiplies
               ? solve_products(ladder, goal, model)
               : ask(ladder, solve_circuit, goal, turn(ladder, 0.2, MIDDLE_TURN), model);
  if (answer == ANSWER_UNKNOWN && !difficulties.multiplies)
    answer = test_at_length(ladder, goal, model);
  return answer != ANSWER_UNKNOWN
             ? answer
             : ask(ladder, solve_circuit, goal, ladder_limits(ladder, 1), model);
}

// Goals that differ only in their variables' names, as the lanes of a vector do, are solved once.
static Answer solve_new_goal(Ladder *ladder, Term goal, Assignment *model) {
  Arena *arena = ladder->terms->arena;
  const void *key;
  size_t size = goal_key(arena, goal, &key);
  if (term_is_false(goal) || map_get(&ladder->refuted_goals, key, size))
    return ANSWER_UNSAT;
  Answer answer = solve_goal(ladder, goal, model);
  if (answer == ANSWER_UNSAT)
    map_put(arena, &ladder->refuted_goals, key, size, goal);
  return answer;
}

static Answer solve_goals(Ladder *ladder, Term condition, Assignment *model) {
  Arena *arena = ladder->terms->arena;
  Answer answer = ANSWER_UNSAT;
  TermList goals = split_goals(arena, condition);
  LIST_EACH (each, goals) {
    Term goal = normalise(ladder->normaliser, *each);
    Term slice = slice_goal(arena, goal);
    Answer outcome = solve_new_goal(ladder, slice, model);
    if (outcome != ANSWER_UNSAT && slice != goal)
      outcome = solve_new_goal(ladder, goal, model);
    if (outcome == ANSWER_SAT)
      return outcome;
    if (outcome == ANSWER_UNKNOWN)
      answer = outcome;
    if (outcome == ANSWER_UNKNOWN && ladder_is_spent(ladder))
      break;
  }
  return answer;
}

static Answer climb(Ladder *ladder, Term condition, Assignment *model) {
  if (ladder->method == METHOD_SOLVER_ONLY)
    return ask(ladder, solve_bit_vectors, condition, ladder_limits(ladder, 1), model);
  Term normal = normalise(ladder->normaliser, condition);
  if (term_is_constant(normal))
    return term_is_true(normal) ? ANSWER_SAT : ANSWER_UNSAT;
  if (contradicts_itself(ladder->terms->arena, normal))
    return ANSWER_UNSAT;
  Answer answer = ladder->hasty
                      ? test(ladder, normal, HASTY_SAMPLING_WORK, HASTY_ENUMERATION_WORK, model)
                      : test(ladder, normal, SAMPLING_WORK, ENUMERATION_WORK, model);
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
