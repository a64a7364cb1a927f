// The reducer and the likeness of findings, with faults made up of what a program's text holds.
#include "fuzz/generate/generate.h"
#include "fuzz/generate/tidy.h"
#include "fuzz/generate/vocabularies.h"
#include "fuzz/reduce/reduce.h"
#include "fuzz/reduce/resemble.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/report/report.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

#include <regex.h>

static bool text_matches(void *context, Module *const *candidates, uint32_t count, bool *fails) {
  Arena arena = {0};
  for (uint32_t i = 0; i < count; i++) {
    assert_null(module_verify(&arena, candidates[i]));
    fails[i] = regexec(context, module_text(&arena, candidates[i]), 0, NULL, 0) == 0;
  }
  arena_free(&arena);
  return true;
}

static Module *reduced(const Module *program, const char *pattern, uint32_t batch) {
  regex_t regex;
  assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
  Module *result = reduce_program(test_arena, program, &(Reduction){text_matches, &regex, batch});
  assert_int_equal(regexec(&regex, printed(result), 0, NULL, 0), 0);
  regfree(&regex);
  return result;
}

static const char *without_names(const Module *program) {
  char *text = arena_string(test_arena, printed(program));
  for (char *at = text; (at = strchr(at, '%'));) {
    const char *rest = ++at;
    rest += strcspn(rest, " ,:)\n");
    memmove(at, rest, strlen(rest) + 1);
  }
  return text;
}

// Singly and in batches alike. The parameters may come in any order.
static void assert_reduces(Language language, const char *text, const char *pattern,
                           const char *expected) {
  for (uint32_t batch = 1; batch <= 100; batch *= 100) {
    const Module *result = reduced(parsed(language, text), pattern, batch);
    const Module *wanted = parsed(language, expected);
    if (strcmp(without_names(result), without_names(wanted)) != 0)
      fail_msg("in batches of %u it became\n%s", batch, printed(result));
  }
}

TEST(undef_stays_only_where_poison_will_not_do) {
  assert_reduces(LANGUAGE_LLVM, "define i8 @f() { ret i8 undef }", "undef|poison",
                 "define i8 @f() { ret i8 poison }");
}

TEST(types_lanes_flags_and_attributes_go_unless_they_are_needed) {
  const char *text = "define noundef <3 x i37> @f(<3 x i37> noundef range(i37 0, 9) %x, i8 %y) {\n"
                     "  %a = add nsw <3 x i37> %x, <i37 1, i37 poison, i37 5>\n"
                     "  %b = mul nuw nsw <3 x i37> %a, %a\n"
                     "  %c = xor <3 x i37> %b, %x\n  ret <3 x i37> %c\n}";
  assert_reduces(LANGUAGE_LLVM, text, "ret [^v].*}", "define i8 @f(i8 %x) {\n ret i8 %x\n}");
  assert_reduces(LANGUAGE_LLVM, text, "mul[a-z ]* nsw.*ret [^v]",
                 "define i8 @f(i8 %x, i8 %y) {\n %b = mul nsw i8 %x, %y\n ret i8 %b\n}");
}

TEST(a_shuffle_keeps_a_valid_mask_as_its_lanes_go) {
  assert_reduces(LANGUAGE_LLVM,
                 "define <4 x i8> @f(<4 x i8> %x, <4 x i8> %y) {\n"
                 "  %s = shufflevector <4 x i8> %x, <4 x i8> %y, <4 x i32> <i32 0, i32 1, i32 "
                 "poison, i32 7>\n  ret <4 x i8> %s\n}",
                 "<i32 poison, i32 [1-9]",
                 "define <2 x i8> @f(<2 x i8> %x, <2 x i8> %y) {\n"
                 "  %s = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 poison, i32 3>\n"
                 "  ret <2 x i8> %s\n}");
}

TEST(constants_are_folded_and_made_small) {
  assert_reduces(LANGUAGE_LLVM,
                 "define i32 @f(i32 %x) {\n  %c = add i32 1000, 24\n  %a = udiv i32 %x, %c\n"
                 "  ret i32 %a\n}",
                 "add i32 1000, 24.*udiv i32 %x, %c|udiv i32 %x, [0-9]",
                 "define i32 @f(i32 %x) {\n  %a = udiv i32 %x, 2\n  ret i32 %a\n}");
}

