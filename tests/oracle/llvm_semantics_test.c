// What LangRef says of the llvm dialect's operations on values: exact results, then refinement.
#include "tests/support/programs.h"
#include "tests/support/test.h"

typedef struct {
  const char *type, *instruction, *result;
} Evaluation;

static void assert_evaluations(const Evaluation *cases, size_t count) {
  for (const Evaluation *test = cases; test < cases + count; test++) {
    const char *text = arena_format(test_arena, "define %s @f() {\n %%r = %s\n ret %s %%r\n}",
                                    test->type, test->instruction, test->type);
    const char *result = ran(parsed(LANGUAGE_LLVM, text), "");
    if (strcmp(result, test->result) != 0)
      fail_msg("%s gives %s, not %s", test->instruction, result, test->result);
  }
}

TEST(integer_flags_and_edges) {
  static const Evaluation cases[] = {
      {"i8", "add nsw i8 127, 1", "poison"},
      {"i8", "add nuw i8 127, 1", "-128"},
      {"i8", "sub nuw i8 0, 1", "poison"},
      {"i8", "mul nsw i8 -128, -1", "poison"},
      {"i8", "shl nsw i8 64, 1", "poison"},
      {"i8", "shl nuw i8 64, 1", "-128"},
      {"i8", "lshr i8 1, 8", "poison"},
      {"i8", "ashr exact i8 -3, 1", "poison"},
      {"i8", "udiv exact i8 7, 2", "poison"},
      {"i8", "srem i8 -128, -1", "ub"},
      {"i8", "sdiv i8 poison, -1", "ub"},
      {"<2 x i8>", "urem <2 x i8> <i8 1, i8 1>, <i8 1, i8 poison>", "ub"},
      {"i8", "or disjoint i8 3, 2", "poison"},
      {"i8", "and i8 poison, 0", "poison"},
      {"i1", "icmp samesign ult i8 1, -1", "poison"},
      {"i4", "trunc nuw i8 16 to i4", "poison"},
      {"i4", "trunc nsw i8 -8 to i4", "-8"},
      {"i16", "zext nneg i8 -1 to i16", "poison"},
      {"i8", "select i1 true, i8 4, i8 poison", "4"},
      {"i8", "call i8 @llvm.abs(i8 -128, i1 true)", "poison"},
      {"i8", "call i8 @llvm.cttz(i8 0, i1 true)", "poison"},
      {"i7", "call i7 @llvm.fshl(i7 1, i7 -64, i7 8)", "3"},
      {"i1", "call i1 @llvm.fshr(i1 0, i1 1, i1 1)", "1"},
      {"i8", "call i8 @llvm.sshl.sat(i8 -100, i8 1)", "-128"},
      {"i8", "call i8 @llvm.ushl.sat(i8 100, i8 2)", "-1"},
      {"i8", "call i8 @llvm.ushl.sat(i8 0, i8 8)", "poison"},
      {"i8", "call range(i8 0, 3) i8 @llvm.ctpop(i8 7)", "poison"},
      {"i8", "call i8 @llvm.ctpop(i8 noundef poison)", "ub"},
      {"i4", "call i4 @llvm.clmul(i4 7, i4 3)", "-7"},
      {"i1", "call i1 @llvm.is.constant(i8 3)", "1"},
      {"i8", "call i8 @llvm.expect(i8 3, i8 poison)", "3"},
      {"{i8, i1}", "call {i8, i1} @llvm.smul.with.overflow(i8 16, i8 8)", "[-128,1]"},
  };
  assert_evaluations(cases, COUNT_OF(cases));
}

