// LangRef's intrinsics on floats.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/llvm/tables.h"

static Term multiply_add(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term fused = float_operation(TERM_FMA, format, x[0], x[1], x[2]);
  Term product = float_operation(TERM_FMUL, format, x[0], x[1], NULL);
  Term separate = float_operation(TERM_FADD, format, product, x[2], NULL);
  Term fuses = step_choice(step, 1, "fusion", fused, term_bool(step->terms, false));
  return floating_rounded_result(step, term_ite(fuses, fused, separate), x, 3);
}

// LangRef wants a quiet result, yet lets the call go where its operand comes from arithmetic.
static Term canonicalize(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term result = floating_exact_result(step, x[0], x, 1);
  Term quiet = term_or(result, term_word(step->terms, step->width, float_quiet_bit(format)));
  Term may_signal = step_strict_reading(step, "whether llvm.canonicalize quiets every NaN");
  return float_operation(TERM_FPAYLOAD, format, result, term_ite(may_signal, result, quiet), NULL);
}

static Term test_class(Step *step, const Term *x) {
  return float_test_class(operand_format(step), x[0], (uint32_t)x[1]->value.word);
}

static const char *verify_classes(const Function *function, const Instr *instr) {
  return operand_constant(function, instr, 1)->bits.word >= 2UL * CLASS_POSITIVE_INFINITY
             ? "its mask names no class"
             : NULL;
}

static Term to_integer_saturating(Step *step, const Term *x) {
  bool is_signed = step_variant(step);
  Term fits;
  Term value = float_to_integer(operand_format(step), x[0], step->width, is_signed, &fits);
  Term least = is_signed ? term_signed_min(value) : term_like(value, 0);
  Term limit = term_ite(float_sign(x[0]), least, term_not(least));
  return term_ite(float_test_nan(operand_format(step), x[0]), term_like(value, 0),
                  term_ite(fits, value, limit));
}

// What does not fit gives an unspecified value.
static Term round_to_integer(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term rounded = float_round(format, (Rounding)step_variant(step), x[0]);
  Term fits;
  Term value = float_to_integer(format, rounded, step->width, true, &fits);
  return term_ite(fits, value, step_choice(step, step->width, "unspecified", rounded, value));
}

// The fraction, then the whole part. Both have the operand's sign.
static Term split_fraction(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term whole = float_round(format, ROUND_TO_ZERO, x[0]);
  Term fraction = term_ite(float_test_infinite(format, x[0]), term_like(x[0], 0),
                           float_subtract(format, x[0], whole));
  return floating_rounded_result(
      step, step->member ? whole : float_with_sign(fraction, float_sign(x[0])), x, 1);
}

static Term sine_and_cosine(Step *step, const Term *x) {
  return step->member ? floating_unknown_function(step, "cos", SYMMETRY_EVEN, x)
                      : floating_unknown_function(step, "sin", SYMMETRY_ODD, x);
}

static Term fence(Step *step, const Term *x) {
  return floating_fence(step, floating_apply_flags(step, x[0]));
}

enum { EXPONENT_WIDTH = 16 };

// A finite number other than zero, as if its exponent had no lower limit.
typedef struct {
  Term negative, biased_exponent, fraction;
} Normalised;

static Normalised normalise_number(FloatFormat format, Term number) {
  uint32_t width = float_fraction_width(format);
  Term fraction = term_trunc(number, width);
  Term exponent = term_extract(number, width, float_exponent_width(format));
  Term subnormal = term_equals(exponent, 0);
  Term zeros = term_unary(TERM_CTLZ, fraction);
  return (Normalised){
      float_sign(number),
      term_ite(subnormal, term_neg(term_resize(zeros, EXPONENT_WIDTH, false)),
               term_zext(exponent, EXPONENT_WIDTH)),
      term_ite(subnormal, term_shl(fraction, term_add(zeros, term_like(zeros, 1))), fraction)};
}

static Term with_exponent(FloatFormat format, Normalised number, Term biased_exponent) {
  Term exponent = term_trunc(biased_exponent, float_exponent_width(format));
  return term_concat(term_concat(number.negative, exponent), number.fraction);
}

static Term is_not_finite(FloatFormat format, Term a) {
  return term_or(float_test_nan(format, a), float_test_infinite(format, a));
}

