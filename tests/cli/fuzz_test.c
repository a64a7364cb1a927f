// `fuzz` and the commands around its findings, as a user meets them.
#include "oracle/support/list.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

// A compiler with one fault, and a small hunt that is sure to meet it.
#define SWAPS_SUB " --with \"sed 's/= sub /= add /'\""
#define SMALL " --dialect llvm --ops add,sub,xor,udiv --count 64"
#define CANONICALIZE_19 " --with 'mlir-opt-19 --canonicalize'"
#define CAUSES " | jq -j 'select(.path) | \"\\(.verdict):\\(.cause);\"'"

static Finished in_scratch(const char *command) {
  return shell(NULL, "PATH=$PWD/tests/cli:$PATH; cd $SCRATCH; fc() { $FOLDCHECK \"$@\"; }; %s",
               command);
}

// So that no test can rest on another.
static int empty_scratch(void **state) {
  (void)state;
  return in_scratch("rm -rf ./*").status;
}

static Finished assert_ends(int status, const char *command) {
  Finished run = in_scratch(command);
  if (run.status != status)
    fail_msg("%s: status %d\n%s%s", command, run.status, run.out, run.err);
  return run;
}

static void assert_prints(const char *expected, const char *command) {
  assert_string_equal(assert_ends(0, command).out, expected);
}

TEST(a_finding_is_reduced_kept_once_and_reproduced) {
  assert_ends(1, "fc fuzz --json --out 'a b'" SWAPS_SUB SMALL " >json");
  assert_prints("wrong:llvm.sub => llvm.add;", "cat json" CAUSES);
  assert_prints("64 1\n",
                "jq -r 'select(.summary).summary | \"\\(.programs) \\(.findings)\"' json");
  assert_prints("finding.json report.md src.ll tgt.ll\n", "ls 'a b'/* | xargs");
  assert_prints("1\n", "grep -c ' = ' 'a b'/*/src.ll");
  assert_ends(1, "fc check 'a b'/*/src.ll" SWAPS_SUB);
  const char *report = assert_ends(0, "cat 'a b'/*/report.md").out;
  const char *parts[] = {"a fuzzer", "= sub i8", "= add i8", "Input:", "; RUN: ", "@src(", "@tgt("};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    assert_contains(report, parts[i]);
}

TEST(known_findings_are_passed_over) {
  assert_ends(1, "fc fuzz --out 'a b'" SWAPS_SUB SMALL);
  assert_contains(assert_ends(0, "fc fuzz --out 'a b' --seed 1" SWAPS_SUB SMALL).err, "1 earlier");
  assert_ends(0, "fc fuzz --out other --known 'a b' --seed 2" SWAPS_SUB SMALL);
  assert_contains(assert_ends(2, "fc fuzz --known nowhere" SWAPS_SUB SMALL).err, "nowhere");
}

TEST(replay_tells_fixed_from_remaining) {
  assert_ends(1, "fc fuzz --out 'a b'" SWAPS_SUB SMALL);
  assert_contains(assert_ends(2, "fc replay 'a b'").err, "--with 'sed ");
  assert_contains(assert_ends(1, "fc replay 'a b'" SWAPS_SUB).out, ": remains (wrong");
  assert_contains(assert_ends(0, "fc replay 'a b' --with cat --json").out, "\"state\": \"fixed\"");
  assert_ends(2, "fc replay 'a b' --with no-such-tool");
}

TEST(shards_share_the_count_and_merge_to_one_finding) {
  assert_prints("32\n32\n",
                "for i in 1 2; do fc fuzz --json --shard $i/2 --out shard$i" SWAPS_SUB SMALL
                " | jq 'select(.summary).summary.programs'; done");
  assert_contains(assert_ends(0, "fc merge shard1 shard2 --out merged").out, "2 read, 1 added");
  assert_contains(assert_ends(0, "fc merge shard1 --out merged").out, "0 added");
  assert_ends(1, "fc replay merged" SWAPS_SUB);
  assert_ends(2, "fc fuzz --shard 3/2" SWAPS_SUB);
}

TEST(a_crash_or_a_hang_is_isolated_and_a_refusal_is_no_finding) {
  assert_prints("crash:llvm.udiv;",
                "fc fuzz --json --out c --with 'mock-tool crash udiv.*-1$'" SMALL
                " --count 400" CAUSES);
  assert_contains(assert_ends(0, "cat c/*/src.ll; ! ls c/*/tgt.ll").out, ", -1\n");
  assert_ends(0, "fc fuzz --out r --with 'mock-tool refuse udiv.*-1$'" SMALL);
  write_scratch("hang.ll", "define i8 @f(i8 %x) {\n  %a = add i8 %x, 1\n  %r = udiv i8 %a, %x\n"
                           "  ret i8 %r\n}\n");
  Finished hang = assert_ends(1, "fc reduce hang.ll --tool-timeout 1 --with 'mock-tool hang udiv'");
  assert_contains(hang.err, "hung");
  assert_lacks(hang.out, "add");
}

