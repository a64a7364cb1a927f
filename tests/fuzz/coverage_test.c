// Coverage of the real tools.
#include "fuzz/coverage/discover.h"
#include "fuzz/findings/blame.h"
#include "fuzz/generate/vocabularies.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { PROGRAMS = 40, RARE = 27 };

static Tool tool_of(const char *command) { return (Tool){command, {60, 4096}}; }

// Among many programs of which the tool has seen the like, one is folded in a new way.
static void expect_discovery(const char *command, Language language, const char *common,
                             const char *rare) {
#ifndef __x86_64__
  skip();
#endif
  Tool tool = tool_of(command);
  const Coverage *coverage = coverage_open(test_arena, &tool, language, &(const char *){0});
  assert_non_null(coverage);
  Module *programs[PROGRAMS];
  for (uint32_t i = 0; i < PROGRAMS; i++)
    programs[i] = parsed(language, common);
  Blocks all = coverage_all_blocks(test_arena, coverage);
  Blocks known = blocks_reached(test_arena, coverage, &tool, all, programs, PROGRAMS);
  assert_in_range(known.count, 1000, all.count / 10);
  Blocks unknown = {all.items};
  LIST_EACH (block, all)
    if (!numbers_hold(known, *block))
      unknown.items[unknown.count++] = *block;
  programs[RARE] = parsed(language, rare);
  programs[3] = NULL;
  Discoveries found = discover(test_arena, coverage, &tool, unknown, programs, PROGRAMS, true);
  uint32_t of_rare = 0;
  uint32_t of_others = 0;
  LIST_EACH (discovery, found.items)
    *(discovery->program == RARE ? &of_rare : &of_others) += discovery->blocks.count;
  assert_true(of_rare > 20 + 4 * of_others);
}

static const char plain_llvm[] = "define i8 @f(i8 %x) { %a = add i8 %x, 1 ret i8 %a }";

TEST(a_function_pass_names_the_program_that_reaches_new_code) {
  expect_discovery("opt-22 -passes=instcombine", LANGUAGE_LLVM, plain_llvm,
                   "define i8 @f(i8 %x) { %a = udiv i8 %x, 4 ret i8 %a }");
}

TEST(under_a_module_pass_it_is_found_by_division) {
  expect_discovery("opt-16 -passes=ipsccp", LANGUAGE_LLVM, plain_llvm,
                   "define i8 @f(i8 %x) { %a = udiv i8 8, 4 ret i8 %a }");
}

TEST(so_it_is_in_a_tool_that_is_linked_statically) {
  expect_discovery("mlir-opt-16 --canonicalize", LANGUAGE_MLIR,
                   "func.func @f(%x: i8) -> i8 { %a = arith.addi %x, %x : i8 return %a : i8 }",
                   "func.func @f(%x: i8) -> i8 { %a = arith.xori %x, %x : i8 return %a : i8 }");
}

static Example example_from(const Minimiser *minimiser, const char *text) {
  Fault fault = examine_program(test_arena, minimiser, parsed(LANGUAGE_LLVM, text));
  assert_int_equal(fault.result.verdict, VERDICT_WRONG);
  Example example = example_of(test_arena, minimiser, &fault);
  Example stored;
  json_t *object = example_to_json(&example);
  assert_true(example_from_json(test_arena, object, &stored));
  json_decref(object);
  stored.program = example.program;
  return stored;
}

static Minimiser traced_minimiser(const char *command) {
#ifndef __x86_64__
  skip();
#endif
  static const Examples none;
  Rewriter *rewriter = ARENA_NEW(test_arena, Rewriter);
  rewriter->tool = tool_of(command);
  return (Minimiser){
      rewriter,
      {.resources = 50000},
      &none,
      .coverage = coverage_open(test_arena, &rewriter->tool, LANGUAGE_LLVM, &(const char *){0}),
      .vocabulary = vocabulary_new(test_arena, "llvm")};
}

