// `check --lit` reads a test as lit does, and runs nothing but a plain opt.
#include "tests/support/check_command.h"

#include <stdbool.h>

#define SUBTRACTS FUNCTION("a", "sub i8 %x, 1")

// Its pass "bad" turns sub into add, and it leaves a trace of each call.
static void install_mock_opt(void) {
  write_scratch("my-opt", "#!/bin/sh\necho \"$*\" >>calls\ncase \"$*\" in *version*) echo '  "
                          "Default target: x86_64-linux' ;;\n"
                          "*=bad*) sed 's/= sub /= add /' ;; *) cat ;; esac\n");
  shell(NULL, "cd $SCRATCH; chmod +x my-opt; rm -f calls");
}

static void assert_lit(const char *lines, int status, const char *verdicts) {
  assert_checked(arena_format(test_arena, "%s\n%s", lines, SUBTRACTS), "- --lit --jobs 1", status,
                 verdicts);
}

TEST(run_lines_give_their_opt_stages_and_nothing_else) {
  write_scratch(
      "lit.ll",
      "; RUN: opt-22 < %s -instsimplify -domtree -dce -disable-output 2>&1 \\\n"
      "; RUN:   | FileCheck %s\n"
      "; RUN: llvm-as < %s | opt-22 -passes='function(dce)' | opt-22 -S -o %t && touch ran\n"
      "; RUN: touch ran %s\n"
      "; RUN: not opt-22 %s\n"
      "; RUN: opt-22 %s -passes=dce '-pass-remarks=$(touch ran)'; touch ran\n" FUNCTION(
          "a", "add i8 %x, 0"));
  assert_checked(NULL, "lit.ll --lit", 3, "a:proved a:proved a:unsupported a:proved ");
  assert_contains(file_text(scratch_path("json")), "passed over `RUN: not opt-22 %s`");
  assert_string_equal(shell(NULL, "cd $SCRATCH; test ! -e ran && jq -r '.with // empty' json").out,
                      "opt-22 -passes=instsimplify,dce\n"
                      "opt-22 '-passes=function(dce)' | opt-22 -S\n"
                      "opt-22 -passes=dce '-pass-remarks=$(touch ran)'\n");
  assert_checked(
      "// RUN: mlir-opt %s -split-input-file -verify-diagnostics -cse | FileCheck "
      "%s\n" MLIR_FUNCTION("a", "arith.addi") "// -----\n" MLIR_FUNCTION("a", "arith.muli"),
      "- --lit", 0, "a:proved a:proved ");
}

TEST(directives_are_read_as_lit_reads_them) {
  install_mock_opt();
  assert_lit("; RUN: my-opt %s -passes=good || my-opt <%s -o=- -passes=\\\n; RUN:bad", 1,
             "a:proved a:wrong ");
  assert_lit(
      "; DEFINE: %{pass} = good\n; DEFINE: %{run} = my-opt %s \\\n; DEFINE: -passes=%{pass}\n"
      "; RUN: %{run}\n; REDEFINE: %{pass} = bad\n; RUN: %{run}",
      1, "a:proved a:wrong ");
  assert_lit("; RUN: my-opt %s -passes=good >%t\n; RUN: FileCheck %s <%t\n; END.\n; RUN: my-opt %s "
             "-passes=bad",
             0, "a:proved ");
  assert_lit("; RUN: my-opt %s %if system-linux %{ -passes=bad %} %else %{ -passes=good %}", 1,
             "a:wrong ");
  assert_lit("; RUN: my-opt %s -passes=good | sed s/1/2/ | my-opt -passes=bad", 3,
             "a:proved a:unsupported ");
  assert_lit("; RUN: my-opt %s -passes=bad \\", 3, "a:unsupported ");
  assert_lit("; no directive", 3, "a:unsupported ");
}

TEST(conditions_decide_whether_a_test_runs) {
  static const struct {
    const char *directive;
    bool runs;
  } cases[] = {{"REQUIRES: shell, target=x86{{.*}} && !(asserts || system-darwin)", true},
               {"REQUIRES: shell, \\\n; REQUIRES: asserts", false},
               {"UNSUPPORTED: system-windows, target={{arm.*}}", true},
               {"UNSUPPORTED: system-windows, system-linux", false},
               {"XFAIL: *", false},
               {"XFAIL: asserts", true}};
  install_mock_opt();
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_lit(arena_format(test_arena, "; %s\n; RUN: my-opt %%s -passes=bad", cases[i].directive),
               cases[i].runs ? 1 : 3, cases[i].runs ? "a:wrong " : "a:unsupported ");
  assert_lit("; REQUIRES: x86-registered-target\n; RUN: opt-22 %s -passes=dce", 0, "a:proved ");
}

TEST(an_option_that_loads_starts_or_writes_something_is_not_passed_on) {
  install_mock_opt();
  assert_lit("; RUN: my-opt %s -exec-on-ir-change=true\n; RUN: my-opt %s -load a.so\n; RUN: my-opt "
             "%s --load-pass-plugin=a.so\n"
             "; RUN: my-opt %s -passes=dce,view-cfg\n; RUN: my-opt %s @options\n; RUN: my-opt %s "
             "-info-output-file=x\n; RUN: ./my-opt %s",
             3,
             "a:unsupported a:unsupported a:unsupported a:unsupported a:unsupported a:unsupported "
             "a:unsupported ");
  assert_int_equal(shell(NULL, "test -e $SCRATCH/calls").status, 1);
}

TEST(a_baseline_stands_for_the_program_of_each_line) {
  static const char test[] = "; RUN: my-opt %s -passes=bad\n" SUBTRACTS;
  install_mock_opt();
  shell(NULL,
        "cd $SCRATCH; mkdir old; printf '#!/bin/sh\\ncat\\n' >old/my-opt; chmod +x old/my-opt");
  assert_checked(test, "- --lit --baseline old", 1, "a:wrong ");
  assert_checked(test, "- --lit --baseline old/my-opt", 1, "a:wrong ");
  assert_checked(test, "- --lit --baseline my-opt", 3, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(run_lines_give_their_opt_stages_and_nothing_else),
      cmocka_unit_test(directives_are_read_as_lit_reads_them),
      cmocka_unit_test(conditions_decide_whether_a_test_runs),
      cmocka_unit_test(an_option_that_loads_starts_or_writes_something_is_not_passed_on),
      cmocka_unit_test(a_baseline_stands_for_the_program_of_each_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
