// Reading and printing rule files.
#include "oracle/support/text.h"
#include "rewrites/rewrite.h"
#include "rewrites/rules/rule.h"
#include "tests/support/test.h"

static const char *parse(const char *text, size_t size, Rules *rules) {
  const char *error = NULL;
  return rules_parse(test_arena, "my.rules", text, size, rules, &error) ? NULL : error;
}

static const char *error_of(const char *text) {
  const char *error = parse(text, strlen(text), &(Rules){0});
  if (!error)
    fail_msg("this was accepted: %s", text);
  return error;
}

static const char *reprinted(const char *text) {
  Rules rules = {0};
  const char *error = parse(text, strlen(text), &rules);
  if (error)
    fail_msg("%s", error);
  Text out;
  FILE *stream = text_begin(&out);
  LIST_EACH (rule, rules)
    rule_print(stream, *rule);
  return text_finish(&out, test_arena);
}

// In each body a ` stands just before the place that the error must name.
TEST(names_the_place_and_the_cause_of_each_fault) {
  static const char *const cases[][2] = {
      {"`llvm.addd(x, 0) => x", "unknown operation 'llvm.addd'; did you mean llvm.add?"},
      {"`spirv.umod(x, 1) => 0", "did you mean spirv.UMod?"},
      {"`add(x, 0) => x", "an operation has its dialect before it"},
      {"`llvm.add(x) => x", "takes 2 operands, not 1"},
      {"llvm.add<`exact>(x, 0) => x", "it has nuw, nsw"},
      {"`llvm.icmp(x, x) => true", "needs a predicate"},
      {"llvm.icmp<eq, `ne>(x, x) => true", "has a predicate already"},
      {"llvm.icmp<eq>(x, y) => llvm.icmp<`P>(x, y)", "nothing in the source gives this a value"},
      {"llvm.icmp<P>(x, y) => llvm.icmp<`eq|ne>(x, y)", "name it there"},
      {"llvm.icmp<`eq|samesign>(x, y) => true", "mixes predicates with flags"},
      {"llvm.and(llvm.icmp<P>(x, y), llvm.fcmp<`P>(a, b)) => false", "something else already"},
      {"`llvm.add<F & nsw>(x, y) => x", "only the target can combine flags"},
      {"llvm.getelementptr<`i24>(p, 0) => p", "the size of i24 depends on the target"},
      {"llvm.add(x, A) => x if `isnan(A)", "the types do not agree"},
      {"llvm.add(x, y) => x if !`same_type(x, y)", "only && can join same_type"},
      {"`llvm.load(x) => x", "cannot stand in a rule"},
      {"llvm.add(x, 0 `=> x", "expected ',' or ')'"},
      {"llvm.add(x, 0) `-> x", "write '=>'"},
      {"llvm.add(x, 0)`", "expected '=>' before the end of the rule"},
      {"llvm.add(x, 0) =>`", "expected a value"},
      {"llvm.add(x, 0) => x `when true", "expected 'if' or the next 'rule'"},
      {"llvm.add(`%x, 0) => x", "names have no '%'"},
      {"llvm.add(x, 0) => `y", "'y' is not an operand in the source"},
      {"llvm.add(x, A) => x if `B == 0", "'B' is not an operand in the source"},
      {"`x => llvm.add(x, 0)", "the source must be an operation"},
      {"llvm.add(x, y) => x `+ y", "takes only constants here"},
      {"llvm.add(x, A) => x if A `< 3", "use ult or slt"},
      {"llvm.add(x, A) => x if A `% 2 == 0", "use urem or srem"},
      {"llvm.add(x, A) => x if A `& 1 == 0", "add parentheses"},
      {"llvm.add(x, A) => x if `ult(A)", "takes 2 arguments, not 1"},
      {"llvm.add(x, A) => x if `ispow(A)", "did you mean ispow2?"},
      {"llvm.add(x, A) => x if `llvm.icmp<eq>(A, 0)", "a condition is made of constants"},
      {"llvm.add(x, A) => x if `oneuse(A)", "oneuse takes an input or a named operation"},
      {"llvm.add(x, `12ab) => x", "this is not a number"},
      {"llvm.add(`x: int, 0) => x", "unknown type 'int'"},
      {"`llvm.add(x: i8, y: i16) => x", "one is i8, the other i16"},
      {"llvm.fadd(x, y) => `llvm.add(x, y)", "the types do not agree"},
      {"`llvm.zext(x) => x", "cannot convert between the types"},
      {"llvm.add(x, 0) => llvm.trunc(`llvm.zext(x))", "nothing tells this value's type"},
      {"spirv.IAddCarry(x, 0) => `spirv.Not(x)", "the source has 2 results, but the target has 1"},
      {"spirv.IAddCarry(x, 0)[`2] => x", "has only 2 results"},
      {"t = `llvm.add(x, 1) llvm.add(x, 0) => x", "never uses this"},
      {"llvm.add(x, 0) `\xE2\x87\x92 x", "rules are ASCII"},
      {"llvm.add(x, 0) => x rule `r: llvm.sub(x, 0) => x", "line 2 has a rule of this name"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *body = cases[i][0];
    int before = (int)strcspn(body, "`");
    const char *line = arena_format(test_arena, "  %.*s%s", before, body, body + before + 1);
    const char *error = error_of(arena_format(test_arena, "# first\nrule r:\n%s\n", line));
    assert_contains(error, cases[i][1]);
    assert_contains(error, arena_format(test_arena, "my.rules:3:%d: error: ", before + 3));
    assert_contains(error, arena_format(test_arena, "\n%s\n%*s", line, before + 3, "^"));
  }
}

TEST(reads_files_however_they_were_saved) {
  const char *clean = reprinted("rule a:\n  llvm.add(x, A) => x # why\n  if A == 0\n");
  static const char *const variants[] = {
      "rule a:\r\n  llvm.add(x, A) => x # why\r\n  if A == 0\r\n",
      "rule a:\r  llvm.add(x, A) => x # why\r  if A == 0\r",
      "\xEF\xBB\xBFrule a:\n\tllvm.add(x, A) => x # \xC3\xA9t\xC3\xA9\n\tif A == 0",
      "version 1\nrule a: llvm.add(x,A)=>x if A==0 # no final newline",
  };
  for (size_t i = 0; i < COUNT_OF(variants); i++)
    assert_string_equal(reprinted(variants[i]), clean);
  assert_contains(error_of("\xEF\xBB\xBFrule a:\r\n\r\n\tnope\r\n"), "my.rules:3:6:");
  assert_contains(parse("\xFF\xFEr\0u\0", 6, &(Rules){0}), "UTF-16");
  assert_contains(parse("rule\0a", 6, &(Rules){0}), "my.rules:1:5:");
  assert_contains(error_of("version 2\nrule a: llvm.add(x, 0) => x"), "reads version 1");
}

static const char *repeated(const char *text, size_t count) {
  char *all = arena_alloc(test_arena, strlen(text) * count + 1);
  for (char *end = all; count--;)
    end = stpcpy(end, text);
  return all;
}

TEST(refuses_what_is_past_a_limit) {
  assert_contains(error_of(arena_format(test_arena, "rule a: %s", repeated("(", 100000))),
                  "nested deeper than the limit");
  assert_contains(
      error_of(arena_format(test_arena, "rule a: llvm.add(x, 0%s) => x", repeated(" + 1", 300))),
      "limit of 256 terms");
  assert_contains(error_of(repeated("#", LIMIT_RULE_FILE_BYTES + 1)), "limit of 4 MiB");
}

TEST(lets_a_condition_spell_out_a_part_of_the_rule) {
  static const char *const rules[] = {
      "rule a: llvm.and(llvm.xor(x, -1), y) => llvm.and(y, llvm.xor(x, -1))"
      " if oneuse(llvm.xor(x, -1))",
      "rule a: llvm.zext(llvm.trunc(x)) => llvm.and(x, (1 << width(llvm.trunc(x))) - 1)",
      "rule a: llvm.icmp<ult>(llvm.zext(x), C) => llvm.icmp<ult>(x, trunc(C))"
      " if zext(trunc(C)) == C",
  };
  for (size_t i = 0; i < COUNT_OF(rules); i++)
    assert_string_equal(reprinted(reprinted(rules[i])), reprinted(rules[i]));
}

TEST(prints_what_is_left_open_as_it_was_written) {
  static const char *const rules[] = {
      "llvm.icmp<P = eq|ne, F>(x, y) => llvm.icmp<inverted(swapped(P)), F>(y, x)",
      "llvm.add<nuw|nsw>(llvm.add<F>(x, y), llvm.add<G>(x, 1)) => llvm.add<(F & G) | F, nuw>(x, y)",
      "llvm.getelementptr<inbounds, i32>(p, 0) => p",
      "llvm.fmul(x, inf()) => nan()",
  };
  for (size_t i = 0; i < COUNT_OF(rules); i++) {
    const char *text = arena_format(test_arena, "rule a:\n  %s\n", rules[i]);
    assert_string_equal(reprinted(text), text);
  }
}

TEST(prints_each_built_in_rule_so_that_it_reads_back) {
  LIST_EACH (rewrite, *builtin_rewrites()) {
    if (!(*rewrite)->rule)
      continue;
    Text text;
    rule_print(text_begin(&text), (*rewrite)->rule);
    const char *printed = text_finish(&text, test_arena);
    assert_string_equal(reprinted(printed), printed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_the_place_and_the_cause_of_each_fault),
      cmocka_unit_test(reads_files_however_they_were_saved),
      cmocka_unit_test(refuses_what_is_past_a_limit),
      cmocka_unit_test(lets_a_condition_spell_out_a_part_of_the_rule),
      cmocka_unit_test(prints_what_is_left_open_as_it_was_written),
      cmocka_unit_test(prints_each_built_in_rule_so_that_it_reads_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