TEST(branches_memory_and_symbols_go) {
  assert_reduces(LANGUAGE_LLVM,
                 "@g = internal global i32 7\n@h = global ptr @g\n"
                 "define i32 @f(i32 %x, i1 %c, ptr %p) {\n"
                 "entry:\n  switch i32 %x, label %a [i32 1, label %b\n i32 2, label %end]\n"
                 "a:\n  store i32 %x, ptr %p\n  br i1 %c, label %b, label %end\n"
                 "b:\n  %i = phi i32 [0, %entry], [1, %a], [%n, %b]\n  %l = load i32, ptr @g\n"
                 "  %n = sdiv i32 %i, %l\n  %m = call i1 @other(i32 %n)\n"
                 "  br i1 %m, label %b, label %end\nend:\n  ret i32 %x\n}\n"
                 "define i1 @other(i32 %x) {\n  store ptr null, ptr @h\n  ret i1 true\n}",
                 "sdiv", "define i8 @f(i8 %x, i8 %y) {\n %n = sdiv i8 %x, %y\n ret i8 %n\n}");
}

TEST(regions_are_inlined_or_lose_their_results) {
  const char *text =
      "func.func @f(%x: i32, %c: i1, %n: index) -> (i32, i32) {\n"
      "  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (i32, i32) {\n"
      "    %s = scf.if %c -> i32 {\n      %m = arith.muli %a, %b : i32\n"
      "      scf.yield %m : i32\n    } else {\n      scf.yield %a : i32\n    }\n"
      "    scf.yield %s, %a : i32, i32\n  }\n  return %r#0, %r#1 : i32, i32\n}";
  assert_reduces(LANGUAGE_MLIR, text, "muli.*return %",
                 "func.func @f(%x: i8, %y: i8) -> i8 {\n  %m = arith.muli %x, %y : i8\n"
                 "  return %m : i8\n}");
  const Function *loop = program_subject(reduced(parsed(LANGUAGE_MLIR, text), "scf.for", 1));
  assert_int_equal(loop->blocks.items[0].instrs.items[0]->results.count, 0);
}

TEST(dead_code_stays_if_the_fault_needs_it) {
  const Module *program = parsed(LANGUAGE_LLVM, "define i8 @f(i8 %x) {\n  %a = shl i8 %x, 1\n"
                                                "  %b = or i8 %x, 1\n  %c = xor i8 %x, 1\n"
                                                "  ret i8 %c\n}");
  assert_int_equal(function_operation_count(program_subject(reduced(program, "shl.*xor", 1))), 2);
}

static bool holds_operation(void *context, Module *const *candidates, uint32_t count, bool *fails) {
  for (uint32_t i = 0; i < count; i++)
    LIST_EACH (block, program_subject(candidates[i])->blocks)
      LIST_EACH (instr, block->instrs)
        fails[i] |= (*instr)->op == context;
  return true;
}

TEST(a_switch_of_one_case_becomes_a_branch) {
  const Module *program = parsed(LANGUAGE_LLVM, "define i8 @f(i32 %x, i8 %y) {\n"
                                                "e: switch i32 %x, label %b [i32 1, label %a]\n"
                                                "a: br label %b\n"
                                                "b: %r = phi i8 [undef, %e], [%y, %a]\n"
                                                "ret i8 %r }");
  assert_contains(printed(reduced(program, "phi[^\n]*(undef.*\\[ %|\\[ %.*undef)", 1)), "br i1");
}

TEST(a_shape_takes_any_number_but_keeps_its_undef) {
  static const char form[] = "define i8 @f(i8 %%x) { %%r = add i8 %%x, %s ret i8 %%r }";
  const Module *one = parsed(LANGUAGE_LLVM, arena_format(test_arena, form, "1"));
  const Module *five = parsed(LANGUAGE_LLVM, arena_format(test_arena, form, "5"));
  const Module *undef = parsed(LANGUAGE_LLVM, arena_format(test_arena, form, "undef"));
  assert_true(program_has_shape_of(test_arena, five, one));
  assert_false(program_has_shape_of(test_arena, five, undef));
}

