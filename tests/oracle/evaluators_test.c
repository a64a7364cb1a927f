// The reference interpreter, the batched one and Z3 agree on every operator of the term language.
#include "oracle/eval/batch.h"
#include "oracle/solver/solver.h"
#include "oracle/term/float.h"
#include "tests/support/random_terms.h"
#include "tests/support/test.h"

#include <math.h>

enum { ROUNDS = 4, LANES_FOR_Z3 = 8 };

// Pins the inputs between two bounds. An equation would let Z3 fold the operator away, and so
// leave untested the circuit that real queries use.
static Term at_inputs(Term condition, const Assignment *inputs) {
  TermList variables = term_variables(test_arena, condition, VARIABLE_INPUT);
  LIST_EACH (variable, variables) {
    Term value = term_constant(condition->store, assignment_get(inputs, (*variable)->variable));
    condition =
        term_and(condition, term_and(term_ule(*variable, value), term_ule(value, *variable)));
  }
  return condition;
}

static Term with_new_inputs(Term condition) {
  TermMap copies = {0};
  TermList variables = term_variables(test_arena, condition, VARIABLE_INPUT);
  LIST_EACH (variable, variables)
    term_map_put(test_arena, &copies, *variable, new_input(condition->store, (*variable)->width));
  return term_substitute(test_arena, &copies, condition);
}

// Wide multipliers and dividers are large circuits, so Z3 gets fewer inputs for them.
static int lanes_for_z3(Term term) {
  bool is_large = (term->op >= TERM_MUL && term->op <= TERM_SREM) || term->op == TERM_UMULH ||
                  term->op == TERM_SMULH || term->op == TERM_UMULO || term->op == TERM_SMULO ||
                  (term->op >= TERM_FMUL && term->op <= TERM_FSQRT);
  return is_large && term->args[0]->width > 16 ? 1 : LANES_FOR_Z3;
}

static void assert_evaluators_agree(Term term, uint64_t seed) {
  Term all_agree = term_bool(term->store, true);
  for (InstructionSet isa = 0; isa < ISA_COUNT; isa++) {
    if (!isa_is_available(isa))
      continue;
    Batch *batch = batch_new(term, isa);
    Random random = {seed};
    for (int round = 0; round < ROUNDS; round++) {
      batch_sample(batch, &random);
      batch_run(batch);
      for (int lane = 0; lane < BATCH_SIZE; lane++) {
        Arena arena = {0};
        Assignment *inputs = assignment_new(&arena);
        batch_inputs(batch, lane, inputs);
        Bits expected = evaluate(&(Evaluator){.arena = &arena, .assignment = inputs}, term);
        if (!bits_equal(expected, batch_result(batch, lane)))
          fail_msg("%s at width %u with %s", term_operator_name(term->op), term->width,
                   isa_name(isa));
        if (isa == ISA_PORTABLE && round == 0 && lane < lanes_for_z3(term))
          all_agree = term_and(all_agree,
                               with_new_inputs(at_inputs(
                                   term_eq(term, term_constant(term->store, expected)), inputs)));
        arena_free(&arena);
      }
    }
    batch_free(batch);
  }
  if (solve_bit_vectors(all_agree, (SolverLimits){0}, assignment_new(test_arena)) != ANSWER_SAT)
    fail_msg("%s at width %u with Z3", term_operator_name(term->op), term->width);
}

static Term integer_operation(Terms *terms, TermOperator op, uint32_t width) {
  Term a = new_input(terms, width);
  Term b = new_input(terms, width);
  switch (op) {
  case TERM_ITE:
    return term_ite(new_input(terms, 1), a, b);
  case TERM_ZEXT:
  case TERM_SEXT:
    return term_resize(a, width + 3, op == TERM_SEXT);
  case TERM_EXTRACT:
    return term_extract(a, width / 3, (width + 1) / 2);
  case TERM_CONCAT:
    return term_concat(a, b);
  default:
    return term_operator_arity(op) == 1 ? term_unary(op, a) : term_binary(op, a, b);
  }
}

TEST(integer_operators) {
  static const uint32_t widths[] = {1, 2, 3, 8, 31, 64, 65, 128};
  for (TermOperator op = TERM_NOT; op < TERM_FADD; op++)
    for (size_t i = 0; i < COUNT_OF(widths); i++)
      assert_evaluators_agree(integer_operation(terms_new(test_arena), op, widths[i]), op);
}

