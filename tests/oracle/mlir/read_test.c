#include "oracle/read/read.h"
#include "oracle/support/limits.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static Module *read_text(const char *text) { return parsed(LANGUAGE_MLIR, text); }

static const char *in_function(const char *line) {
  return arena_format(test_arena, "func.func @f(%%x: i32, %%p: !llvm.ptr) {\n  %s\n  return\n}\n",
                      line);
}

TEST(faults_are_told_apart_and_placed) {
  static const struct {
    const char *line;
    ReadFault fault;
    uint32_t column;
    const char *message;
  } cases[] = {
      {"%y = arith.addi %x %x : i32", READ_SYNTAX, 21, "expected ','"},
      {"%y = arith.addi %x, %z : i32", READ_SYNTAX, 23, "undeclared"},
      {"%y = arith.extsi %x : i32 to i8", READ_INVALID, 8, "arith.extsi"},
      {"%y = arith.addi %x, %y : i32", READ_INVALID, 8, "dominate"},
      {"%y = arith.novel %x : i32", READ_VERSION, 8, "another version"},
      {"%y = \"arith.novel\"(%x) : (i32) -> i32", READ_VERSION, 8, "another version"},
      {"%y = mine.twice %x : i32", READ_VERSION, 8, "--mlir-print-op-generic"},
      {"%y = llvm.mlir.undef : !llvm.ptr<i32>", READ_VERSION, 36, "typed LLVM pointers"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *text = in_function(cases[i].line);
    ReadError error;
    assert_null(read_mlir(test_arena, text, strlen(text), &error));
    assert_contains(error.message, cases[i].message);
    assert_int_equal(error.fault, cases[i].fault);
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, cases[i].column);
  }
}

TEST(deep_nesting_is_refused) {
  size_t size = (size_t)100 * LIMIT_NESTING;
  char *text = memset(arena_alloc(test_arena, size), '[', size);
  ReadError error;
  assert_null(read_mlir(test_arena, text, size, &error));
  assert_int_equal(error.fault, READ_LIMIT);
}

