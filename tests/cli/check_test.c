// `check` and `run`, and the command line itself, as a user meets them.
#include "tests/support/check_command.h"

TEST(two_files_are_paired_by_name_in_the_order_of_the_source) {
  write_scratch("src.ll", three_functions);
  write_scratch("tgt.ll", FUNCTION("b", "lshr i8 %x, 1") FUNCTION("a", "sub i8 %x, -1"));
  assert_checked(NULL, "src.ll tgt.ll --jobs 3", 1, "a:proved b:wrong c:unsupported ");
  assert_checked(NULL, "tgt.ll src.ll", 1, "b:wrong a:proved c:unsupported ");
  assert_checked(NULL, "src.ll tgt.ll --function a", 0, "a:proved ");
  assert_checked(NULL, "src.ll tgt.ll --function=@c", 3, "c:unsupported ");
}

TEST(one_file_pairs_src_with_tgt) {
  assert_checked(FUNCTION("src", "add i8 %x, %x") FUNCTION("tgt", "shl i8 %x, 1")
                     FUNCTION("tgt_lone", "add i8 %x, 1") FUNCTION(
                         "src_w", "add i8 %x, 1") "define i16 @tgt_w(i16 %x) {\n  ret i16 %x\n}\n",
                 "-", 3, "src:proved tgt_lone:unsupported src_w:unsupported ");
  Finished run = check(three_functions, "-");
  assert_int_equal(run.status, 2);
  assert_contains(run.err, "no @src and @tgt");
}

TEST(a_wrong_report_shows_programs_input_values_and_the_first_poison) {
  Finished run = shell(FUNCTION("src", "add i8 %x, 1") FUNCTION("tgt", "add nsw i8 %x, 1"),
                       "$FOLDCHECK check -");
  static const char *const parts[] = {"<stdin>: src: wrong: the target adds poison",
                                      "add i8 %x, 1",
                                      "add nsw i8 %x, 1",
                                      "%x = 127",
                                      "%r = -128",
                                      "%r = poison",
                                      "first poison: %r"};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    assert_contains(run.out, parts[i]);
  assert_lacks(run.out, "\033");
}

