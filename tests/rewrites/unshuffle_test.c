#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/support/random.h"
#include "oracle/support/text.h"
#include "rewrites/shuffle/unshuffle.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

// `operation` has %s for the shuffled vector, and `moved` has %x for the vector itself.
typedef struct {
  const char *from, *to, *mask;
  const char *operation;
  const char *moved; // NULL if the rewrite must not fire
} Case;

#define NXV2 "<vscale x 2 x i32>"
#define SPLAT2 "<vscale x 2 x i32> zeroinitializer"
#define V2 "<2 x i8>"
#define V4 "<4 x i8>"

static const Case cases[] = {
    {V4, V4, "<4 x i32> <i32 1, i32 1, i32 2, i32 2>",
     "add nsw " V4 " %s, <i8 5, i8 5, i8 6, i8 6>",
     "add nsw " V4 " %x, <i8 poison, i8 5, i8 6, i8 poison>"},
    {V2, V2, "<2 x i32> zeroinitializer", "add " V2 " %s, <i8 1, i8 2>", NULL},
    {V2, V2, "<2 x i32> zeroinitializer", "ashr exact " V2 " splat (i8 5), %s",
     "ashr exact " V2 " <i8 5, i8 poison>, %x"},
    {V2, V2, "<2 x i32> zeroinitializer", "or disjoint " V2 " %s, <i8 poison, i8 3>",
     "or disjoint " V2 " %x, <i8 3, i8 poison>"},
    {V2, V2, "<2 x i32> <i32 1, i32 2>", "add " V2 " %s, <i8 1, i8 2>",
     "add " V2 " %x, <i8 poison, i8 1>"},
    {V2, V4, "<4 x i32> <i32 1, i32 0, i32 poison, i32 poison>",
     "mul " V4 " %s, <i8 3, i8 5, i8 7, i8 9>", "mul " V2 " %x, <i8 5, i8 3>"},
    {V2, V4, "<4 x i32> <i32 0, i32 1, i32 0, i32 poison>", "mul " V4 " %s, splat (i8 3)", NULL},
    {V4, V2, "<2 x i32> <i32 1, i32 0>", "mul " V2 " %s, splat (i8 3)", NULL},
    {V2, V2, "<2 x i32> zeroinitializer", "sdiv exact " V2 " %s, splat (i8 7)",
     "sdiv exact " V2 " %x, <i8 7, i8 1>"},
    {V2, V2, "<2 x i32> zeroinitializer", "urem " V2 " %s, splat (i8 -1)",
     "urem " V2 " %x, <i8 -1, i8 1>"},
    {V2, V2, "<2 x i32> zeroinitializer", "srem " V2 " %s, splat (i8 -1)", NULL},
    {V2, V2, "<2 x i32> zeroinitializer", "udiv " V2 " %s, zeroinitializer", NULL},
    {V2, V2, "<2 x i32> zeroinitializer", "sdiv " V2 " splat (i8 6), %s", NULL},
    {V2, V2, "<2 x i32> <i32 1, i32 0>", "udiv " V2 " %s, <i8 6, i8 7>", NULL},
    {"<2 x float>", "<2 x float>", "<2 x i32> <i32 1, i32 1>",
     "fdiv nnan nsz <2 x float> splat (float 3.0), %s",
     "fdiv nnan nsz <2 x float> <float poison, float 3.0>, %x"},
    {NXV2, NXV2, SPLAT2, "shl " NXV2 " splat (i32 5), %s", "shl " NXV2 " splat (i32 5), %x"},
    {NXV2, NXV2, SPLAT2, "shl " NXV2 " %s, splat (i32 5)", "shl " NXV2 " %x, splat (i32 5)"},
    {NXV2, NXV2, SPLAT2, "udiv " NXV2 " splat (i32 42), %s", NULL},
    {NXV2, NXV2, SPLAT2, "udiv " NXV2 " %s, splat (i32 42)", "udiv " NXV2 " %x, splat (i32 42)"},
    {"<vscale x 2 x i8>", "<vscale x 4 x i8>", "<vscale x 4 x i32> zeroinitializer",
     "add <vscale x 4 x i8> %s, splat (i8 42)", "add <vscale x 2 x i8> %x, splat (i8 42)"},
};
enum { POISON_OPERAND_CASE = 4, SCALABLE_DIVISION_CASE = 18, SCALABLE_WIDENING_CASE = 19 };

