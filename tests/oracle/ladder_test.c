// The ladder's shortcuts against plain Z3 and against enumeration.
#include "oracle/ladder/ladder.h"
#include "tests/support/random_terms.h"
#include "tests/support/test.h"

static Answer exists(Term condition, Method method) {
  Ladder ladder = ladder_new(condition->store, method, 0, 3000000);
  Assignment *model;
  Answer answer = ladder_exists(&ladder, condition, &model);
  assert_true(answer != ANSWER_SAT || assignment_satisfies(model, condition));
  return answer;
}

TEST(agrees_with_plain_z3) {
  int counts[3] = {0};
  for (uint64_t seed = 0; seed < test_rounds(150); seed++) {
    Arena arena = {0};
    Random random = random_stream(seed, 1);
    Terms *terms = terms_new(&arena);
    uint32_t width = 8 + (uint32_t)(seed % 3);
    TermList pool = {0};
    for (int i = 0; i < 3; i++)
      LIST_PUSH(&arena, pool, new_input(terms, width));
    // The shape of a refinement: premises, then several ways to differ.
    Term premise =
        term_and(random_relation(&random, &pool, width), random_relation(&random, &pool, width));
    Term first_way = random_relation(&random, &pool, width);
    Term condition = term_and(premise, term_or(first_way, random_relation(&random, &pool, width)));
    Answer plain = exists(condition, METHOD_SOLVER_ONLY);
    if (plain != ANSWER_UNKNOWN)
      assert_int_equal(exists(condition, METHOD_LADDER), plain);
    counts[plain]++;
    arena_free(&arena);
  }
  assert_true(counts[ANSWER_SAT] > 25 && counts[ANSWER_UNSAT] > 25);
}

static Term for_all(Term choice, Term condition) {
  Term all = term_bool(choice->store, true);
  for (int64_t value = 0; value < 1 << choice->width; value++) {
    TermMap fixed = {0};
    term_map_put(choice->store->arena, &fixed, choice, term_like(choice, value));
    all = term_and(all, term_substitute(choice->store->arena, &fixed, condition));
  }
  return all;
}

TEST(strategies_for_the_source_agree_with_trying_every_choice) {
  int counts[3] = {0};
  for (uint64_t seed = 0; seed < 300; seed++) {
    Arena arena = {0};
    Random random = random_stream(seed, 2);
    Terms *terms = terms_new(&arena);
    uint32_t width = 3;
    TermList shared = {0};
    LIST_PUSH(&arena, shared, new_input(terms, width));
    TermList pools[2] = {shared, shared};
    Term results[2];
    for (int side = 0; side < 2; side++) {
      LIST_UNSHARE(&arena, pools[side]);
      for (int i = 0; i < 2; i++)
        LIST_PUSH(&arena, pools[side],
                  term_variable(terms, (Variable){.kind = side ? VARIABLE_TARGET_CHOICE
                                                               : VARIABLE_SOURCE_CHOICE,
                                                  .width = width,
                                                  .name = "freeze"}));
      results[side] = term_resize(grow_pool(&random, &pools[side], 2, width), width, false);
    }
    Term fails = term_ne(results[0], results[1]);
    Answer expected =
        exists(for_all(pools[0].items[1], for_all(pools[0].items[2], fails)), METHOD_NO_SOLVER);
    Ladder ladder = ladder_new(terms, METHOD_LADDER, 0, 0);
    Assignment *model;
    assert_int_equal(ladder_refute(&ladder, fails, (TermList){results, 2, 2}, &model), expected);
    counts[expected]++;
    arena_free(&arena);
  }
  assert_true(counts[ANSWER_SAT] > 40 && counts[ANSWER_UNSAT] > 40);
}

TEST(finds_a_lone_solution_that_sampling_cannot) {
  Terms *terms = terms_new(test_arena);
  Term x = new_input(terms, 32);
  Term condition = term_equals(
      term_xor(term_mul(x, term_like(x, 0x12345677)), term_like(x, 0x0f0f1234)), 0x7654321);
  assert_int_equal(exists(condition, METHOD_NO_SOLVER), ANSWER_UNKNOWN);
  assert_int_equal(exists(condition, METHOD_LADDER), ANSWER_SAT);
}

TEST(proves_a_chain_of_remainders_on_integers) {
  for (uint32_t width = 32; width <= 64; width *= 2) {
    Term x = new_input(terms_new(test_arena), width);
    Term outer = term_like(x, 77);
    assert_int_equal(
        exists(term_ne(term_urem(term_urem(x, term_like(x, 3003)), outer), term_urem(x, outer)),
               METHOD_LADDER),
        ANSWER_UNSAT);
    assert_int_equal(
        exists(term_ne(term_urem(term_urem(x, term_like(x, 3004)), outer), term_urem(x, outer)),
               METHOD_LADDER),
        ANSWER_SAT);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_plain_z3),
      cmocka_unit_test(strategies_for_the_source_agree_with_trying_every_choice),
      cmocka_unit_test(finds_a_lone_solution_that_sampling_cannot),
      cmocka_unit_test(proves_a_chain_of_remainders_on_integers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