TEST(a_command_that_never_works_is_an_error) {
  assert_contains(assert_ends(2, "fc fuzz --with no-such-tool").err, "not found");
  assert_contains(assert_ends(2, "fc fuzz --with 'echo oh dear >&2; false'").err, "oh dear");
  assert_contains(assert_ends(2, "fc fuzz --with 'mock-tool refuse define'" SMALL).err,
                  "no thanks");
  assert_contains(assert_ends(2, "fc fuzz --with cat --dialect spriv").err, "spirv");
}

TEST(the_programs_do_not_depend_on_the_number_of_jobs) {
  assert_ends(
      0, "for j in 1 3; do mkdir in$j; fc fuzz --jobs $j --count 700 --dialect llvm --ops "
         "add,xor,and --out none --with \"tee \\$(mktemp -p in$j) | opt-22 -passes=instsimplify\""
         " || exit; (cd in$j; md5sum * | cut -c-32 | sort) >sums$j; done; "
         "[ $(wc -l <sums1) -gt 6 ] && cmp sums1 sums3");
}

TEST(coverage_is_on_by_default_and_does_not_depend_on_the_number_of_jobs) {
  assert_prints("true\n",
                "for j in 1 3; do fc fuzz --jobs $j --count 300 --ops add,xor,and --json --stats "
                "--corpus corpus$j --with 'opt-22 -passes=instsimplify' >json; done; "
                "diff -r corpus1 corpus3 && jq '.summary | .blocks > 1000 and "
                ".strategies.neighbour.made > 0 and .strategies.fresh.kept > 0' json");
  assert_contains(assert_ends(1, "fc fuzz" SWAPS_SUB SMALL).err, "without coverage");
}

TEST(bitcode_of_an_older_opt_promises_no_more_than_its_text) {
  write_scratch("old.ll", "declare i8 @g(ptr) memory(read)\n"
                          "define i8 @f(ptr %p) {\n  %r = call i8 @g(ptr %p)\n  ret i8 %r\n}\n");
  assert_ends(0, "fc check old.ll --with opt-16 && fc check old.ll --with opt-19");
}

TEST(a_corpus_is_kept_between_runs) {
  assert_ends(
      0,
      "for i in 1 2; do fc fuzz --rules umod-chain --count 200 --corpus kept || exit;"
      "find kept -type f | sort >list$i; done; [ -s list1 ] && [ -z \"$(comm -23 list1 list2)\" ]");
}

TEST(a_finding_that_cannot_be_written_is_an_error_and_is_shown) {
  Finished run = assert_ends(0, "(ulimit -f 0; fc fuzz --rules umod-chain/reversed --count 2000 "
                                "--out full; echo status $?) 2>&1 | cat; ls -A full");
  assert_contains(run.out, "cannot write full/wrong-");
  assert_contains(run.out, "spirv.UMod");
  assert_string_equal(strstr(run.out, "status "), "status 2\n");
}

TEST(a_baseline_hides_old_faults_and_an_idle_run_says_so) {
  assert_contains(assert_ends(1, "fc fuzz --out new --baseline cat" SWAPS_SUB SMALL).out,
                  "differed");
  assert_ends(0, "fc fuzz --out old --with \"sed 's/= sub /= add /; s/ nsw//'\" --baseline \"sed "
                 "'s/= sub /= add /'\"" SMALL);
  assert_contains(assert_ends(3, "fc fuzz --with cat --baseline cat" SMALL).err,
                  "nothing was tested");
}

TEST(a_terminal_shows_progress_and_a_signal_ends_the_run_in_order) {
  const char *out =
      assert_ends(0, "TERM=xterm script -qec \"$FOLDCHECK fuzz --rules umod-chain --time 1.5 "
                     "--jobs 1\" /dev/null")
          .out;
  assert_contains(out, "a second");
  assert_contains(out, " \r");
  assert_contains(assert_ends(0,
                              "$FOLDCHECK fuzz --rules umod-chain --json --jobs 1 --corpus stop & "
                              "until [ -n \"$(find stop -type f)\" ]; do sleep 0.1; done;"
                              "kill $!; wait $!")
                      .out,
                  "\"summary\"");
}

static const char long_chain[] = "func.func @sound(%x: i32) -> i32 {\n  return %x : i32\n}\n"
                                 "func.func @g(%x: i32, %y: i32) -> i32 {\n"
                                 "  %two = spirv.Constant 2 : i32\n"
                                 "  %large = spirv.Constant 32 : i32\n"
                                 "  %small = spirv.IAdd %two, %two : i32\n"
                                 "  %m = spirv.IMul %x, %y : i32\n"
                                 "  %a = spirv.UMod %m, %small : i32\n"
                                 "  %b = spirv.UMod %a, %large : i32\n"
                                 "  %r = spirv.BitwiseXor %b, %y : i32\n  return %r : i32\n}\n";

