// Verdicts where the documents are unclear, and across the real lowerings.
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char *function_text(const char *name, const char *body) {
  return arena_format(test_arena,
                      "func.func @%s(%%x: i8, %%y: i8) -> i8 {\n"
                      "%%zero = arith.constant 0 : i8\n%s\nreturn %%r : i8\n}\n",
                      name, body);
}

#define X_ITSELF "%r = arith.ori %x, %zero : i8"

TEST(only_what_holds_under_every_reading_is_decided) {
  static const struct {
    Verdict verdict;
    const char *source, *target;
  } cases[] = {
      {VERDICT_UNKNOWN, X_ITSELF, "%unused = arith.remui %x, %y : i8\n" X_ITSELF},
      {VERDICT_UNKNOWN, X_ITSELF, "%unused = spirv.UMod %x, %y : i8\n" X_ITSELF},
      {VERDICT_WRONG, X_ITSELF, "%unused = arith.divui %x, %y : i8\n" X_ITSELF},
      {VERDICT_PROVED, "%unused = spirv.UMod %x, %y : i8\n" X_ITSELF, X_ITSELF},
      {VERDICT_PROVED, "%r = arith.remui %x, %y : i8", "%r = llvm.urem %x, %y : i8"},
      {VERDICT_UNKNOWN, "%r = arith.remsi %x, %y : i8", "%r = llvm.srem %x, %y : i8"},
      {VERDICT_PROVED, "%r = llvm.srem %x, %y : i8", "%r = arith.remsi %x, %y : i8"},
      {VERDICT_WRONG, "%r = spirv.SMod %x, %y : i8", "%r = spirv.SRem %x, %y : i8"},
      {VERDICT_UNKNOWN, "%r = spirv.ShiftLeftLogical %x, %y : i8, i8", "%r = llvm.shl %x, %y : i8"},
      {VERDICT_PROVED, "%r = llvm.shl %x, %y : i8", "%r = spirv.ShiftLeftLogical %x, %y : i8, i8"},
      {VERDICT_WRONG, "%r = spirv.IAdd %x, %y : i8",
       "%r = spirv.IAdd %x, %y {no_signed_wrap} : i8"},
      {VERDICT_PROVED, "%r = spirv.IAdd %x, %y {no_signed_wrap} : i8",
       "%r = spirv.IAdd %y, %x : i8"},
      {VERDICT_PROVED, "%u = spirv.Undef : i8\n%r = spirv.ISub %u, %u : i8",
       "%r = spirv.Constant 5 : i8"},
      {VERDICT_WRONG, X_ITSELF, "%r = spirv.Undef : i8"},
      {VERDICT_UNSUPPORTED, X_ITSELF,
       "%w = builtin.unrealized_conversion_cast %x : i8 to i32\n%r = arith.trunci %w : i32 to i8"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_verdict(cases[i].verdict, LANGUAGE_MLIR,
                   arena_format(test_arena, "%s%s", function_text("src", cases[i].source),
                                function_text("tgt", cases[i].target)),
                   NULL);
}

TEST(affine_arithmetic_may_overflow_however_it_is_lowered) {
  static const char *const pairs[][2] = {
      {"affine.apply affine_map<(a, b) -> (a - b)>(%x, %y)",
       "%m = arith.constant -1 : index\n%n = arith.muli %y, %m overflow<nsw> : index\n"
       "%r = arith.addi %x, %n : index"},
      {"affine.linearize_index [%x, %y, %z] by (1, 1) : index",
       "%n = arith.addi %z, %y overflow<nsw> : index\n%r = arith.addi %n, %x : index"},
  };
  static const char head[] = "(%x: index, %y: index, %z: index) -> index {\n";
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    assert_verdict(VERDICT_UNKNOWN, LANGUAGE_MLIR,
                   arena_format(test_arena,
                                "func.func @src%s%%r = %s\nreturn %%r : index\n}\n"
                                "func.func @tgt%s%s\nreturn %%r : index\n}\n",
                                head, pairs[i][0], head, pairs[i][1]),
                   NULL);
}

static Verdict verdict_across(const char *command, const char *text) {
  Finished run = shell(text, "%s", command);
  assert_string_equal(run.err, "");
  const Function *source = module_function(parsed(LANGUAGE_MLIR, text), "f");
  const Function *target = module_function(parsed(LANGUAGE_MLIR, run.out), "f");
  assert_ptr_not_equal(source->dialect, target->dialect);
  return check_functions(test_arena, source, target, &(CheckOptions){.seconds = 10}).verdict;
}

static const char *spirv_function(const char *line) {
  return arena_format(test_arena,
                      "spirv.module Logical GLSL450 {\n"
                      "spirv.func @f(%%x: i32, %%v: vector<2xi32>, %%n: i32) -> i32 \"None\" {\n"
                      "%%y = spirv.CompositeExtract %%v[1 : i32] : vector<2xi32>\n"
                      "%%zero = spirv.Constant 0 : i32\n%%all = spirv.Constant 32 : i32\n"
                      "%s\nspirv.ReturnValue %%r : i32\n}\n}",
                      line);
}

TEST(spirv_is_checked_against_its_lowering) {
  const char *command = "mlir-opt-22 --convert-spirv-to-llvm";
  assert_int_equal(verdict_across(command, spirv_function("%r = spirv.IMul %x, %y : i32")),
                   VERDICT_PROVED);
  const char *whole_field = "%r = spirv.BitFieldUExtract %x, %zero, %all : i32, i32, i32";
  assert_int_equal(verdict_across(command, spirv_function(whole_field)), VERDICT_WRONG);
}

TEST(a_loop_is_checked_against_its_lowering) {
  const char *text =
      "func.func @f(%x: i8, %c: i1) -> i8 {\n"
      "%zero = index.constant 0\n%one = index.constant 1\n%three = index.constant 3\n"
      "%r = scf.for %i = %zero to %three step %one iter_args(%a = %x) -> i8 {\n"
      "  %b = arith.muli %a, %x : i8\n  scf.yield %b : i8\n}\nreturn %r : i8\n}";
  assert_int_equal(verdict_across("mlir-opt-22 --convert-scf-to-cf --convert-to-llvm "
                                  "--reconcile-unrealized-casts",
                                  text),
                   VERDICT_PROVED);
}

TEST(calls_are_followed_or_kept_in_order) {
  const char *callees =
      "func.func private @outside(i8) -> i8\n"
      "func.func @twice(%a: i8) -> i8 {\n%r = arith.addi %a, %a : i8\nreturn %r : i8\n}\n";
  static const struct {
    Verdict verdict;
    const char *source, *target;
  } cases[] = {
      {VERDICT_PROVED, "%r = func.call @twice(%x) : (i8) -> i8", "%r = arith.addi %x, %x : i8"},
      {VERDICT_WRONG, "%r = func.call @outside(%x) : (i8) -> i8",
       "%r = func.call @outside(%y) : (i8) -> i8"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_verdict(cases[i].verdict, LANGUAGE_MLIR,
                   arena_format(test_arena, "%s%s%s", callees,
                                function_text("src", cases[i].source),
                                function_text("tgt", cases[i].target)),
                   NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_what_holds_under_every_reading_is_decided),
      cmocka_unit_test(affine_arithmetic_may_overflow_however_it_is_lowered),
      cmocka_unit_test(calls_are_followed_or_kept_in_order),
      cmocka_unit_test(spirv_is_checked_against_its_lowering),
      cmocka_unit_test(a_loop_is_checked_against_its_lowering),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
