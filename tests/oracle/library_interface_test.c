// The public header, as a compiler's own test would use it.
#include "oracle/foldcheck.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static FoldcheckModule *read_body(const char *body) {
  const char *text =
      arena_format(test_arena, "declare void @g()\ndefine i32 @f(i32 %%x) {\n%s\n}\n", body);
  FoldcheckModule *module = foldcheck_read(FOLDCHECK_LLVM, text, strlen(text), NULL);
  assert_non_null(module);
  return module;
}

TEST(gives_the_verdicts_that_its_options_ask_for) {
  FoldcheckModule *product = read_body("%r = mul i32 %x, 2\nret i32 %r");
  FoldcheckModule *sum = read_body("%r = add i32 %x, %x\nret i32 %r");
  assert_string_equal(foldcheck_function_name(product, 0), "f");
  assert_null(foldcheck_function_name(product, 1));

  char *report;
  assert_int_equal(foldcheck_check(product, sum, "f", NULL, &report), FOLDCHECK_WRONG);
  assert_contains(report, "@f: wrong");
  assert_contains(report, "%x = undef");
  free(report);

  FoldcheckOptions options = {.no_undef_inputs = true};
  assert_int_equal(foldcheck_check(product, sum, "f", &options, &report), FOLDCHECK_PROVED);
  assert_contains(report, "Assumes: no argument is undef");
  free(report);

  assert_string_equal(foldcheck_verdict_name(foldcheck_check(product, sum, "g", NULL, NULL)),
                      "unsupported");
  foldcheck_release(product);
  foldcheck_release(sum);
}

TEST(says_where_text_does_not_parse) {
  const char text[] = "func.func @f() {\n  nonsense\n}\n";
  char *error;
  assert_null(foldcheck_read(FOLDCHECK_MLIR, text, sizeof text - 1, &error));
  assert_int_equal(strncmp(error, "2:3: ", 5), 0);
  free(error);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gives_the_verdicts_that_its_options_ask_for),
      cmocka_unit_test(says_where_text_does_not_parse),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