TEST(reduce_and_bisect_work_on_the_real_tools) {
  write_scratch("chain.mlir", long_chain);
  Finished run = assert_ends(1, "fc reduce chain.mlir" CANONICALIZE_19 " >small.mlir");
  assert_contains(run.err, "from 7 to 4 operations");
  run = assert_ends(1, "fc bisect small.mlir --with 'mlir-opt-19 --cse --canonicalize --sccp'");
  assert_contains(run.out, "Guilty pass: canonicalize\nGuilty pattern: UModSimplification\n");
  assert_ends(1, "fc reduce chain.mlir --keep kept" CANONICALIZE_19);
  assert_contains(assert_ends(0, "cat kept/wrong-*/report.md").out, "spirv.UMod");
  run = assert_ends(0, "fc reduce chain.mlir --with 'mlir-opt-22 --canonicalize'");
  assert_contains(run.err, "no fault");
  run = assert_ends(1, "fc bisect small.mlir --json --rules iaddcarry-zero,umod-chain/reversed");
  assert_contains(run.out, "\"rewrite\": \"umod-chain/reversed\"");
}

TEST(reduce_does_not_clear_a_file_whose_fault_is_lost_in_printing) {
  write_scratch("remark.ll", "; a remark\ndefine i8 @f(i8 %x) {\n  ret i8 %x\n}\n");
  const char *tool = " --with 'sed \"/a remark/,\\$s/ret i8 %x/ret i8 0/\"'";
  assert_ends(1, arena_format(test_arena, "fc check remark.ll%s", tool));
  assert_contains(assert_ends(3, arena_format(test_arena, "fc reduce remark.ll%s", tool)).err,
                  "as it is written");
}

TEST(a_run_that_meets_only_disputed_rewrites_ends_well) {
  write_scratch("store.ll", "define void @f(ptr %p) {\n  store i8 undef, ptr %p\n  ret void\n}\n");
  Finished run =
      assert_ends(0, "fc fuzz --from store.ll --count 64 --with 'env opt-22 -passes=instcombine'");
  assert_contains(run.err, "disputed");
}

TEST(an_affine_map_is_reduced_too) {
  write_scratch("map.mlir",
                "func.func @f(%x: index, %y: index) -> index {\n  %r = affine.max "
                "affine_map<(a, b) -> (a mod 3, (b ceildiv 6) floordiv 2 + a)>(%x, %y)\n"
                "  return %r : index\n}\n");
  assert_contains(assert_ends(1, "fc reduce map.mlir --with 'mlir-opt-22 --lower-affine'").out,
                  "affine.apply affine_map<(d0) -> (d0 ceildiv 6)>");
}

TEST(a_conversion_that_refuses_most_functions_is_run_only_a_few_times) {
  write_scratch("my-opt", "#!/bin/sh\necho >>runs\nexec mlir-opt-22 \"$@\"\n");
  assert_prints(
      "20 proved\n20 unsupported\n",
      "chmod +x my-opt; for i in $(seq 20); do for op in addi ceildivsi; do echo \"func.func "
      "@$op$i(%x: i32) -> i32 {\n%r = arith.$op %x, %x : i32\nreturn %r : i32\n}\"; done; "
      "done >many.mlir; fc check many.mlir --json --with './my-opt --convert-arith-to-spirv'"
      " | jq -r .verdict | sort | uniq -c | cut -c6-; [ $(wc -l <runs) -lt 20 ]");
}

TEST(a_new_bug_of_the_same_name_is_kept_beside_a_fixed_finding) {
  assert_ends(1, "echo 's/= sub /= add /' >bug; fc fuzz --with 'sed -f bug'" SMALL);
  assert_ends(1, "echo 's/= sub n.w /= add /' >bug; fc fuzz --with 'sed -f bug'" SMALL);
  assert_prints("fixed\nremains\n",
                "fc replay findings --with 'sed -f bug' --json | jq -r .state | uniq");
}

TEST(a_fault_that_comes_only_now_and_then_is_kept) {
  write_scratch("flaky", "t=$(cat); case $t in *f_1*udiv*) echo \"$t\" | sed 's/= udiv /= sdiv /' "
                         ";; *) echo \"$t\" ;; esac");
  assert_contains(assert_ends(1, "fc fuzz --with 'sh flaky'" SMALL).out, "Cause: sporadic: ");
  assert_ends(1, "cd findings; set -- *; fc check $1/src.ll $1/tgt.ll");
}