TEST(vectors_and_aggregates) {
  static const Evaluation cases[] = {
      {"i8", "extractelement <2 x i8> <i8 1, i8 2>, i1 true", "2"},
      {"i8", "extractelement <2 x i8> <i8 1, i8 2>, i128 18446744073709551616", "poison"},
      {"<2 x i8>", "insertelement <2 x i8> <i8 1, i8 2>, i8 3, i8 2", "[poison,poison]"},
      {"<2 x i8>", "insertelement <2 x i8> poison, i8 3, i8 1", "[poison,3]"},
      {"<3 x i8>",
       "shufflevector <1 x i8> <i8 1>, <1 x i8> <i8 2>, <3 x i32> <i32 1, i32 undef, i32 0>",
       "[2,poison,1]"},
      {"<2 x i16>", "bitcast <4 x i8> <i8 1, i8 1, i8 poison, i8 0> to <2 x i16>", "[257,poison]"},
      {"<3 x i8>", "call <3 x i8> @llvm.vector.reverse(<3 x i8> <i8 1, i8 2, i8 poison>)",
       "[poison,2,1]"},
      {"<3 x i8>", "call <3 x i8> @llvm.stepvector()", "[0,1,2]"},
      {"<1 x i8>", "call <1 x i8> @llvm.vector.extract(<2 x i8> <i8 1, i8 2>, i64 1)", "[2]"},
      {"<2 x i8>",
       "call <2 x i8> @llvm.vector.insert(<2 x i8> <i8 1, i8 2>, <1 x i8> <i8 7>, i64 1)", "[1,7]"},
      {"<3 x i8>",
       "call <3 x i8> @llvm.vector.splice.left(<3 x i8> splat (i8 1), <3 x i8> poison, i32 1)",
       "[1,1,poison]"},
      {"<3 x i8>",
       "call <3 x i8> @llvm.vector.splice.right(<3 x i8> splat (i8 1), <3 x i8> poison, i32 1)",
       "[1,poison,poison]"},
      {"<4 x i8>", "call <4 x i8> @llvm.vector.interleave2(<2 x i8> <i8 1, i8 2>, <2 x i8> poison)",
       "[1,poison,2,poison]"},
      {"{<2 x i8>, <2 x i8>}",
       "call {<2 x i8>, <2 x i8>} @llvm.vector.deinterleave2(<4 x i8> <i8 1, i8 2, i8 3, i8 4>)",
       "[[1,3],[2,4]]"},
      {"<4 x i1>", "call <4 x i1> @llvm.get.active.lane.mask(i8 253, i8 255)", "[1,1,0,0]"},
      {"i8", "call i8 @llvm.vector.reduce.and(<2 x i8> <i8 0, i8 poison>)", "poison"},
      {"float",
       "call float @llvm.vector.reduce.fadd(float 16777216.0, <2 x float> <float 1.0, float 1.0>)",
       "16777216.0"},
      {"half", "call half @llvm.vector.reduce.fmax(<2 x half> <half 0xH7E00, half 2.0>)", "2.0"},
      {"half", "call nnan half @llvm.vector.reduce.fmin(<1 x half> <half 0xH7E00>)", "poison"},
      {"{i8, [2 x i1]}", "insertvalue {i8, [2 x i1]} poison, i1 true, 1, 0", "[poison,[1,poison]]"},
  };
  assert_evaluations(cases, COUNT_OF(cases));
}

TEST(float_flags_and_edges) {
  static const Evaluation cases[] = {
      {"half", "fadd ninf half 0xH7BFF, 0xH7BFF", "poison"},
      {"half", "fdiv ninf half 1.0, 0xH7C00", "poison"},
      {"half", "fdiv nnan half 0.0, 0.0", "poison"},
      {"i1", "fcmp nnan uno half 0xH7E00, 0.0", "poison"},
      {"half", "select nnan i1 true, half 1.0, half 0xH7E00", "1.0"},
      {"half", "select nnan i1 false, half 1.0, half 0xH7E00", "poison"},
      {"half", "fneg half 0xH7C01", "0xFC01"},
      {"half", "uitofp nneg i8 -1 to half", "poison"},
      {"i8", "fptoui float -0.5 to i8", "0"},
      {"i8", "fptosi float 128.0 to i8", "poison"},
      {"i32", "call i32 @llvm.lround(float -2.5)", "-3"},
      {"i32", "call i32 @llvm.lrint(float 2.5)", "2"},
      {"half", "call half @llvm.minimumnum(half 0.0, half -0.0)", "-0.0"},
      {"half", "call half @llvm.ldexp(half 1.5, i32 -24)", "1e-07"},
      {"{half, half}", "call {half, half} @llvm.modf(half -2.0)", "[-0.0,-2.0]"},
      {"{half, half}", "call {half, half} @llvm.modf(half 0xH7C00)", "[0.0,inf]"},
      {"[2 x half]", "select nnan i1 true, [2 x half] [half 1.0, half 0xH7E00], [2 x half] undef",
       "[1.0,poison]"},
      {"{half, i32}", "call {half, i32} @llvm.frexp(half 0xH0003)", "[0.75,-22]"},
      {"{double, i32}", "call {double, i32} @llvm.frexp(double -8.0)", "[-0.5,4]"},
  };
  assert_evaluations(cases, COUNT_OF(cases));
}

