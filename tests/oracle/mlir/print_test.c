// What is printed parses in the real tools, and what they then print reads back the same.
#include "oracle/ir/edit.h"
#include "oracle/read/read.h"
#include "tests/support/instances.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <fnmatch.h>

static void assert_same_functions(const Module *original, const Module *read_back) {
  assert_int_equal(original->functions.count, read_back->functions.count);
  LIST_EACH (function, original->functions) {
    const Function *twin = module_function(read_back, (*function)->name);
    if ((*function)->unsupported || twin->unsupported)
      fail_msg("@%s: %s", twin->name,
               twin->unsupported ? twin->unsupported : (*function)->unsupported);
    if (!function_equal(test_arena, *function, twin))
      fail_msg("%s\nbecame\n%s", printed(module_extract(test_arena, *function)),
               printed(module_extract(test_arena, twin)));
  }
}

static const Module *through(const char *tool, const Module *module) {
  Finished run = shell(printed(module), "%s", tool);
  if (run.status != 0)
    fail_msg("%s refuses it: %.1500s", tool, run.err);
  const Module *read_back = parsed(LANGUAGE_MLIR, run.out);
  assert_same_functions(module, read_back);
  return read_back;
}

static const char all_types[] = "i1, i8, si16, ui32, i32, i64, i37, index, f16, f32, f64, "
                                "vector<2xi1>, vector<2xi32>, vector<4xi8>, vector<2xf32>, "
                                "vector<2xindex>, vector<2x2xi8>, vector<[2]xi32>, !llvm.ptr";

// `newer` holds patterns, with spaces between, for the operations that the tool lacks.
static Module *instances_except(const char *names, const char *newer) {
  Module *module = module_new(test_arena, LANGUAGE_MLIR);
  char *rest = arena_string(test_arena, names);
  for (const char *dialect; (dialect = strtok_r(rest, " ", &rest));)
    add_instances(module, dialect, mlir_types(all_types));
  rest = arena_string(test_arena, newer);
  for (const char *pattern; (pattern = strtok_r(rest, " ", &rest));)
    for (uint32_t i = module->functions.count; i-- > 0;)
      if (fnmatch(pattern, instance_instr(module->functions.items[i])->op->name, 0) == 0)
        LIST_REMOVE(module->functions, i);
  module_reindex(module);
  assert_true(module->functions.count > 500);
  return module;
}

TEST(every_operation_and_flag_parses_in_22) {
  Module *module = instances_except("spirv arith index math vector", "");
  through("mlir-opt-22", module);
  LIST_EACH (function, module->functions)
    instance_instr(*function)->flags = instance_instr(*function)->op->flags;
  through("mlir-opt-22 --mlir-print-op-generic", module);
}

TEST(older_versions_parse_the_operations_that_they_have) {
  through("mlir-opt-19", instances_except("spirv arith", "*.FindILsb *.FindSMsb *.IsFinite"));
  through("mlir-opt-16",
          instances_except("spirv arith", "*.FindILsb *.FindSMsb *.IsFinite arith.m??*mf"));
}

TEST(composites_and_branches_survive_every_version) {
  const Module *module = parsed(LANGUAGE_MLIR, file_text("tests/oracle/mlir/portable.mlir"));
  through("mlir-opt-16", module);
  through("mlir-opt-19", module);
  through("mlir-opt-22", module);
}

TEST(structured_operations_survive) {
  through("mlir-opt-22", parsed(LANGUAGE_MLIR, file_text("tests/oracle/mlir/structured.mlir")));
  through("mlir-opt-22", parsed(LANGUAGE_MLIR, file_text("tests/oracle/mlir/executed.mlir")));
}

TEST(the_llvm_dialect_keeps_its_meaning_in_llvm_ir) {
  const char *text = file_text("tests/oracle/mlir/llvm.mlir");
  const Module *module = parsed(LANGUAGE_MLIR, text);
  const Module *read_back = through("mlir-opt-22", module);
  LIST_EACH (global, module->globals) {
    const Global *twin = module_global(read_back, (*global)->name);
    assert_null((*global)->unsupported);
    assert_true(!twin->initialiser == !(*global)->initialiser);
    assert_true(!twin->initialiser ||
                constant_equal(test_arena, twin->initialiser, (*global)->initialiser));
  }
  const char *translate = "mlir-translate-22 --mlir-to-llvmir | opt-22 -S -passes=strip";
  Finished original = shell(text, "%s", translate);
  assert_contains(original.out, "define");
  assert_string_equal(original.out, shell(printed(module), "%s", translate).out);
}

TEST(a_struct_constant_is_built_from_its_members) {
  Module *module = parsed(LANGUAGE_MLIR, "func.func @f() -> !spirv.struct<(i8, i8)> {\n"
                                         "  %s = spirv.Undef : !spirv.struct<(i8, i8)>\n"
                                         "  return %s : !spirv.struct<(i8, i8)>\n}");
  Value *value = value_of(module->functions.items[0], 0);
  const Constant *members[] = {constant_int(test_arena, type_int(8), 7),
                               constant_int(test_arena, type_int(8), -1)};
  value->constant = constant_composite(test_arena, value->type, members);
  Finished run = shell(printed(module), "mlir-opt-16");
  assert_contains(run.out, "spirv.CompositeConstruct");
  assert_contains(run.out, "spirv.Constant -1 : i8");
}

TEST(an_unsupported_function_is_printed_as_it_was) {
  const Module *module = parsed(
      LANGUAGE_MLIR, "memref.global @g : memref<2xi8>\n"
                     "func.func @f() -> memref<2xi8> {\n"
                     "  %m = memref.get_global @g : memref<2xi8>\n  return %m : memref<2xi8>\n}");
  assert_contains(shell(printed(module), "mlir-opt-22").out, "memref.get_global @g");
}

TEST(unknown_operations_and_types_can_be_kept_as_instructions) {
  const char *text = file_text("tests/oracle/mlir/unknown.mlir");
  ReadError error;
  const Module *module = read_mlir_keeping_unknown(test_arena, text, strlen(text), &error);
  LIST_EACH (function, module->functions) {
    assert_null((*function)->verbatim);
    CheckResult result = check_functions(test_arena, *function, *function, &(CheckOptions){0});
    assert_int_equal(result.verdict, VERDICT_UNSUPPORTED);
  }
  assert_string_equal(instance_instr(module->functions.items[0])->op->name, "arith.addi");
  const char *tool = "mlir-opt-22 --allow-unregistered-dialect";
  Finished original = shell(text, "%s", tool);
  assert_contains(original.out, "linalg.generic");
  assert_string_equal(shell(printed(module_copy(test_arena, module)), "%s", tool).out,
                      original.out);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_operation_and_flag_parses_in_22),
      cmocka_unit_test(older_versions_parse_the_operations_that_they_have),
      cmocka_unit_test(composites_and_branches_survive_every_version),
      cmocka_unit_test(structured_operations_survive),
      cmocka_unit_test(the_llvm_dialect_keeps_its_meaning_in_llvm_ir),
      cmocka_unit_test(a_struct_constant_is_built_from_its_members),
      cmocka_unit_test(an_unsupported_function_is_printed_as_it_was),
      cmocka_unit_test(unknown_operations_and_types_can_be_kept_as_instructions),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
