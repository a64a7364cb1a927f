// The packed format and the mutator.
#include "fuzz/generate/vocabularies.h"
#include "fuzz/mutate/cut.h"
#include "fuzz/mutate/mutate.h"
#include "fuzz/mutate/neighbours.h"
#include "fuzz/mutate/pack.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/support/text.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <xxhash.h>

enum { ROUNDS = 8 };

static const char *const vocabularies[] = {"spirv", "arith", "index", "llvm", "memref", "cir"};

static const char users_llvm[] =
    "@table = internal constant [2 x i32] [i32 7, i32 9], align 8\n"
    "declare i32 @next(i32 noundef) nounwind\n"
    "define range(i32 0, 99) i32 @walk(ptr nonnull %p, i32 range(i32 1, 9) %n, <2 x i70> %v) {\n"
    "entry:\n"
    "  %w = shl nuw <2 x i70> %v, <i70 68, i70 poison>\n"
    "  store <2 x i70> %w, ptr %p, align 4\n"
    "  switch i32 %n, label %more [i32 1, label %done\n i32 2, label %done]\n"
    "more:\n"
    "  %q = getelementptr inbounds [2 x i32], ptr @table, i32 0, i32 %n\n"
    "  %x = load i32, ptr %q\n"
    "  %y = call i32 @next(i32 %x)\n"
    "  %c = icmp slt i32 %y, %n\n"
    "  %z = select i1 %c, i32 %y, i32 5\n"
    "  br label %done\n"
    "done:\n"
    "  %r = phi i32 [%n, %entry], [%n, %entry], [%z, %more]\n"
    "  ret i32 %r\n"
    "}\n";

static const char users_mlir[] =
    "func.func @sum(%m: memref<4xi32>, %n: index, %c: i1) -> i32 {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %one = arith.constant 1 : index\n"
    "  %start = arith.constant 3 : i32\n"
    "  %s = scf.for %i = %zero to %n step %one iter_args(%a = %start) -> i32 {\n"
    "    %x = memref.load %m[%i] : memref<4xi32>\n"
    "    %y = arith.addi %a, %x : i32\n"
    "    scf.yield %y : i32\n"
    "  }\n"
    "  %t = arith.muli %s, %s : i32\n"
    "  %u = arith.select %c, %t, %s : i32\n"
    "  return %u : i32\n"
    "}\n";

static Module *unpacked(Bytes bytes) {
  return unpack_program(test_arena, bytes.items, bytes.count);
}

static void forget_names(Module *module) {
  LIST_EACH (function, module->functions) {
    function_compact(*function);
    LIST_EACH (value, (*function)->values)
      value->name = NULL;
    LIST_EACH (block, (*function)->blocks)
      block->name = NULL;
  }
}

static void assert_survives_packing(Module *program) {
  const Module *again = unpacked(pack_program(test_arena, program));
  assert_non_null(again);
  forget_names(program);
  assert_string_equal(printed(again), printed(program));
  assert_true(function_equal(test_arena, program_subject(again), program_subject(program)));
}

TEST(packing_keeps_programs) {
  assert_survives_packing(parsed(LANGUAGE_LLVM, users_llvm));
  assert_survives_packing(parsed(LANGUAGE_LLVM, file_text("tests/oracle/llvm/effects.ll")));
  assert_survives_packing(parsed(LANGUAGE_MLIR, users_mlir));
  for (size_t i = 0; i < COUNT_OF(vocabularies); i++) {
    const Vocabulary *vocabulary = vocabulary_new(test_arena, vocabularies[i]);
    for (uint32_t number = 0; number < 60; number++) {
      Decisions decisions = decisions_from_seed(1, number);
      assert_survives_packing(generate_program(test_arena, vocabulary, &decisions));
    }
  }
}

TEST(damaged_bytes_are_no_program) {
  Bytes bytes = pack_program(test_arena, parsed(LANGUAGE_LLVM, users_llvm));
  for (uint32_t i = 0; i < bytes.count; i++) {
    assert_null(unpack_program(test_arena, bytes.items, i));
    bytes.items[i] ^= 1;
    assert_null(unpacked(bytes));
    bytes.items[i] ^= 1;
  }
}

static void correct_sum(Bytes bytes) {
  uint32_t sum = XXH32(bytes.items, bytes.count - 4, 0);
  for (uint32_t i = 0; i < 4; i++)
    bytes.items[bytes.count - 4 + i] = (uint8_t)(sum >> 8 * i);
}