static Term split_exponent(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Normalised number = normalise_number(format, x[0]);
  Term half = term_word(step->terms, EXPONENT_WIDTH, float_bias(format) - 1);
  Term is_zero = float_test_zero(x[0]);
  Term special = is_not_finite(format, x[0]);
  if (step->member == 0)
    return floating_exact_result(
        step, term_ite(term_or(is_zero, special), x[0], with_exponent(format, number, half)), x, 1);
  Term exponent = term_resize(term_sub(number.biased_exponent, half), step->width, true);
  Term zero = term_like(exponent, 0);
  return term_ite(special, step_choice(step, step->width, "unspecified", x[0], zero),
                  term_ite(is_zero, zero, exponent));
}

static const char *verify_split(const Function *function, const Instr *instr) {
  const Type *number = instr->operands.count == 1 ? operand_type(function, instr, 0) : NULL;
  const Type *pair = instr->results.count == 1 ? result_type(function, instr, 0) : NULL;
  bool agree = number && pair && type_scalar(number)->kind == TYPE_FLOAT &&
               pair->kind == TYPE_STRUCT && pair->count == 2 && pair->members[0] == number &&
               type_scalar(pair->members[1])->kind == TYPE_INT &&
               type_bool_like(pair->members[1]) == type_bool_like(number);
  return agree ? NULL : "it takes a float and gives that type and an integer";
}

static Term clamp(Term a, int64_t least, int64_t most) {
  a = term_ite(term_slt(a, term_like(a, least)), term_like(a, least), a);
  return term_ite(term_slt(term_like(a, most), a), term_like(a, most), a);
}

// A subnormal result is built `lift` binades up and multiplied down, so that it is rounded once.
static Term scale_exponent(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  int64_t lift = float_fraction_width(format) + 3, bias = float_bias(format);
  Normalised number = normalise_number(format, x[0]);
  Term amount = clamp(term_sext(x[1], MAX(x[1]->width, EXPONENT_WIDTH)), -4 * bias, 4 * bias);
  Term exponent = clamp(term_add(number.biased_exponent, term_trunc(amount, EXPONENT_WIDTH)),
                        1 - lift, 2 * bias + 1);
  Term lifted = with_exponent(format, number, term_add(exponent, term_like(exponent, lift)));
  Term down = term_like(x[0], (bias - lift) << float_fraction_width(format));
  Term infinity = term_word(step->terms, step->width, float_infinity(format));
  Term value = term_ite(term_slt(exponent, term_like(exponent, 1)),
                        float_operation(TERM_FMUL, format, lifted, down, NULL),
                        with_exponent(format, number, exponent));
  value = term_ite(term_equals(exponent, 2 * bias + 1), float_with_sign(infinity, number.negative),
                   value);
  Term unchanged = term_or(float_test_zero(x[0]), is_not_finite(format, x[0]));
  return floating_rounded_result(step, term_ite(unchanged, x[0], value), x, 1);
}

#define ON_FLOATS(name, signature, meaning, ...)                                                   \
  {name, signature, FLOATS, meaning, .flags = FLAGS_FAST_MATH, __VA_ARGS__}
#define ROUNDING(name, how) ON_FLOATS(name, "T>T", floating_round, .variant = (how))
#define EXTREME(name, kind)                                                                        \
  ON_FLOATS(name, "TT>T", floating_extreme, .variant = (kind), .traits = TRAIT_COMMUTATIVE)
#define LIBRARY(name, signature) ON_FLOATS(name, signature, floating_library_function, )
#define SYMMETRIC(name, how) ON_FLOATS(name, "T>T", floating_library_function, .variant = (how))
#define TO_INTEGER(name, types, meaning, how)                                                      \
  {name, "T>U", FLOATS, meaning, .variant = (how), .other = (types), INTRINSIC("r0")}