static const char *source_of(const Case *c, const char *name, const char *second) {
  return arena_format(test_arena,
                      "define %s @%s(%s %%x) {\n  %%s = shufflevector %s %%x, %s %s, %s\n  %%r = "
                      "%s\n  ret %s %%r\n}\n",
                      c->to, name, c->from, c->from, c->from, second, c->mask, c->operation, c->to);
}

static const char *target_of(const Case *c) {
  return arena_format(test_arena,
                      "define %s @f(%s %%x) {\n  %%n = %s\n  %%r = shufflevector %s %%n, %s "
                      "poison, %s\n  ret %s %%r\n}\n",
                      c->to, c->from, c->moved, c->from, c->from, c->mask, c->to);
}

static RewriteOutcome apply(const char *name, Module *module) {
  Rewrites rewrites = {0};
  const char *error = NULL;
  assert_true(rewrites_load(test_arena, name, &rewrites, &error));
  return rewrites_apply(&rewrites, module, NULL);
}

static void assert_same(const Function *got, const Function *expected) {
  if (!function_equal(test_arena, got, expected))
    fail_msg("got\n%sbut expected\n%s", printed(module_extract(test_arena, got)),
             printed(module_extract(test_arena, expected)));
}

TEST(fires_where_it_should_and_is_proved_there) {
  for (const Case *c = cases; c < cases + COUNT_OF(cases); c++) {
    const Module *source = parsed(LANGUAGE_LLVM, source_of(c, "f", "poison"));
    Module *module = module_copy(test_arena, source);
    assert_int_equal(apply("unshuffle-constant", module).changed, c->moved != NULL);
    if (!c->moved)
      continue;
    assert_same(module->functions.items[0],
                parsed(LANGUAGE_LLVM, target_of(c))->functions.items[0]);
    CheckResult result =
        check_functions(test_arena, source->functions.items[0], module->functions.items[0],
                        &(CheckOptions){.undef_inputs = true});
    if (result.verdict != VERDICT_PROVED)
      fail_msg("%s: %s", c->operation, result.reason);
  }
}

TEST(an_undef_operand_serves_as_poison_unless_it_is_picked) {
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Module *module = parsed(LANGUAGE_LLVM, source_of(&cases[i], "f", "undef"));
    assert_int_equal(apply("unshuffle-constant", module).changed,
                     cases[i].moved && i != POISON_OPERAND_CASE);
  }
}

TEST(leaves_a_shuffle_that_has_another_use) {
  Module *module = parsed(
      LANGUAGE_LLVM, "define <2 x i8> @f(<2 x i8> %x) {\n"
                     "  %s = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 1, i32 0>\n"
                     "  %a = add <2 x i8> %s, <i8 1, i8 2>\n"
                     "  %r = xor <2 x i8> %a, %s\n"
                     "  ret <2 x i8> %r\n}\n");
  assert_false(apply("unshuffle-constant", module).changed);
}

TEST(each_faulty_variant_fails_on_its_own_case) {
  Module *module = parsed(LANGUAGE_LLVM, source_of(&cases[POISON_OPERAND_CASE], "f", "poison"));
  assert_contains(apply("unshuffle-constant/poison-operand-lane", module).crash, "indexes past");
  module = parsed(LANGUAGE_LLVM, source_of(&cases[SCALABLE_DIVISION_CASE], "f", "poison"));
  assert_contains(apply("unshuffle-constant/scalable-safe-constant", module).crash,
                  "cast to a fixed");
  module = parsed(LANGUAGE_LLVM, source_of(&cases[SCALABLE_WIDENING_CASE], "f", "poison"));
  assert_null(apply("unshuffle-constant/scalable-count", module).crash);
  assert_contains(module_verify(test_arena, module), "does not take these types");
}

