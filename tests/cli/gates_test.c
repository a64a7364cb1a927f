// What a review or a CI job adds to `check`.
#include "tests/support/check_command.h"

#define BREAKS_B_AND_C "- --with 'sed -e s/udiv/sdiv/ -e s/mul/add/' "

TEST(only_faults_that_the_baseline_lacks_are_reported) {
  Finished run =
      assert_checked(three_functions, BREAKS_B_AND_C "--baseline 'sed s/mul/sub/'", 1, "b:wrong ");
  assert_contains(run.err, "2 of 3 functions differed");
  assert_checked(three_functions, "- --with 'sed s/mul/add/' --baseline 'sed s/mul/sub/'", 0, "");
  run = assert_checked(three_functions, "- --with 'sed s/mul/add/' --baseline 'sed s/mul/add/'", 3,
                       "");
  assert_contains(run.err, "nothing was tested");
}

TEST(a_failing_baseline_is_not_the_fault_of_the_patch) {
  assert_checked(three_functions, "- --with 'sed s/mul/add/' --baseline 'mock-tool crash mul'", 3,
                 "c:unknown ");
  assert_contains(assert_checked(three_functions, BREAKS_B_AND_C "--baseline false", 2, "").err,
                  "cannot use --baseline");
}

TEST(a_lowering_gives_unknown_operations_their_meaning) {
  static const char program[] =
      "func.func @f(%x: i8) -> i8 {\n  %r = \"my.addi\"(%x, %x) : (i8, i8) -> i8\n  return %r : "
      "i8\n}\n" MLIR_FUNCTION("known", "arith.subi");
  assert_checked(program, "- --with 'sed s/addi/muli/' --lower 'sed s/my/arith/'", 1,
                 "f:wrong known:proved ");
  assert_string_equal(shell(NULL, "jq -c .assumes $SCRATCH/json").out,
                      "[\"the lowering 'sed s/my/arith/' is trusted\"]\nnull\n");
  assert_checked(program, "- --with cat --lower 'mock-tool crash my.addi'", 3,
                 "f:unsupported known:proved ");
  assert_contains(file_text(scratch_path("json")), "--lower failed on the source");
  assert_contains(assert_checked(program, "- --with cat --lower false", 2, "").err,
                  "cannot use --lower");
}

TEST(a_known_fault_stays_known_under_other_names_and_another_compiler) {
  check(three_functions, "- --with 'sed s/mul/add/'");
  // Users have stored this, so it must never change.
  assert_contains(file_text(scratch_path("json")), "\"fingerprint\": \"v1-0e9a090261807d5c\"");
  shell(NULL, "cp $SCRATCH/json $SCRATCH/known.jsonl");
  assert_checked("define i8 @other(i8 noundef %y) {\n  %z = mul i8 %y, 5\n  ret i8 %z\n}\n",
                 "- --with 'sed s/mul/sub/' --known known.jsonl", 0, "other:wrong ");
  write_scratch("known.txt", "# reported\r\nv1-0e9a090261807d5c  # c\r\n");
  assert_checked(three_functions, BREAKS_B_AND_C "--known known.txt", 1,
                 "a:proved b:wrong c:wrong ");
  assert_string_equal(shell(NULL, "jq -j .known $SCRATCH/json").out, "nullnulltrue");
  write_scratch("damaged.txt", "\nv1-123\n");
  assert_contains(assert_checked(NULL, "a.ll --known damaged.txt", 2, "").err, "damaged.txt:2: ");
}

TEST(the_findings_of_a_campaign_are_known_to_check) {
  shell(NULL, "cd $SCRATCH; $FOLDCHECK fuzz --rules iaddcarry-zero/swapped --count 200 --jobs 1");
  Finished run = check(NULL, "findings/*/src.mlir --rules iaddcarry-zero/swapped --known findings");
  assert_contains(run.out, ":wrong");
  assert_int_equal(run.status, 0);
}

TEST(gates_decide_the_status) {
  static const struct {
    const char *options;
    int status;
  } cases[] = {
      {"--fail-on crash", 0},
      {"--fail-on crash,unsupported", 3},
      {"--fail-on crash --min-decided 70%", 3},
      {"--function c --min-decided 0", 0},
      {"--function c --fail-on wrong,invalid,crash", 3},
      {"--min-decided 0.6 --junit report.xml", 1},
  };
  write_scratch("src.ll", three_functions);
  write_scratch("tgt.ll", FUNCTION("a", "add i8 %x, 1") FUNCTION("b", "sdiv i8 %x, 3"));
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_int_equal(
        check(NULL, arena_format(test_arena, "src.ll tgt.ll %s", cases[i].options)).status,
        cases[i].status);
  assert_string_equal(
      shell(NULL, "xmllint --xpath 'concat(//testsuite/@tests, //@failures, //@skipped, "
                  "//testcase[failure]/@name, //failure/@type, //testcase[skipped]/@name)' "
                  "$SCRATCH/report.xml")
          .out,
      "311bwrongc\n");
}