// InstCombine 22 merges either pair of bounds, and reorders the insertions in another fold.
TEST(one_fold_on_two_operations_is_one_cause) {
  Minimiser minimiser = traced_minimiser("opt-22 -passes=early-cse,instcombine");
  static const char nested[] =
      "define <2 x i8> @f(<2 x i8> %%x) {\n"
      "%%a = call <2 x i8> @llvm.%s(<2 x i8> %%x, <2 x i8> splat (i8 2))\n"
      "%%b = call <2 x i8> @llvm.%s(<2 x i8> %%a, <2 x i8> <i8 undef, i8 2>)\n"
      "ret <2 x i8> %%b }";
  Example greater = example_from(&minimiser, arena_format(test_arena, nested, "umax", "umax"));
  Example lesser = example_from(&minimiser, arena_format(test_arena, nested, "umin", "umin"));
  Example other =
      example_from(&minimiser, "define <vscale x 1 x i8> @f(<vscale x 1 x i8> %v, i8 %x) {\n"
                               "%a = insertelement <vscale x 1 x i8> %v, i8 %x, i8 2\n"
                               "%b = insertelement <vscale x 1 x i8> %a, i8 %x, i8 0\n"
                               "ret <vscale x 1 x i8> %b }");
  assert_string_equal(greater.pass, "InstCombinePass");
  assert_string_not_equal(greater.identity, lesser.identity);
  assert_true(examples_share_cause(test_arena, &greater, &lesser));
  other.identity = greater.identity;
  assert_false(examples_share_cause(test_arena, &greater, &other));
}

// No everyday program makes this pass act, so each fault reaches all the code that makes a change.
TEST(two_folds_of_a_pass_that_seldom_acts_are_two_causes) {
  Minimiser minimiser = traced_minimiser("opt-19 -passes=vector-combine");
  static const char compared[] =
      "define i1 @f(<4 x i8> %%v) {\n"
      "%%a = extractelement <4 x i8> %%v, i8 3 %%b = extractelement <4 x i8> %%v, i8 2\n"
      "%%c = icmp slt i8 %%a, 2 %%d = icmp slt i8 %%b, 2 %%r = %s i1 %%c, %%d ret i1 %%r }";
  Example left = example_from(&minimiser, arena_format(test_arena, compared, "shl"));
  Example right = example_from(&minimiser, arena_format(test_arena, compared, "ashr"));
  Example loaded = example_from(&minimiser, "define i8 @f(ptr %p) { %v = load <3 x i8>, ptr %p\n"
                                            "%r = extractelement <3 x i8> %v, i2 -2 ret i8 %r }");
  assert_true(examples_share_cause(test_arena, &left, &right));
  assert_false(examples_share_cause(test_arena, &loaded, &left));
}

static Example reaching(uint32_t first, uint32_t end, const char *identity, const char *body) {
  Example example = {
      VERDICT_WRONG,
      parsed(LANGUAGE_LLVM,
             arena_format(test_arena, "define i8 @f(i8 %%x) { %%r = %s ret i8 %%r }", body)),
      identity};
  for (uint32_t block = first; block < end; block++)
    LIST_PUSH(test_arena, example.signature.blocks, block);
  return example;
}

static bool share_cause(Example known, Example fresh) {
  return examples_share_cause(test_arena, &known, &fresh);
}

TEST(shared_code_makes_one_cause_only_if_little_else_differs) {
  Example known = reaching(0, 600, "one", "add nsw i8 %x, 2");
  assert_true(share_cause(known, reaching(20, 620, "other", "sub nuw i8 %x, 2")));
  assert_false(share_cause(known, reaching(80, 680, "other", "sub nuw i8 %x, 2")));
  assert_false(share_cause(known, reaching(5, 7, "other", "sub nuw i8 %x, 2")));
  assert_false(share_cause(known, reaching(0, 600, "one", "add i8 %x, undef")));
  Example on_poison = known;
  on_poison.needs_poison = true;
  assert_false(share_cause(on_poison, known));
  assert_true(share_cause(known, on_poison));
}

static Example of_map(const char *expression) {
  return (Example){
      VERDICT_WRONG,
      parsed(LANGUAGE_MLIR,
             arena_format(test_arena,
                          "func.func @f(%%x: index) -> index {\n"
                          "%%r = affine.apply affine_map<(d0) -> (%s)>(%%x)\nreturn %%r : index }",
                          expression)),
      "one pattern"};
}