TEST(a_later_version_is_refused) {
  Bytes bytes = pack_program(test_arena, parsed(LANGUAGE_MLIR, users_mlir));
  correct_sum(bytes);
  assert_non_null(unpacked(bytes));
  bytes.items[4]++;
  correct_sum(bytes);
  assert_null(unpacked(bytes));
}

// The sanitizers judge this one.
TEST(damage_under_a_correct_sum_is_safe) {
  const Bytes originals[] = {pack_program(test_arena, parsed(LANGUAGE_LLVM, users_llvm)),
                             pack_program(test_arena, parsed(LANGUAGE_MLIR, users_mlir))};
  Random random = {1};
  Arena arena = {0};
  uint32_t opened = 0;
  for (uint32_t trial = 0; trial < 6000; trial++) {
    Bytes bytes = originals[trial % 2];
    LIST_UNSHARE(&arena, bytes);
    bytes.items[random_below(&random, bytes.count)] =
        (uint8_t)random_below(&random, trial % 3 ? 8 : 256);
    correct_sum(bytes);
    const Module *module = unpack_program(&arena, bytes.items, bytes.count);
    opened += module && module_copy(&arena, module);
    arena_reset(&arena);
  }
  arena_free(&arena);
  assert_in_range(opened, 100, 5000);
}

// Every few steps the real parser and verifier see the mutant.
static void mutate_for_a_while(const Module *start, const Vocabulary *vocabulary, uint64_t seed) {
  const Module *program = start;
  uint32_t most = MAX(function_operation_count(program_subject(start)), 24);
  uint32_t changed = 0;
  for (uint32_t step = 0; step < 24; step++) {
    Decisions decisions = decisions_from_seed(seed, step);
    const Module *donor = generate_program(test_arena, vocabulary, &decisions);
    const Module *mutant = mutate_program(test_arena, program, donor, vocabulary, &decisions);
    const char *fault = module_verify(test_arena, mutant);
    if (fault)
      fail_msg("%s, in a mutant of:\n%s", fault, printed(program));
    if (step % 6 == 5)
      parsed(mutant->language, printed(mutant));
    changed += !function_equal(test_arena, program_subject(program), program_subject(mutant));
    if (function_operation_count(program_subject(mutant)) <= most)
      program = mutant;
  }
  assert_in_range(changed, 18, 24);
}

TEST(mutants_of_generated_programs_are_valid) {
  for (size_t i = 0; i < COUNT_OF(vocabularies); i++) {
    const Vocabulary *vocabulary = vocabulary_new(test_arena, vocabularies[i]);
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
      Decisions decisions = decisions_from_seed(2, seed);
      mutate_for_a_while(generate_program(test_arena, vocabulary, &decisions), vocabulary, seed);
    }
  }
}

TEST(mutants_of_a_users_functions_are_valid) {
  const Module *programs[] = {parsed(LANGUAGE_LLVM, users_llvm), parsed(LANGUAGE_MLIR, users_mlir)};
  for (size_t i = 0; i < COUNT_OF(programs); i++) {
    const char *before = printed(programs[i]);
    for (uint64_t seed = 0; seed < ROUNDS; seed++)
      mutate_for_a_while(programs[i], vocabulary_of_module(test_arena, programs[i]), seed);
    assert_string_equal(printed(programs[i]), before);
  }
}

TEST(every_kind_of_change_occurs) {
  const Module *program = parsed(LANGUAGE_LLVM, "define i1 @f(i8 %x, i8 %y) {\n"
                                                "  %a = mul i8 %x, 37\n"
                                                "  %c = icmp ult i8 %a, %y\n"
                                                "  ret i1 %c\n}");
  const Module *donor = parsed(LANGUAGE_LLVM, "define i16 @g(i16 %x) {\n"
                                              "  %a = srem i16 %x, 93\n"
                                              "  ret i16 %a\n}");
  const char *wanted[] = {"icmp ugt i8 %y, %a", "mul nsw i8 %x, 37", "mul i8 %x, 38",
                          "mul i32 %x, 37",     "mul <2 x i8> %x",   "(i8 %a)",
                          "srem i8 %x, 93",     "noundef",           "icmp ult i8 %x, %y"};
  const Vocabulary *vocabulary = vocabulary_new(test_arena, "llvm");
  size_t missing = COUNT_OF(wanted);
  for (uint32_t number = 0; missing && number < 20000; number++) {
    Decisions decisions = decisions_from_seed(3, number);
    const char *text = printed(mutate_program(test_arena, program, donor, vocabulary, &decisions));
    for (size_t i = missing; i-- > 0;)
      if (strstr(text, wanted[i]))
        wanted[i] = wanted[--missing];
  }
  if (missing)
    fail_msg("no mutant has %s", wanted[0]);
}

