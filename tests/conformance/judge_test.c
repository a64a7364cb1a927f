// The gates of `make conformance` can fail, and either way.
#include "tests/support/shell.h"
#include "tests/support/test.h"

#define EXCUSED "set\ta.ll:f\tcorrect\twrong\tvalue:\t1\n"
#define DECIDED "set\ta.ll:g\tcorrect\tproved\t:\t1\n"

static Finished judge(const char *share, const char *table) {
  write_scratch("excused.tsv", "set\ta.ll:f\twrong\ta reason\n");
  write_scratch("shares.tsv", arena_format(test_arena, "quick\tset\t%s\n", share));
  return shell(table, "awk -v sample=quick -f tests/conformance/judge.awk $SCRATCH/excused.tsv "
                      "$SCRATCH/shares.tsv -");
}

TEST(an_excuse_covers_one_verdict_of_one_function) {
  assert_int_equal(judge("100", EXCUSED DECIDED).status, 0);
  assert_contains(judge("100", EXCUSED "set\ta.ll:g\tcorrect\twrong\tvalue:\t1\n").out,
                  "FAIL  set a.ll:g");
  assert_contains(judge("100", "set\ta.ll:f\tcorrect\tproved\t:\t1\n").out, "FAIL  set a.ll:f");
}

TEST(a_share_may_move_by_two_points) {
  static const char half[] = EXCUSED "set\ta.ll:g\tcorrect\tunknown\ttimeout:\t1\n";
  assert_int_equal(judge("51.9", half).status, 0);
  assert_int_equal(judge("52.1", half).status, 1);
  assert_int_equal(judge("47.9", half).status, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_excuse_covers_one_verdict_of_one_function),
      cmocka_unit_test(a_share_may_move_by_two_points),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
