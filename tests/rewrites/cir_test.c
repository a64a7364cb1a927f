// The ClangIR lowering against LLVM's own execution, the checker and the generator.
#include "fuzz/generate/generate.h"
#include "fuzz/generate/vocabularies.h"
#include "oracle/ir/verify.h"
#include "rewrites/cir/cir.h"
#include "tests/support/cir.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <ctype.h>

static const CheckOptions options = {.seconds = 10};

// LLVM IR that calls the expectation's function and prints its result as unsigned.
static const char *call_and_print(const Module *module, const Expectation *expectation,
                                  uint32_t number) {
  const Function *function = module_function(module, expectation->function);
  const char *arguments = "";
  for (uint32_t i = 0; i < expectation->arguments.count; i++) {
    uint32_t width = value_type(function, function_parameters(function)->items[i])->width;
    Bits bits;
    assert_true(bits_parse(test_arena, expectation->arguments.items[i], width, &bits));
    arguments = arena_format(test_arena, "%s%si%u %s", arguments, i ? ", " : "", width,
                             bits_decimal(test_arena, bits, true));
  }
  uint32_t width = function->results.items[0]->width;
  return arena_format(test_arena,
                      "%%r%u = call i%u @%s(%s)\n%%w%u = %s i%u %%r%u to i64\n"
                      "call i32 (ptr, ...) @printf(ptr @format, i64 %%w%u)\n",
                      number, width, function->name, arguments, number,
                      width < 64 ? "zext" : "bitcast", width, number, number);
}

static void run_with_llvm(const CirProgram *program) {
  Finished translated = shell(printed(lowered_by("all", program->module, NULL)),
                              "mlir-opt-22 --convert-to-llvm | mlir-translate-22 --mlir-to-llvmir");
  assert_string_equal(translated.err, "");
  const char *calls = "", *expected = "";
  for (uint32_t i = 0; i < program->expectations.count; i++) {
    const Expectation *expectation = &program->expectations.items[i];
    const char *result = interpreted(program->module, expectation);
    if (!isdigit((unsigned char)*result))
      continue;
    calls =
        arena_format(test_arena, "%s%s", calls, call_and_print(program->module, expectation, i));
    expected = arena_format(test_arena, "%s%s\n", expected, result);
  }
  Finished run = shell(arena_format(test_arena,
                                    "%s@format = constant [6 x i8] c\"%%llu\\0A\\00\"\n"
                                    "declare i32 @printf(ptr, ...)\n"
                                    "define i32 @main() {\n%sret i32 0\n}\n",
                                    translated.out, calls),
                       "lli-22");
  assert_string_equal(run.err, "");
  assert_string_equal(run.out, expected);
}

TEST(llvm_gets_what_the_interpreter_gets_from_the_source) { each_cir_program(run_with_llvm); }

static const Module *program_of(const char *parameters, const char *body) {
  return parsed(LANGUAGE_MLIR,
                arena_format(test_arena,
                             "!S = !cir.int<s, 32>\n!U = !cir.int<u, 32>\n!P = !cir.ptr<!S>\n"
                             "!Huge = !cir.ptr<!cir.array<!cir.int<u, 8> x 4294967304>>\n"
                             "func.func @f(%%p: !P%s) -> !P {\n%s\nreturn %%r : !P\n}",
                             parameters, body));
}

#define NEGATED_STRIDE(type, flag)                                                                 \
  "%m = \"cir.unary\"(%i) <{kind = 3 : i32" flag "}> : (" type ") -> " type "\n"                   \
  "%r = \"cir.ptr_stride\"(%p, %m) : (!P, " type ") -> !P\n"
#define PLAIN_STRIDE(type) "%r = \"cir.ptr_stride\"(%p, %i) : (!P, " type ") -> !P\n"
#define BASE_CLASS(offset)                                                                         \
  "%r = \"cir.base_class_addr\"(%p) <{offset = " offset " : index}> : (!P) -> !P\n"
#define COPY(type) "\"cir.copy\"(%a, %b) : (" type ", " type ") -> ()\n" BASE_CLASS("0")

static Verdict verdict_of(const char *rewrite, const Module *source, const CheckOptions *how) {
  const char *crash;
  const Module *target = lowered_by(rewrite, source, &crash);
  return crash ? VERDICT_CRASH : checked_lowering(source, target, how).verdict;
}