// Each body ends by defining %r, or is empty to return %x.
typedef struct {
  Verdict verdict;
  const char *type, *source, *target;
} Refinement;

static const char *function_text(const char *name, const char *type, const char *body) {
  return arena_format(test_arena,
                      "define %s @%s(%s noundef %%x, %s noundef %%y) {\n%s\nret %s %%%c\n}\n", type,
                      name, type, type, body, type, *body ? 'r' : 'x');
}

static void assert_refinements(const Refinement *cases, size_t count) {
  for (const Refinement *test = cases; test < cases + count; test++)
    assert_verdict(test->verdict, LANGUAGE_LLVM,
                   arena_format(test_arena, "%s%s", function_text("src", test->type, test->source),
                                function_text("tgt", test->type, test->target)),
                   NULL);
}

TEST(arithmetic_chooses_its_nan_and_bit_operations_do_not) {
  static const Refinement cases[] = {
      {VERDICT_PROVED, "half", "%r = fmul half %x, 1.0", ""},
      {VERDICT_WRONG, "half", "", "%r = fmul half %x, 1.0"},
      {VERDICT_PROVED, "half", "%r = fsub half -0.0, %x", "%r = fneg half %x"},
      {VERDICT_WRONG, "half", "%r = fneg half %x", "%r = fsub half -0.0, %x"},
      {VERDICT_PROVED, "float", "%r = fadd float %x, %y", "%r = fadd float %y, %x"},
      {VERDICT_PROVED, "half", "%r = fdiv half 0.0, 0.0", "%r = bitcast i16 -512 to half"},
      {VERDICT_WRONG, "half", "%r = fdiv half 0.0, 0.0", "%r = bitcast i16 -511 to half"},
      {VERDICT_PROVED, "half", "%w = fpext half %x to float\n%r = fptrunc float %w to half", ""},
  };
  assert_refinements(cases, COUNT_OF(cases));
}

TEST(nsz_frees_the_sign_of_zero) {
  static const Refinement cases[] = {
      {VERDICT_WRONG, "half", "%r = fadd half %x, 0.0", ""},
      {VERDICT_PROVED, "half", "%r = fadd nsz half %x, 0.0", ""},
      {VERDICT_WRONG, "half", "%r = fadd half %x, %y", "%r = fadd nsz half %x, %y"},
      {VERDICT_PROVED, "half", "%r = fdiv nsz half 1.0, 0.0", "%r = fdiv half 1.0, -0.0"},
      {VERDICT_PROVED, "half", "br label %b\nb: %r = phi nsz half [0.0, %0]", "%r = fneg half 0.0"},
  };
  assert_refinements(cases, COUNT_OF(cases));
}

TEST(what_is_not_specified_is_never_wrong) {
  static const Refinement cases[] = {
      {VERDICT_UNKNOWN, "half", "%r = fdiv arcp half %x, 3.0", "%r = fmul arcp half %x, 0xH3555"},
      {VERDICT_UNKNOWN, "half", "%q = fdiv half %x, 3.0\n%r = fdiv arcp half %q, 1.0",
       "%r = fdiv arcp half %x, 3.0"},
      {VERDICT_UNKNOWN, "half", "%q = fadd half %x, %y\n%r = fmul contract half %q, 1.0",
       "%r = fadd contract half %x, %y"},
      {VERDICT_PROVED, "half", "%r = fdiv fast half %x, 2.0", "%r = fmul fast half %x, 0.5"},
      {VERDICT_UNKNOWN, "half", "%r = call half @llvm.arithmetic.fence(half %x)",
       "%r = bitcast half %x to half"},
      {VERDICT_PROVED, "half",
       "%q = call half @llvm.arithmetic.fence(half %x)\n"
       "%r = call half @llvm.arithmetic.fence(half %q)",
       "%r = call half @llvm.arithmetic.fence(half %x)"},
      {VERDICT_PROVED, "half", "%r = fmul fast half %x, %y", "%r = fmul reassoc half %y, %x"},
      {VERDICT_UNKNOWN, "half", "%r = fmul arcp half %x, %y", "%r = fmul reassoc half %x, %y"},
      {VERDICT_UNKNOWN, "float", "%r = call float @llvm.cos(float 1.0)", "%r = fneg float -0.5"},
      {VERDICT_PROVED, "float",
       "%n = fneg float %x\n%m = fneg float %n\n%r = call float @llvm.sin(float %m)",
       "%r = call float @llvm.sin(float %x)"},
      {VERDICT_UNKNOWN, "half", "%r = call half @llvm.minnum(half 0.0, half -0.0)",
       "%r = fneg half -0.0"},
      {VERDICT_WRONG, "half", "%r = call half @llvm.minimum(half 0.0, half -0.0)",
       "%r = fneg half -0.0"},
      {VERDICT_PROVED, "half", "%r = call half @llvm.fmuladd(half %x, half %y, half %x)",
       "%r = call half @llvm.fma(half %x, half %y, half %x)"},
  };
  assert_refinements(cases, COUNT_OF(cases));
}

