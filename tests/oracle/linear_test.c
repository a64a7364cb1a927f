// The shortcuts that a proof takes with a goal, against trying every input.
#include "oracle/ladder/units.h"
#include "tests/support/random_terms.h"
#include "tests/support/test.h"

static Term random_comparison(Random *random, const TermList *pool) {
  static const TermOperator orders[] = {TERM_EQ, TERM_ULT, TERM_SLT};
  Term a = pool->items[random_below(random, pool->count)];
  Term b = pool->items[random_below(random, pool->count)];
  b = random_chance(random, 30) ? term_like(a, (int64_t)random_next(random))
                                : term_resize(b, a->width, random_chance(random, 50));
  Term holds = term_binary(RANDOM_PICK(random, orders), a, b);
  return random_chance(random, 40) ? term_not(holds) : holds;
}

static Term random_sum(Random *random, const TermList *pool) {
  Term a = pool->items[random_below(random, pool->count)];
  Term b = term_resize(pool->items[random_below(random, pool->count)], a->width,
                       random_chance(random, 50));
  Term small = term_like(a, random_below(random, 7));
  Term sums[] = {
      term_add(a, b),
      term_sub(a, b),
      term_add(a, term_like(a, (int64_t)random_next(random))),
      term_mul(a, term_like(a, (int64_t)random_below(random, 15) - 7)),
      term_shl(a, small),
      term_lshr(a, small),
      term_binary(TERM_ASHR, a, small),
      term_and(a, term_shl(term_like(a, -1), small)),
      term_and(a, term_lshr(term_like(a, -1), small)),
      term_or(a, small),
      term_not(a),
      term_urem(a, term_add(small, term_like(a, 1))),
      term_resize(a, 8 + 8 * random_below(random, 8), random_chance(random, 50)),
      term_ite(random_comparison(random, pool), a, b),
      term_ite(term_overflows(TERM_ADD, random_chance(random, 50), a, b), a, b),
      term_ite(term_overflows(TERM_MUL, random_chance(random, 50), a, small), a, b),
  };
  return RANDOM_PICK(random, sums);
}

static Term random_goal(Arena *arena, uint64_t seed) {
  Random random = random_stream(seed, 0);
  Terms *terms = terms_new(arena);
  TermList pool = {0};
  for (int i = 0; i < 7; i++) {
    Term next = i < 2 ? new_input(terms, 8) : random_sum(&random, &pool);
    LIST_PUSH(arena, pool, next);
  }
  Term goal = term_bool(terms, true);
  for (int i = 0; i < 3; i++)
    goal = term_and(goal, random_comparison(&random, &pool));
  return term_and(goal,
                  term_or(random_comparison(&random, &pool), random_comparison(&random, &pool)));
}

TEST(linear_arithmetic_refutes_only_what_has_no_solution) {
  uint32_t refuted = 0, solved = 0;
  for (uint64_t seed = 0; seed < test_rounds(400); seed++) {
    Arena arena = {0};
    Term goal = random_goal(&arena, seed);
    bool is_exact = false;
    Answer answer = term_is_constant(goal)
                        ? ANSWER_UNKNOWN
                        : solve_linear(goal, (SolverLimits){.resources = 200000}, &is_exact);
    refuted += answer == ANSWER_UNSAT;
    solved += answer == ANSWER_SAT && is_exact;
    if ((answer == ANSWER_UNSAT || (answer == ANSWER_SAT && is_exact)) && answer != enumerate(goal))
      fail_msg("seed %lu", seed);
    arena_free(&arena);
  }
  assert_true(refuted > 20 && solved > 20);
}

TEST(propagating_units_keeps_whether_there_is_a_solution) {
  uint32_t changed = 0;
  for (uint64_t seed = 0; seed < test_rounds(1500); seed++) {
    Arena arena = {0};
    Term goal = random_goal(&arena, seed);
    Term simpler = propagate_units(normaliser_new(goal->store), goal);
    changed += simpler != goal;
    if (enumerate(simpler) != enumerate(goal))
      fail_msg("seed %lu", seed);
    arena_free(&arena);
  }
  assert_true(changed > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(linear_arithmetic_refutes_only_what_has_no_solution),
      cmocka_unit_test(propagating_units_keeps_whether_there_is_a_solution),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
