// Reading, running and printing ClangIR.
#include "oracle/read/read.h"
#include "tests/support/cir.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

static void assert_expectations(const Module *module, const CirProgram *program) {
  LIST_EACH (expectation, program->expectations) {
    const char *actual = interpreted(module, expectation);
    if (strcmp(actual, as_unsigned(module, expectation, expectation->result)) != 0)
      fail_msg("@%s gave %s, not %s", expectation->function, actual, expectation->result);
  }
}

static void run_program(const CirProgram *program) {
  assert_expectations(program->module, program);
}

TEST(programs_give_the_expected_results) { each_cir_program(run_program); }

static void run_reprinted_program(const CirProgram *program) {
  const Module *reread = parsed(LANGUAGE_MLIR, printed(program->module));
  assert_expectations(reread, program);
  assert_int_equal(reread->annotations.count, program->module->annotations.count);
}

TEST(printing_keeps_the_meaning) { each_cir_program(run_reprinted_program); }

static const Global *global_of(const char *aliases, const char *properties) {
  const char *text =
      arena_format(test_arena, "%s\n\"cir.global\"() <{sym_name = \"g\", %s}> ({}, {}) : () -> ()",
                   aliases, properties);
  return module_global(parsed(LANGUAGE_MLIR, text), "g");
}

TEST(spellings_of_one_type_agree) {
  static const char *const pairs[][2] = {
      {"!cir.vector<!I x 2>", "!cir.vector<2 x !cir.int<s,32>>"},
      {"!cir.struct<struct \"S\" {!I}>", "!cir.record<class \"S\" {!I} #cir.record.decl.ast>"},
      {"!cir.ptr<!cir.func<!I (!I, ...)>>", "!cir.ptr<!cir.func<(!I, ...) -> !I>>"},
      {"!cir.ptr<!cir.func<!cir.void ()>>", "!cir.ptr<!cir.func<()>>"},
      {"!cir.long_double<!cir.double>", "!cir.double"},
      {"!cir.ptr<!I, addrspace(target<0>)>", "!cir.ptr<!Again>"},
  };
  // As an editor may save it: a byte-order mark, CRLF, tabs and a definition on two lines.
  static const char aliases[] = "\xef\xbb\xbf!I\t= // int\r\n  !cir.int<s, 32>\r\n!Again = !I\r\n";
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    const Global *first =
        global_of(aliases, arena_format(test_arena, "sym_type = %s", pairs[i][0]));
    const Global *other =
        global_of(aliases, arena_format(test_arena, "sym_type = %s", pairs[i][1]));
    assert_null(first->unsupported);
    assert_ptr_equal(first->type, other->type);
  }
}

TEST(address_spaces_are_those_of_spirv) {
  static const struct {
    const char *attribute;
    uint32_t number;
  } cases[] = {{"#cir<addrspace(offload_private)>", 0},
               {"#cir<addrspace(offload_global)>", 1},
               {"#cir.addrspace<offload_constant>", 2},
               {"#cir.addrspace<2>", 3},
               {"#cir<addrspace(offload_generic)>", 4},
               {"#cir<addrspace(target<9>)>", 9},
               {"#cir.addrspace<13>", 7}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Global *global = global_of(
        "", arena_format(test_arena, "sym_type = !cir.bool, addr_space = %s", cases[i].attribute));
    assert_null(global->unsupported);
    assert_int_equal(global->address_space, cases[i].number);
  }
}

TEST(globals_with_no_semantics_say_why) {
  static const char *const cases[][2] = {
      {"sym_type = !cir.complex<!cir.float>", "!cir.complex"},
      {"sym_type = !cir.array<!cir.f80 x 2>", "!cir.f80"},
      {"sym_type = !cir.ptr<!Undefined>", "!Undefined"},
      {"sym_type = !cir.int<s, 999999>", "999999"},
      {"sym_type = !Loop", "limit"},
      {"sym_type = !cir.bool, tls_model = 0 : i32", "tls_model"},
      {"sym_type = !cir.bool, linkage = 6 : i32", "linkage = 6"},
      {"sym_type = !cir.int<u, 8>, initial_value = #cir.int<256>", "#cir.int<256>"},
      {"sym_type = !cir.int<u, 8>, initial_value = #cir.int<1> : !cir.int<s, 8>", "another type"},
      {"sym_type = !cir.ptr<!cir.void>, initial_value = #cir.global_view<@absent>", "@absent"},
      {"sym_type = !cir.array<!cir.int<s, 8> x 1>, initial_value = #cir.const_array<\"ab\">",
       "#cir.const_array"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *reason = global_of("!Loop = !cir.ptr<!Loop>", cases[i][0])->unsupported;
    assert_contains(reason ? reason : "nothing", cases[i][1]);
  }
}

TEST(functions_with_no_semantics_say_why) {
  static const char *const cases[][2] = {
      {"%r = \"cir.bit.clz\"(%x) : (!I) -> !I", "cir.bit.clz"},
      {"%r = \"cir.load\"(%p) <{mem_order = 5 : i32}> : (!cir.ptr<!I>) -> !I", "mem_order"},
      {"%r = \"cir.load\"(%p) : (!cir.ptr<!I>) -> !cir.bool", "cir.load"},
      {"%r = \"cir.binop\"(%x, %x) <{kind = 3 : i32, saturated}> : (!I, !I) -> !I", "saturated"},
      {"%r = \"cir.cast\"(%x) <{kind = 3 : i32}> : (!I) -> !I", "kind = 3"},
      {"%r = \"cir.cast\"(%x) <{kind = 36 : i32}> : (!I) -> !I", "does not convert"},
      {"%r = \"cir.cmp\"(%x, %x) : (!I, !I) -> !cir.bool", "no kind"},
      {"\"cir.call\"(%x) <{callee = @f}> : (!I) -> ()", "number of arguments"},
      {"\"cir.scope\"() ({ \"cir.break\"() : () -> () }) : () -> ()", "no block"},
      {"\"cir.while\"() : () -> ()", "cir.while"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *module =
        parsed(LANGUAGE_MLIR,
               arena_format(test_arena,
                            "!I = !cir.int<s, 32>\n"
                            "\"cir.func\"() <{sym_name = \"f\", function_type = !cir.func<(!I, "
                            "!cir.ptr<!I>)>}> ({\n^bb0(%%x: !I, %%p: !cir.ptr<!I>):\n%s\n"
                            "\"cir.return\"() : () -> ()\n}) : () -> ()",
                            cases[i][0]));
    const char *reason = module_function(module, "f")->unsupported;
    assert_contains(reason ? reason : "nothing", cases[i][1]);
  }
}

TEST(custom_syntax_is_told_how_to_become_generic) {
  static const char text[] = "!s32i = !cir.int<s, 32>\ncir.func @f(%x: !s32i) { cir.return }";
  ReadError error;
  assert_null(read_mlir(test_arena, text, strlen(text), &error));
  assert_int_equal(error.line, 2);
  assert_contains(error.message, "--mlir-print-op-generic");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(programs_give_the_expected_results),
      cmocka_unit_test(printing_keeps_the_meaning),
      cmocka_unit_test(spellings_of_one_type_agree),
      cmocka_unit_test(address_spaces_are_those_of_spirv),
      cmocka_unit_test(globals_with_no_semantics_say_why),
      cmocka_unit_test(functions_with_no_semantics_say_why),
      cmocka_unit_test(custom_syntax_is_told_how_to_become_generic),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