static Term float_input(Terms *terms, FloatFormat format) {
  return term_variable(terms, (Variable){.kind = VARIABLE_INPUT,
                                         .width = float_width(format),
                                         .sampling = SAMPLE_FLOAT,
                                         .sample_parameter = format});
}

TEST(float_operators) {
  static const TermOperator arithmetic[] = {TERM_FADD, TERM_FMUL,  TERM_FDIV,    TERM_FREM,
                                            TERM_FMA,  TERM_FSQRT, TERM_FPAYLOAD};
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++) {
    Terms *terms = terms_new(test_arena);
    Term x[] = {float_input(terms, format), float_input(terms, format), float_input(terms, format)};
    for (size_t i = 0; i < COUNT_OF(arithmetic); i++) {
      uint32_t arity = term_operator_arity(arithmetic[i]);
      assert_evaluators_agree(float_operation(arithmetic[i], format, x[0], arity > 1 ? x[1] : NULL,
                                              arity > 2 ? x[2] : NULL),
                              i);
    }
    for (Rounding rounding = ROUND_EVEN; rounding <= ROUND_TO_ZERO; rounding++)
      assert_evaluators_agree(float_round(format, rounding, x[0]), rounding);
    for (FloatFormat to = 0; to < FLOAT_FORMAT_COUNT; to++)
      assert_evaluators_agree(float_convert(to, format, x[0]), to);
    static const uint32_t widths[] = {1, 8, 32, 64, 130};
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++)
      assert_evaluators_agree(float_from_integer(format, new_input(terms, widths[i / 2]), i % 2),
                              i);
  }
}

TEST(product_overflow_in_z3_is_exact_on_all_small_inputs) {
  for (uint32_t width = 1; width <= 7; width++)
    for (int is_signed = 0; is_signed < 2; is_signed++) {
      Terms *terms = terms_new(test_arena);
      Term a = new_input(terms, width);
      Term b = new_input(terms, width);
      Term exact =
          term_mul(term_resize(a, 2 * width, is_signed), term_resize(b, 2 * width, is_signed));
      Term loses = term_ne(exact, term_resize(term_mul(a, b), 2 * width, is_signed));
      Term differs = term_xor(loses, term_overflows(TERM_MUL, is_signed, a, b));
      assert_int_equal(solve_bit_vectors(differs, (SolverLimits){0}, assignment_new(test_arena)),
                       ANSWER_UNSAT);
    }
}

static void assert_truncates_as_the_host(Terms *terms, uint64_t pattern, uint32_t width,
                                         bool is_signed) {
  double whole = trunc(float_to_double(FLOAT_HALF, pattern));
  Term fits;
  Term integer =
      float_to_integer(FLOAT_HALF, term_word(terms, 16, pattern), width, is_signed, &fits);
  double limit = ldexp(1, (int)width - is_signed);
  assert_int_equal(term_is_true(fits), whole < limit && whole >= (is_signed ? -limit : 0));
  if (term_is_true(fits))
    assert_ptr_equal(integer, term_int(terms, width, (int64_t)whole));
}

// These are built from integer operators, so the host's floats are an independent reference.
TEST(float_comparisons_and_truncation_agree_with_the_host) {
  static const uint32_t widths[] = {1, 8, 16, 17, 64};
  Terms *terms = terms_new(test_arena);
  Random random = {1};
  for (uint64_t a = 0; a < 1 << 16; a += a % 1024 == 0 || a % 1024 == 1023 ? 1 : 73) {
    uint64_t b = random_chance(&random, 30) ? a ^ (random_next(&random) & 0x8001)
                                            : random_next(&random) & 0xffff;
    Term x = term_word(terms, 16, a);
    Term y = term_word(terms, 16, b);
    assert_int_equal(term_is_true(float_less(FLOAT_HALF, x, y)),
                     float_to_double(FLOAT_HALF, a) < float_to_double(FLOAT_HALF, b));
    assert_int_equal(term_is_true(float_equal(FLOAT_HALF, x, y)),
                     float_to_double(FLOAT_HALF, a) == float_to_double(FLOAT_HALF, b));
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++)
      assert_truncates_as_the_host(terms, a, widths[i / 2], i % 2);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(integer_operators),
      cmocka_unit_test(float_operators),
      cmocka_unit_test(product_overflow_in_z3_is_exact_on_all_small_inputs),
      cmocka_unit_test(float_comparisons_and_truncation_agree_with_the_host),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