static const char *neighbours_of(const Module *program) {
  const Vocabulary *vocabulary = vocabulary_of_module(test_arena, program);
  Text text;
  FILE *out = text_begin(&text);
  Moves moves = program_moves(test_arena, program, vocabulary, 300);
  LIST_EACH (move, moves) {
    const Module *neighbour = program_neighbour(test_arena, program, vocabulary, *move);
    if (!neighbour)
      continue;
    assert_null(module_verify(test_arena, neighbour));
    fputs(printed(neighbour), out);
  }
  return text_finish(&text, test_arena);
}

TEST(the_neighbours_are_one_step_away_in_each_direction) {
  const char *all = neighbours_of(parsed(LANGUAGE_LLVM, "define i1 @f(i8 %x, i8 %y) {\n"
                                                        "  %a = shl i8 %x, 3\n"
                                                        "  %c = icmp ult i8 %a, %y\n"
                                                        "  ret i1 %c\n}\n"));
  const char *const wanted[] = {"shl nuw i8 %x, 3", "shl nuw nsw i8 %x, 3", "lshr i8 %x, 3",
                                "shl i8 %x, 7",     "shl i8 3, %x",         "shl i8 %x, %y",
                                "shl i33 %x, 3",    "<i8 3, i8 poison>",    "shl <3 x i8>",
                                "icmp sge i8 %a",   "icmp samesign ult",    "@use.i8(i8 %a)"};
  for (size_t i = 0; i < COUNT_OF(wanted); i++)
    assert_contains(all, wanted[i]);
  assert_contains(neighbours_of(parsed(LANGUAGE_LLVM, users_llvm)), "<i70 68, i70 0>");
  assert_contains(neighbours_of(parsed(LANGUAGE_MLIR, users_mlir)), "arith.subi");
  for (size_t i = 0; i < test_rounds(3) * COUNT_OF(vocabularies); i++) {
    Decisions decisions = decisions_from_seed(5, i);
    neighbours_of(generate_program(
        test_arena, vocabulary_new(test_arena, vocabularies[i % COUNT_OF(vocabularies)]),
        &decisions));
  }
}

TEST(a_large_function_is_cut_into_small_valid_ones_that_keep_its_loops) {
  const char *body = "";
  for (uint32_t i = 0; i < 40; i++)
    body =
        arena_format(test_arena,
                     "%sb%u:\n %%i%u = phi i32 [%%n, %%b%d], [%%j%u, %%b%u]\n"
                     " %%j%u = mul i32 %%i%u, 3\n store i32 %%j%u, ptr %%p\n"
                     " %%c%u = icmp ult i32 %%j%u, %%n\n br i1 %%c%u, label %%b%u, label %%b%u\n",
                     body, i, i, (int)i - 1, i, i, i, i, i, i, i, i, i, i + 1);
  const Module *large = parsed(
      LANGUAGE_LLVM,
      arena_format(test_arena,
                   "define void @f(ptr %%p, i32 %%n) {\nb-1: br label %%b0\n%sb40: ret void }",
                   body));
  const Module *caller =
      parsed(LANGUAGE_LLVM,
             arena_format(
                 test_arena,
                 "define internal void @g(ptr %%p) {\ncall void @f(ptr %%p, i32 9)\nret void }\n%s",
                 printed(large)));
  const char *seed = printed(program_of_function(test_arena, program_subject(caller)));
  assert_contains(seed, "define void @g");
  assert_contains(seed, "declare void @f");
  uint32_t loops = 0;
  for (uint32_t i = 0; i < 20; i++) {
    Decisions decisions = decisions_from_seed(1, i);
    const Module *part = cut_program(test_arena, large, &decisions);
    if (!part)
      continue;
    assert_in_range(function_operation_count(program_subject(part)), 2, 40);
    loops += strstr(printed(parsed(LANGUAGE_LLVM, printed(part))), "phi") != NULL;
  }
  assert_in_range(loops, 5, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(packing_keeps_programs),
      cmocka_unit_test(damaged_bytes_are_no_program),
      cmocka_unit_test(a_later_version_is_refused),
      cmocka_unit_test(damage_under_a_correct_sum_is_safe),
      cmocka_unit_test(mutants_of_generated_programs_are_valid),
      cmocka_unit_test(mutants_of_a_users_functions_are_valid),
      cmocka_unit_test(every_kind_of_change_occurs),
      cmocka_unit_test(the_neighbours_are_one_step_away_in_each_direction),
      cmocka_unit_test(a_large_function_is_cut_into_small_valid_ones_that_keep_its_loops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
