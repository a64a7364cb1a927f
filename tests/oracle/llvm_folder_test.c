// Sets the meaning of every operation of the llvm dialect on values against LLVM's own constant
// folder, on seeded random types and operands.
#include "oracle/dialects/dialects.h"
#include "oracle/ir/signature.h"
#include "oracle/ir/verify.h"
#include "oracle/support/random.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

enum { CASES_AN_OPERATION = 40 };

static const Type *random_type(Random *random, uint32_t lanes) {
  static const uint32_t widths[] = {1, 2, 3, 7, 8, 16, 32, 33, 64, 65, 128};
  const Type *scalar = random_chance(random, 50)
                           ? type_int(RANDOM_PICK(random, widths))
                           : type_float((FloatFormat)random_below(random, FLOAT_FORMAT_COUNT));
  return lanes ? type_vector(scalar, lanes, false) : scalar;
}

static Bits random_float(Random *random, FloatFormat format) {
  uint64_t special[] = {0,
                        1,
                        float_infinity(format),
                        float_infinity(format) - 1,
                        float_default_nan(format),
                        float_infinity(format) + 1,
                        float_quiet_bit(format),
                        float_from_double(format, random_below(random, 600) / 2.0),
                        float_from_double(format, random_below(random, 12) / 4.0)};
  uint64_t pattern = random_chance(random, 70) ? RANDOM_PICK(random, special) : random_next(random);
  return bits_from_word(test_arena, float_width(format),
                        pattern ^ (random_chance(random, 40) ? float_sign_bit(format) : 0));
}

static Bits random_integer(Random *random, uint32_t width) {
  switch (random_below(random, 5)) {
  case 0:
    return bits_power_of_two(test_arena, width, width - 1);
  case 1:
    return bits_low_mask(test_arena, width, random_below(random, width + 1));
  case 2:
    return bits_from_words(test_arena, width,
                           (uint64_t[]){random_next(random), random_next(random)});
  default:
    return bits_from_int(test_arena, width, (int64_t)random_below(random, 24) - 8);
  }
}

static const Constant *random_constant(Random *random, const Type *type) {
  if (type->kind != TYPE_VECTOR)
    return constant_bits(test_arena, type,
                         type->kind == TYPE_FLOAT ? random_float(random, type->format)
                                                  : random_integer(random, type->width));
  const Constant **lanes = ARENA_ARRAY(test_arena, const Constant *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    lanes[i] = random_constant(random, type->element);
  return constant_composite(test_arena, type, lanes);
}

// Adds a function that returns one operation on constants, unless the draw is not valid.
static bool add_case(Random *random, Module *module, const OpInfo *op) {
  uint32_t lanes = random_chance(random, 60) ? 0 : 1 + random_below(random, 4);
  uint32_t other_lanes = op->relation >= RELATION_SAME_SIZE ? random_below(random, 5) : lanes;
  TypeChoice choice = {random_type(random, lanes), random_type(random, other_lanes),
                       type_int(random_chance(random, 50) ? 32 : 64)};
  OpTypes types;
  if (!signature_instantiate(op, choice, &types) || types.result_count != 1)
    return false;
  // LLVM 22's folder cuts an exponent to 32 bits, and counts lanes in 64.
  if ((op == op_named("llvm.intr.ldexp") && type_scalar(choice.u)->width > 32) ||
      (op == op_named("llvm.intr.get.active.lane.mask") && choice.t->width >= 64))
    return false;
  Function *function = module_add_function(
      module, arena_format(test_arena, "f%u", module->functions.count), &llvm_dialect);
  ValueId operands[SIGNATURE_MOST_TYPES];
  for (uint32_t i = 0; i < types.operand_count; i++)
    operands[i] = function_add_constant(function, random_constant(random, types.operands[i]));
  Cursor cursor = cursor_at_end(function, 0);
  Instr *instr = cursor_emit(&cursor, op->name, types.results[0], operands, types.operand_count);
  instr->predicate = op->predicates ? random_below(random, op->predicates->count) : 0;
  LIST_PUSH(test_arena, function->results, types.results[0]);
  EMIT(&cursor, "llvm.return", NULL, instr_result(instr));
  bool valid = !instr_verify(function, instr);
  module->functions.count -= !valid;
  return valid;
}

static Module *random_cases(void) {
  Random random = random_stream(3, 0);
  Module *module = module_new(test_arena, LANGUAGE_LLVM);
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    if (op_dialect(op) != &llvm_dialect || !op->signature || strchr(op->signature, 'P'))
      continue;
    for (uint32_t tries = 0, made = 0; tries < 50 * CASES_AN_OPERATION && made < CASES_AN_OPERATION;
         tries++)
      made += add_case(&random, module, op);
  }
  module_reindex(module);
  return module;
}

// The folder's answer must be allowed, and where only one answer is, it must be that one. Returns
// false for an operation whose values are not modelled.
static bool compare_with_folded(const Function *source, const Function *folded) {
  const CheckOptions options = {.seconds = 10};
  Arena arena = {0};
  CheckResult allowed = check_functions(&arena, source, folded, &options);
  RunResult ours = run_function(&arena, source, NULL, 0, &options);
  RunResult theirs = run_function(&arena, folded, NULL, 0, &options);
  bool modelled = allowed.verdict != VERDICT_UNKNOWN;
  bool determined = modelled && !ours.chose && !ours.trace.ub;
  if (allowed.verdict == VERDICT_WRONG || allowed.verdict == VERDICT_UNSUPPORTED ||
      (determined && strcmp(ours.trace.results.items[0], theirs.trace.results.items[0]) != 0))
    fail_msg("%s, giving %s, for\n%s%s", verdict_name(allowed.verdict),
             ours.trace.ub ? "ub" : ours.trace.results.items[0],
             printed(module_extract(test_arena, source)),
             printed(module_extract(test_arena, folded)));
  arena_free(&arena);
  return modelled;
}

TEST(meanings_agree_with_the_constant_folder) {
  const Module *cases = random_cases();
  Finished opt = shell(printed(cases), "opt-22 -S -passes=instsimplify");
  assert_string_equal(opt.err, "");
  const Module *folded = parsed(LANGUAGE_LLVM, opt.out);
  uint32_t compared = 0;
  LIST_EACH (source, cases->functions) {
    const Function *result = module_function(folded, (*source)->name);
    if (result->blocks.items[0].instrs.count == 1)
      compared += compare_with_folded(*source, result);
  }
  assert_true(compared > cases->functions.count / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(meanings_agree_with_the_constant_folder)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
