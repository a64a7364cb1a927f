// What the first release stored must open whole. It wrote all that is in tests/fuzz/version1, with
// each NAME.packed made from NAME; never write those files again.
#include "fuzz/campaign/corpus.h"
#include "fuzz/findings/store.h"
#include "oracle/ir/edit.h"
#include "oracle/process/files.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#define STORED "tests/fuzz/version1/"

static const Module *unpacked(const char *path) {
  size_t size = 0;
  const char *bytes = file_read(test_arena, path, &size);
  assert_non_null(bytes);
  const Module *program = unpack_program(test_arena, (const uint8_t *)bytes, size);
  assert_non_null(program);
  return program;
}

// Packing drops the names of values and blocks, and this leaves the text as it now would be.
static const char *without_names(const Module *program) {
  Bytes packed = pack_program(test_arena, program);
  return printed(unpack_program(test_arena, packed.items, packed.count));
}

TEST(a_packed_program_is_still_the_text_that_it_was_made_from) {
  static const char *const names[] = {STORED "memory.ll", STORED "values.ll", STORED "loop.mlir"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const Module *stored = unpacked(arena_format(test_arena, "%s.packed", names[i]));
    const Module *read = parsed(stored->language, file_text(names[i]));
    assert_true(function_equal(test_arena, program_subject(stored), program_subject(read)));
    assert_string_equal(without_names(stored),
                        without_names(module_extract(test_arena, program_subject(read))));
  }
}

TEST(a_corpus_loads_whole) {
  Plan plan = {test_arena};
  Aim aim = {0};
  LIST_PUSH(test_arena, aim.dialects, "spirv");
  assert_null(choose_grounds(test_arena, &(Rewriter){0}, &aim, &plan.grounds));
  plan_begin(&plan);
  assert_null(corpus_load(&plan, STORED "corpus"));
  assert_int_equal(plan.lore->keepers.count, 2);
}

TEST(findings_load_with_their_causes) {
  Findings findings = {0};
  assert_null(store_load(test_arena, STORED "findings", &findings));
  assert_int_equal(findings.count, 2);
  assert_string_equal(findings.items[0].tested, "sed 's/= sub /= add /'");
  assert_string_equal(findings.items[0].example.identity, "llvm.sub => llvm.add");
  assert_contains(printed(findings.items[0].example.program), "sub i8");
  assert_string_equal(findings.items[1].example.rewrites.items[0], "umod-chain/reversed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_packed_program_is_still_the_text_that_it_was_made_from),
      cmocka_unit_test(a_corpus_loads_whole),
      cmocka_unit_test(findings_load_with_their_causes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
