// Running commands from tests. $FOLDCHECK is the program under test, for those in tests/cli.
#ifndef FOLDCHECK_TESTS_SUPPORT_SHELL_H
#define FOLDCHECK_TESTS_SUPPORT_SHELL_H

typedef struct {
  int status; // 128 plus the signal if one ended it
  const char *out, *err;
} Finished;

// Runs a shell command in the project's root, with `input` (or nothing) on standard input.
__attribute__((format(printf, 2, 3))) Finished shell(const char *input, const char *format, ...);

// A path in a folder that is removed when the test program ends. It is also $SCRATCH.
const char *scratch_path(const char *name);
const char *write_scratch(const char *name, const char *text);
const char *file_text(const char *path);

#endif
