#include "fuzz/campaign/dialects.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/parts.h"
#include "fuzz/generate/sketches/sketches.h"
#include "fuzz/generate/vocabularies.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/report/report.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

enum { PROGRAMS = 1500, MOST_PROGRAMS = 20000, PROGRAMS_FOR_A_TOOL = 250 };

static Vocabulary *with_reader(const char *name) {
  Vocabulary *vocabulary = vocabulary_new(test_arena, name);
  vocabulary->read = read_module;
  return vocabulary;
}

static Module *generated(Arena *arena, const Vocabulary *vocabulary, uint64_t number) {
  Decisions decisions = decisions_from_seed(1, number);
  Module *program = generate_program(arena, vocabulary, &decisions);
  const char *fault = module_verify(arena, program);
  if (fault)
    fail_msg("%s\n%s", fault, printed(program));
  assert_string_equal(program_subject(program)->name, "f");
  return program;
}

// Takes the weight from each word that the program holds.
static void strike_out(Vocabulary *unseen, const Module *program) {
  LIST_EACH (block, program_subject(program)->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_EACH (word, unseen->words)
        if (word->op == (*instr)->op) {
          unseen->weight -= word->weight;
          word->weight = 0;
        }
}

TEST(programs_verify_and_hold_every_operation) {
  Arena scratch = {0};
  for (const Generator *generator = generators; generator->name; generator++) {
    const Vocabulary *vocabulary = with_reader(generator->name);
    Vocabulary *unseen = vocabulary_copy(test_arena, vocabulary);
    for (uint32_t i = 0; i < PROGRAMS || (unseen->weight && i < MOST_PROGRAMS); i++) {
      strike_out(unseen, generated(&scratch, vocabulary, i));
      arena_reset(&scratch);
    }
    LIST_EACH (word, unseen->words)
      if (word->weight)
        fail_msg("%s is never generated for %s", word->op->name, generator->name);
  }
  arena_free(&scratch);
}

// A new row must get a builder, or be left to a generator of its own on purpose.
TEST(every_operation_on_values_has_a_builder) {
  static const char *const names[] = {"spirv", "arith", "index",  "math",
                                      "scf",   "cf",    "vector", "affine"};
  for (uint32_t i = 0; i < COUNT_OF(names); i++) {
    const Vocabulary *vocabulary = vocabulary_new(test_arena, names[i]);
    LIST_EACH (word, vocabulary->words)
      if (!word->weight && !op_is_terminator(word->op) && word->op->form != FORM_CALL)
        fail_msg("nothing builds %s", word->op->name);
  }
}

TEST(a_seed_gives_one_program_and_seeds_differ) {
  for (const Generator *generator = generators; generator->name; generator++) {
    const Vocabulary *vocabulary = with_reader(generator->name);
    uint32_t repeats = 0;
    const char *last = "";
    for (uint32_t i = 0; i < 40; i++) {
      const char *text = printed(generated(test_arena, vocabulary, i));
      assert_string_equal(text, printed(generated(test_arena, vocabulary, i)));
      repeats += strcmp(text, last) == 0;
      last = text;
    }
    assert_in_range(repeats, 0, 2);
  }
}

TEST(any_bytes_give_a_valid_program) {
  uint8_t bytes[300];
  Arena scratch = {0};
  for (const Generator *generator = generators; generator->name; generator++) {
    const Vocabulary *vocabulary = with_reader(generator->name);
    for (int byte = 0; byte < 256; byte += 5) {
      memset(bytes, byte, sizeof bytes);
      Decisions decisions = decisions_from_bytes(bytes, sizeof bytes);
      assert_null(module_verify(&scratch, generate_program(&scratch, vocabulary, &decisions)));
      arena_reset(&scratch);
    }
  }
  arena_free(&scratch);
}

TEST(a_narrowed_vocabulary_gives_only_its_operations) {
  const OpInfo *ops[] = {op_named("arith.muli"), op_named("arith.trunci")};
  Vocabulary *vocabulary = vocabulary_new(test_arena, "arith");
  assert_false(vocabulary_keep(vocabulary, (const OpInfo *[]){op_named("llvm.add")}, 1));
  assert_true(vocabulary_keep(vocabulary, ops, COUNT_OF(ops)));
  for (uint32_t i = 0; i < 300; i++) {
    const Function *subject = program_subject(generated(test_arena, vocabulary, i));
    assert_int_equal(subject->blocks.count, 1);
    LIST_EACH (instr, subject->blocks.items[0].instrs)
      assert_true((*instr)->op == ops[0] || (*instr)->op == ops[1] ||
                  (*instr)->op->form == FORM_RETURN);
  }
}

static bool some_program_holds(Strategy strategy, const char *text) {
  const Vocabulary *vocabulary = with_reader("llvm");
  Arena scratch = {0};
  bool holds = false;
  for (uint32_t i = 0; i < PROGRAMS && !holds; i++, arena_reset(&scratch)) {
    Decisions decisions = decisions_from_seed(2, i);
    holds = strstr(module_text(&scratch, generate_by(&scratch, strategy, vocabulary, &decisions)),
                   text);
  }
  arena_free(&scratch);
  return holds;
}

TEST(each_strategy_says_what_it_is_for) {
  assert_true(some_program_holds(STRATEGY_MEMORY, "call void @free("));
  assert_true(some_program_holds(STRATEGY_LOOPS, "getelementptr inbounds [8 x i32]"));
  assert_true(some_program_holds(STRATEGY_MEMORY, "!alias.scope"));
  assert_true(some_program_holds(STRATEGY_LOOPS, "!tbaa"));
  assert_true(some_program_holds(STRATEGY_LOOPS, "target triple"));
  assert_true(some_program_holds(STRATEGY_CALLS, "define internal"));
  assert_true(some_program_holds(STRATEGY_IDIOMS, "@llvm.sadd.with.overflow"));
  assert_true(some_program_holds(STRATEGY_SKETCHES, "landingpad"));
}

TEST(every_sketch_gives_modules_that_have_semantics) {
  Arena scratch = {0};
  for (uint32_t sketch = 0; sketch < sketch_count(); sketch++)
    for (uint32_t i = 0; i < test_rounds(30); i++, arena_reset(&scratch)) {
      Decisions decisions = decisions_from_seed(sketch, i);
      const char *text = sketch_text(&scratch, sketch, &decisions);
      const Module *module = parsed(LANGUAGE_LLVM, text);
      assert_string_equal(program_subject(module)->name, "f");
      LIST_EACH (function, module->functions)
        if ((*function)->unsupported)
          fail_msg("%s\n%s", (*function)->unsupported, text);
    }
  arena_free(&scratch);
}

TEST(a_module_gets_the_vocabulary_that_covers_it) {
  const Module *module = parsed(LANGUAGE_MLIR, "func.func @f(%x: i8) -> vector<2xi8> {\n"
                                               "  %a = arith.addi %x, %x : i8\n"
                                               "  %b = arith.muli %a, %x : i8\n"
                                               "  %v = vector.broadcast %b : i8 to vector<2xi8>\n"
                                               "  return %v : vector<2xi8>\n}\n");
  assert_string_equal(vocabulary_of_module(test_arena, module)->name, "vector");
  assert_null(vocabulary_new(test_arena, "func"));
  assert_null(vocabulary_new(test_arena, "nonsense"));
}

// With no pass, the tool only parses, verifies and prints. Returns what it was found to take.
static Grounds assert_tool_takes_all(const char *command, const char *const *names,
                                     uint32_t count) {
  Rewriter rewriter = {.tool = {command, .limits = {120, 4096}}};
  Aim aim = {0};
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(test_arena, aim.dialects, names[i]);
  Grounds grounds = {0};
  const char *error = choose_grounds(test_arena, &rewriter, &aim, &grounds);
  if (error)
    fail_msg("%s", error);
  LIST_EACH (ground, grounds) {
    Arena arena = {0};
    Module *programs[PROGRAMS_FOR_A_TOOL];
    for (uint32_t i = 0; i < COUNT_OF(programs); i++)
      programs[i] = generated(&arena, ground->vocabulary, i);
    const Trial *trials =
        rewrite_programs(&arena, &rewriter, programs, COUNT_OF(programs), (Patience){.faults = 1});
    uint32_t echoes = 0;
    for (uint32_t i = 0; i < COUNT_OF(programs); i++)
      echoes += trials[i].target && !trial_changed(&arena, &trials[i]);
    if (ground->vocabulary->language == LANGUAGE_LLVM)
      assert_in_range(echoes, COUNT_OF(programs) - 5, COUNT_OF(programs));
    for (uint32_t i = 0; i < COUNT_OF(programs); i++)
      if (trials[i].target ? trials[i].target->unsupported != NULL
                           : trials[i].outcome.kind != OUTCOME_UNTRIED)
        fail_msg("%s: %s\n%s", command,
                 trials[i].target ? trials[i].target->unsupported : trials[i].outcome.reason,
                 printed(programs[i]));
    arena_free(&arena);
  }
  return grounds;
}

TEST(each_opt_takes_what_its_probes_allow) {
  static const char *const llvm[] = {"llvm"};
  const Vocabulary *all = vocabulary_new(test_arena, "llvm");
  const Vocabulary *in_16 = assert_tool_takes_all("opt-16", llvm, 1).items[0].vocabulary;
  const Vocabulary *in_19 = assert_tool_takes_all("opt-19", llvm, 1).items[0].vocabulary;
  const Vocabulary *in_22 = assert_tool_takes_all("opt-22", llvm, 1).items[0].vocabulary;
  assert_int_equal(vocabulary_word(in_16, op_named("llvm.or"))->flags, 0);
  assert_int_equal(vocabulary_word(in_16, op_named("llvm.add"))->flags, FLAGS_WRAP);
  assert_false(in_16->features & FEATURE_RANGE);
  assert_int_equal(vocabulary_word(in_19, op_named("llvm.or"))->flags, FLAG_DISJOINT);
  assert_int_equal(vocabulary_word(in_19, op_named("llvm.icmp"))->flags, 0);
  assert_null(vocabulary_word(in_19, op_named("llvm.intr.vector.splice.right")));
  assert_int_equal(in_22->features, all->features);
  assert_int_equal(in_22->words.count, all->words.count);
}

TEST(each_mlir_opt_takes_what_its_probes_allow) {
  static const char *const names[] = {"spirv", "vector", "scf",   "math",
                                      "index", "affine", "memref"};
  assert_tool_takes_all("mlir-opt-16", names, 3);
  assert_tool_takes_all("mlir-opt-19", names, 3);
  Grounds grounds = assert_tool_takes_all("mlir-opt-22", names, COUNT_OF(names));
  LIST_EACH (ground, grounds) {
    const Vocabulary *all = vocabulary_new(test_arena, ground->vocabulary->name);
    assert_int_equal(ground->vocabulary->features, all->features);
    assert_int_equal(ground->vocabulary->words.count, all->words.count);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(programs_verify_and_hold_every_operation),
      cmocka_unit_test(every_operation_on_values_has_a_builder),
      cmocka_unit_test(a_seed_gives_one_program_and_seeds_differ),
      cmocka_unit_test(any_bytes_give_a_valid_program),
      cmocka_unit_test(a_narrowed_vocabulary_gives_only_its_operations),
      cmocka_unit_test(each_strategy_says_what_it_is_for),
      cmocka_unit_test(every_sketch_gives_modules_that_have_semantics),
      cmocka_unit_test(a_module_gets_the_vocabulary_that_covers_it),
      cmocka_unit_test(each_opt_takes_what_its_probes_allow),
      cmocka_unit_test(each_mlir_opt_takes_what_its_probes_allow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