static const char *random_vector(Random *random, const char *type, uint32_t count,
                                 const char *const *lanes, uint32_t kinds) {
  const char *text = "";
  for (uint32_t i = 0; i < count; i++)
    text = arena_format(test_arena, "%s%s%s %s", text, i ? ", " : "<", type,
                        lanes[random_below(random, kinds)]);
  return arena_format(test_arena, "%s>", text);
}

// The operators and constants are those that InstCombine has no other fold for.
static Case random_case(Random *random) {
  static const char *const operators[] = {"add", "add nsw", "mul nuw",    "xor",  "or disjoint",
                                          "and", "udiv",    "sdiv exact", "urem", "srem",
                                          "sub", "shl nuw", "lshr exact", "ashr"};
  static const char *const picks[] = {"poison", "0", "1", "2", "3"};
  static const char *const constants[] = {"11", "-23", "-11"};
  uint32_t from = 2 + random_below(random, 3);
  uint32_t to = 2 + random_below(random, 3);
  uint32_t op = random_below(random, COUNT_OF(operators));
  Case c = {arena_format(test_arena, "<%u x i32>", from),
            arena_format(test_arena, "<%u x i32>", to)};
  c.mask =
      arena_format(test_arena, "%s %s", c.to, random_vector(random, "i32", to, picks, from + 1));
  bool divides = strstr(operators[op], "div") || strstr(operators[op], "rem");
  bool on_left = strstr(operators[op], "sh") || strstr(operators[op], "sub");
  bool only_negative = strstr(operators[op], "ashr");
  const char *constant =
      random_vector(random, "i32", to, constants + only_negative, divides ? 1 : 2);
  c.operation = arena_format(test_arena, "%s %s %s, %s", operators[op], c.to,
                             on_left ? constant : "%s", on_left ? "%s" : constant);
  return c;
}

static bool is_operation_then_shuffle(const Function *function) {
  const Block *body = &function->blocks.items[0];
  return body->instrs.count == 3 && body->instrs.items[1]->op->form == FORM_SHUFFLE &&
         body->instrs.items[0]->op->form == FORM_PLAIN;
}

TEST(does_what_instcombine_does_on_generated_programs) {
  Random random = {4};
  Text text;
  FILE *out = text_begin(&text);
  for (int i = 0; i < 1500; i++) {
    Case c = random_case(&random);
    fputs(source_of(&c, arena_format(test_arena, "f%d", i), "poison"), out);
  }
  const char *programs = text_finish(&text, test_arena);
  Finished opt = shell(programs, "opt-22 -S -passes='instcombine<no-verify-fixpoint>'");
  assert_int_equal(opt.status, 0);
  const Module *theirs = parsed(LANGUAGE_LLVM, opt.out);
  Module *ours = parsed(LANGUAGE_LLVM, programs);
  apply("unshuffle-constant", ours);
  int moved = 0;
  int left = 0;
  LIST_EACH (function, ours->functions) {
    const Function *expected = module_function(theirs, (*function)->name);
    // InstCombine drops an identity shuffle, or one that picks nothing, before it gets this far.
    if (expected->blocks.items[0].instrs.count != 3)
      continue;
    assert_int_equal(is_operation_then_shuffle(*function), is_operation_then_shuffle(expected));
    if (is_operation_then_shuffle(expected))
      assert_same(*function, expected);
    *(is_operation_then_shuffle(expected) ? &moved : &left) += 1;
  }
  assert_true(moved > 200 && left > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fires_where_it_should_and_is_proved_there),
      cmocka_unit_test(an_undef_operand_serves_as_poison_unless_it_is_picked),
      cmocka_unit_test(leaves_a_shuffle_that_has_another_use),
      cmocka_unit_test(each_faulty_variant_fails_on_its_own_case),
      cmocka_unit_test(does_what_instcombine_does_on_generated_programs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
