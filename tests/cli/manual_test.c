// The manual's links lead somewhere, and its `console` examples do what they show.
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <fnmatch.h>
#include <glob.h>
#include <libgen.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static glob_t pages(void) {
  glob_t found;
  assert_int_equal(glob("{README,docs/*,docs/guides/*}.md", GLOB_BRACE, NULL, &found), 0);
  return found;
}

// `...` stands for any text.
static bool shows(const char *shown, const char *output) {
  const char *pattern = "";
  while (*shown) {
    bool is_gap = strncmp(shown, "...", 3) == 0;
    pattern = is_gap ? arena_format(test_arena, "%s*", pattern)
                     : arena_format(test_arena, "%s\\%c", pattern, *shown);
    shown += is_gap ? 3 : 1;
  }
  return fnmatch(pattern, output, 0) == 0;
}

// Takes the command after a `$ `, with its here-document, and the output below it.
static const char *run_step(const char *page, const char *step) {
  const char *end = strchr(step, '\n') + 1;
  if (memmem(step, (size_t)(end - step), "<<'END'", 7))
    end = strstr(step, "\nEND\n") + 5;
  const char *next = end;
  while (strncmp(next, "$ ", 2) != 0 && strncmp(next, "```", 3) != 0)
    next = strchr(next, '\n') + 1;
  const char *command = arena_text(test_arena, step, (size_t)(end - step));
  Finished run =
      shell(NULL, "PATH=${FOLDCHECK%%/*}:$PATH; cd \"$SCRATCH\"; exec 2>&1\n%s", command);
  if (run.status > 1 || !shows(arena_text(test_arena, end, (size_t)(next - end)), run.out))
    fail_msg("%s: %sends with status %d and prints:\n%s", page, command, run.status, run.out);
  return next;
}

TEST(console_examples_print_what_they_show) {
  static const char fence[] = "```console\n";
  glob_t found = pages();
  int steps = 0;
  for (char **page = found.gl_pathv; *page; page++)
    for (const char *at = file_text(*page); (at = strstr(at, fence));)
      for (at += strlen(fence); *at == '$'; steps++)
        at = run_step(*page, at + 2);
  globfree(&found);
  assert_true(steps > 10);
}

static void assert_leads_somewhere(const char *page, char *link) {
  const char *file = strsep(&link, "#");
  const char *path =
      *file ? arena_format(test_arena, "%s/%s", dirname(arena_string(test_arena, page)), file)
            : page;
  if (access(path, F_OK) != 0)
    fail_msg("%s links to %s, which is not there", page, path);
  for (char *dash = link; dash && (dash = strchr(dash, '-'));)
    *dash = ' ';
  if (link && !strcasestr(file_text(path), arena_format(test_arena, "# %s\n", link)))
    fail_msg("%s links to the heading '%s', which %s lacks", page, link, path);
}

TEST(links_lead_somewhere) {
  glob_t found = pages();
  for (char **page = found.gl_pathv; *page; page++)
    for (const char *at = file_text(*page); (at = strstr(at, "](")); at += 2)
      if (strncmp(at + 2, "https:", 6) != 0)
        assert_leads_somewhere(*page, arena_text(test_arena, at + 2, strcspn(at + 2, ")")));
  globfree(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(console_examples_print_what_they_show),
      cmocka_unit_test(links_lead_somewhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
