#include "fuzz/generate/memref.h"
#include "oracle/ir/verify.h"
#include "rewrites/address/address.h"
#include "rewrites/prove/prove.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const CheckOptions options = {.seconds = 10};

static Module *lowered(const char *name, const Module *source) {
  Rewrites rewrites = {0};
  const char *error;
  assert_true(rewrites_load(test_arena, name, &rewrites, &error));
  Module *target = module_copy(test_arena, source);
  assert_true(rewrites_apply(&rewrites, target, NULL).changed);
  assert_null(module_verify(test_arena, target));
  return target;
}

static Verdict verdict_of(const Module *source, const Module *target) {
  return check_functions(test_arena, module_function(source, "f"), module_function(target, "f"),
                         &options)
      .verdict;
}

// Loads from `memref<LAYOUT>`, each index being a parameter.
static const char *load_text(uint32_t rank, const char *layout) {
  const char *parameters = "", *indexes = "";
  for (uint32_t i = 0; i < rank; i++) {
    parameters = arena_format(test_arena, "%s, %%i%u: index", parameters, i);
    indexes = arena_format(test_arena, "%s%s%%i%u", indexes, i ? ", " : "", i);
  }
  return arena_format(test_arena,
                      "func.func @f(%%m: memref<%s>%s) -> i8 {\n"
                      "  %%r = memref.load %%m[%s] : memref<%s>\n  return %%r : i8\n}\n",
                      layout, parameters, indexes, layout);
}

static Module *load_from(uint32_t rank, const char *layout) {
  return parsed(LANGUAGE_MLIR, load_text(rank, layout));
}

static uint32_t count_of(const Module *module, const char *op) {
  uint32_t count = 0;
  LIST_EACH (instr, module->functions.items[0]->blocks.items[0].instrs)
    count += (*instr)->op == op_named(op);
  return count;
}

TEST(needless_terms_are_left_out) {
  static const struct {
    const char *layout;
    uint32_t rank, multiplies, adds, offsets;
  } cases[] = {
      {"i8", 0, 0, 0, 0},
      {"i8, strided<[], offset: ?>", 0, 0, 0, 1},
      {"?xi8", 1, 0, 0, 1},
      {"?x1x?xi8", 3, 2, 2, 1},
      {"2x3xi8, strided<[1, ?], offset: 5>", 2, 1, 2, 1},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *source = load_from(cases[i].rank, cases[i].layout);
    const Module *target = lowered("strided-address", source);
    assert_int_equal(count_of(target, "llvm.mul"), cases[i].multiplies);
    assert_int_equal(count_of(target, "llvm.add"), cases[i].adds);
    assert_int_equal(count_of(target, "llvm.getelementptr"), cases[i].offsets);
    assert_int_equal(verdict_of(source, target), VERDICT_PROVED);
  }
}

static uint32_t depth_of_sum(const Function *function, ValueId value) {
  const Instr *add = value_of(function, value)->instr;
  if (!add || add->op != op_named("llvm.add"))
    return 0;
  uint32_t left = depth_of_sum(function, add->operands.items[0]);
  uint32_t right = depth_of_sum(function, add->operands.items[1]);
  return 1 + MAX(left, right);
}

static uint32_t address_depth(const Module *module) {
  const Function *function = module->functions.items[0];
  uint32_t depth = 0;
  for (ValueId value = 0; value < function->values.count; value++)
    depth = MAX(depth, depth_of_sum(function, value));
  return depth;
}

TEST(the_tree_is_as_deep_as_the_logarithm_of_its_terms) {
  static const uint32_t depths[] = {[1] = 0, 1, 2, 2, 3, 3, 3, 3, 4};
  const char *layout = "i8";
  for (uint32_t terms = 1; terms < COUNT_OF(depths); terms++) {
    layout = arena_format(test_arena, "?x%s", layout);
    const Module *source = load_from(terms, layout);
    assert_int_equal(address_depth(lowered("strided-address", source)), depths[terms]);
    assert_int_equal(address_depth(lowered("strided-address-chain", source)), terms - 1);
  }
}

TEST(tree_and_chain_are_proved_on_every_shape) {
  Rewrites rewrites = {0};
  const char *error = NULL;
  assert_true(
      rewrites_load(test_arena, "strided-address,strided-address-chain", &rewrites, &error));
  LIST_EACH (rewrite, rewrites) {
    Proof proof = prove_rewrite(test_arena, *rewrite, &(CheckOptions){.resources = 1000000});
    assert_int_equal(proof.result.verdict, VERDICT_BOUNDED);
    assert_true(proof.shapes > 1000);
  }
}

