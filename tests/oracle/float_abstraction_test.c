// With exact magnitudes, splitting float arithmetic by cases must change no value: that is what
// makes it sound to leave the magnitudes unknown.
#include "oracle/support/random.h"
#include "oracle/term/float.h"
#include "oracle/term/float_abstraction.h"
#include "oracle/term/float_identities.h"
#include "oracle/term/reference.h"
#include "tests/support/test.h"

enum { ROUNDS = 12000 };

static Term exact_magnitude(void *context, TermOperator op, FloatFormat format, Term a, Term b,
                            Term c) {
  (void)context;
  return op == TERM_SUB ? float_subtract(format, a, b) : float_operation(op, format, a, b, c);
}

static uint64_t draw(Random *random, FloatFormat format, uint64_t earlier) {
  uint64_t infinity = float_infinity(format), one = float_from_double(format, 1);
  uint64_t power = random_next(random) & infinity;
  uint64_t patterns[] = {0,
                         1,
                         one,
                         float_from_double(format, 2),
                         infinity,
                         infinity - 1,
                         infinity + 1,
                         float_default_nan(format),
                         float_quiet_bit(format),
                         power,
                         earlier,
                         earlier + 1,
                         random_next(random),
                         random_next(random)};
  uint64_t sign = random_chance(random, 50) ? float_sign_bit(format) : 0;
  return (RANDOM_PICK(random, patterns) ^ sign) & width_mask(float_width(format));
}

// The second operand is a constant, since division looks for one.
static void compare_once(Random *random, Arena *arena, TermOperator op, FloatFormat format) {
  Terms *terms = terms_new(arena);
  Assignment *assignment = assignment_new(arena);
  uint32_t arity = op == TERM_FSQRT ? 1 : op == TERM_FMA ? 3 : 2;
  Term x[3] = {NULL};
  uint64_t values[3] = {0};
  for (uint32_t i = 0; i < arity; i++) {
    values[i] = draw(random, format, values[0]);
    Bits bits = bits_from_word(arena, float_width(format), values[i]);
    x[i] = i == 1 ? term_constant(terms, bits)
                  : term_variable(terms, (Variable){VARIABLE_INPUT, bits.width});
    if (i != 1)
      assignment_set(assignment, x[i]->variable, bits);
  }
  Term whole = float_operation(op, format, x[0], x[1], x[2]);
  Term split = split_float_cases(whole, exact_magnitude, NULL);
  Evaluator evaluator = {.arena = arena, .assignment = assignment};
  if (!bits_equal(evaluate(&evaluator, whole), evaluate(&evaluator, split)))
    fail_msg("%s differs in format %d on %#lx, %#lx, %#lx", term_operator_name(op), format,
             values[0], values[1], values[2]);
}

TEST(cases_are_exact) {
  static const TermOperator operators[] = {TERM_FADD, TERM_FMUL, TERM_FDIV,
                                           TERM_FREM, TERM_FMA,  TERM_FSQRT};
  Random random = random_stream(1, 0);
  Arena arena = {0};
  for (int round = 0; round < ROUNDS; round++) {
    compare_once(&random, &arena, RANDOM_PICK(&random, operators),
                 (FloatFormat)random_below(&random, FLOAT_FORMAT_COUNT));
    arena_reset(&arena);
  }
  arena_free(&arena);
}

typedef struct {
  Random *random;
  Terms *terms;
  Assignment *assignment;
  uint64_t last;
} Builder;

static Term random_leaf(Builder *builder, FloatFormat format) {
  builder->last = draw(builder->random, format, builder->last);
  Bits bits = bits_from_word(builder->terms->arena, float_width(format), builder->last);
  if (random_chance(builder->random, 25))
    return term_constant(builder->terms, bits);
  Term variable = term_variable(builder->terms, (Variable){VARIABLE_INPUT, bits.width});
  assignment_set(builder->assignment, variable->variable, bits);
  return variable;
}

static Term random_expression(Builder *builder, FloatFormat format, uint32_t depth) {
  static const TermOperator binary[] = {TERM_FADD, TERM_FMUL, TERM_FDIV, TERM_FREM, TERM_FPAYLOAD};
  Random *random = builder->random;
  FloatFormat other = (FloatFormat)random_below(random, FLOAT_FORMAT_COUNT);
  if (other != format && random_chance(random, 60))
    return float_convert(format, other,
                         depth ? random_expression(builder, other, depth - 1)
                               : random_leaf(builder, other));
  if (!depth)
    return random_leaf(builder, format);
  Term a = random_expression(builder, format, depth - 1);
  Term b = random_expression(builder, format, random_below(random, depth));
  switch (random_below(random, 14)) {
  case 0:
    return float_negate(a);
  case 1:
    return float_abs(a);
  case 2:
    return float_with_sign(a, float_sign(b));
  case 3:
    return term_ite(term_bit(a, 0), a, b);
  case 4:
    return float_round(format, (Rounding)random_below(random, ROUND_TO_ZERO + 1), a);
  case 5:
    return float_operation(TERM_FSQRT, format, a, NULL, NULL);
  case 6:
    return float_operation(TERM_FMA, format, a, b, random_leaf(builder, format));
  default:
    return float_operation(RANDOM_PICK(random, binary), format, a, b, NULL);
  }
}

TEST(identities_and_cases_are_exact_on_whole_expressions) {
  Random random = random_stream(2, 0);
  Arena arena = {0};
  uint32_t simplified = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Builder builder = {&random, terms_new(&arena), assignment_new(&arena)};
    FloatFormat format = (FloatFormat)random_below(&random, FLOAT_FORMAT_COUNT);
    Term whole = random_expression(&builder, format, 2 + random_below(&random, 2));
    Term simple = apply_float_identities(whole);
    simplified += simple != whole;
    Evaluator evaluator = {.arena = &arena, .assignment = builder.assignment};
    Bits expected = evaluate(&evaluator, whole);
    if (!bits_equal(expected, evaluate(&evaluator, simple)))
      fail_msg("an identity fails in round %d", round);
    if (!bits_equal(expected,
                    evaluate(&evaluator, split_float_cases(simple, exact_magnitude, NULL))))
      fail_msg("a case fails in round %d", round);
    arena_reset(&arena);
  }
  assert_true(simplified > ROUNDS / 10);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_are_exact),
      cmocka_unit_test(identities_and_cases_are_exact_on_whole_expressions)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
