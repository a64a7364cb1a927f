// The help, the man page, completion, and what only a terminal shows.
#include "tests/support/check_command.h"

TEST(the_man_page_is_well_formed_and_has_the_options_and_examples) {
  Finished run = shell(NULL, "$FOLDCHECK --man-page | groff -man -ww -Tascii -P-cbou -rLL=200n");
  assert_string_equal(run.err, "");
  assert_contains(run.out, "--min-decided SHARE");
  assert_contains(run.out, "foldcheck check test/ --with 'opt-22 -passes=instcombine'");
}

TEST(the_manual_names_every_option) {
  Finished run = shell(
      NULL, "$FOLDCHECK --bash-completion | grep options=. | grep -oE -- '--[a-z0-9-]+' |"
            "sort -u | while read -r option; do\n"
            "  grep -qE -- \"\\`$option[ \\`]\" docs/commands.md && echo ok || echo \"$option\"\n"
            "done | sort -u");
  assert_string_equal(run.out, "ok\n");
}

TEST(bash_completes_commands_options_and_lists) {
  const char *script = "source <($FOLDCHECK --bash-completion)\n"
                       "try() {\n"
                       "  COMP_WORDS=($FOLDCHECK \"$@\") COMP_CWORD=$#\n"
                       "  _foldcheck $FOLDCHECK; echo \"${COMPREPLY[*]}\"\n"
                       "}\n"
                       "try che; try check --ju; try run --ju; try check a.l\n"
                       "try check --fail-on wrong,cr; try fuzz --rules umod-chain/r\n";
  assert_string_equal(shell(script, "bash").out,
                      "check\n--junit\n\n\nwrong,crash\numod-chain/reversed\n");
}

TEST(a_terminal_gets_colour_unless_it_is_refused) {
  write_scratch("a.ll", three_functions);
#define ON_TERMINAL                                                                                \
  "TERM=xterm script -qec '$FOLDCHECK check $SCRATCH/a.ll $SCRATCH/a.ll' /dev/null"
  assert_contains(shell(NULL, "NO_COLOR= " ON_TERMINAL).out, "a: \033[1;32mproved\033[0m");
  const char *plain = shell(NULL, "NO_COLOR=1 " ON_TERMINAL).out;
  assert_contains(plain, "3 proved");
  assert_lacks(plain, "\033");
}

TEST(the_version_names_the_libraries) {
  const char *version = shell(NULL, "$FOLDCHECK --version").out;
  assert_contains(version, "(Z3 ");
  assert_contains(version, ", LLVM ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_man_page_is_well_formed_and_has_the_options_and_examples),
      cmocka_unit_test(the_manual_names_every_option),
      cmocka_unit_test(bash_completes_commands_options_and_lists),
      cmocka_unit_test(a_terminal_gets_colour_unless_it_is_refused),
      cmocka_unit_test(the_version_names_the_libraries),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
