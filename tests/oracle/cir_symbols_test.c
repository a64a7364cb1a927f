// Module properties, against a lowering that is written out in LLVM IR and then damaged.
#include "oracle/check/symbols.h"
#include "tests/support/cir.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const Module *source(void) {
  return parsed(LANGUAGE_MLIR, file_text("tests/cir/symbols.cir"));
}

static const Module *target_with(const char *old, const char *replacement) {
  const char *text = file_text("tests/cir/symbols.ll"), *at = strstr(text, old);
  assert_non_null(at);
  return parsed(LANGUAGE_LLVM, arena_format(test_arena, "%.*s%s%s", (int)(at - text), text,
                                            replacement, at + strlen(old)));
}

static void assert_proved(const Module *target) {
  assert_int_equal(check_symbols(test_arena, source(), target).count, 4);
  CheckResult result = checked_lowering(source(), target, &(CheckOptions){.seconds = 10});
  if (result.verdict != VERDICT_PROVED)
    fail_msg("%s: %s", verdict_name(result.verdict), result.reason);
}

TEST(the_written_lowering_is_proved) { assert_proved(target_with("", "")); }

TEST(the_built_in_lowering_is_proved_once_translated) {
  Finished translated = shell(printed(lowered_by("cir-symbols", source(), NULL)),
                              "mlir-translate-22 --mlir-to-llvmir");
  assert_string_equal(translated.err, "");
  assert_proved(parsed(LANGUAGE_LLVM, translated.out));
  assert_contains(translated.out, "@limit = weak_odr hidden addrspace(3) constant i32 9");
  assert_contains(translated.out, "@.str.1.annotation = private unnamed_addr constant [7 x i8]");
  assert_contains(translated.out, "@.str.annotation.arg = private unnamed_addr constant [5 x i8] "
                                  "c\"fast\\00\", align 1");
  assert_contains(translated.out, "@.args.annotation = ");
  assert_lacks(translated.out, "@.args.1.annotation");
}

TEST(each_damaged_property_is_wrong) {
  static const struct {
    const char *old, *replacement, *symbol, *reason;
  } cases[] = {
      {"weak_odr", "weak", "limit", "linkage: weak_odr became weak"},
      {"hidden", "protected", "limit", "visibility"},
      {"addrspace(3)", "addrspace(2)", "limit", "address space: 3 became 2"},
      {"constant i32", "global i32", "limit", "constness"},
      {"i32 9", "i32 8", "limit", "initialiser: 9 became 8"},
      {"i32 9", "i32 9, align 2", "limit", "alignment"},
      {"@limit =", "@other =", "limit", "missing"},
      {"i8 1,", "i8 -1,", "entry", "initialiser[0]"},
      {"i32 0, i32 0]", "i32 0, i32 undef]", "entry", "initialiser[1][2]: 0 became undef"},
      {"i32 1, i32 2)", "i32 1, i32 1)", "inner", "@entry+12 became @entry+8"},
      {"extern_weak", "", "peek", "linkage"},
      {"spir_func i32 @peek(ptr addrspace(1))", "spir_func i32 @peek(ptr addrspace(4))", "peek",
       "address space"},
      {"spir_kernel", "spir_func", "kernel", "calling convention"},
      {"call spir_func", "call", "kernel", "a call of @peek"},
      {"memory(read)", "memory(none)", "kernel", "memory(none)"},
      {"memory(read)", "", "kernel", "memory(read)"},
      {"nounwind willreturn", "nounwind", "kernel", "willreturn"},
      {"i32 4, ptr", "i32 5, ptr", "llvm.global.annotations", "line 5"},
      {"c\"unit.c\\00", "c\"unit.cc", "llvm.global.annotations", "no terminated string"},
      {"@fast, i32 2", "@fast, i32 3", "llvm.global.annotations", "3 : i32"},
      {"i32 7, ptr @arguments", "i32 7, ptr null", "llvm.global.annotations", "\"fast\""},
      {"@entry, ptr @tuned", "@inner, ptr @tuned", "llvm.global.annotations", "@inner"},
      {"@entry, ptr @tuned", "@entry, ptr @twin", "llvm.global.annotations", "became twin"},
      {"align 1", "section \"llvm.metadata\"", "llvm.global.annotations", "section"},
  };
  const Module *module = source();
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    SymbolResults results =
        check_symbols(test_arena, module, target_with(cases[i].old, cases[i].replacement));
    const char *faults = "";
    LIST_EACH (symbol, results)
      if (symbol->result.verdict == VERDICT_WRONG)
        faults =
            arena_format(test_arena, "%s%s: %s\n", faults, symbol->name, symbol->result.reason);
    assert_contains(faults, cases[i].reason);
    assert_memory_equal(faults, cases[i].symbol, strlen(cases[i].symbol));
    assert_string_equal(strchr(faults, '\n'), "\n");
  }
}

TEST(other_pairs_have_no_results) {
  const Module *target = target_with("", "");
  assert_int_equal(check_symbols(test_arena, target, target).count, 0);
  assert_int_equal(check_symbols(test_arena, source(), source()).count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_written_lowering_is_proved),
      cmocka_unit_test(the_built_in_lowering_is_proved_once_translated),
      cmocka_unit_test(each_damaged_property_is_wrong),
      cmocka_unit_test(other_pairs_have_no_results),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