static const OpInfo rows[] = {
    ON_FLOATS("llvm.intr.fabs", "T>T", floating_abs, ),
    ON_FLOATS("llvm.intr.copysign", "TT>T", floating_copy_sign, ),
    ON_FLOATS("llvm.intr.sqrt", "T>T", floating_arithmetic, .variant = TERM_FSQRT),
    ON_FLOATS("llvm.intr.fma", "TTT>T", floating_arithmetic, .variant = TERM_FMA),
    ON_FLOATS("llvm.intr.fmuladd", "TTT>T", multiply_add, ),
    ON_FLOATS("llvm.intr.canonicalize", "T>T", canonicalize, ),
    ON_FLOATS("llvm.intr.ldexp", "TU>T", scale_exponent, .other = INTEGERS, INTRINSIC("01")),
    {"llvm.intr.frexp", .types = FLOATS, .lane = split_exponent, .form = FORM_CUSTOM,
     .verify = verify_split, INTRINSIC("0m")},
    ON_FLOATS("llvm.intr.modf", "T>{TT}", split_fraction, ),
    ON_FLOATS("llvm.intr.arithmetic.fence", "T>T", fence, ),
    {"llvm.intr.is.fpclass", "TK>B", FLOATS, test_class, .verify = verify_classes,
     INTRINSIC("0", "bit")},

    EXTREME("llvm.intr.minnum", EXTREME_LOOSE),
    EXTREME("llvm.intr.maxnum", EXTREME_LOOSE | EXTREME_GREATER),
    EXTREME("llvm.intr.minimum", EXTREME_OR_NAN),
    EXTREME("llvm.intr.maximum", EXTREME_OR_NAN | EXTREME_GREATER),
    EXTREME("llvm.intr.minimumnum", EXTREME_OF_NUMBERS),
    EXTREME("llvm.intr.maximumnum", EXTREME_OF_NUMBERS | EXTREME_GREATER),

    ROUNDING("llvm.intr.floor", ROUND_DOWN),
    ROUNDING("llvm.intr.ceil", ROUND_UP),
    ROUNDING("llvm.intr.trunc", ROUND_TO_ZERO),
    ROUNDING("llvm.intr.round", ROUND_AWAY),
    ROUNDING("llvm.intr.roundeven", ROUND_EVEN),
    ROUNDING("llvm.intr.rint", ROUND_EVEN),
    ROUNDING("llvm.intr.nearbyint", ROUND_EVEN),

    TO_INTEGER("llvm.intr.fptoui.sat", INTEGERS, to_integer_saturating, false),
    TO_INTEGER("llvm.intr.fptosi.sat", INTEGERS, to_integer_saturating, true),
    TO_INTEGER("llvm.intr.lrint", INTEGERS, round_to_integer, ROUND_EVEN),
    TO_INTEGER("llvm.intr.llrint", INTEGERS, round_to_integer, ROUND_EVEN),
    TO_INTEGER("llvm.intr.lround", INTEGERS, round_to_integer, ROUND_AWAY),
    TO_INTEGER("llvm.intr.llround", SCALAR_INTEGERS, round_to_integer, ROUND_AWAY),

    SYMMETRIC("llvm.intr.sin", SYMMETRY_ODD),
    SYMMETRIC("llvm.intr.cos", SYMMETRY_EVEN),
    ON_FLOATS("llvm.intr.sincos", "T>{TT}", sine_and_cosine, ),
    SYMMETRIC("llvm.intr.tan", SYMMETRY_ODD),
    SYMMETRIC("llvm.intr.asin", SYMMETRY_ODD),
    LIBRARY("llvm.intr.acos", "T>T"),
    SYMMETRIC("llvm.intr.atan", SYMMETRY_ODD),
    LIBRARY("llvm.intr.atan2", "TT>T"),
    SYMMETRIC("llvm.intr.sinh", SYMMETRY_ODD),
    SYMMETRIC("llvm.intr.cosh", SYMMETRY_EVEN),
    SYMMETRIC("llvm.intr.tanh", SYMMETRY_ODD),
    LIBRARY("llvm.intr.exp", "T>T"),
    LIBRARY("llvm.intr.exp2", "T>T"),
    LIBRARY("llvm.intr.exp10", "T>T"),
    LIBRARY("llvm.intr.log", "T>T"),
    LIBRARY("llvm.intr.log2", "T>T"),
    LIBRARY("llvm.intr.log10", "T>T"),
    LIBRARY("llvm.intr.pow", "TT>T"),
    ON_FLOATS("llvm.intr.powi", "TN>T", floating_library_function, INTRINSIC("01")),
};
const OpTable llvm_float_intrinsic_table = OP_TABLE(rows);
