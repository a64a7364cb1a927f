#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char *const reassociation =
    "rule merge:\n  llvm.add<nsw>(llvm.add<nsw>(x, A), B) => llvm.add<nsw>(x, A + B)\n";

TEST(says_which_widths_a_proof_covers) {
  Finished run = shell(NULL, "$FOLDCHECK prove umod-chain cir-bool --json");
  assert_int_equal(run.status, 0);
  assert_contains(run.out, "\"verdict\": \"proved\", \"widths\": \"all\"");
  assert_contains(run.out, "\"name\": \"cir-bool\", \"verdict\": \"bounded\", \"reason\": ");
}

TEST(proves_all_that_is_built_in_when_nothing_is_named) {
  Finished run = shell(NULL, "$FOLDCHECK prove");
  // Under the sanitizers a rule may run out of time.
  assert_true(run.status == 0 || run.status == 3);
  assert_string_equal(
      shell(run.out, "grep ': \\(unknown\\|unsupported\\)' | grep -v 'out of time'").out, "");
  assert_contains(run.out, "unshuffle-constant: bounded: ");
  assert_contains(run.out, "umod-chain: proved");
}

TEST(prints_a_counterexample_that_check_takes) {
  write_scratch("merge.rules", reassociation);
  Finished run = shell(NULL, "$FOLDCHECK prove $SCRATCH/merge.rules --json");
  assert_int_equal(run.status, 1);
  assert_contains(run.out, "\"constants\": {\"A\": ");
  run = shell(run.out, "jq -r .ir >$SCRATCH/bad.ll && $FOLDCHECK check $SCRATCH/bad.ll");
  assert_int_equal(run.status, 1);
  assert_contains(run.out, "wrong");
}

TEST(prints_a_source_that_the_rule_crashes_on) {
  Finished run =
      shell(NULL, "$FOLDCHECK prove umod-chain/zero-divisor --json | jq -r .ir >$SCRATCH/zero.mlir;"
                  "$FOLDCHECK check $SCRATCH/zero.mlir --rules umod-chain/zero-divisor");
  assert_int_equal(run.status, 1);
  assert_contains(run.out, "crash");
}

TEST(emits_a_generic_proof_of_llvm_rules_only) {
  write_scratch("merge.rules", reassociation);
  Finished run = shell(NULL, "$FOLDCHECK prove $SCRATCH/merge.rules --emit alive2");
  assert_int_equal(run.status, 0);
  assert_contains(run.out, "@src");
  assert_int_equal(shell(NULL, "$FOLDCHECK prove umod-chain --emit alive2").status, 2);
  assert_int_equal(shell(NULL, "$FOLDCHECK prove umod-chain --emit coq").status, 2);
}

TEST(exports_queries_that_cvc5_agrees_with) {
  write_scratch("mixed.rules",
                "rule mask: llvm.lshr(llvm.shl(x, C), C) => llvm.and(x, lshr(-1, C))\n"
                "rule rare: arith.muli(x, 77) => 0 if ult(15, width) && x * 77 == 12345\n");
  Finished run = shell(
      NULL, "$FOLDCHECK prove umod-chain $SCRATCH/mixed.rules --smt $SCRATCH/queries >/dev/null;"
            "tests/prove/cross-check $SCRATCH/queries");
  assert_string_equal(run.err, "");
  assert_int_equal(run.status, 0);
}

static const char *verdicts(const char *arguments) {
  return shell(NULL, "$FOLDCHECK prove %s --json | jq -j '.verdict + \" \"'", arguments).out;
}

TEST(proves_every_case_of_open_predicates_and_flags) {
  static const char *const rules[][2] = {
      {"llvm.icmp<P>(x, y) => llvm.icmp<swapped(P)>(y, x)", "proved "},
      {"llvm.xor(llvm.fcmp<P>(x: f16, y), true) => llvm.fcmp<inverted(swapped(P))>(y, x)",
       "proved "},
      {"llvm.icmp<P = eq|ne>(llvm.xor(x, A), B) => llvm.icmp<P>(x, A ^ B)", "proved "},
      {"llvm.icmp<P = eq|ne|uge>(llvm.xor(x, A), B) => llvm.icmp<P>(x, A ^ B)", "wrong "},
      {"arith.addi<F>(arith.addi<F>(x, A), B) => arith.addi<F & nuw>(x, A + B)", "proved "},
      {"arith.addi<F>(arith.addi<G>(x, A), B) => arith.addi<F & G>(x, A + B)", "wrong "},
      {"arith.addi<F>(arith.addi<G>(x, A), B) => arith.addi<(F | G) & nuw>(x, A + B)", "wrong "},
      {"arith.cmpi<eq>(arith.shli<nsw|nuw>(x, 1), 0) => arith.cmpi<eq>(x, 0)", "proved "},
      {"arith.shrui(arith.shli<nsw|nuw>(x, 1), 1) => x", "wrong "},
      {"llvm.fadd(x: f16, C) => x if C == -0.0", "proved "},
      {"llvm.fadd(x: f16, C) => x if oeq(C, -0.0)", "wrong "},
      {"llvm.getelementptr(llvm.getelementptr(p, i: i64), j) => llvm.getelementptr(p, llvm.add(i, "
       "j))",
       "proved "},
      {"llvm.getelementptr(llvm.getelementptr(p, i), j) => llvm.getelementptr(p, llvm.add(i, j))",
       "wrong "},
      {"llvm.select(llvm.icmp<eq>(p: ptr, q), p, q) => q", "wrong "},
  };
  const char *file = "", *expected = "";
  for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
    file = arena_format(test_arena, "%srule r%zu: %s\n", file, i, rules[i][0]);
    expected = arena_format(test_arena, "%s%s", expected, rules[i][1]);
  }
  assert_string_equal(verdicts(write_scratch("open.rules", file)), expected);
}

// These are the verdicts and values of the first release.
TEST(files_of_version_1_keep_their_meaning) {
  assert_string_equal(verdicts("tests/stored/version1.rules"),
                      "proved proved proved proved proved proved wrong ");
  write_scratch("toy.rules", "rule a: toy.halve(toy.double(x)) => x\n"
                             "rule b: toy.clip(x, A) => x\n"
                             "rule c: toy.both(x, y)[1] => toy.pick<least>(x, y)\n"
                             "rule d: toy.quotient(x, x) => 1\n");
  assert_string_equal(verdicts("--semantics tests/stored/version1.semantics $SCRATCH/toy.rules"),
                      "proved wrong proved proved ");
}

TEST(refuses_what_it_cannot_read_or_write) {
  assert_int_equal(shell(NULL, "$FOLDCHECK prove no-such-rule").status, 2);
  Finished run = shell(NULL, "$FOLDCHECK prove umod-chain --smt $SCRATCH/no/such/folder");
  assert_int_equal(run.status, 2);
  assert_contains(run.err, "cannot make the folder");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(says_which_widths_a_proof_covers),
      cmocka_unit_test(proves_all_that_is_built_in_when_nothing_is_named),
      cmocka_unit_test(prints_a_counterexample_that_check_takes),
      cmocka_unit_test(prints_a_source_that_the_rule_crashes_on),
      cmocka_unit_test(emits_a_generic_proof_of_llvm_rules_only),
      cmocka_unit_test(exports_queries_that_cvc5_agrees_with),
      cmocka_unit_test(proves_every_case_of_open_predicates_and_flags),
      cmocka_unit_test(files_of_version_1_keep_their_meaning),
      cmocka_unit_test(refuses_what_it_cannot_read_or_write),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
