#include "rewrites/prove/prove.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

// The time is ample, and Z3's count of work ends the attempts that cannot succeed.
static const CheckOptions options = {.seconds = 600, .resources = 400000, .undef_inputs = true};

static const Rule *rule_of(const char *body) {
  const char *text = arena_format(test_arena, "rule r: %s", body);
  Rules rules = {0};
  const char *error = NULL;
  if (!rules_parse(test_arena, "test.rules", text, strlen(text), &rules, &error))
    fail_msg("%s", error);
  return rules.items[0];
}

static Proof expect(Verdict verdict, const char *body, const CheckOptions *checking) {
  Proof proof = prove_rule(test_arena, rule_of(body), checking);
  if (proof.result.verdict != verdict)
    fail_msg("%s is %s: %s", body, verdict_name(proof.result.verdict), proof.result.reason);
  return proof;
}

static const Rewrite *builtin(const char *name) {
  Rewrites rewrites = {0};
  const char *error = NULL;
  assert_true(rewrites_load(test_arena, name, &rewrites, &error));
  return rewrites.items[0];
}

TEST(proves_the_published_folds_for_all_widths) {
  static const char *const names[] = {"umod-chain", "iaddcarry-zero", "isubborrow-zero",
                                      "iaddcarry-const", "isubborrow-const"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    Proof proof = prove_rewrite(test_arena, builtin(names[i]), &options);
    assert_int_equal(proof.result.verdict, VERDICT_PROVED);
    assert_string_equal(proof.widths, "all");
  }
}

TEST(proves_each_kind_of_rule_for_all_widths) {
  static const char *const rules[] = {
      "arith.addi<nuw>(arith.addi<nuw>(x, A), B) => arith.addi<nuw>(x, A + B)",
      "llvm.icmp<slt>(llvm.sub<nsw>(x, y), 0) => llvm.icmp<slt>(x, y)",
      "llvm.add(llvm.and(x, y), llvm.xor(x, y)) => llvm.or(x, y)",
      "llvm.add(llvm.mul(x, y), llvm.mul(x, z)) => llvm.mul(x, llvm.add(y, z))",
      "llvm.lshr(llvm.shl(x, C), C) => llvm.and(x, lshr(-1, C))",
      "llvm.urem(x, C) => llvm.and(x, C - 1) if ispow2(C)",
      "llvm.sdiv(llvm.mul<nsw>(x, y), y) => x",
      "llvm.sub(0, llvm.lshr(x, width - 1)) => llvm.ashr(x, width - 1)",
      "llvm.xor(llvm.sext(x), llvm.sext(y)) => llvm.sext(llvm.xor(x, y))",
      "llvm.sext(x) => llvm.zext<nneg>(x) if nonneg(x)",
      "llvm.mul(x, 2) => llvm.add(x, x) if noundef(x)",
      "llvm.freeze(llvm.freeze(x)) => llvm.freeze(x)",
      "arith.index_cast(arith.extsi(x)) => arith.index_cast(x)",
      "arith.trunci(arith.muli(arith.extsi(x), arith.extsi(y))) => arith.muli(x, y)",
      "arith.addi(x, A) => x if A == 0 && width == 300",
  };
  for (size_t i = 0; i < COUNT_OF(rules); i++)
    assert_string_equal(expect(VERDICT_PROVED, rules[i], &options).widths, "all");
}

TEST(refutes_rules_that_are_wrong_at_few_widths) {
  static const struct {
    const char *rule;
    uint32_t least, most;
  } cases[] = {
      {"arith.addi(x, x) => arith.shli(x, 1)", 1, 1},
      {"llvm.sdiv(x, 4) => llvm.sdiv<exact>(x, 4) if width == 3", 3, 3},
      {"arith.shrui(x, 32) => 0 if ult(7, width)", 33, 64},
      {"arith.addi(x, 0) => 0 if ult(7, width) && width == 47", 47, 47},
      {"arith.andi(x, 1 << 64) => 0 if ult(7, width)", 65, 16384},
      {"arith.andi(x, 1 << 500) => 0 if ult(7, width)", 501, 16384},
      {"arith.addi(x, 0) => 0 if ult(7, width) && width * 3 == 2331", 777, 777},
      {"arith.ori(x, 0x100000000000000000000) => x", 81, 16384},
      // The width of a fixed type is no function of the free one, however near the probe it is.
      {"arith.select(arith.cmpi<eq>(x: T, x), z, arith.cmpi<eq>(y: i300, y)) => false"
       " if width(y) == width(x): T && ult(7, width(x): i32)",
       300, 300},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Proof proof = expect(VERDICT_WRONG, cases[i].rule, &options);
    assert_in_range(proof.typing[0]->width, cases[i].least, cases[i].most);
  }
}

