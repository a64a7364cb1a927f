// A seeded sample of the referee's pairs, with each of its pipelines.
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <inttypes.h>

static void expect_no_failure(uint64_t pairs, const char *options) {
  Finished run = shell(NULL, "$REFEREE --out %s --pairs %" PRIu64 " %s", scratch_path("failures"),
                       test_rounds(pairs), options);
  assert_contains(run.out, " 0 failures");
  assert_contains(run.out, " proved");
  assert_lacks(run.out, "pairs whose runs differ: 0 of");
  assert_int_equal(run.status, 0);
}

TEST(verdicts_on_memory_and_calls_agree_with_real_runs) {
  expect_no_failure(150, "--batch 10 -- --timeout 0.5");
}

// On a busy machine, less time would leave every late fault unfound.
TEST(verdicts_on_loops_agree_with_real_runs) {
  expect_no_failure(27, "--batch 3 --loops -- --timeout 2");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(verdicts_on_memory_and_calls_agree_with_real_runs),
      cmocka_unit_test(verdicts_on_loops_agree_with_real_runs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