TEST(what_is_not_specified_hides_no_other_fault) {
  static const Refinement cases[] = {
      {VERDICT_WRONG, "half", "%r = fadd half %x, 1.0", "%r = fadd fast half %x, 1.0"},
      {VERDICT_WRONG, "half", "%u = fmul fast half %x, %y\n%r = fneg half %x", ""},
      {VERDICT_WRONG, "half", "%r = call half @llvm.sin(half %x)",
       "%r = call nnan half @llvm.sin(half %x)"},
      {VERDICT_UNKNOWN, "half", "%r = fneg half -0.5", "%r = call half @llvm.cos(half 1.0)"},
      {VERDICT_WRONG, "half", "%r = fneg half 1.0",
       "%c = call half @llvm.cos(half %x)\n%r = call half @llvm.fabs(half %c)"},
      {VERDICT_UNKNOWN, "half", "%a = fmul fast half %x, 0.25\n%r = fmul fast half %a, %y",
       "%a = fmul fast half %x, %y\n%r = fmul fast half %a, 0.25"},
  };
  assert_refinements(cases, COUNT_OF(cases));
}

TEST(assumptions_and_scalable_vectors) {
  static const char scalable[] = "<vscale x 2 x i8>";
  static const Refinement cases[] = {
      {VERDICT_PROVED, "i1", "call void @llvm.assume(i1 %y)\n%r = and i1 %x, %y", ""},
      {VERDICT_WRONG, "i1", "", "call void @llvm.assume(i1 %y)\n%r = and i1 %x, %y"},
      {VERDICT_PROVED, scalable, "%r = mul <vscale x 2 x i8> %x, splat (i8 2)",
       "%r = add <vscale x 2 x i8> %x, %x"},
      {VERDICT_PROVED, scalable,
       "%e = extractelement <vscale x 2 x i8> %x, i8 1\n"
       "%r = insertelement <vscale x 2 x i8> %x, i8 %e, i8 1",
       ""},
      {VERDICT_BOUNDED, scalable,
       "%b = call <vscale x 2 x i8> @llvm.vector.reverse(<vscale x 2 x i8> %x)\n"
       "%r = call <vscale x 2 x i8> @llvm.vector.reverse(<vscale x 2 x i8> %b)",
       ""},
      {VERDICT_WRONG, scalable, "%r = insertelement <vscale x 2 x i8> %x, i8 0, i8 2", ""},
      {VERDICT_WRONG, "i8", "%r = call i8 @llvm.vscale()", "%r = add i8 0, 1"},
  };
  assert_refinements(cases, COUNT_OF(cases));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(integer_flags_and_edges),
      cmocka_unit_test(vectors_and_aggregates),
      cmocka_unit_test(float_flags_and_edges),
      cmocka_unit_test(arithmetic_chooses_its_nan_and_bit_operations_do_not),
      cmocka_unit_test(nsz_frees_the_sign_of_zero),
      cmocka_unit_test(what_is_not_specified_is_never_wrong),
      cmocka_unit_test(what_is_not_specified_hides_no_other_fault),
      cmocka_unit_test(assumptions_and_scalable_vectors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
