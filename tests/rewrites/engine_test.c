// What rules make of programs. Every rewritten program is also checked against its source.
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "rewrites/rewrite.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const CheckOptions options = {.resources = 2000000};

// `rules` is a list of names, or the text of one rule.
static Rewrites loaded(const char *rules) {
  if (strstr(rules, "=>"))
    rules = write_scratch("one.rules", arena_format(test_arena, "rule one: %s", rules));
  Rewrites rewrites = {0};
  const char *error = NULL;
  if (!rewrites_load(test_arena, rules, &rewrites, &error))
    fail_msg("%s", error);
  return rewrites;
}

typedef struct {
  Module *before, *after;
  RewriteOutcome outcome;
} Rewritten;

static Rewritten rewritten(const char *rules, const char *text) {
  Module *before = parsed(strstr(text, "define") ? LANGUAGE_LLVM : LANGUAGE_MLIR, text);
  Module *after = module_copy(test_arena, before);
  Rewrites rewrites = loaded(rules);
  RewriteOutcome outcome = rewrites_apply(&rewrites, after, NULL);
  assert_null(module_verify(test_arena, after));
  return (Rewritten){before, after, outcome};
}

static Verdict verdict_of(Rewritten pair) {
  return pair.outcome.crash ? VERDICT_CRASH
                            : check_functions(test_arena, pair.before->functions.items[0],
                                              pair.after->functions.items[0], &options)
                                  .verdict;
}

// `expected` is NULL if the rules must not fire.
static void assert_rewrites(const char *rules, const char *text, const char *expected) {
  Rewritten pair = rewritten(rules, text);
  assert_int_equal(pair.outcome.changed, expected != NULL);
  const Module *wanted = parsed(pair.before->language, expected ? expected : text);
  const Module *actual = parsed(pair.before->language, printed(pair.after));
  if (!function_equal(test_arena, actual->functions.items[0], wanted->functions.items[0]))
    fail_msg("%s gave\n%s", rules, printed(pair.after));
  assert_int_equal(verdict_of(pair), VERDICT_PROVED);
}

static const char *literal(const char *type, const char *value) {
  return arena_format(test_arena, strchr(type, '<') ? "dense<%s> : %s" : "%s : %s", value, type);
}

// Returns both x % inner and, of `dividend`, the remainder by `outer`.
static const char *chain(const char *type, const char *inner, const char *dividend,
                         const char *outer) {
  return arena_format(test_arena,
                      "!t = %s\nfunc.func @f(%%x: !t) -> (!t, !t) {\n"
                      "  %%a = spirv.Constant %s\n  %%b = spirv.Constant %s\n"
                      "  %%first = spirv.UMod %%x, %%a : !t\n  %%second = spirv.UMod %s, %%b : !t\n"
                      "  return %%first, %%second : !t, !t\n}",
                      type, literal(type, inner), literal(type, outer), dividend);
}

TEST(a_remainder_skips_one_by_a_multiple_of_its_divisor) {
  static const struct {
    const char *type, *inner, *outer;
    bool fires;
  } cases[] = {
      {"i32", "48", "6", true},
      {"i32", "20", "20", true},
      {"i64", "3003", "77", true},
      {"i32", "3003", "77", true},
      {"i8", "-6", "125", true}, // 250, as unsigned
      {"i32", "48", "7", false},
      {"i32", "6", "48", false},
      {"vector<4xi32>", "48", "6", true},
      {"vector<4xi32>", "128", "11", false},
      {"vector<4xi32>", "6", "48", false},
      {"vector<3xi16>", "[48, 35, 9]", "[6, 7, 9]", true},
      {"vector<3xi16>", "[48, 35, 9]", "[6, 7, 2]", false},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *type = cases[i].type, *inner = cases[i].inner, *outer = cases[i].outer;
    assert_rewrites("umod-chain", chain(type, inner, "%first", outer),
                    cases[i].fires ? chain(type, inner, "%x", outer) : NULL);
  }
}

TEST(the_released_forms_of_the_chain_go_wrong_where_the_sound_one_holds_back) {
  const char *reversed = chain("i32", "6", "%first", "48");
  assert_int_equal(verdict_of(rewritten("umod-chain/reversed", reversed)), VERDICT_WRONG);
  const char *by_zero = chain("vector<2xi32>", "6", "%first", "[3, 0]");
  assert_int_equal(verdict_of(rewritten("umod-chain/zero-divisor", by_zero)), VERDICT_CRASH);
  RewriteOutcome outcome = rewritten("umod-chain", by_zero).outcome;
  assert_false(outcome.changed || outcome.crash);
}