TEST(nsw_on_the_tree_is_wrong_where_a_partial_sum_overflows) {
  const char *far = "2x2x2xi8, strided<[1, -1500000000, -1500000000], offset: 1000000000>";
  Module *source = load_from(3, far);
  assert_int_equal(verdict_of(source, lowered("strided-address/nsw", source)), VERDICT_PROVED);
  source->index_width = 32;
  assert_int_equal(verdict_of(source, lowered("strided-address", source)), VERDICT_PROVED);
  assert_int_equal(verdict_of(source, lowered("strided-address/nsw", source)), VERDICT_WRONG);
}

static const char finish_lowering[] = "mlir-opt-22 --convert-arith-to-llvm --convert-func-to-llvm "
                                      "--reconcile-unrealized-casts";

// Byte k of the buffer holds k. Element (2, 1, 3) lies at 40 + 2 * 20 + 1 * -7 + 3 * 1.
TEST(the_lowered_code_runs_under_llvm) {
  const Module *source = load_from(3, "3x?x4xi8, strided<[20, ?, 1], offset: ?>");
  const char *caller =
      "define i32 @main() {\n  %p = alloca <128 x i8>\n"
      "  %numbers = call <128 x i8> @llvm.stepvector.v128i8()\n  store <128 x i8> %numbers, ptr "
      "%p\n"
      "  %r = call i8 @f(ptr null, ptr %p, i64 40, i64 3, i64 2, i64 4, i64 20, i64 -7, i64 1, "
      "i64 2, i64 1, i64 3)\n  %status = zext i8 %r to i32\n  ret i32 %status\n}\n";
  const char *const names[] = {"strided-address", "strided-address-chain"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    Finished run = shell(printed(lowered(names[i], source)),
                         "(%s | mlir-translate-22 --mlir-to-llvmir; cat %s) | lli-22",
                         finish_lowering, write_scratch("caller.ll", caller));
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 76);
  }
}

static Verdict verdict_on_real_lowering(uint32_t rank, const char *layout) {
  Finished run =
      shell(load_text(rank, layout), "mlir-opt-22 --finalize-memref-to-llvm | %s", finish_lowering);
  return verdict_of(load_from(rank, layout), parsed(LANGUAGE_MLIR, run.out));
}

TEST(the_real_lowering_is_checked) {
  assert_int_equal(verdict_on_real_lowering(2, "?x5xi8"), VERDICT_PROVED);
  assert_int_equal(verdict_on_real_lowering(5, "?x?x?x?x?xi8"), VERDICT_PROVED);
  assert_int_equal(verdict_on_real_lowering(2, "3x4xi8, strided<[16, 2], offset: 3>"),
                   VERDICT_PROVED);
  // It marks the arithmetic `nuw`, which a negative stride breaks.
  assert_int_equal(verdict_on_real_lowering(1, "4xi8, strided<[-1], offset: 3>"), VERDICT_WRONG);
  assert_int_equal(verdict_on_real_lowering(1, "4xi8, strided<[?]>"), VERDICT_UNKNOWN);
}

TEST(a_store_to_another_element_is_wrong) {
  const char *text = "func.func @src(%m: memref<2x2xi8>, %i: index, %j: index, %x: i8) {\n"
                     "  memref.store %x, %m[%i, %j] : memref<2x2xi8>\n  return\n}\n"
                     "func.func @tgt(%m: memref<2x2xi8>, %i: index, %j: index, %x: i8) {\n"
                     "  memref.store %x, %m[%j, %i] : memref<2x2xi8>\n  return\n}\n";
  assert_int_equal(assert_verdict(VERDICT_WRONG, LANGUAGE_MLIR, text, &options).kind, FAULT_MEMORY);
}

TEST(generated_programs_and_their_lowerings_are_valid) {
  const char *all = "";
  for (uint32_t seed = 0; seed < 60; seed++) {
    Module *source = module_new(test_arena, LANGUAGE_MLIR);
    Decisions decisions = decisions_from_seed(1, seed);
    generate_memref(source, NULL, &decisions);
    assert_null(module_verify(test_arena, source));
    all = arena_format(test_arena, "%s%s// -----\n%s// -----\n", all, printed(source),
                       printed(lowered("strided-address", source)));
  }
  assert_string_equal(shell(all, "mlir-opt-22 --split-input-file").err, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(needless_terms_are_left_out),
      cmocka_unit_test(the_tree_is_as_deep_as_the_logarithm_of_its_terms),
      cmocka_unit_test(tree_and_chain_are_proved_on_every_shape),
      cmocka_unit_test(nsw_on_the_tree_is_wrong_where_a_partial_sum_overflows),
      cmocka_unit_test(the_lowered_code_runs_under_llvm),
      cmocka_unit_test(the_real_lowering_is_checked),
      cmocka_unit_test(a_store_to_another_element_is_wrong),
      cmocka_unit_test(generated_programs_and_their_lowerings_are_valid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
