// What a verdict says beyond its name: counterexamples, reasons and assumptions.
#include "tests/support/programs.h"
#include "tests/support/test.h"

static const char *joined(Bindings bindings) {
  const char *text = "";
  LIST_EACH (binding, bindings)
    text = arena_format(test_arena, "%s%s = %s; ", text, binding->name, binding->value);
  return text;
}

static CheckResult wrong(const char *text) {
  return assert_verdict(VERDICT_WRONG, LANGUAGE_LLVM, text, NULL);
}

TEST(a_counterexample_is_small_and_traces_both_sides_to_the_first_poison) {
  CheckResult result = wrong("define i32 @src(i32 %x, i32 %y) {\n"
                             "  %a = sub i32 %x, %y\n  %b = shl i32 %a, 1\n  ret i32 %b\n}\n"
                             "define i32 @tgt(i32 %x, i32 %y) {\n"
                             "  %a = sub nuw i32 %x, %y\n  %b = shl i32 %a, 1\n  ret i32 %b\n}\n");
  assert_int_equal(result.kind, FAULT_POISON);
  assert_string_equal(joined(result.inputs), "%x = 0; %y = 1; ");
  assert_string_equal(joined(result.source.values), "%a = -1; %b = -2; ");
  assert_string_equal(joined(result.target.values), "%a = poison; %b = poison; ");
  assert_null(result.source.poison);
  assert_contains(result.target.poison, "%a = llvm.sub");
}

TEST(a_trace_ends_at_undefined_behaviour) {
  CheckResult result = wrong("define i8 @src(i8 %x) {\n  ret i8 0\n}\n"
                             "define i8 @tgt(i8 %x) {\n  %a = add i8 %x, -3\n"
                             "  %b = udiv i8 1, %a\n  %c = add i8 %b, 1\n  ret i8 0\n}\n");
  assert_int_equal(result.kind, FAULT_UB);
  assert_string_equal(joined(result.inputs), "%x = 3; ");
  assert_string_equal(joined(result.target.values), "%a = 0; ");
  assert_contains(result.target.ub, "%b = llvm.udiv");
  assert_int_equal(result.target.results.count, 0);
}

TEST(an_input_is_poison_or_undef_only_if_it_must_be) {
  assert_string_equal(joined(wrong("define i8 @src(i8 %x) {\n  ret i8 0\n}\n"
                                   "define i8 @tgt(i8 %x) {\n  %a = and i8 %x, 0\n  ret i8 %a\n}\n")
                                 .inputs),
                      "%x = poison; ");
  assert_string_equal(
      joined(wrong("define i8 @src(i8 %x) {\n  %a = shl i8 %x, 1\n  ret i8 %a\n}\n"
                   "define i8 @tgt(i8 %x) {\n  %a = add i8 %x, %x\n  ret i8 %a\n}\n")
                 .inputs),
      "%x = undef; ");
}

TEST(memory_is_shown_before_and_after_and_is_shrunk) {
  CheckResult result = wrong("define void @src(ptr %p) {\n  %v = load i16, ptr %p\n"
                             "  %w = add i16 %v, 1\n  store i16 %w, ptr %p\n  ret void\n}\n"
                             "define void @tgt(ptr %p) {\n  %v = load i16, ptr %p\n"
                             "  %w = or i16 %v, 1\n  store i16 %w, ptr %p\n  ret void\n}\n");
  assert_int_equal(result.kind, FAULT_MEMORY);
  assert_contains(joined(result.inputs), "%p = object1; object1 = 256 bytes at ");
  assert_contains(joined(result.inputs), "*object1 = 01 00; ");
  assert_string_equal(joined(result.source.memory), "*object1 = 02 00; ");
  assert_string_equal(joined(result.target.memory), "*object1 = 01 00; ");
}

TEST(calls_are_shown_in_order_with_their_results) {
  CheckResult result = wrong("declare i8 @get()\ndeclare void @put(i8)\n"
                             "define void @src() {\n  %v = call i8 @get()\n"
                             "  call void @put(i8 %v)\n  ret void\n}\n"
                             "define void @tgt() {\n  %v = call i8 @get()\n"
                             "  call void @put(i8 0)\n  ret void\n}\n");
  assert_int_equal(result.source.calls.count, 2);
  assert_string_equal(result.source.calls.items[0], "@get() = 1");
  assert_string_equal(result.source.calls.items[1], "@put(1)");
  assert_string_equal(result.target.calls.items[1], "@put(0)");
}

static CheckResult mlir_verdict(Verdict expected, const char *type, const char *source,
                                const char *target, const CheckOptions *options) {
  static const char format[] = "func.func @%s(%%x: %s, %%y: %s) -> %s {\n%s : %s\n}\n";
  const char *text = arena_format(
      test_arena, "%s%s", arena_format(test_arena, format, "src", type, type, type, source, type),
      arena_format(test_arena, format, "tgt", type, type, type, target, type));
  return assert_verdict(expected, LANGUAGE_MLIR, text, options);
}

