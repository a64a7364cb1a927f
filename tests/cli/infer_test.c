// Conditions for rules on floats and with open flags, and the rules behind examples.
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char *inferred(const char *rule) {
  return shell(rule,
               "(printf 'rule r: '; cat) >$SCRATCH/r.rules; $FOLDCHECK infer $SCRATCH/r.rules")
      .out;
}

TEST(finds_a_condition_on_a_float) {
  assert_contains(inferred("llvm.fadd(x, C) => x"), "\n  if C == -0.0\n");
  assert_contains(inferred("arith.mulf<nnan, nsz>(x: f16, C) => 0.0"), "\n  if iszero(C)\n");
}

TEST(gives_each_predicate_its_own_condition) {
  const char *rules =
      inferred("arith.cmpi<P = eq|ult>(arith.xori(x, A), y) => arith.cmpi<P>(x, arith.xori(y, A))");
  assert_contains(rules, "# It needs no condition.\n# Proved for all widths.\nrule r.eq:");
  assert_contains(rules, "arith.cmpi<ult>(x, arith.xori(y, A))\n  if A == 0\n");
}

TEST(finds_the_law_behind_a_miscompile) {
  static const char *const cases[][2] = {
      {"mlir/addi-nsw-reassoc", "=> arith.addi<nsw>(x, A + B)\n  if !sadd_overflows(A, B)\n"},
      {"llvm/fshl-zero-lane", "llvm.intr.fshl(0, x, A) => llvm.lshr(x, width - A)\n  if "},
      {"mlir/select-i1-poison", "if noundef(y) && noundef(z)"},
      {"llvm/bit-ceil-range", "unsupported: a fault that lies in attributes"},
      {"llvm/bitcast-disjoint", "unsupported: a cast that changes the number of lanes"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_contains(shell(NULL, "$FOLDCHECK infer corpus/miscompiles/%s", cases[i][0]).out,
                    cases[i][1]);
}

TEST(generalises_a_right_fold_to_a_file_that_prove_takes) {
  write_scratch("before.ll", "define i32 @f(i32 %x) {\n%r = udiv i32 %x, 16\nret i32 %r\n}");
  write_scratch("after.ll", "define i32 @f(i32 %x) {\n%r = lshr i32 %x, 4\nret i32 %r\n}");
  Finished run = shell(NULL, "cd $SCRATCH; $FOLDCHECK infer before.ll after.ll | tee law.rules;"
                             "$FOLDCHECK prove law.rules");
  assert_contains(run.out, "# The example has A = 16.\n");
  assert_contains(run.out, "llvm.udiv(x, A) => llvm.lshr(x, log2(A))\n  if ispow2(A)\n");
  assert_int_equal(run.status, 0);
  assert_int_equal(shell(NULL, "$FOLDCHECK infer $SCRATCH/before.ll").status, 2);
}

TEST(a_findings_report_says_when_the_fold_is_right) {
  Finished run =
      shell(NULL, "$FOLDCHECK fuzz --rules umod-chain/reversed --count 3000 --out $SCRATCH/found;"
                  "cat $SCRATCH/found/*/report.md");
  assert_contains(run.out, "It is right if `B != 0 && urem(A, B) == 0`, and this input is outside");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_a_condition_on_a_float),
      cmocka_unit_test(gives_each_predicate_its_own_condition),
      cmocka_unit_test(finds_the_law_behind_a_miscompile),
      cmocka_unit_test(generalises_a_right_fold_to_a_file_that_prove_takes),
      cmocka_unit_test(a_findings_report_says_when_the_fold_is_right),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
