// The referee, set on checkers whose answers are known to be false.
#include "tests/support/shell.h"
#include "tests/support/test.h"

// The checker says the same of every function. A `wrong` of its own comes with a made-up input.
static Finished referee_with(const char *verdict, const char *options) {
  write_scratch("checker",
                arena_format(test_arena,
                             "#!/bin/sh\nsed -n 's/^define.* @\\(f[0-9]*\\)(.*/{\"name\": \"\\1\", "
                             "\"verdict\": \"%s\", \"inputs\": {\"%%x\": \"0\"}}/p' \"$2\"\n",
                             verdict));
  return shell(NULL,
               "chmod +x $SCRATCH/checker && FOLDCHECK=$SCRATCH/checker $REFEREE "
               "--out $SCRATCH/%s %s",
               verdict, options);
}

TEST(programs_are_defined_and_passes_keep_their_runs) {
  Finished cells = referee_with("unknown", "--pairs 1500 --batch 100");
  assert_contains(cells.out, "1500 pairs, 0 counterexamples replayed, 0 failures");
  assert_int_equal(cells.status, 0);
  Finished loops = referee_with("bounded", "--pairs 180 --batch 20 --loops");
  assert_contains(loops.out, "180 pairs, 0 counterexamples replayed, 0 failures");
  assert_contains(loops.out, "planted late faults: 0 of ");
}

TEST(a_false_proof_is_caught_for_each_kind_of_edit) {
  Finished run = referee_with("proved", "--pairs 1200 --batch 1200 --seed 0");
  assert_int_equal(run.status, 1);
  const char *const edits[] = {"dropped effect",    "swapped statements", "stale load",
                               "other pointer",     "other initialiser",  "other extension",
                               "early end of life", "promise inside",     "promise to caller"};
  for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
    assert_contains(run.out, arena_format(test_arena, "[%s; no passes]", edits[i]));
  assert_contains(referee_with("proved", "--pairs 20 --loops").out, "[late fault; ");
}

TEST(a_false_alarm_is_caught) {
  Finished run = referee_with("wrong", "--pairs 100");
  assert_contains(run.out, "wrong, but LLVM's passes alone made the target");
  assert_contains(run.out, "wrong, but the runs agree on the checker's own input");
  assert_contains(referee_with("vacuous", "--pairs 1").out, "vacuous, but the source is defined");
}

TEST(a_real_pair_is_damaged_where_it_shows) {
  static const char function[] = "declare void @use(i32)\n"
                                 "define void @f(ptr %list, i32 %x) {\n"
                                 "  %unused = xor i32 %x, %x\n"
                                 "  %next = load ptr, ptr %list\n"
                                 "  store i32 %x, ptr %next\n"
                                 "  call void @use(i32 %x)\n"
                                 "  ret void\n"
                                 "}\n";
  write_scratch("a.src.ll", function);
  write_scratch("a.tgt.ll", function);
  assert_contains(referee_with("proved", "--steps $SCRATCH").out,
                  "proved, but the edit shows in a run [dropped effect]");
  assert_lacks(file_text(scratch_path("proved/step-1-a.tgt.ll")), "store");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(programs_are_defined_and_passes_keep_their_runs),
      cmocka_unit_test(a_false_proof_is_caught_for_each_kind_of_edit),
      cmocka_unit_test(a_false_alarm_is_caught),
      cmocka_unit_test(a_real_pair_is_damaged_where_it_shows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