TEST(each_faulty_variant_goes_wrong_only_where_it_should) {
  static const struct {
    const char *variant, *parameters, *body;
    Verdict verdict;
  } cases[] = {
      {"cir-ptr-stride/hoisted-negation", ", %i: !U", NEGATED_STRIDE("!U", ""), VERDICT_WRONG},
      {"cir-ptr-stride/hoisted-negation", ", %i: !S", NEGATED_STRIDE("!S", ""), VERDICT_WRONG},
      {"cir-ptr-stride/hoisted-negation", ", %i: !S", NEGATED_STRIDE("!S", ", no_signed_wrap")},
      {"cir-ptr-stride/erased-sub", ", %i: !S",
       NEGATED_STRIDE("!S", "") "\"cir.store\"(%m, %p) : (!S, !P) -> ()", VERDICT_CRASH},
      {"cir-ptr-stride/erased-sub", ", %i: !U", NEGATED_STRIDE("!U", "")},
      {"cir-ptr-stride/unextended-argument", ", %i: !U", PLAIN_STRIDE("!U"), VERDICT_WRONG},
      {"cir-ptr-stride/unextended-argument", ", %i: !S", PLAIN_STRIDE("!S")},
      {"cir-base-class-addr/narrow-offset", "", BASE_CLASS("268435456"), VERDICT_WRONG},
      {"cir-base-class-addr/narrow-offset", "", BASE_CLASS("268435455")},
      {"cir-copy/i32-length", ", %a: !Huge, %b: !Huge", COPY("!Huge"), VERDICT_WRONG},
      {"cir-copy/i32-length", ", %a: !P, %b: !P", COPY("!P")},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *source = program_of(cases[i].parameters, cases[i].body);
    const char *both = arena_format(test_arena, "cir-cmp,%s", cases[i].variant);
    if (verdict_of(both, source, &options) != cases[i].verdict ||
        verdict_of("cir-cmp", source, &options) != VERDICT_PROVED)
      fail_msg("%s on:\n%s", cases[i].variant, cases[i].body);
  }
}

TEST(an_undef_pointer_may_be_tested_for_null) {
  const Module *source =
      program_of("", "%u = \"cir.const\"() <{value = #cir.undef : !P}> : () -> !P\n"
                     "%r = \"cir.derived_class_addr\"(%u) <{offset = 16 : index}> : (!P) -> !P");
  assert_false(verdict_is_fault(verdict_of("cir-derived-class-addr", source, &options)));
}

static bool verify_shape(void *count, const Module *shape) {
  const char *fault = module_verify(test_arena, shape);
  if (fault)
    fail_msg("%s", fault);
  return ++*(uint32_t *)count < UINT32_MAX;
}

TEST(every_rewrite_has_valid_shapes) {
  for (uint32_t i = 0; i < cir_rewrites.count; i++) {
    uint32_t count = 0;
    cir_rewrites.rows[i].each_shape(&cir_rewrites.rows[i], verify_shape, &count);
    assert_true(count);
  }
}

static const Module *generated(uint32_t number) {
  Decisions decisions = decisions_from_seed(1, number);
  const Module *program =
      generate_program(test_arena, vocabulary_new(test_arena, "cir"), &decisions);
  const char *fault = module_verify(test_arena, program);
  if (fault)
    fail_msg("%s in:\n%s", fault, printed(program));
  return program;
}

// Both sides are printed and read back, so this covers the printers and readers too.
TEST(generated_programs_are_lowered_soundly) {
  for (uint32_t i = 0; i < 150; i++) {
    const Module *source = parsed(LANGUAGE_MLIR, printed(generated(i)));
    const Module *target = parsed(LANGUAGE_MLIR, printed(lowered_by("cir-cmp", source, NULL)));
    CheckResult result =
        checked_lowering(source, target, &(CheckOptions){.method = METHOD_NO_SOLVER});
    if (verdict_is_fault(result.verdict) || result.verdict == VERDICT_UNSUPPORTED)
      fail_msg("%s (%s):\n%s", verdict_name(result.verdict), result.reason, printed(source));
  }
}

TEST(lowered_programs_become_valid_llvm_ir) {
  const char *text = "";
  for (uint32_t i = 0; i < 300; i++)
    text = arena_format(test_arena, "%s%s// -----\n", text,
                        printed(lowered_by("cir-const", generated(i), NULL)));
  Finished translated = shell(text, "mlir-translate-22 --mlir-to-llvmir --split-input-file");
  assert_string_equal(translated.err, "");
  assert_int_equal(translated.status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(llvm_gets_what_the_interpreter_gets_from_the_source),
      cmocka_unit_test(each_faulty_variant_goes_wrong_only_where_it_should),
      cmocka_unit_test(an_undef_pointer_may_be_tested_for_null),
      cmocka_unit_test(every_rewrite_has_valid_shapes),
      cmocka_unit_test(generated_programs_are_lowered_soundly),
      cmocka_unit_test(lowered_programs_become_valid_llvm_ir),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