// `first` is NULL for the parameter.
static const char *extended(const char *op, const char *type, const char *first,
                            const char *second) {
  return arena_format(test_arena,
                      "!t = %s\n!s = !spirv.struct<(!t, !t)>\nfunc.func @f(%%x: !t) -> !s {\n"
                      "  %%a = spirv.Constant %s\n  %%b = spirv.Constant %s\n"
                      "  %%r = spirv.%s %s, %%b : !s\n  return %%r : !s\n}",
                      type, literal(type, first ? first : "0"), literal(type, second), op,
                      first ? "%a" : "%x");
}

TEST(a_carry_or_borrow_folds_to_the_result_and_then_the_bit) {
  static const struct {
    const char *rule, *op, *type, *first, *second, *argument, *result;
  } cases[] = {
      {"iaddcarry-zero", "IAddCarry", "i32", NULL, "0", "41", "[41,0]"},
      {"isubborrow-zero", "ISubBorrow", "i32", NULL, "0", "41", "[41,0]"},
      {"isubborrow-zero", "ISubBorrow", "vector<2xi8>", NULL, "0", "[3,4]", "[[3,4],[0,0]]"},
      {"iaddcarry-zero", "IAddCarry", "i32", NULL, "1", "0", NULL},
      {"isubborrow-zero", "ISubBorrow", "vector<2xi8>", NULL, "[0, 1]", "[0,0]", NULL},
      {"isubborrow-const", "ISubBorrow", "i32", NULL, "4", "0", NULL},
      {"iaddcarry-const", "IAddCarry", "i32", "7", "12", "0", "[19,0]"},
      {"iaddcarry-const", "IAddCarry", "i32", "-7", "12", "0", "[5,1]"},
      {"isubborrow-const", "ISubBorrow", "i32", "7", "12", "0", "[-5,1]"},
      {"isubborrow-const", "ISubBorrow", "i32", "12", "7", "0", "[5,0]"},
      {"iaddcarry-const", "IAddCarry", "vector<3xi32>", "[7, -2, -1]", "[12, 2, -1]", "[0,0,0]",
       "[[19,0,-2],[0,1,1]]"},
      {"isubborrow-const", "ISubBorrow", "vector<3xi32>", "[7, 12, -2]", "[12, 7, 4]", "[0,0,0]",
       "[[-5,5,-6],[1,0,0]]"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Rewritten pair = rewritten(
        cases[i].rule, extended(cases[i].op, cases[i].type, cases[i].first, cases[i].second));
    assert_int_equal(pair.outcome.changed, cases[i].result != NULL);
    if (!cases[i].result)
      continue;
    assert_lacks(printed(pair.after), cases[i].op);
    assert_string_equal(ran(parsed(LANGUAGE_MLIR, printed(pair.after)), cases[i].argument),
                        cases[i].result);
    assert_int_equal(verdict_of(pair), VERDICT_PROVED);
  }
  Rewritten swapped = rewritten("iaddcarry-zero/swapped", extended("IAddCarry", "i32", NULL, "0"));
  assert_string_equal(ran(swapped.after, "41"), "[0,41]");
  assert_int_equal(verdict_of(swapped), VERDICT_WRONG);
}

static const char *llvm(const char *body) {
  return body ? arena_format(test_arena, "define i8 @f(i8 %%x, i8 %%y) {\n%s\nret i8 %%r\n}", body)
              : NULL;
}

TEST(flags_facts_uses_and_commuted_operands_decide_a_match) {
  static const char *const cases[][3] = {
      {"llvm-add-add-nuw", "%t = add nuw nsw i8 3, %x\n%r = add nuw i8 %t, 4",
       "%r = add nuw i8 %x, 7"},
      {"llvm-add-add-nuw", "%t = add i8 %x, 3\n%r = add nuw i8 %t, 4", NULL},
      {"llvm-add-disjoint", "%a = and i8 %x, 15\n%b = shl i8 %y, 4\n%r = add i8 %a, %b",
       "%a = and i8 %x, 15\n%b = shl i8 %y, 4\n%r = or disjoint i8 %a, %b"},
      {"llvm-add-disjoint", "%a = and i8 %x, 31\n%b = shl i8 %y, 4\n%r = add i8 %a, %b", NULL},
      {"llvm.sub(0, llvm.sub(x, y)) => llvm.sub(y, x) if oneuse(llvm.sub(x, y))",
       "%t = sub i8 %x, %y\n%r = sub i8 0, %t", "%r = sub i8 %y, %x"},
      {"llvm.sub(0, llvm.sub(x, y)) => llvm.sub(y, x) if oneuse(llvm.sub(x, y))",
       "%t = sub i8 %x, %y\n%n = sub i8 0, %t\n%r = and i8 %n, %t", NULL},
      {"llvm.mul(x, 2) => llvm.add(x, x) if noundef(x)", "%r = mul i8 %x, 2", NULL},
      {"llvm.mul(x, 2) => llvm.add(x, x) if noundef(x)", "%f = freeze i8 %x\n%r = mul i8 %f, 2",
       "%f = freeze i8 %x\n%r = add i8 %f, %f"},
      {"llvm.shl<F>(llvm.shl<F>(x, 1), 2) => llvm.shl<F>(x, 3)",
       "%t = shl nuw nsw i8 %x, 1\n%r = shl nsw i8 %t, 2", "%r = shl nsw i8 %x, 3"},
      {"llvm.shl<nuw|nsw>(x, 0) => x", "%r = shl i8 %x, 0", NULL},
      {"llvm.zext(llvm.xor(llvm.icmp<P = ult|eq>(x, 3), true)) => "
       "llvm.zext(llvm.icmp<inverted(P)>(x, 3))",
       "%c = icmp ugt i8 3, %x\n%n = xor i1 %c, true\n%r = zext i1 %n to i8",
       "%n = icmp uge i8 %x, 3\n%r = zext i1 %n to i8"},
      {"llvm.zext(llvm.xor(llvm.icmp<P = ult|eq>(x, 3), true)) => "
       "llvm.zext(llvm.icmp<inverted(P)>(x, 3))",
       "%c = icmp slt i8 %x, 3\n%n = xor i1 %c, true\n%r = zext i1 %n to i8", NULL},
      {"llvm-add-disjoint",
       "%w = zext i8 %x to i128\n%h = shl i128 %w, 100\n%s = add i128 %w, %h\n%r = trunc i128 %s "
       "to i8",
       "%w = zext i8 %x to i128\n%h = shl i128 %w, 100\n%s = or disjoint i128 %w, %h\n%r = trunc "
       "i128 %s to i8"},
      {"llvm.add(x, y) => llvm.add(y, x)", "%r = add i8 %x, %y", "%r = add i8 %y, %x"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_rewrites(cases[i][0], llvm(cases[i][1]), llvm(cases[i][2]));
}

TEST(a_rule_on_pointers_fires_only_where_they_are_as_in_its_proof) {
  const char *rule = "llvm.getelementptr<i32>(p, i: i64) => llvm.getelementptr(p, llvm.shl(i, 2))";
  const char *head = "define ptr @f(ptr %p, i64 %i) {\n", *tail = "\nret ptr %r\n}";
  const char *words =
      arena_format(test_arena, "%s%%r = getelementptr i32, ptr %%p, i64 %%i%s", head, tail);
  assert_rewrites(rule, words,
                  arena_format(test_arena,
                               "%s%%n = shl i64 %%i, 2\n%%r = getelementptr i8, ptr %%p, i64 %%n%s",
                               head, tail));
  assert_rewrites(
      rule, arena_format(test_arena, "%s%%r = getelementptr i16, ptr %%p, i64 %%i%s", head, tail),
      NULL);
  assert_rewrites(rule, arena_format(test_arena, "target datalayout = \"p:32:32\"\n%s", words),
                  NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_remainder_skips_one_by_a_multiple_of_its_divisor),
      cmocka_unit_test(the_released_forms_of_the_chain_go_wrong_where_the_sound_one_holds_back),
      cmocka_unit_test(a_carry_or_borrow_folds_to_the_result_and_then_the_bit),
      cmocka_unit_test(flags_facts_uses_and_commuted_operands_decide_a_match),
      cmocka_unit_test(a_rule_on_pointers_fires_only_where_they_are_as_in_its_proof),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