TEST(replay_runs_only_a_plain_opt_unasked) {
  static const struct {
    const char *command;
    int status;
  } cases[] = {{"opt-22 -passes='function(dce)' -S", 0},
               {"opt-22 -S; touch ran", 2},
               {"opt-22 -S $(touch ran)", 2},
               {"opt-22 -S\\ntouch ran", 2},
               {"opt-22 -S -o ran", 2},
               {"opt-22 -load-pass-plugin=a.so", 2},
               {"./opt", 2},
               {"opt-22\", \"lower\": \"touch ran", 2}};
  assert_ends(0, "mkdir f; printf 'define void @f() {\\nret void\\n}' >f/src.ll");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    write_scratch(
        "f/finding.json",
        arena_format(
            test_arena,
            "{\"file\": \"src.ll\", \"verdict\": \"wrong\", \"cause\": \"x\", \"with\": \"%s\"}",
            cases[i].command));
    Finished run = assert_ends(cases[i].status, "fc replay f");
    assert_contains(cases[i].status ? run.err : run.out,
                    cases[i].status ? "not run unasked" : "fixed");
  }
  assert_ends(0, "test ! -e ran");
  assert_contains(assert_ends(2, "mv f/src.ll .; ln -s ../src.ll f; fc merge f").err,
                  "no plain file");
}

TEST(an_echo_changes_nothing_and_a_damaged_finding_stops_no_run) {
  Finished run = assert_ends(0, "mkdir -p findings/x; touch findings/x/finding.json; fc fuzz "
                                "--with cat --dialect spirv --count 500");
  assert_contains(run.err, "no program was changed");
  assert_contains(run.err, "findings/x");
}

TEST(a_finding_in_an_unknown_dialect_can_be_replayed_and_known) {
  write_scratch(
      "my.mlir",
      "func.func @f(%x: i8) -> i8 {\n  %r = \"my.op\"(%x) : (i8) -> i8\n  return %r : i8\n}\n");
  assert_ends(1, "fc fuzz --from my.mlir --count 20 --with 'mock-tool crash my.op'");
  assert_ends(1, "fc replay findings --with 'mock-tool crash my.op'");
  assert_ends(0, "fc check my.mlir --known findings --with 'mock-tool crash my.op'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(a_finding_is_reduced_kept_once_and_reproduced, empty_scratch),
      cmocka_unit_test_setup(known_findings_are_passed_over, empty_scratch),
      cmocka_unit_test_setup(replay_tells_fixed_from_remaining, empty_scratch),
      cmocka_unit_test_setup(shards_share_the_count_and_merge_to_one_finding, empty_scratch),
      cmocka_unit_test_setup(a_crash_or_a_hang_is_isolated_and_a_refusal_is_no_finding,
                             empty_scratch),
      cmocka_unit_test_setup(a_command_that_never_works_is_an_error, empty_scratch),
      cmocka_unit_test_setup(the_programs_do_not_depend_on_the_number_of_jobs, empty_scratch),
      cmocka_unit_test_setup(coverage_is_on_by_default_and_does_not_depend_on_the_number_of_jobs,
                             empty_scratch),
      cmocka_unit_test_setup(bitcode_of_an_older_opt_promises_no_more_than_its_text, empty_scratch),
      cmocka_unit_test_setup(a_corpus_is_kept_between_runs, empty_scratch),
      cmocka_unit_test_setup(a_finding_that_cannot_be_written_is_an_error_and_is_shown,
                             empty_scratch),
      cmocka_unit_test_setup(a_baseline_hides_old_faults_and_an_idle_run_says_so, empty_scratch),
      cmocka_unit_test_setup(a_terminal_shows_progress_and_a_signal_ends_the_run_in_order,
                             empty_scratch),
      cmocka_unit_test_setup(reduce_and_bisect_work_on_the_real_tools, empty_scratch),
      cmocka_unit_test_setup(reduce_does_not_clear_a_file_whose_fault_is_lost_in_printing,
                             empty_scratch),
      cmocka_unit_test_setup(a_run_that_meets_only_disputed_rewrites_ends_well, empty_scratch),
      cmocka_unit_test_setup(an_affine_map_is_reduced_too, empty_scratch),
      cmocka_unit_test_setup(a_conversion_that_refuses_most_functions_is_run_only_a_few_times,
                             empty_scratch),
      cmocka_unit_test_setup(a_new_bug_of_the_same_name_is_kept_beside_a_fixed_finding,
                             empty_scratch),
      cmocka_unit_test_setup(a_fault_that_comes_only_now_and_then_is_kept, empty_scratch),
      cmocka_unit_test_setup(replay_runs_only_a_plain_opt_unasked, empty_scratch),
      cmocka_unit_test_setup(an_echo_changes_nothing_and_a_damaged_finding_stops_no_run,
                             empty_scratch),
      cmocka_unit_test_setup(a_finding_in_an_unknown_dialect_can_be_replayed_and_known,
                             empty_scratch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
