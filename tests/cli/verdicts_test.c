// The pairs in corpus/verdicts, each of which once had a false verdict or guards against one. A
// case is one file with @src and @tgt, or NAME.src.EXT and NAME.tgt.EXT. Its header has `expect:`,
// a verdict or `not` and one, and may have `args:`. The expected verdicts are model-labelled.
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdbool.h>
#include <string.h>

static const char *header_field(const char *text, const char *name) {
  const char *field = strstr(text, name);
  field = field ? field + strlen(name) : "";
  return arena_text(test_arena, field, strcspn(field, "\n"));
}

static bool holds(const char *verdict) {
  return strstr("proved bounded vacuous tested", verdict) != NULL;
}

// `verdicts` has a line for each function. One fault is enough to make a case `wrong`, and one
// function that is not decided to make it `not proved`.
static bool is_expected(const char *expected, char *verdicts) {
  bool any_wrong = false, all_hold = true, all_proved = true, any_equal = false;
  for (const char *verdict; (verdict = strtok_r(verdicts, "\n", &verdicts));) {
    any_wrong |= strcmp(verdict, "wrong") == 0;
    all_hold &= holds(verdict);
    all_proved &= strcmp(verdict, "proved") == 0;
    any_equal |= strcmp(verdict, expected) == 0;
  }
  if (strcmp(expected, "not proved") == 0)
    return !all_hold;
  if (strcmp(expected, "not wrong") == 0)
    return !any_wrong;
  return any_equal && (strcmp(expected, "proved") == 0 ? all_proved : all_hold || !holds(expected));
}

static bool passes(const char *path) {
  const char *text = file_text(path), *half = strstr(path, ".src.");
  const char *target = half ? arena_format(test_arena, "%.*s.tgt.*", (int)(half - path), path) : "";
  const char *expected = header_field(text, " expect: ");
  Finished run = shell(NULL, "$FOLDCHECK check --json --jobs 1 --timeout %d %s %s %s",
                       strcmp(expected, "not proved") == 0 ? 8 : 60, header_field(text, " args: "),
                       path, target);
  char *verdicts = arena_string(test_arena, shell(run.out, "jq -r '.verdict // empty'").out);
  if (run.status != 2 && run.status <= 3 && *verdicts && is_expected(expected, verdicts))
    return true;
  print_error("%s: expected %s, but got\n%s%s", path, expected, run.out, run.err);
  return false;
}

TEST(each_case_has_its_expected_verdict) {
  glob_t cases;
  assert_int_equal(glob("corpus/verdicts/*.{mlir,cir,ll}", GLOB_BRACE, NULL, &cases), 0);
  uint32_t failures = 0;
  for (size_t i = 0; i < cases.gl_pathc; i++)
    failures += !strstr(cases.gl_pathv[i], ".tgt.") && !passes(cases.gl_pathv[i]);
  globfree(&cases);
  assert_int_equal(failures, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_case_has_its_expected_verdict)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
