#include "oracle/solver/integer/generic.h"
#include "oracle/support/random.h"
#include "tests/support/test.h"

// Z3's own count of work, so that no test depends on the machine's speed.
static const SolverLimits ample = {.resources = 1000000}, brief = {.resources = 60000};

typedef struct {
  Term x, y, a, b;
} Operands;

static Term variable(Terms *terms, uint32_t width) {
  return term_variable(terms, (Variable){VARIABLE_INPUT, width, "v"});
}

static Operands operands(uint32_t width) {
  Terms *terms = terms_new(test_arena);
  Operands o;
  o.x = variable(terms, width);
  o.y = variable(terms, width);
  o.a = variable(terms, width);
  o.b = variable(terms, width);
  return o;
}

static Term nonzero(Term a) { return term_not(term_equals(a, 0)); }
static Term fits(bool is_signed, Term a, Term b) {
  return term_not(term_overflows(TERM_MUL, is_signed, a, b));
}

// Each gives the condition under which a fold would be wrong.

static Term remainder_chain(Operands o) {
  Term b = term_like(o.x, 77);
  return term_ne(term_urem(term_urem(o.x, term_like(o.x, 3003)), b), term_urem(o.x, b));
}

static Term signed_remainder_chain(Operands o) {
  Term b = term_like(o.x, -77);
  return term_ne(term_srem(term_srem(o.x, term_like(o.x, 3003)), b), term_srem(o.x, b));
}

static Term symbolic_remainder_chain(Operands o) {
  return term_and(term_and(nonzero(o.b), term_equals(term_urem(o.a, o.b), 0)),
                  term_ne(term_urem(term_urem(o.x, o.a), o.b), term_urem(o.x, o.b)));
}

static Term quotient_chain(Operands o) {
  Term product = term_mul(o.a, o.b);
  return term_and(term_and(nonzero(product), fits(false, o.a, o.b)),
                  term_ne(term_udiv(term_udiv(o.x, o.a), o.b), term_udiv(o.x, product)));
}

static Term signed_quotient_chain(Operands o) {
  return term_ne(term_sdiv(term_sdiv(o.x, term_like(o.x, 7)), term_like(o.x, -9)),
                 term_sdiv(o.x, term_like(o.x, -63)));
}

static Term product_undone(Operands o) {
  return term_and(term_and(nonzero(o.y), fits(true, o.x, o.y)),
                  term_ne(term_sdiv(term_mul(o.x, o.y), o.y), o.x));
}

static Term common_factor(Operands o) {
  Term defined =
      term_and(nonzero(term_mul(o.y, o.a)), term_and(fits(false, o.x, o.a), fits(false, o.y, o.a)));
  return term_and(defined,
                  term_ne(term_udiv(term_mul(o.x, o.a), term_mul(o.y, o.a)), term_udiv(o.x, o.y)));
}

static Term quotient_compared(Operands o) {
  return term_xor(term_ult(term_udiv(o.x, term_like(o.x, 1000)), term_like(o.x, 13)),
                  term_ult(o.x, term_like(o.x, 13000)));
}

static Term remainder_expanded(Operands o) {
  return term_ne(term_sub(o.x, term_mul(term_sdiv(o.x, o.y), o.y)), term_srem(o.x, o.y));
}

static Term strides_regrouped(Operands o) {
  return term_ne(term_mul(term_add(term_mul(o.x, o.a), o.y), o.b),
                 term_add(term_mul(o.y, o.b), term_mul(o.x, term_mul(o.b, o.a))));
}

static Term (*const sound_folds[])(Operands) = {
    remainder_chain,  signed_remainder_chain, symbolic_remainder_chain,
    quotient_chain,   signed_quotient_chain,  product_undone,
    common_factor,    quotient_compared,      remainder_expanded,
    strides_regrouped};

TEST(proves_division_folds_at_32_and_64_bits) {
  for (uint32_t width = 32; width <= 64; width *= 2)
    for (size_t i = 0; i < COUNT_OF(sound_folds); i++)
      if (solve_integers(sound_folds[i](operands(width)), ample, assignment_new(test_arena)) !=
          ANSWER_UNSAT)
        fail_msg("fold %zu at i%u", i, width);
}

TEST(finds_the_input_that_breaks_a_fold) {
  Term x = operands(64).x;
  Term wrong = term_and(term_equals(term_urem(x, term_like(x, 1000003)), 17),
                        term_equals(term_sdiv(x, term_like(x, 2000003)), -123456789));
  Assignment *model = assignment_new(test_arena);
  assert_int_equal(solve_integers(wrong, ample, model), ANSWER_SAT);
  assert_true(assignment_satisfies(model, wrong));
}

TEST(leaves_bitwise_queries_to_bit_blasting) {
  Operands o = operands(32);
  assert_int_equal(solve_integers(term_ult(o.x, term_and(o.x, o.y)), ample, NULL), ANSWER_UNKNOWN);
}

// Random terms over two widths, each with two variables.
typedef struct {
  Random random;
  Terms *terms;
  Term variables[2][2];
} Grower;

static Grower grower_new(uint64_t seed, const uint32_t *widths) {
  Grower grower = {{seed}, terms_new(test_arena)};
  for (uint32_t i = 0; i < 4; i++)
    grower.variables[i / 2][i % 2] = variable(grower.terms, widths[i / 2]);
  return grower;
}

