// Normalising never changes a value, and does recognise the forms that it is meant to.
#include "oracle/eval/batch.h"
#include "oracle/term/facts.h"
#include "oracle/term/normalise.h"
#include "oracle/term/store.h"
#include "tests/support/random_terms.h"
#include "tests/support/test.h"

// Built with no folding, so that the builder's own identities are no part of the comparison.
static Term differ(Term a, Term b) {
  Term equal = term_intern(
      &(TermNode){.op = TERM_EQ, .width = 1, .arity = 2, .args = {a, b}, .store = a->store});
  return term_not(equal);
}

static void assert_never(Term condition, Random *random, uint64_t seed) {
  Batch *batch = batch_new(condition, isa_best());
  uint32_t width = batch_input_width(batch);
  for (uint64_t first = 0; first < (width <= 12 ? 1U << width : 2 * BATCH_SIZE);
       first += BATCH_SIZE) {
    if (width <= 12)
      batch_enumerate(batch, first);
    else
      batch_sample(batch, random);
    batch_run(batch);
    if (batch_first_true(batch) >= 0) {
      term_dump(stderr, condition);
      fail_msg("seed %lu", seed);
    }
  }
  batch_free(batch);
}

static void check_facts(void *known, Term term, const uint64_t *values) {
  Facts facts = term_facts(known, term);
  bool hold = true;
  for (int i = 0; i < BATCH_SIZE; i++)
    hold &= !(values[i] & facts.zeros) && (values[i] & facts.ones) == facts.ones &&
            values[i] >= facts.low && values[i] <= facts.high;
  if (!hold)
    term_dump(stderr, term);
  assert_true(hold);
}

static void check_random_terms(uint64_t seed, uint32_t width) {
  Arena arena = {0};
  Random random = random_stream(seed, width);
  Terms *terms = terms_new(&arena);
  TermList pool = {0};
  for (int i = 0; i < (width <= 3 ? 3 : 2); i++)
    LIST_PUSH(&arena, pool, new_input(terms, width));
  grow_pool(&random, &pool, 8, width);
  Normaliser *normaliser = normaliser_new(terms);
  Term changed = term_bool(terms, false);
  LIST_EACH (term, pool)
    changed = term_or(changed, differ(*term, normalise(normaliser, *term)));
  assert_never(changed, &random, seed);

  Batch *batch = batch_new(changed, isa_best());
  batch_observe(batch, check_facts, &(TermMap){0});
  batch_sample(batch, &random);
  batch_run(batch);
  batch_free(batch);
  arena_free(&arena);
}

TEST(keeps_the_value_on_all_inputs_at_small_widths) {
  for (uint64_t seed = 0; seed < test_rounds(1500); seed++)
    for (uint32_t width = 1; width <= 5; width++)
      check_random_terms(seed, width);
}

TEST(keeps_the_value_on_samples_at_large_widths) {
  static const uint32_t widths[] = {8, 32, 63, 64, 64, 64, 16, 65};
  for (uint64_t seed = 0; seed < test_rounds(1500); seed++)
    check_random_terms(seed, widths[seed % COUNT_OF(widths)]);
}

// The builder folds as it goes, so its identities are checked against the bare operator.
TEST(the_builder_keeps_the_value) {
  for (uint64_t seed = 0; seed < 2 * test_rounds(1500); seed++) {
    Arena arena = {0};
    Random random = random_stream(seed, 0);
    uint32_t width = 1 + (uint32_t)(seed % 3);
    TermList pool = {0};
    Terms *terms = terms_new(&arena);
    for (int i = 0; i < 3; i++)
      LIST_PUSH(&arena, pool, new_input(terms, width));
    grow_pool(&random, &pool, 4, width);
    Term changed = term_bool(terms, false);
    for (uint32_t id = 0, count = terms->nodes.count; id < count; id++) {
      TermNode shape = *terms->nodes.items[id];
      for (uint32_t i = 0; i < shape.arity; i++) {
        Term other = terms->nodes.items[random_below(&random, count)];
        shape.args[i] = other->width == shape.args[i]->width ? other : shape.args[i];
      }
      TermNode simplified = shape;
      if (shape.arity)
        changed = term_or(changed, differ(term_build(&simplified), term_intern(&shape)));
    }
    assert_never(changed, &random, seed);
    arena_free(&arena);
  }
}

TEST(recognises_equal_forms) {
  Terms *terms = terms_new(test_arena);
  Term x = new_input(terms, 64);
  Term y = new_input(terms, 64);
  Term z = new_input(terms, 64);
  const Term pairs[][2] = {
      {term_mul(term_add(x, y), term_sub(x, y)), term_sub(term_mul(x, x), term_mul(y, y))},
      {term_add(term_add(x, y), z), term_add(x, term_add(z, y))},
      {term_mul(x, term_like(x, 8)), term_shl(x, term_like(x, 3))},
      {term_xor(term_or(x, y), term_and(x, y)), term_xor(y, x)},
      {term_urem(x, term_like(x, 16)), term_and(x, term_like(x, 15))},
      {term_ite(term_ult(x, y), x, y), term_ite(term_ult(y, x), y, x)},
      {term_ult(term_urem(x, term_like(x, 10)), term_like(x, 10)), term_bool(terms, true)},
  };
  Normaliser *normaliser = normaliser_new(terms);
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    assert_ptr_equal(normalise(normaliser, pairs[i][0]), normalise(normaliser, pairs[i][1]));
  assert_ptr_not_equal(normalise(normaliser, term_sub(x, y)),
                       normalise(normaliser, term_sub(y, x)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keeps_the_value_on_all_inputs_at_small_widths),
      cmocka_unit_test(keeps_the_value_on_samples_at_large_widths),
      cmocka_unit_test(the_builder_keeps_the_value),
      cmocka_unit_test(recognises_equal_forms),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