TEST(a_finding_covers_its_fold_with_other_constants_until_it_is_fixed) {
  shell(NULL, "mkdir -p $SCRATCH/known/f");
  write_scratch("known/f/src.ll", FUNCTION("f", "mul i8 %x, -1"));
  write_scratch(
      "known/f/finding.json",
      "{\"file\": \"src.ll\", \"verdict\": \"wrong\", \"cause\": \"mul\", \"with\": \"opt\"}");
  assert_checked(three_functions, "- --known known --with 'sed s/mul/add/'", 0,
                 "a:proved b:proved c:wrong ");
  assert_checked(three_functions, "- --known known --with 'sed -e /-1/s/mul/add/ -e s/mul/xor/'", 1,
                 "a:proved b:proved c:wrong ");
  assert_checked(FUNCTION("g", "mul nsw i8 %x, -1"),
                 "- --known known --with 'sed \"s/mul nsw/add/\"'", 1, "g:wrong ");
}

TEST(a_run_that_never_starts_leaves_no_green_report) {
  assert_checked(three_functions, "- --with cat --junit stale.xml", 0,
                 "a:proved b:proved c:proved ");
  assert_checked(three_functions, "- --wiht cat --junit stale.xml", 2, "");
  assert_contains(file_text(scratch_path("stale.xml")), "<error");
}

#define COPIES(name)                                                                               \
  "define void @" name "(ptr noundef %a, ptr noundef %b) {\n  call void "                          \
  "@llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 2, i1 false)\n  ret void\n}\n"
#define COPIES_AS_INTEGER "- --with 'opt-22 -S -passes=instcombine | sed s/mul/add/' "

TEST(disputed_rewrites_come_last_and_can_be_left_out) {
  static const char module[] = COPIES("a") COPIES("b") FUNCTION("c", "mul i8 %x, 5");
  assert_checked(module, COPIES_AS_INTEGER "--fail-on wrong", 1, "c:wrong a:wrong b:wrong ");
  assert_checked(COPIES("a"), COPIES_AS_INTEGER, 1, "a:wrong ");
  assert_contains(file_text(scratch_path("json")), "\"disputed\": \"https:");
  assert_checked(COPIES("a"), COPIES_AS_INTEGER "--fail-on wrong", 0, "a:wrong ");
  assert_checked(COPIES("a"), COPIES_AS_INTEGER "--fail-on disputed", 1, "a:wrong ");
  assert_string_equal(
      shell(module, "$FOLDCHECK check " COPIES_AS_INTEGER
                    "| grep -oE '^(LLVM makes|Source|1 wrong.*)|\\(disputed' | paste -sd';'")
          .out,
      "Source;LLVM makes;(disputed;Source;(disputed;1 wrong, 2 disputed\n");
}

TEST(a_function_differs_from_the_baseline_if_a_table_that_it_reads_does) {
  assert_checked("@table = internal constant i8 7\n" FUNCTION("reads", "load i8, ptr @table")
                     FUNCTION("other", "add i8 %x, 1"),
                 "- --with 'sed s/7/9/' --baseline cat", 1, "reads:wrong ");
  assert_checked("func.func @f() {\n  \"test.op\"() : () -> ()\n  return\n}\n",
                 "- --with cat --baseline cat", 3, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_faults_that_the_baseline_lacks_are_reported),
      cmocka_unit_test(a_failing_baseline_is_not_the_fault_of_the_patch),
      cmocka_unit_test(a_lowering_gives_unknown_operations_their_meaning),
      cmocka_unit_test(a_known_fault_stays_known_under_other_names_and_another_compiler),
      cmocka_unit_test(the_findings_of_a_campaign_are_known_to_check),
      cmocka_unit_test(gates_decide_the_status),
      cmocka_unit_test(a_finding_covers_its_fold_with_other_constants_until_it_is_fixed),
      cmocka_unit_test(a_run_that_never_starts_leaves_no_green_report),
      cmocka_unit_test(disputed_rewrites_come_last_and_can_be_left_out),
      cmocka_unit_test(a_function_differs_from_the_baseline_if_a_table_that_it_reads_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
