#include "tests/support/check_command.h"

const char three_functions[] =
    FUNCTION("a", "add i8 %x, 1") FUNCTION("b", "udiv i8 %x, 3") FUNCTION("c", "mul i8 %x, 5");

Finished check(const char *input, const char *arguments) {
  return shell(input,
               "PATH=$SCRATCH:$PWD/tests/cli:$PATH; cd $SCRATCH; $FOLDCHECK check --json %s >json;"
               "code=$?; jq -j '\"\\(.name):\\(.verdict) \"' json; exit $code",
               arguments);
}

Finished assert_checked(const char *input, const char *arguments, int status,
                        const char *verdicts) {
  Finished run = check(input, arguments);
  if (strcmp(run.out, verdicts) != 0 || run.status != status)
    fail_msg("check %s gave \"%s\" and status %d, not \"%s\" and %d\n%s", arguments, run.out,
             run.status, verdicts, status, run.err);
  return run;
}