TEST(a_tool_that_fails_on_one_function_costs_one_verdict) {
  static const struct {
    const char *command;
    int status;
    const char *verdict, *reason;
  } cases[] = {
      {"mock-tool crash udiv", 1, "crash", "SIGSEGV"},
      {"mock-tool hang udiv' --tool-timeout '1", 1, "crash", "hung"},
      {"mock-tool flood udiv", 1, "crash", "flooded"},
      {"mock-tool swell udiv' --memory '100", 1, "crash", "100 MB"},
      {"mock-tool refuse udiv", 3, "unsupported", "no thanks"},
      {"mock-tool fixpoint udiv", 3, "unsupported", "no-verify-fixpoint"},
      {"sed s/udiv.i8.%x/udiv\\ i8\\ %r/", 1, "invalid", "cannot be read"},
      {"sed s/udiv/bogus/", 1, "invalid", "cannot be read"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_checked(three_functions, arena_format(test_arena, "- --with '%s'", cases[i].command),
                   cases[i].status,
                   arena_format(test_arena, "a:proved b:%s c:proved ", cases[i].verdict));
    assert_contains(file_text(scratch_path("json")), cases[i].reason);
  }
}

TEST(a_tool_that_fails_on_everything_is_an_error) {
  static const char *const cases[][2] = {
      {"no-such-tool", "not found"},
      {"opt-22 -passes=no-such-pass", "no-such-pass"},
      {"mock-tool refuse define", "no thanks"},
      {"kill -s SEGV $$", "SIGSEGV"},
      {"true", "wrote none of the functions"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Finished run = check(three_functions, arena_format(test_arena, "- --with '%s'", cases[i][0]));
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, cases[i][1]);
  }
}

TEST(a_missed_fixpoint_is_told_once_and_the_function_is_still_checked) {
  write_scratch("picky", "case $1 in *no-verify*) exec opt-22 \"$1\" ;; esac\n"
                         "exec mock-tool fixpoint udiv\n");
  write_scratch("src.ll", three_functions);
  Finished run = check(NULL, "src.ll src.ll --with 'sh picky -passes=instcombine,dce'");
  assert_string_equal(run.out, "a:proved b:proved c:proved a:proved b:proved c:proved ");
  assert_contains(run.err, "instcombine<no-verify-fixpoint>");
  assert_string_equal(strchr(run.err, '\n'), "\n");
}

TEST(a_rule_that_crashes_on_one_function_costs_one_verdict) {
  assert_checked(
      MLIR_FUNCTION(
          "a", "spirv.UMod") "func.func @b(%x: i8) -> i8 {\n"
                             "  %six = spirv.Constant 6 : i8\n  %zero = spirv.Constant 0 : i8\n"
                             "  %a = spirv.UMod %x, %six : i8\n  %b = spirv.UMod %a, %zero : i8\n"
                             "  return %b : i8\n}\n",
      "- --rules umod-chain/zero-divisor", 1, "a:proved b:crash ");
}

TEST(a_tool_that_refuses_one_chunk_of_several_is_no_error) {
  const char *chunks =
      MLIR_FUNCTION("a", "arith.addi") "// -----\n" MLIR_FUNCTION("b", "arith.muli");
  assert_checked(chunks, "- --with 'mock-tool refuse muli'", 3, "a:proved b:unsupported ");
  assert_checked(chunks, "- --with 'mock-tool refuse arith'", 2, "a:unsupported b:unsupported ");
}

TEST(a_local_function_may_be_fitted_to_its_callers_or_deleted) {
  const char *program = "define internal i8 @local(i8 noundef %x) {\n  %r = mul i8 %x, 3\n"
                        "  call void @use(i8 %r)\n  ret i8 %x\n}\ndeclare void @use(i8)\n"
                        "define void @f() {\n  call i8 @local(i8 2)\n  ret void\n}\n";
  assert_checked(program, "- --function local --with 'opt-22 -passes=ipsccp'", 3, "local:unknown ");
  assert_checked(program, "- --function local --with 'sed s/mul/add/'", 1, "local:wrong ");
  Finished run = check(program, "- --with 'opt-22 -passes=inline'");
  assert_lacks(run.out, "local");
  assert_contains(run.err, "@local has no partner");
}

TEST(the_source_is_read_under_the_layout_that_the_tool_gave_it) {
  const char *size = "define i64 @size() {\n  %p = getelementptr ptr, ptr null, i32 1\n"
                     "  %r = ptrtoint ptr %p to i64\n  ret i64 %r\n}\n";
  assert_checked(size, "- --with 'opt-22 -passes=instcombine -data-layout=p:32:32'", 0,
                 "size:proved ");
}

TEST(nothing_that_a_tool_started_outlives_a_killed_check) {
  write_scratch("linger", "sleep 600 & echo $! >pid.new; mv pid.new pid; wait\n");
  Finished run = shell(three_functions,
                       "cd $SCRATCH; cat >a.ll; $FOLDCHECK check a.ll --with 'sh linger' &\n"
                       "until [ -f pid ]; do sleep 0.05; done; kill -s KILL $!\n"
                       "for try in $(seq 400); do\n"
                       "  grep -qs 'State:.[RSD]' /proc/$(cat pid)/status || exit 0; sleep 0.05\n"
                       "done; exit 1");
  assert_int_equal(run.status, 0);
}

TEST(run_prints_results_or_undefined_behaviour) {
  static const struct {
    const char *arguments;
    int status;
    const char *text;
  } cases[] = {
      {"--function quotient -2", 0, "-4\n"},
      {"--function quotient 0", 0, "ub: "},
      {"--function next poison", 0, "poison\n"},
      {"--function next 0x10 --json", 0, "\"results\": [\"17\"]"},
      {"--function next 1 2", 2, "@next"},
      {"--function nxet 1", 2, "did you mean @next?"},
      {"1", 2, "--function"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Finished run = shell(
        FUNCTION("quotient",
                 "sdiv i8 8, %x") "define i8 @next(i8 %x) {\n  %r = add i8 %x, 1\n  ret i8 %r\n}\n",
        "$FOLDCHECK run - %s", cases[i].arguments);
    assert_int_equal(run.status, cases[i].status);
    assert_contains(run.status ? run.err : run.out, cases[i].text);
  }
}

TEST(bad_usage_is_named) {
  static const char *const cases[][2] = {
      {"", "Usage"},
      {"chekc", "did you mean check?"},
      {"check", "needs an argument"},
      {"check a.ll --jsno", "did you mean --json?"},
      {"check a.ll --jobs 0", "from 1 to"},
      {"check a.ll --timeout nan", "positive number"},
      {"check a.ll --with", "needs a value"},
      {"check a.ll --seed 1", "does not take --seed"},
      {"check a.ll --with cat --rules all", "either"},
      {"check a.ll --fail-on wrong,crsh", "did you mean crash?"},
      {"check a.ll --min-decided 90", "0.9 or 90%"},
      {"check a.ll --junit no/such/folder", "cannot write no/such/folder"},
      {"check no-such.ll", "no-such.ll: No such file"},
      {"--version >/dev/full", "cannot write"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Finished run = shell(NULL, "$FOLDCHECK %s", cases[i][0]);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, cases[i][1]);
  }
  assert_contains(shell(NULL, "$FOLDCHECK check --help").out, "--with CMD");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_files_are_paired_by_name_in_the_order_of_the_source),
      cmocka_unit_test(one_file_pairs_src_with_tgt),
      cmocka_unit_test(a_wrong_report_shows_programs_input_values_and_the_first_poison),
      cmocka_unit_test(a_tool_that_fails_on_one_function_costs_one_verdict),
      cmocka_unit_test(a_tool_that_fails_on_everything_is_an_error),
      cmocka_unit_test(a_missed_fixpoint_is_told_once_and_the_function_is_still_checked),
      cmocka_unit_test(a_rule_that_crashes_on_one_function_costs_one_verdict),
      cmocka_unit_test(a_tool_that_refuses_one_chunk_of_several_is_no_error),
      cmocka_unit_test(a_local_function_may_be_fitted_to_its_callers_or_deleted),
      cmocka_unit_test(the_source_is_read_under_the_layout_that_the_tool_gave_it),
      cmocka_unit_test(nothing_that_a_tool_started_outlives_a_killed_check),
      cmocka_unit_test(run_prints_results_or_undefined_behaviour),
      cmocka_unit_test(bad_usage_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