TEST(a_program_of_every_generator_shrinks_to_one_chosen_operation) {
  for (const Generator *generator = generators; generator->name; generator++) {
    Vocabulary *vocabulary = vocabulary_new(test_arena, generator->name);
    vocabulary->read = read_module;
    for (uint64_t seed = 0; seed < 12; seed++) {
      Decisions decisions = decisions_from_seed(seed, 0);
      const Module *program = generate_program(test_arena, vocabulary, &decisions);
      const Block *entry = program_subject(program)->blocks.items;
      const Instr *chosen = entry->instrs.items[(entry->instrs.count - 1) / 2];
      if (op_is_terminator(chosen->op) || chosen->regions.count)
        continue;
      const Module *result =
          reduce_program(test_arena, program, &(Reduction){holds_operation, (void *)chosen->op, 1});
      if (program_subject(result)->blocks.items[0].instrs.count != 2)
        fail_msg("%s became\n%s", printed(program), printed(result));
      parsed(result->language, printed(result));
    }
  }
}

static bool resembles(const char *body, const char *reduced_body) {
#define FORM "define i8 @f(i8 %%x, i8 %%y) {\n%s\n  ret i8 %%r\n}"
  return program_resembles(test_arena, parsed(LANGUAGE_LLVM, arena_format(test_arena, FORM, body)),
                           parsed(LANGUAGE_LLVM, arena_format(test_arena, FORM, reduced_body)));
}

TEST(a_program_resembles_a_finding_whose_shape_it_holds) {
  const char *finding = "%a = add nsw i8 %x, 2\n%r = udiv i8 %a, 0";
  assert_true(
      resembles("%b = xor i8 %x, %y\n%a = add nuw nsw i8 9, %b\n%r = udiv i8 %a, 0", finding));
  assert_false(resembles("%a = add i8 %x, 2\n%r = udiv i8 %a, 0", finding));
  assert_false(resembles("%a = add nsw i8 %x, 2\n%r = udiv i8 %a, 1", finding));
  assert_false(resembles("%a = add nsw i8 %x, %y\n%r = udiv i8 %a, 0", finding));
  assert_false(resembles("%a = add nsw i8 %x, 2\n%r = udiv i8 %y, 0", finding));
  assert_true(resembles("%r = sub i8 %x, %x", "%r = sub i8 %x, %y"));
  assert_false(resembles("%r = sub i8 %x, %y", "%r = sub i8 %x, %x"));
}

TEST(a_lane_past_the_end_resembles_any_other_such_and_no_real_one) {
#define LANE(lane) "%r = extractelement <4 x i8> splat (i8 7), i32 " lane
  assert_true(resembles(LANE("100"), LANE("-1")));
  assert_false(resembles(LANE("3"), LANE("4")));
}

TEST(a_finding_that_needs_an_odd_width_explains_no_program_of_usual_ones) {
#define NARROWED(type) "%a = trunc i8 %x to " type "\n%r = zext " type " %a to i8"
  assert_true(resembles(NARROWED("i5"), NARROWED("i3")));
  assert_false(resembles(NARROWED("i4"), NARROWED("i3")));
}

TEST(a_finding_that_needs_alias_metadata_explains_no_program_without) {
#define LOAD(metadata)                                                                             \
  parsed(LANGUAGE_LLVM, "define i8 @f(ptr %p) { %r = load i8, ptr %p" metadata " ret i8 %r }\n"    \
                        "!0 = !{!1, !1, i64 0} !1 = !{!\"a\", !2} !2 = !{!\"root\"}")
  assert_false(program_resembles(test_arena, LOAD(""), LOAD(", !tbaa !0")));
  assert_true(program_resembles(test_arena, LOAD(", !tbaa !0"), LOAD("")));
}

