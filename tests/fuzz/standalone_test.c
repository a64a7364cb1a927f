// This program is linked without LLVM and MLIR, as the built-in harnesses are.
#include "fuzz/continuous/inputs.h"
#include "tests/support/test.h"

#include <stdlib.h>

TEST(the_built_in_harnesses_run_without_a_parser) {
  static const struct {
    const char *name;
    const char *(*test)(Arena *, const Harness *, Input);
  } rows[] = {{"umod", test_rewrites}, {"oracle", test_evaluators}, {"rules", test_rule_parser}};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    const Harness *harness = harness_open(test_arena, rows[i].name, &(const char *){0});
    assert_non_null(harness);
    for (uint64_t seed = 0; seed < 50; seed++) {
      Bytes bytes = input_mutate(test_arena, harness, (Input){0}, (Input){0}, 4096, seed);
      assert_null(rows[i].test(test_arena, harness, (Input){bytes.items, bytes.count}));
    }
  }
}

TEST(a_dialect_that_is_written_as_text_is_refused) {
  setenv("FOLDCHECK_DIALECTS", "tensor", 1);
  const char *error = NULL;
  assert_null(harness_open(test_arena, "oracle", &error));
  assert_contains(error, "cannot generate the dialect 'tensor'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_built_in_harnesses_run_without_a_parser),
      cmocka_unit_test(a_dialect_that_is_written_as_text_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