TEST(faults_of_one_pattern_on_maps_that_divide_otherwise_are_two_causes) {
  assert_true(share_cause(of_map("d0 mod 7"), of_map("(d0 + 3) mod 5")));
  assert_false(share_cause(of_map("d0 mod 7"), of_map("d0 ceildiv 7")));
}

static Example example_under_O2(const char *text) {
  Rewriter rewriter = {tool_of("opt-22 -O2")};
  Minimiser minimiser = {&rewriter, {.resources = 50000}, &(Examples){0}};
  Fault fault = examine_program(test_arena, &minimiser, parsed(LANGUAGE_LLVM, text));
  assert_true(verdict_is_fault(fault.result.verdict));
  return example_of(test_arena, &minimiser, &fault);
}

TEST(a_cause_in_a_pipeline_is_that_of_the_guilty_pass) {
  Example plain =
      example_under_O2("define nofpclass(nan) float @f(float noundef %x) { ret float %x }");
  Example frozen = example_under_O2("define nofpclass(inf) half @f(half %x) {\n"
                                    "%a = freeze half %x ret half %a }");
  assert_true(examples_share_cause(test_arena, &plain, &frozen));
  assert_false(plain.is_disputed);
  assert_true(example_under_O2("define void @f(ptr noalias %p, ptr %q) {\nentry: br label %loop\n"
                               "loop: %i = phi i64 [0, %entry], [%next, %loop]\n"
                               "%from = getelementptr i8, ptr %q, i64 %i %v = load i8, ptr %from\n"
                               "%to = getelementptr i8, ptr %p, i64 %i store i8 %v, ptr %to\n"
                               "%next = add i64 %i, 1 %more = icmp ult i64 %next, 4\n"
                               "br i1 %more, label %loop, label %end\nend: ret void }")
                  .is_disputed);
  assert_string_equal(example_under_O2("define <3 x i8> @f() {\n"
                                       "%a = bitcast <2 x i12> <i12 2, i12 2> to <3 x i8>\n"
                                       "ret <3 x i8> %a }")
                          .pass,
                      "EarlyCSEPass");
}

TEST(a_command_that_cannot_be_traced_says_why) {
  const char *script = write_scratch("my-opt", "#!/bin/sh\ncat\n");
  shell(NULL, "chmod +x %s", script);
  const char *const commands[] = {"cat | opt-22", script};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    Tool tool = tool_of(commands[i]);
    const char *why_not = NULL;
    assert_null(coverage_open(test_arena, &tool, LANGUAGE_LLVM, &why_not));
    assert_non_null(why_not);
  }
}

TEST(a_damaged_cache_is_made_again) {
#ifndef __x86_64__
  skip();
#endif
  setenv("XDG_CACHE_HOME", scratch_path("cache"), true);
  Code first;
  Code again;
  assert_true(code_read(test_arena, "/bin/sh", &first));
  assert_true(first.starts.count > 100);
  assert_int_equal(shell(NULL, "truncate -s -8 $XDG_CACHE_HOME/foldcheck/blocks/?* -c && "
                               "ls $XDG_CACHE_HOME/foldcheck/blocks/?*")
                       .status,
                   0);
  for (int i = 0; i < 2; i++) {
    assert_true(code_read(test_arena, "/bin/sh", &again));
    assert_int_equal(again.starts.count, first.starts.count);
    assert_memory_equal(again.starts.items, first.starts.items, first.starts.count * 4UL);
  }
  assert_false(code_read(test_arena, "Makefile", &again));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_function_pass_names_the_program_that_reaches_new_code),
      cmocka_unit_test(under_a_module_pass_it_is_found_by_division),
      cmocka_unit_test(so_it_is_in_a_tool_that_is_linked_statically),
      cmocka_unit_test(one_fold_on_two_operations_is_one_cause),
      cmocka_unit_test(two_folds_of_a_pass_that_seldom_acts_are_two_causes),
      cmocka_unit_test(faults_of_one_pattern_on_maps_that_divide_otherwise_are_two_causes),
      cmocka_unit_test(shared_code_makes_one_cause_only_if_little_else_differs),
      cmocka_unit_test(a_cause_in_a_pipeline_is_that_of_the_guilty_pass),
      cmocka_unit_test(a_command_that_cannot_be_traced_says_why),
      cmocka_unit_test(a_damaged_cache_is_made_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
