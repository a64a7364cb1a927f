#include "tests/support/shell.h"

#include "oracle/support/text.h"
#include "tests/support/test.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch_folder;
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void remove_scratch(void) {
  if (getpid() == scratch_owner)
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
  if (!scratch_folder) {
    scratch_folder = mkdtemp(arena_string(test_arena, P_tmpdir "/foldcheck-test-XXXXXX"));
    assert_non_null(scratch_folder);
    scratch_owner = getpid();
    setenv("SCRATCH", scratch_folder, 1);
    atexit(remove_scratch);
  }
  return arena_format(test_arena, "%s/%s", scratch_folder, name);
}

const char *write_scratch(const char *name, const char *text) {
  const char *path = scratch_path(name);
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  fputs(text, file);
  assert_int_equal(fclose(file), 0);
  return path;
}

const char *file_text(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    fail_msg("cannot read %s", path);
  Text text;
  FILE *copy = text_begin(&text);
  char buffer[4096];
  for (size_t size; (size = fread(buffer, 1, sizeof buffer, file)) > 0;)
    fwrite(buffer, 1, size, copy);
  fclose(file);
  return text_finish(&text, test_arena);
}

Finished shell(const char *input, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *command = arena_vformat(test_arena, format, arguments);
  va_end(arguments);
  const char *in = write_scratch(".in", input ? input : "");
  const char *out = scratch_path(".out");
  const char *err = scratch_path(".err");
  // NOLINTNEXTLINE(bugprone-command-processor): the commands are the tests' own
  int status = system(arena_format(test_arena, "(%s\n) <%s >%s 2>%s", command, in, out, err));
  return (Finished){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                    file_text(out), file_text(err)};
}