static Term grow_leaf(Grower *grower, bool wide) {
  Term like = grower->variables[wide][random_below(&grower->random, 2)];
  Term leaves[] = {like,
                   like,
                   like,
                   term_signed_min(like),
                   term_signed_max(like),
                   term_like(like, (int64_t)random_below(&grower->random, 8) - 4),
                   term_like(like, like->width - 1)};
  return RANDOM_PICK(&grower->random, leaves);
}

static Term grow(Grower *grower, bool wide, uint32_t depth) {
  static const TermOperator unary[] = {TERM_NOT, TERM_CTPOP, TERM_CTLZ, TERM_CTTZ, TERM_REVERSE};
  static const TermOperator tests[] = {TERM_EQ, TERM_ULT, TERM_SLT, TERM_UMULO, TERM_SMULO};
  Random *random = &grower->random;
  if (!depth)
    return grow_leaf(grower, wide);
  uint32_t width = grower->variables[wide][0]->width, choice = random_below(random, 10);
  Term a = grow(grower, choice ? wide : !wide, depth - 1);
  if (term_is_constant(a))
    a = grower->variables[choice ? wide : !wide][0];
  if (!choice)
    return term_resize(a, width, random_chance(random, 50));
  if (choice == 1)
    return term_unary(RANDOM_PICK(random, unary), a);
  Term b = grow(grower, wide, random_below(random, depth));
  if (choice == 2)
    return term_ite(term_binary(RANDOM_PICK(random, tests), a, b), a, b);
  return term_binary(TERM_AND + random_below(random, TERM_SMULH - TERM_AND + 1), a, b);
}

static Assignment *random_values(Grower *grower) {
  Assignment *values = assignment_new(test_arena);
  for (uint32_t i = 0; i < 4; i++) {
    Term term = grower->variables[i / 2][i % 2];
    uint64_t word = random_next(&grower->random) >> (random_chance(&grower->random, 50) ? 62 : 0);
    assignment_set(values, term->variable, bits_from_word(test_arena, term->width, word));
  }
  return values;
}

// A false fact would rule out something that really happens.
TEST(never_refutes_what_happens_at_a_fixed_width) {
  for (uint32_t seed = 0; seed < 200; seed++) {
    Grower grower = grower_new(seed, (uint32_t[]){1 + seed % 4, 5 + seed % 3});
    Term term = grow(&grower, seed % 2, 3);
    Evaluator evaluator = {test_arena, random_values(&grower)};
    Term product = term_mul(grower.variables[1][0], grower.variables[1][1]);
    Term seen[] = {term,
                   product,
                   grower.variables[0][0],
                   grower.variables[0][1],
                   grower.variables[1][0],
                   grower.variables[1][1]};
    Term happens = term_bool(grower.terms, true);
    for (size_t i = 0; i < COUNT_OF(seen); i++)
      happens = term_and(
          happens, term_eq(seen[i], term_constant(grower.terms, evaluate(&evaluator, seen[i]))));
    if (solve_integers(happens, brief, assignment_new(test_arena)) == ANSWER_UNSAT)
      fail_msg("seed %u", seed);
  }
}

static Term stands_for(Generic *generic, Term like, Size size) {
  Term term = variable(like->store, like->width);
  term_map_put(test_arena, &generic->defined, term,
               arena_copy(test_arena, &(GenericValue){.offset = size}, sizeof(GenericValue)));
  return term;
}

TEST(never_refutes_what_happens_at_a_symbolic_width) {
  for (uint32_t seed = 0; seed < 120; seed++) {
    uint32_t widths[] = {1 + seed % 4, 5 + seed % 3};
    Grower probed = grower_new(seed, (uint32_t[]){generic_probe(0), generic_probe(1)});
    Grower real = grower_new(seed, widths);
    Generic generic = {2, widths[0]};
    Term term = grow(&probed, seed % 2, 3);
    Term instance = generic_instantiate(&generic, term, widths, real.terms);
    assert_non_null(instance);
    Evaluator evaluator = {test_arena, random_values(&real)};
    Term happens = term_eq(
        term, stands_for(&generic, term, (Size){(int64_t)evaluate(&evaluator, instance).word}));
    for (uint32_t i = 0; i < 4; i++) {
      Term input = probed.variables[i / 2][i % 2];
      Size value = {(int64_t)evaluate(&evaluator, real.variables[i / 2][i % 2]).word};
      Term width = stands_for(&generic, input, (Size){widths[i / 2]});
      happens = term_and(happens, term_eq(input, stands_for(&generic, input, value)));
      happens = term_and(happens, term_equals(width, input->width));
    }
    if (solve_all_widths(&generic, happens, GENERIC_BIT_BY_BIT, brief, widths) == ANSWER_UNSAT)
      fail_msg("seed %u", seed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(proves_division_folds_at_32_and_64_bits),
      cmocka_unit_test(finds_the_input_that_breaks_a_fold),
      cmocka_unit_test(leaves_bitwise_queries_to_bit_blasting),
      cmocka_unit_test(never_refutes_what_happens_at_a_fixed_width),
      cmocka_unit_test(never_refutes_what_happens_at_a_symbolic_width),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
