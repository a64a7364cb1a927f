// --cache saves work, and never changes a verdict.
#include "tests/support/check_command.h"

#define READS_TABLE(name) FUNCTION(name, "load i8, ptr @table")

static int empty_cache(void **state) {
  (void)state;
  return shell(NULL, "rm -rf %s", scratch_path("cache")).status;
}

// An entry that is written again is a new file.
static const char *entries(void) {
  return shell(NULL, "find $SCRATCH/cache -type f -printf '%%p %%i\\n' | sort").out;
}

TEST(a_second_run_asks_neither_the_solver_nor_the_tool_for_steps) {
  static const char arguments[] =
      "- --each-pass --cache cache --with 'my-opt -passes=function-attrs,instcombine'";
  write_scratch("my-opt", "#!/bin/sh\necho \"$*\" >>calls\nexec opt-22 \"$@\"\n");
  shell(NULL, "chmod +x $SCRATCH/my-opt");
  assert_checked(FUNCTION("a", "mul i8 %x, 4"), arguments, 0, "a:proved a:proved ");
  const char *first = file_text(scratch_path("json"));
  const char *kept = entries();
  assert_contains(shell(NULL, "cat $SCRATCH/calls; rm $SCRATCH/calls").out, "-print");
  assert_checked(FUNCTION("a", "mul i8 %x, 4"), arguments, 0, "a:proved a:proved ");
  assert_string_equal(file_text(scratch_path("json")), first);
  assert_string_equal(entries(), kept);
  assert_lacks(file_text(scratch_path("calls")), "-print");
}

TEST(an_entry_outlasts_an_edit_of_another_function) {
  assert_checked(FUNCTION("src", "mul i8 %x, 4") FUNCTION("tgt", "shl i8 %x, 2"), "- --cache cache",
                 0, "src:proved ");
  const char *kept = entries();
  assert_contains(kept, "cache/");
  assert_checked(FUNCTION("other", "add i8 %x, 1") FUNCTION("src", "mul i8 %x, 4")
                     FUNCTION("tgt", "shl i8 %x, 2"),
                 "- --cache cache", 0, "src:proved ");
  assert_string_equal(entries(), kept);
}

#define PAIR(table, callee)                                                                        \
  "@table = constant i8 " table "\n" FUNCTION("callee", callee)                                    \
      FUNCTION("src", "call i8 @callee(i8 %x)") READS_TABLE("tgt")

TEST(all_that_a_verdict_rests_on_is_in_its_key) {
  assert_checked(PAIR("0", "sub i8 %x, %x"), "- --cache cache", 0, "src:proved ");
  assert_checked(PAIR("1", "sub i8 %x, %x"), "- --cache cache", 1, "src:wrong ");
  assert_checked(PAIR("0", "add i8 %x, %x"), "- --cache cache", 1, "src:wrong ");
  static const char doubles[] =
      "define i8 @src(i8 %x) {\n  %r = mul i8 %x, 2\n  ret i8 %r\n}\ndefine i8 @tgt(i8 %x) {\n  %r "
      "= add i8 %x, %x\n  ret i8 %r\n}\n";
  assert_checked(doubles, "- --cache cache --no-undef-inputs", 0, "src:proved ");
  assert_checked(doubles, "- --cache cache", 1, "src:wrong ");
  assert_checked(MLIR_FUNCTION("src", "arith.andi") MLIR_FUNCTION("tgt", "arith.ori")
                     MLIR_FUNCTION("src_b", "arith.andi") MLIR_FUNCTION("tgt_b", "arith.xori"),
                 "- --cache cache --jobs 1", 1, "src:proved src_b:wrong ");
}

TEST(a_damaged_entry_counts_as_absent) {
  static const char *const damages[] = {
      "truncate -s -1 $f", "truncate -s 0 $f", "truncate -s 2M $f",
      "sed -i 's/\"verdict\": 0/\"verdict\": 7/' $f", "rm $f; mkfifo $f"};
  for (size_t i = 0; i < COUNT_OF(damages); i++) {
    assert_checked(FUNCTION("a", "add i8 %x, 1"), "- --with cat --cache cache", 0, "a:proved ");
    assert_int_equal(
        shell(NULL, "f=$(find $SCRATCH/cache -type f) && [ -s $f ] && %s", damages[i]).status, 0);
  }
  assert_checked(FUNCTION("a", "add i8 %x, 1"), "- --with cat --cache cache", 0, "a:proved ");
  assert_contains(assert_checked(three_functions, "- --with cat --cache json", 2, "").err,
                  "cannot keep a cache");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(a_second_run_asks_neither_the_solver_nor_the_tool_for_steps,
                             empty_cache),
      cmocka_unit_test_setup(an_entry_outlasts_an_edit_of_another_function, empty_cache),
      cmocka_unit_test_setup(all_that_a_verdict_rests_on_is_in_its_key, empty_cache),
      cmocka_unit_test_setup(a_damaged_entry_counts_as_absent, empty_cache),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
