// Each rule of the library is a fold that the real tool performs: on some instance of its source,
// the tool's output is the rewriter's, apart from flags, which the tools add and drop as they can.
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/support/random.h"
#include "rewrites/rewrite.h"
#include "rewrites/rules/instance.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

enum { INSTANCES = 6, ATTEMPTS = 400 };

static Typing random_typing(const Rule *rule, Random *random) {
  static const uint32_t widths[] = {8, 16, 32, 64};
  const Type **typing = ARENA_ARRAY(test_arena, const Type *, rule->types.count);
  do
    for (uint32_t i = 0; i < rule->types.count; i++) {
      const Type *fixed = rule->types.items[i].fixed;
      typing[i] = fixed ? fixed : type_int(RANDOM_PICK(random, widths));
    }
  while (!rule_admits(rule, typing));
  return typing;
}

static const Bits *random_constants(const Rule *rule, Typing typing, Random *random) {
  Bits *values = ARENA_ARRAY(test_arena, Bits, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++) {
    uint32_t width = typing[rule->constants.items[i]->types[0]]->width;
    int64_t top = (int64_t)(width_mask(width) >> 1);
    const int64_t choices[] = {3, 4, 5, 6, 12, 16, 21, 48, -1, -4, -7, top, -top - 1};
    values[i] = bits_from_int(test_arena, width, RANDOM_PICK(random, choices));
  }
  return values;
}

// Makes the inputs non-negative, with no bits in common.
static void establish_facts(Function *function) {
  const ValueIds *parameters = function_parameters(function);
  for (uint32_t i = 0; i < parameters->count; i++) {
    ValueId input = parameters->items[i];
    const Type *type = value_type(function, input);
    ValueId mask = function_add_constant(function, constant_int(test_arena, type, 0x15 << i));
    Instr *masked = EMIT(&((Cursor){function, 0, i}), "llvm.and", type, input, mask);
    function_replace_uses(function, input, instr_result(masked));
    masked->operands.items[0] = input;
  }
}

typedef struct {
  Module *sources, *expected;
} Batch;

static const char *instance_name(const Rewrite *rewrite, uint32_t number) {
  char *name = arena_format(test_arena, "%s_%u", rewrite->name, number);
  for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-'))
    *dash = '_';
  return name;
}

static void add_instances(Batch *batch, const Rewrite *rewrite) {
  const Rule *rule = rewrite->rule;
  Random random = {1};
  uint32_t wanted = rule->constants.count || rule->relations.count ? INSTANCES : 1;
  for (uint32_t attempt = 0, found = 0; attempt < ATTEMPTS && found < wanted; attempt++) {
    Typing typing = random_typing(rule, &random);
    RuleInstance instance =
        rule_instantiate(test_arena, rule, typing, 0, random_constants(rule, typing, &random));
    assert_null(module_verify(test_arena, instance.module));
    Module *rewritten = module_extract(test_arena, instance.source);
    if (rule->has_facts && !rewrite->apply(rewrite, rewritten).changed)
      establish_facts(instance.source);
    rewritten = module_extract(test_arena, instance.source);
    if (!rewrite->apply(rewrite, rewritten).changed)
      continue;
    const char *name = instance_name(rewrite, found++);
    module_copy_function(batch->sources, instance.source, name);
    module_copy_function(batch->expected, rewritten->functions.items[0], name);
  }
}

static Function *without_flags(Function *function) {
  function->attributes = (CallAttributes){0};
  LIST_EACH (instr, function->blocks.items[0].instrs) {
    (*instr)->flags = 0;
    (*instr)->attributes = NULL;
  }
  return function;
}

static bool is_performed(const Rewrite *rewrite, const Module *expected, const Module *actual) {
  for (uint32_t i = 0; i < INSTANCES; i++) {
    Function *wanted = module_function(expected, instance_name(rewrite, i));
    if (wanted && function_equal(test_arena, without_flags(wanted),
                                 without_flags(module_function(actual, wanted->name))))
      return true;
  }
  const Function *first = module_function(actual, instance_name(rewrite, 0));
  print_error("%s is not performed:\n%s", rewrite->name,
              first ? printed(module_extract(test_arena, first)) : "it never fires\n");
  return false;
}

static bool is_in_library(const Rewrite *rewrite, Language language) {
  return rewrite->rule && !strstr(rewrite->rule->file, "published") &&
         rewrite->rule->is_llvm == (language == LANGUAGE_LLVM);
}

static uint32_t count_performed(Language language, const char *tool) {
  Batch batch = {module_new(test_arena, language), module_new(test_arena, language)};
  LIST_EACH (rewrite, *builtin_rewrites())
    if (is_in_library(*rewrite, language))
      add_instances(&batch, *rewrite);
  Finished finished = shell(printed(batch.sources), "%s", tool);
  assert_string_equal(finished.err, "");
  const Module *actual = parsed(language, finished.out);
  const Module *expected = parsed(language, printed(batch.expected));
  uint32_t performed = 0, missing = 0;
  LIST_EACH (rewrite, *builtin_rewrites())
    if (is_in_library(*rewrite, language))
      ++*(is_performed(*rewrite, expected, actual) ? &performed : &missing);
  assert_int_equal(missing, 0);
  return performed;
}

TEST(mlir_opt_performs_the_arith_and_spirv_rules) {
  assert_true(count_performed(LANGUAGE_MLIR, "mlir-opt-22 --canonicalize") >= 50);
}

TEST(instcombine_performs_the_llvm_rules) {
  assert_true(
      count_performed(LANGUAGE_LLVM, "opt-22 -S -passes='instcombine<no-verify-fixpoint>'") >= 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mlir_opt_performs_the_arith_and_spirv_rules),
      cmocka_unit_test(instcombine_performs_the_llvm_rules),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