TEST(claims_no_width_past_a_threshold_that_it_cannot_reach) {
  Proof proof =
      expect(VERDICT_BOUNDED, "arith.andi(x, 1 << 20000) => 0 if ult(7, width)", &options);
  assert_string_equal(proof.widths, "1-64");
}

TEST(bounds_what_has_no_form_for_all_widths) {
  Proof proof = expect(VERDICT_BOUNDED, "llvm.intr.bswap(llvm.intr.bswap(x)) => x", &options);
  assert_string_equal(proof.widths, "16,32,48,64");
  proof = expect(VERDICT_BOUNDED, "arith.negf(arith.negf(x)) => x", &options);
  assert_string_equal(proof.widths, "16,32,64");
}

TEST(counts_only_the_widths_that_a_dialect_has) {
  expect(VERDICT_PROVED, "spirv.IAdd(x, x) => spirv.ShiftLeftLogical(x, 1)", &options);
}

TEST(prints_counterexamples_that_check_confirms) {
  static const char *const rules[] = {
      "llvm.add<nsw>(llvm.add<nsw>(x, A), B) => llvm.add<nsw>(x, A + B)",
      "llvm.sext(x) => llvm.zext(x) if slt(x, 5)",
      "spirv.UMod(spirv.UMod(x, A), B) => spirv.UMod(x, B)",
  };
  for (size_t i = 0; i < COUNT_OF(rules); i++) {
    const Module *example = expect(VERDICT_WRONG, rules[i], &options).example;
    assert_verdict(VERDICT_WRONG, example->language, printed(example), NULL);
  }
}

TEST(lets_llvm_inputs_be_undef_unless_told_not_to) {
  const char *rule = "llvm.mul(x, 2) => llvm.add(x, x)";
  expect(VERDICT_WRONG, rule, &options);
  CheckOptions without = options;
  without.undef_inputs = false;
  assert_int_equal(expect(VERDICT_PROVED, rule, &without).result.assumes.count, 1);
}

TEST(tells_vacuous_crashing_and_unclear_rules_apart) {
  expect(VERDICT_VACUOUS, "arith.addi(x, A) => x if ult(A, 0)", &options);
  expect(VERDICT_VACUOUS, "arith.divui(x, 0) => 5", &options);
  expect(VERDICT_CRASH, "arith.muli(x, A) => arith.muli(x, A) if udiv(8, A) == 2", &options);
  expect(VERDICT_PROVED, "arith.muli(x, A) => arith.muli(x, A) if A != 0 && udiv(8, A) == 2",
         &options);
  expect(VERDICT_UNKNOWN, "spirv.IMul(x, 0) => spirv.IMul(spirv.UMod(0, x), 0)", &options);
}

// tests/bench/prove_bench.sh tries them all.
TEST(finds_each_kind_of_fault_in_faulty_variants) {
  static const struct {
    const char *name;
    Verdict verdict;
  } cases[] = {
      {"umod-chain/reversed", VERDICT_WRONG},
      {"umod-chain/zero-divisor", VERDICT_CRASH},
      {"iaddcarry-zero/swapped", VERDICT_WRONG},
      {"cir-ptr-stride/hoisted-negation", VERDICT_WRONG},
      {"cir-ptr-stride/erased-sub", VERDICT_CRASH},
      {"unshuffle-constant/scalable-count", VERDICT_INVALID},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Proof proof = prove_rewrite(test_arena, builtin(cases[i].name), &options);
    assert_int_equal(proof.result.verdict, cases[i].verdict);
    assert_non_null(proof.example);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(proves_the_published_folds_for_all_widths),
      cmocka_unit_test(proves_each_kind_of_rule_for_all_widths),
      cmocka_unit_test(refutes_rules_that_are_wrong_at_few_widths),
      cmocka_unit_test(claims_no_width_past_a_threshold_that_it_cannot_reach),
      cmocka_unit_test(bounds_what_has_no_form_for_all_widths),
      cmocka_unit_test(counts_only_the_widths_that_a_dialect_has),
      cmocka_unit_test(prints_counterexamples_that_check_confirms),
      cmocka_unit_test(lets_llvm_inputs_be_undef_unless_told_not_to),
      cmocka_unit_test(tells_vacuous_crashing_and_unclear_rules_apart),
      cmocka_unit_test(finds_each_kind_of_fault_in_faulty_variants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
