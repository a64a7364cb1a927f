// The harnesses, with no engine: their seeds, their mutator, and the faults that they must catch.
#include "fuzz/continuous/compiler.h"
#include "fuzz/continuous/inputs.h"
#include "oracle/process/files.h"
#include "oracle/support/random.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

#include <stdlib.h>

static const Harness *opened(const char *name) {
  const char *error = NULL;
  const Harness *harness = harness_open(test_arena, name, &error);
  if (error)
    fail_msg("%s: %s", name, error);
  return harness;
}

// Returns NULL, or the report.
static const char *tested(Arena *arena, const Harness *harness, Input input) {
  const char *error = NULL;
  switch (harness->kind) {
  case HARNESS_REWRITES:
    return test_rewrites(arena, harness, input);
  case HARNESS_EVALUATORS:
    return test_evaluators(arena, harness, input);
  case HARNESS_RULE_PARSER:
    return test_rule_parser(arena, harness, input);
  default:
    return test_compiler(arena, compiler_open(arena, harness, &error), input);
  }
}

TEST(every_harness_has_seeds_and_passes_them) {
  setenv("FOLDCHECK_LARGE", "1", 1);
  for (char *names = arena_string(test_arena, harness_names(test_arena)); names;) {
    const char *name = strsep(&names, " ");
    const Harness *harness = opened(name);
    Strings seeds = folder_entries(test_arena, arena_format(test_arena, "corpus/seeds/%s", name));
    assert_true(seeds.count > 0);
    LIST_EACH (path, seeds) {
      Arena arena = {0};
      Input input;
      input.bytes = (const uint8_t *)file_read(&arena, *path, &input.size);
      // One that no longer unpacked would silently stand for some other program.
      if (harness->kind != HARNESS_RULE_PARSER && !unpack_program(&arena, input.bytes, input.size))
        fail_msg("%s is no packed program", *path);
      const char *report = tested(&arena, harness, input);
      if (report)
        fail_msg("%s: %s", *path, report);
      arena_free(&arena);
    }
  }
}

// Returns the first report, or NULL. Each input is random bytes, or a mutant of the one before.
static const char *fuzzed(const Harness *harness, uint64_t rounds) {
  Random random = {1};
  const char *report = NULL;
  uint8_t bytes[4096];
  Input input = {bytes};
  for (uint64_t round = 0; round < rounds && !report; round++) {
    Arena arena = {0};
    if (round % 4 == 0) {
      input.size = random_below(&random, 100);
      for (size_t i = 0; i < input.size; i++)
        bytes[i] = (uint8_t)random_next(&random);
    } else {
      Bytes mutant = input_mutate(&arena, harness, input, input, sizeof bytes, round);
      memcpy(bytes, mutant.items, input.size = mutant.count);
    }
    report = tested(&arena, harness, input);
    report = report ? arena_string(test_arena, report) : NULL;
    arena_free(&arena);
  }
  return report;
}

TEST(any_bytes_and_their_mutants_pass_the_sound_rewrites) {
  static const char *const names[] = {"umod", "carry",  "shuffle", "address",
                                      "cir",  "oracle", "rules"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *report = fuzzed(opened(names[i]), test_rounds(300));
    if (report)
      fail_msg("%s: %s", names[i], report);
  }
}

TEST(a_faulty_variant_gets_a_readable_report) {
  setenv("FOLDCHECK_RULES", "umod-chain/reversed", 1);
  const char *report = fuzzed(opened("umod"), 2000);
  unsetenv("FOLDCHECK_RULES");
  assert_non_null(report);
  assert_contains(report, "after: umod-chain/reversed");
  assert_contains(report, "spirv.UMod");
}

TEST(the_real_passes_are_run_in_process) {
  const Harness *harness = opened("mlir");
  static const char swap[] = "func.func @f(%x: i8) -> !spirv.struct<(i8, i8)> {\n"
                             "%zero = spirv.Constant 0 : i8\n"
                             "%r = spirv.IAddCarry %x, %zero : !spirv.struct<(i8, i8)>\n"
                             "return %r : !spirv.struct<(i8, i8)>\n}\n";
  Bytes packed = pack_program(test_arena, parsed(LANGUAGE_MLIR, swap));
  const char *report = tested(test_arena, harness, (Input){packed.items, packed.count});
  assert_non_null(report);
  assert_contains(report, "spirv.CompositeConstruct");
}

TEST(a_bad_setting_is_named) {
  const char *error = NULL;
  setenv("FOLDCHECK_RULES", "umod-chian", 1);
  assert_null(harness_open(test_arena, "umod", &error));
  unsetenv("FOLDCHECK_RULES");
  assert_contains(error, "umod-chian");
  setenv("FOLDCHECK_PASSES", "no-such-pass", 1);
  assert_null(compiler_open(test_arena, opened("llvm"), &error));
  unsetenv("FOLDCHECK_PASSES");
  assert_contains(error, "no-such-pass");
}

int main(int count, char **arguments) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_harness_has_seeds_and_passes_them),
      cmocka_unit_test(any_bytes_and_their_mutants_pass_the_sound_rewrites),
      cmocka_unit_test(a_faulty_variant_gets_a_readable_report),
      cmocka_unit_test(the_real_passes_are_run_in_process),
      cmocka_unit_test(a_bad_setting_is_named),
  };
  cmocka_set_test_filter(count > 1 ? arguments[1] : NULL); // for `make coverage`
  return cmocka_run_group_tests(tests, NULL, NULL);
}
