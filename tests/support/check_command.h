// Running `foldcheck check` from the tests in tests/cli.
#ifndef FOLDCHECK_TESTS_SUPPORT_CHECK_COMMAND_H
#define FOLDCHECK_TESTS_SUPPORT_CHECK_COMMAND_H

#include "oracle/support/list.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#define FUNCTION(name, instruction)                                                                \
  "define i8 @" name "(i8 noundef %x) {\n  %r = " instruction "\n  ret i8 %r\n}\n"
#define MLIR_FUNCTION(name, operation)                                                             \
  "func.func @" name "(%x: i8) -> i8 {\n  %r = " operation " %x, %x : i8\n  return %r : i8\n}\n"

// @a adds, @b divides with udiv and @c multiplies.
extern const char three_functions[];

// Runs in the scratch folder, and leaves the output there as `json`. What is returned in its place
// is "name:verdict " for each line.
Finished check(const char *input, const char *arguments);
Finished assert_checked(const char *input, const char *arguments, int status, const char *verdicts);

#endif