TEST(an_unclear_point_is_named_only_if_the_outcome_rests_on_it) {
  static const char adds_remainder[] = "%r = arith.remui %x, %y : i8\nreturn %x";
  assert_contains(mlir_verdict(VERDICT_UNKNOWN, "i8", "return %x", adds_remainder, NULL).reason,
                  "arith.remui");
  mlir_verdict(VERDICT_PROVED, "i8", adds_remainder, "return %x", NULL);
  mlir_verdict(VERDICT_WRONG, "i8", adds_remainder, "return %y", NULL);
  const char *reason = assert_verdict(VERDICT_UNKNOWN, LANGUAGE_LLVM,
                                      "define i8 @src(ptr %p) {\n  %v = load volatile i8, ptr %p\n"
                                      "  %w = load i8, ptr %p\n  ret i8 undef\n}\n"
                                      "define i8 @tgt(ptr %p) {\n  %v = load volatile i8, ptr %p\n"
                                      "  %a = alloca i8\n  %w = load i8, ptr %a\n  ret i8 %w\n}\n",
                                      NULL)
                           .reason;
  assert_contains(reason, "uninitialised");
  assert_lacks(reason, "volatile");
}

TEST(a_fold_of_the_index_dialect_must_hold_at_both_widths) {
  static const char halves[] = "%a = index.constant 4294967296\n%b = index.constant 2\n"
                               "%r = index.divu %a, %b\nreturn %r";
  static const char folded[] = "%r = index.constant 2147483648\nreturn %r";
  CheckResult result = mlir_verdict(VERDICT_WRONG, "index", halves, folded, NULL);
  assert_string_equal(result.assumes.items[0], "index is 32 bits wide");
  result =
      mlir_verdict(VERDICT_PROVED, "index", halves, folded, &(CheckOptions){.index_width = 64});
  assert_string_equal(result.assumes.items[0], "index is 64 bits wide");
  result = mlir_verdict(VERDICT_PROVED, "index", "%r = index.add %x, %y\nreturn %r",
                        "%r = index.add %y, %x\nreturn %r", NULL);
  assert_string_equal(result.assumes.items[0], "index is 32 or 64 bits wide");
}

TEST(a_fold_of_another_dialect_may_take_index_to_be_wide) {
  static const char folded[] = "%r = arith.constant 2147483648 : index\nreturn %r";
  mlir_verdict(VERDICT_PROVED, "index",
               "%a = arith.constant 4294967296 : index\n%b = arith.constant 2 : index\n"
               "%r = arith.divui %a, %b : index\nreturn %r",
               folded, NULL);
  mlir_verdict(VERDICT_UNKNOWN, "index",
               "%a = index.constant 4294967296\n%b = index.constant 1\n%c = index.add %b, %b\n"
               "%r = arith.divui %a, %c : index\nreturn %r",
               folded, NULL);
}

static Verdict verdict_across(const char *source, const char *target) {
  return check_functions(test_arena, parsed(LANGUAGE_LLVM, source)->functions.items[0],
                         parsed(LANGUAGE_LLVM, target)->functions.items[0], &(CheckOptions){0})
      .verdict;
}

TEST(the_layout_is_the_sources_unless_the_target_states_one) {
  static const char big[] = "target datalayout = \"E-p:32:32\"\n"
                            "define void @f(ptr %p) {\n  store i16 1, ptr %p\n  ret void\n}\n";
  static const char same[] = "define void @f(ptr %p) {\n  store <2 x i8> <i8 0, i8 1>, ptr %p\n"
                             "  ret void\n}\n";
  assert_int_equal(verdict_across(big, same), VERDICT_PROVED);
  assert_int_equal(verdict_across(strchr(big, '\n'), same), VERDICT_WRONG);
}

TEST(a_run_starts_from_the_initialisers) {
  const Module *module = parsed(LANGUAGE_LLVM, "@g = global {i8, ptr} {i8 7, ptr @g}\n"
                                               "define i8 @f(i64 %i) {\n"
                                               "  %p = getelementptr i8, ptr @g, i64 %i\n"
                                               "  %q = load ptr, ptr %p\n"
                                               "  %v = load i8, ptr %q\n  ret i8 %v\n}\n");
  assert_string_equal(ran(module, "8"), "7");
  assert_string_equal(ran(module, "16"), "ub");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_counterexample_is_small_and_traces_both_sides_to_the_first_poison),
      cmocka_unit_test(a_trace_ends_at_undefined_behaviour),
      cmocka_unit_test(an_input_is_poison_or_undef_only_if_it_must_be),
      cmocka_unit_test(memory_is_shown_before_and_after_and_is_shrunk),
      cmocka_unit_test(calls_are_shown_in_order_with_their_results),
      cmocka_unit_test(an_unclear_point_is_named_only_if_the_outcome_rests_on_it),
      cmocka_unit_test(a_fold_of_the_index_dialect_must_hold_at_both_widths),
      cmocka_unit_test(a_fold_of_another_dialect_may_take_index_to_be_wide),
      cmocka_unit_test(the_layout_is_the_sources_unless_the_target_states_one),
      cmocka_unit_test(a_run_starts_from_the_initialisers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
