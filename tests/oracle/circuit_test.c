// The circuit solver against the reference interpreter and against enumeration.
#include "oracle/eval/sample.h"
#include "tests/support/random_terms.h"
#include "tests/support/test.h"

static Answer solve(Term condition) {
  Assignment *model = assignment_new(condition->store->arena);
  Answer answer = solve_circuit(condition, (SolverLimits){0}, model);
  assert_true(answer != ANSWER_SAT || assignment_satisfies(model, condition));
  return answer;
}

// A gate or a lemma that is wrong at these operands leaves no solution. Bit i of `variables` says
// that operand i is a variable held to its value, and not a constant.
static void assert_solves_at(TermOperator op, Bits a, Bits b, uint32_t variables) {
  Arena arena = {0};
  Terms *terms = terms_new(&arena);
  Term values[] = {term_constant(terms, a), term_constant(terms, b)};
  Term args[2];
  Term held = term_bool(terms, true);
  for (uint32_t i = 0; i < 2; i++) {
    args[i] = variables >> i & 1 ? new_input(terms, a.width) : values[i];
    held = term_and(held, term_eq(args[i], values[i]));
  }
  bool is_unary = term_operator_arity(op) == 1;
  Term result = is_unary ? term_unary(op, args[0]) : term_binary(op, args[0], args[1]);
  Term expected = is_unary ? term_unary(op, values[0]) : term_binary(op, values[0], values[1]);
  if (solve(term_and(held, term_eq(result, expected))) != ANSWER_SAT ||
      solve(term_and(held, term_ne(result, expected))) != ANSWER_UNSAT)
    fail_msg("%s of %s and %s at width %u", term_operator_name(op), bits_decimal(&arena, a, false),
             bits_decimal(&arena, b, false), a.width);
  arena_free(&arena);
}

TEST(every_operator_has_the_reference_value) {
  static const uint32_t widths[] = {1, 2, 3, 7, 16, 33, 65};
  Random random = {1};
  for (TermOperator op = TERM_NOT; op <= TERM_SMULO; op++)
    for (size_t i = 0; i < COUNT_OF(widths); i++)
      for (uint32_t round = 0; round < (widths[i] > 16 ? 2U : 9U); round++) {
        Variable any = {.width = widths[i]};
        Bits a = sample_bits(test_arena, &random, &any, &(Landmarks){0});
        Bits b = sample_bits(test_arena, &random, &any, &(Landmarks){0});
        assert_solves_at(op, a, b, 3 - round % 3);
      }
}

// Five bits are the fewest at which these start opaque.
TEST(lemmas_on_products_and_quotients_hold_for_all_operands) {
  for (TermOperator op = TERM_MUL; op <= TERM_UREM; op++)
    for (uint64_t both = 0; both < 1 << 10; both++)
      assert_solves_at(op, bits_from_word(NULL, 5, both), bits_from_word(NULL, 5, both >> 5), 3);
}

// Narrow premises make subterms equal that are not so in general, which is what merging uses.
TEST(agrees_with_enumeration) {
  int counts[3] = {0};
  for (uint64_t seed = 0; seed < test_rounds(1000); seed++) {
    Arena arena = {0};
    Random random = random_stream(seed, 3);
    Terms *terms = terms_new(&arena);
    uint32_t width = 5 + (uint32_t)seed % 2;
    TermList pool = {0};
    for (int i = 0; i < 2; i++)
      LIST_PUSH(&arena, pool, new_input(terms, width));
    Term condition = term_bool(terms, true);
    for (int factor = 0; factor < 3; factor++)
      condition = term_and(condition, random_relation(&random, &pool, width));
    Answer expected = enumerate(condition);
    Term merged = merge_equal_subterms(condition, (SolverLimits){0});
    if (solve(condition) != expected || enumerate(term_xor(merged, condition)) != ANSWER_UNSAT)
      fail_msg("seed %llu", (unsigned long long)seed);
    counts[expected]++;
    arena_free(&arena);
  }
  assert_true(counts[ANSWER_SAT] > 100 && counts[ANSWER_UNSAT] > 100);
}

TEST(an_unknown_function_has_one_value_at_one_point) {
  Terms *terms = terms_new(test_arena);
  const Variable *f = term_function(terms, (Variable){.width = 8});
  const Variable *g = term_function(terms, (Variable){.width = 8});
  Term x = new_input(terms, 32);
  Term y = new_input(terms, 32);
  Term differ = term_ne(term_apply(f, x, y, NULL), term_apply(f, y, x, NULL));
  assert_int_equal(solve(differ), ANSWER_SAT);
  assert_int_equal(solve(term_and(differ, term_eq(x, y))), ANSWER_UNSAT);
  assert_int_equal(solve(term_ne(term_apply(f, x, y, NULL), term_apply(g, x, y, NULL))),
                   ANSWER_SAT);
}

TEST(needs_no_multiplier_for_equal_operands) {
  Terms *terms = terms_new(test_arena);
  Term x = new_input(terms, 64);
  Term y = new_input(terms, 64);
  Term sum = term_add(term_and(x, y), term_or(x, y));
  Term differ = term_ne(term_mul(sum, y), term_mul(y, term_add(x, y)));
  assert_int_equal(solve_abstract_circuit(differ, (SolverLimits){0}, assignment_new(test_arena)),
                   ANSWER_UNSAT);
}

TEST(gives_up_at_its_limits) {
  Terms *terms = terms_new(test_arena);
  Term x = new_input(terms, 32);
  Term y = new_input(terms, 32);
  Term hard = term_ne(term_mul(x, term_add(x, y)), term_add(term_mul(x, x), term_mul(x, y)));
  Assignment *model = assignment_new(test_arena);
  assert_int_equal(solve_circuit(hard, (SolverLimits){.resources = 100000}, model), ANSWER_UNKNOWN);
  assert_int_equal(solve_circuit(hard, (SolverLimits){.seconds = 0.01}, model), ANSWER_UNKNOWN);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_operator_has_the_reference_value),
      cmocka_unit_test(lemmas_on_products_and_quotients_hold_for_all_operands),
      cmocka_unit_test(agrees_with_enumeration),
      cmocka_unit_test(an_unknown_function_has_one_value_at_one_point),
      cmocka_unit_test(needs_no_multiplier_for_equal_operands),
      cmocka_unit_test(gives_up_at_its_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