TEST(what_has_no_semantics_is_named_and_hides_nothing_else) {
  static const char *const cases[][2] = {
      {"%y = \"mine.twice\"(%x) : (i32) -> i32", "mine.twice"},
      {"%y = arith.addi %x, %x {saturate} : i32", "saturate"},
      {"%y = arith.constant dense<1> : tensor<2xi8, \"packed\">", "tensor<2xi8, "},
      {"%y = arith.constant 1.0 : f80", "f80"},
      {"%y = spirv.Undef : !spirv.struct<(i32 [0])>", "!spirv.struct<(i32 [0])>"},
      {"%y = spirv.UDiv %x, %x {no_signed_wrap} : i32", "spirv.UDiv"},
      {"%y = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32", "ordering"},
      {"%y = llvm.load %p invariant : !llvm.ptr -> i32", "invariant"},
      {"%y = llvm.mlir.undef : !llvm.struct<\"s\", (ppc_fp128)>", "ppc_fp128"},
      {"%y = arith.constant dense<0> : vector<5000xi8>", "lanes"},
      {"%y = affine.apply affine_map<() -> (5 mod 3)>() loc(\"other.c\":2:8)", "file's text"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *module = read_text(
        arena_format(test_arena, "%sfunc.func @g() { return }", in_function(cases[i][0])));
    assert_non_null(module_function(module, "f")->unsupported);
    assert_contains(module_function(module, "f")->unsupported, cases[i][1]);
    assert_null(module_function(module, "g")->unsupported);
  }
  const Module *module = read_text("func.func @f(%x: i8 {mine.range = 3}) { return }");
  assert_contains(module_function(module, "f")->unsupported, "mine.range");
}

static const char named_values[] = "func.func @f(%first: i8, %0: i8) -> i8 {\n"
                                   "  %low, %high = arith.mului_extended %first, %0 : i8\n"
                                   "  %7:2 = arith.mulsi_extended %low, %high : i8\n"
                                   "  %ten = arith.constant 10 : i8\n"
                                   "  %r.1 = arith.addi %7#1, %ten : i8\n"
                                   "  return %r.1 : i8\n}";

TEST(values_keep_their_names) {
  const char *text = printed(read_text(named_values));
  assert_contains(text, "%low, %high = arith.mului_extended %first, %0 : i8");
  assert_contains(text, "%r.1 = arith.addi %r7_1, %ten : i8");
}

TEST(files_read_alike_however_they_are_saved) {
  const char *expected = printed(read_text(named_values));
  const char *saved =
      shell(named_values, "printf '\\357\\273\\277'; sed 's/$/\\r/; s/^  /\\t/'").out;
  assert_string_equal(printed(read_text(saved)), expected);

  const char *path = scratch_path("f.mlirbc");
  assert_int_equal(shell(named_values, "mlir-opt-22 --emit-bytecode -o %s", path).status, 0);
  char bytes[4096];
  FILE *file = fopen(path, "rb");
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  assert_contains(printed(read_mlir(test_arena, bytes, size, &(ReadError){0})), "arith.addi");
}

TEST(constants_keep_every_bit) {
  const char *text = printed(read_text(file_text("tests/oracle/mlir/portable.mlir")));
  assert_contains(text, "18446744073709551621 : i128");
  assert_contains(text, "dense<[-1, 9223372036854775809]> : vector<2xi65>");
  assert_contains(text, "dense<[0x7FA00000, -0.0, ");
  assert_contains(text, "255 : ui8");
}

TEST(nested_modules_keep_their_own_symbols) {
  const char *inner = "module { llvm.func @f() { llvm.call @f() : () -> ()\n llvm.return } }\n";
  const Module *module = read_text(arena_format(test_arena, "%s%s", inner, inner));
  const Function *second = module_function(module, "f.1");
  assert_non_null(module_function(module, "f"));
  assert_string_equal(second->blocks.items[0].instrs.items[0]->symbol, "f.1");
}

TEST(the_target_is_read_from_dlti_and_from_casts) {
  const Module *module = read_text(
      "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, \"dlti.endianness\" = "
      "\"big\", !llvm.ptr<1> = dense<[32, 64, 64]> : vector<3xi64>, i64 = dense<64> : "
      "vector<2xi64>>} { func.func private @f() }");
  assert_int_equal(module->index_width, 32);
  assert_string_equal(module->data_layout, "E-p1:32:64:64-i64:64:64");
  module = read_text(in_function("%i = builtin.unrealized_conversion_cast %x : i32 to index"));
  assert_int_equal(module->index_width, 32);
}

TEST(initialisers_are_folded) {
  const Module *module =
      read_text("llvm.mlir.global @t() : !llvm.array<4 x struct<(i8, i32)>>\n"
                "llvm.mlir.global @p() : !llvm.ptr {\n"
                "  %t = llvm.mlir.addressof @t : !llvm.ptr\n"
                "  %p = llvm.getelementptr inbounds %t[0, 2, 1] : (!llvm.ptr) -> !llvm.ptr, "
                "!llvm.array<4 x struct<(i8, i32)>>\n"
                "  llvm.return %p : !llvm.ptr\n}");
  const Constant *address = module_global(module, "p")->initialiser;
  assert_string_equal(address->symbol, "t");
  assert_int_equal(address->offset, 20);
  assert_true(address->inbounds);
}

TEST(two_files_may_give_one_struct_name_different_members) {
  assert_contains(printed(read_text("llvm.func @f(!llvm.struct<\"s\", (i8)>)")), "(i8)");
  assert_contains(printed(read_text("llvm.func @f(!llvm.struct<\"s\", (f32)>)")), "(f32)");
}

TEST(old_spellings_are_upgraded) {
  const char *text = printed(read_text("func.func @f(%v: vector<2xf32>) -> vector<4xf32> {\n"
                                       "  %e = vector.extract %v[1] : vector<2xf32>\n"
                                       "  %m = arith.maxf %e, %e : f32\n"
                                       "  %s = vector.splat %m : vector<4xf32>\n"
                                       "  return %s : vector<4xf32>\n}"));
  assert_contains(text, "%e = vector.extract %v[1] : f32 from vector<2xf32>");
  assert_contains(text, "%m = arith.maximumf");
  assert_contains(text, "%s = vector.broadcast %m : f32 to vector<4xf32>");
}

TEST(affine_maps_are_not_simplified) {
  const char *text =
      printed(read_text("#m = affine_map<(i)[n] -> (i + (i floordiv n) * n * -1 - 0)>\n"
                        "func.func @f(%x: index) -> index {\n"
                        "  %r = affine.apply #m(%x)[%x]\n  return %r : index\n}"));
  assert_contains(text, "((d0 + (((d0 floordiv s0) * s0) * -1)) - 0)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(faults_are_told_apart_and_placed),
      cmocka_unit_test(deep_nesting_is_refused),
      cmocka_unit_test(what_has_no_semantics_is_named_and_hides_nothing_else),
      cmocka_unit_test(values_keep_their_names),
      cmocka_unit_test(files_read_alike_however_they_are_saved),
      cmocka_unit_test(constants_keep_every_bit),
      cmocka_unit_test(nested_modules_keep_their_own_symbols),
      cmocka_unit_test(the_target_is_read_from_dlti_and_from_casts),
      cmocka_unit_test(initialisers_are_folded),
      cmocka_unit_test(two_files_may_give_one_struct_name_different_members),
      cmocka_unit_test(old_spellings_are_upgraded),
      cmocka_unit_test(affine_maps_are_not_simplified),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