TEST(a_finding_that_needs_a_promise_or_a_passed_undef_explains_no_program_without) {
#define FORK(value)                                                                                \
  "%c = icmp eq i8 %x, 2\nbr i1 %c, label %a, label %b\na:\nbr label %b\n"                         \
  "b:\n%r = phi i8 [%y, %0], [" value ", %a]"
  assert_true(resembles(FORK("undef"), FORK("undef")));
  assert_true(resembles(FORK("undef"), FORK("%x")));
  assert_false(resembles(FORK("7"), FORK("undef")));
  const char *plain = "%r = call i8 @llvm.umax.i8(i8 %x, i8 %y)";
  const char *promised = "%r = call noundef i8 @llvm.umax.i8(i8 %x, i8 %y)";
  assert_true(resembles(promised, plain));
  assert_false(resembles(plain, promised));
}

TEST(a_callee_at_fault_takes_its_callers_place) {
  const char *text = printed(reduced(parsed(LANGUAGE_LLVM, "define i8 @f(i8 %x) {\n"
                                                           "  %r = call i8 @g(i8 %x)\n"
                                                           "  ret i8 %r\n}\n"
                                                           "define internal i8 @g(i8 %x) {\n"
                                                           "  %r = udiv i8 1, %x\n"
                                                           "  ret i8 %r\n}\n"),
                                     "udiv", 1));
  assert_lacks(text, "@f");
  assert_contains(text, "define i8 @g");
}

// What an edit leaves must read back from its text as it is.
static bool is_direct_once_tidied(const char *callee) {
  Module *program = parsed(LANGUAGE_LLVM, arena_format(test_arena,
                                                       "define i8 @f(ptr %%p, i8 %%x) {\n"
                                                       "  store ptr @g, ptr %%p\n"
                                                       "  %%r = call i8 %%p(i8 %%x)\n"
                                                       "  ret i8 %%r\n}\ndeclare %s",
                                                       callee));
  Instr **instrs = program_subject(program)->blocks.items[0].instrs.items;
  LIST_LAST(instrs[1]->operands) = instrs[0]->operands.items[0];
  program_tidy(program);
  assert_null(module_verify(test_arena, program));
  const Function *again = program_subject(parsed(LANGUAGE_LLVM, printed(program)));
  const char *symbol = program_subject(program)->blocks.items[0].instrs.items[1]->symbol;
  assert_true(texts_equal(again->blocks.items[0].instrs.items[1]->symbol, symbol));
  return symbol != NULL;
}

TEST(a_call_of_an_address_becomes_direct_if_its_types_are_the_callees) {
  assert_true(is_direct_once_tidied("i8 @g(i8)"));
  assert_false(is_direct_once_tidied("i8 @g(i16)"));
  assert_false(is_direct_once_tidied("void @g(i8)"));
  assert_false(is_direct_once_tidied("i8 @g(i8, ...)"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_call_of_an_address_becomes_direct_if_its_types_are_the_callees),
      cmocka_unit_test(a_callee_at_fault_takes_its_callers_place),
      cmocka_unit_test(undef_stays_only_where_poison_will_not_do),
      cmocka_unit_test(types_lanes_flags_and_attributes_go_unless_they_are_needed),
      cmocka_unit_test(a_shuffle_keeps_a_valid_mask_as_its_lanes_go),
      cmocka_unit_test(constants_are_folded_and_made_small),
      cmocka_unit_test(branches_memory_and_symbols_go),
      cmocka_unit_test(regions_are_inlined_or_lose_their_results),
      cmocka_unit_test(dead_code_stays_if_the_fault_needs_it),
      cmocka_unit_test(a_switch_of_one_case_becomes_a_branch),
      cmocka_unit_test(a_shape_takes_any_number_but_keeps_its_undef),
      cmocka_unit_test(a_program_of_every_generator_shrinks_to_one_chosen_operation),
      cmocka_unit_test(a_program_resembles_a_finding_whose_shape_it_holds),
      cmocka_unit_test(a_lane_past_the_end_resembles_any_other_such_and_no_real_one),
      cmocka_unit_test(a_finding_that_needs_an_odd_width_explains_no_program_of_usual_ones),
      cmocka_unit_test(a_finding_that_needs_alias_metadata_explains_no_program_without),
      cmocka_unit_test(
          a_finding_that_needs_a_promise_or_a_passed_undef_explains_no_program_without),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
