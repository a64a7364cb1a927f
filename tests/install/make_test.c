// The order of make's goals, with a package manager and a compiler that are scripts.
#include "tests/support/shell.h"
#include "tests/support/test.h"

static void write_program(const char *name, const char *body) {
  const char *path = write_scratch(name, arena_format(test_arena, "#!/bin/sh\n%s\n", body));
  assert_int_equal(shell(NULL, "chmod +x %s", path).status, 0);
}

// Builds one object after the goal. The compiler fails unless the goal has left its mark.
static void assert_builds_after(const char *goal) {
  write_program("compiler", "test -e $SCRATCH/ready && touch $SCRATCH/built");
  Finished run = shell(NULL,
                       "rm -f $SCRATCH/ready $SCRATCH/built; PATH=$SCRATCH:$PATH MAKEFLAGS= "
                       "make -j4 AS_ROOT= LAUNCHER= CC=compiler BUILD=$SCRATCH/build %s "
                       "$SCRATCH/build/obj/cli/main.o && test -e $SCRATCH/built",
                       goal);
  if (run.status)
    fail_msg("%s", run.err);
}

TEST(nothing_is_built_until_the_packages_are_there) {
  write_program("dpkg-query", "exit 1");
  write_program("apt-get", "sleep 0.3; touch $SCRATCH/ready");
  assert_builds_after("deps");
}

TEST(nothing_is_built_until_the_old_build_is_gone) {
  write_program("rm", "sleep 0.3; touch $SCRATCH/ready");
  assert_builds_after("clean");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_is_built_until_the_packages_are_there),
      cmocka_unit_test(nothing_is_built_until_the_old_build_is_gone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
