// Each script in tests/cli/runs shows one way in which a whole run could pass over a fault.
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <glob.h>
#include <string.h>

static void run_script(void **state) {
  Finished run = shell(NULL, "%s", (const char *)*state);
  if (run.status)
    fail_msg("%s%s", run.out, run.err);
}

int main(void) {
  glob_t scripts;
  if (glob("tests/cli/runs/*", 0, NULL, &scripts) != 0)
    return 1;
  struct CMUnitTest tests[scripts.gl_pathc];
  for (size_t i = 0; i < scripts.gl_pathc; i++) {
    char *name = arena_string(test_arena, basename(scripts.gl_pathv[i]));
    for (char *dash = name; (dash = strchr(dash, '-'));)
      *dash = '_';
    tests[i] = (struct CMUnitTest){name, run_script, .initial_state = scripts.gl_pathv[i]};
  }
  int failed = _cmocka_run_group_tests("runs", tests, scripts.gl_pathc, NULL, NULL);
  globfree(&scripts);
  return failed;
}
