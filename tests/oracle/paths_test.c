// Decision diagrams against truth tables.
#include "oracle/support/random.h"
#include "oracle/term/paths.h"
#include "oracle/term/reference.h"
#include "tests/support/test.h"

enum { ATOMS = 5, CONDITIONS = 300 };

static Term random_condition(Random *random, const Term *atoms, int depth) {
  if (!depth)
    return atoms[random_below(random, ATOMS)];
  Term a = random_condition(random, atoms, depth - 1);
  Term b = random_condition(random, atoms, (int)random_below(random, (uint32_t)depth));
  Term ways[] = {term_and(a, b), term_or(a, b), term_xor(a, b), term_and_not(a, b),
                 term_ite(atoms[random_below(random, ATOMS)], a, b)};
  return RANDOM_PICK(random, ways);
}

static uint32_t truth_table(const Term *atoms, Term condition) {
  uint32_t table = 0;
  for (uint32_t row = 0; row < 1U << ATOMS; row++) {
    Assignment *values = assignment_new(test_arena);
    for (uint32_t i = 0; i < ATOMS; i++)
      assignment_set(values, atoms[i]->variable, bits_from_word(test_arena, 1, row >> i & 1));
    table |= (uint32_t)assignment_satisfies(values, condition) << row;
  }
  return table;
}

TEST(answers_agree_with_truth_tables) {
  Terms *terms = terms_new(test_arena);
  Random random = {7};
  Term atoms[ATOMS];
  for (uint32_t i = 0; i < ATOMS; i++)
    atoms[i] = term_variable(terms, (Variable){.kind = VARIABLE_INPUT, .width = 1, .name = "atom"});
  for (int i = 0; i < CONDITIONS; i++) {
    Term known = random_condition(&random, atoms, 1 + i % 4);
    Term wanted = random_condition(&random, atoms, 1 + i % 3);
    uint32_t where = truth_table(atoms, known), table = truth_table(atoms, wanted);
    assert_int_equal(path_implies(known, wanted), !(where & ~table));
    assert_int_equal(truth_table(atoms, path_canonical(wanted)), table);
    assert_int_equal(path_canonical(known) == path_canonical(wanted), where == table);
    assert_int_equal(truth_table(atoms, path_given(known, wanted)) & where, table & where);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(answers_agree_with_truth_tables)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
