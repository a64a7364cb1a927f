// The float instructions of SPIR-V 3.3.11, 3.3.13 and 3.3.15, as IEEE 754 has them. The looser
// precision that an environment such as Vulkan allows is not applied.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/float_mlir.h"
#include "oracle/dialects/spirv/tables.h"

// An operand's lane as a product, if that is how it was computed.
static bool find_factors(Step *step, uint32_t operand, Term value, Term *factors) {
  bool is_negated = false;
  for (; value->op == TERM_FPAYLOAD ||
         (value->op == TERM_XOR && value->args[1] == term_signed_min(value));
       value = value->args[0])
    is_negated ^= value->op == TERM_XOR;
  if (value->op == TERM_FMUL) {
    factors[0] = is_negated ? float_negate(value->args[0]) : value->args[0];
    factors[1] = value->args[1];
    return true;
  }
  // A product of constants has been folded.
  const Instr *product = value_of(step->function, step->instr->operands.items[operand])->instr;
  if (!product || product->op->lane != floating_arithmetic || product->op->variant != TERM_FMUL)
    return false;
  for (uint32_t i = 0; i < 2; i++) {
    const Constant *factor = operand_constant(step->function, product, i);
    factor = factor ? constant_splat_value(step->arena, factor) : NULL;
    if (!factor)
      return false;
    factors[i] = step_constant(step, factor).lanes[0].bits;
  }
  return true;
}

// SPIR-V 3.2.19, NoContraction: without it, a product and a sum may be one operation. The row's
// variant says whether it subtracts.
static Term sum(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  bool subtracts = step_variant(step);
  Term value = subtracts ? float_subtract(format, x[0], x[1])
                         : float_operation(TERM_FADD, format, x[0], x[1], NULL);
  for (uint32_t i = 0; i < 2; i++) {
    Term factors[2];
    if (!find_factors(step, i, x[i], factors))
      continue;
    Term fused =
        float_operation(TERM_FMA, format, subtracts && i ? float_negate(factors[0]) : factors[0],
                        factors[1], subtracts && !i ? float_negate(x[1]) : x[1 - i]);
    value = floating_perhaps(step, term_bool(step->terms, true), fused, value,
                             "whether SPIR-V fuses a product with a sum");
  }
  return floating_rounded_result(step, value, x, 2);
}

// Only a remainder that is not zero has the dividend's sign.
static Term remainder_of(Step *step, const Term *x) {
  Term value = float_operation(TERM_FREM, operand_format(step), x[0], x[1], NULL);
  value = floating_perhaps(step, float_test_zero(value), float_negate(value), value,
                           "the sign of a zero from spirv.FRem");
  return step_unclear_poison(step, float_test_zero(x[1]),
                             floating_rounded_result(step, value, x, 2),
                             "a SPIR-V float remainder by zero");
}

static Term to_integer(Step *step, const Term *x) {
  Term fits;
  Term value = float_to_integer(operand_format(step), x[0], step->width, step_variant(step), &fits);
  return step_unclear_ub(step, term_implies(fits, step->lane[0].poison), value,
                         "a SPIR-V conversion of a float that does not fit");
}

static Term modulus(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term rest = float_operation(TERM_FREM, format, x[0], x[1], NULL);
  Term is_zero = float_test_zero(rest);
  Term crosses = term_and_not(term_xor(float_sign(rest), float_sign(x[1])), is_zero);
  Term value = term_ite(crosses, float_operation(TERM_FADD, format, rest, x[1], NULL), rest);
  value = floating_perhaps(step, is_zero, float_negate(value), value,
                           "the sign of a zero from spirv.FMod");
  return step_unclear_poison(step, float_test_zero(x[1]),
                             floating_rounded_result(step, value, x, 2),
                             "a SPIR-V float remainder by zero");
}

// GLSL.std.450, FMin and FMax: either operand if one is a NaN. Its later revisions say the same of
// two zeros.
static Term either_extreme(Step *step, bool is_maximum, Term a, Term b) {
  FloatFormat format = operand_format(step);
  Term picks_b = is_maximum ? float_less(format, a, b) : float_less(format, b, a);
  Term value = term_ite(picks_b, b, a);
  Term any = step_choice(step, 1, "operand beside a NaN", value, picks_b);
  value = term_ite(term_and(floating_predicate(FCMP_UNO, format, a, b), any), b, value);
  return floating_perhaps(step, term_and(float_test_zero(a), float_test_zero(b)), b, value,
                          "which of two zeros a GL minimum or maximum gives");
}

static Term extreme(Step *step, const Term *x) {
  return floating_exact_result(step, either_extreme(step, step_variant(step), x[0], x[1]), x, 2);
}

static Term clamp(Step *step, const Term *x) {
  Term value = either_extreme(step, false, either_extreme(step, true, x[0], x[1]), x[2]);
  return step_unclear_poison(step, float_less(operand_format(step), x[2], x[1]),
                             floating_exact_result(step, value, x, 3),
                             "a SPIR-V clamp whose minimum is above its maximum");
}

static Term square_root(Step *step, const Term *x) {
  return step_unclear_poison(step, float_less(operand_format(step), x[0], term_like(x[0], 0)),
                             floating_arithmetic(step, x), "GL.Sqrt of a negative number");
}

// A half goes in a direction that the implementation chooses.
static Term round_either_way(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term away = float_round(format, ROUND_AWAY, x[0]);
  Term inward = float_round(format, ROUND_TO_ZERO, x[0]);
  Term half = term_word(step->terms, step->width, float_from_double(format, 0.5));
  Term is_tie = float_equal(format, float_abs(float_subtract(format, x[0], inward)), half);
  Term goes_in = step_choice(step, 1, "rounding of a half", x[0], term_bool(step->terms, false));
  return floating_exact_result(step, term_ite(term_and(is_tie, goes_in), inward, away), x, 1);
}

static const char *verify_short_vector(const Function *function, const Instr *instr) {
  return operand_type(function, instr, 0)->count <= 4 ? NULL : "it takes at most 4 lanes";
}

#define ARITHMETIC(name, op, op_traits)                                                            \
  {name, "TT>T", FLOATS, floating_arithmetic, .variant = (op), .traits = (op_traits)}
#define ROUNDING(name, rounding) {name, "T>T", FLOATS, floating_round, .variant = (rounding)}
#define COMPARISON(name, predicate) {name, "TT>B", FLOATS, floating_compare, .variant = (predicate)}

static const OpInfo rows[] = {
    {"spirv.FAdd", "TT>T", FLOATS, sum, .traits = TRAIT_COMMUTATIVE},
    ARITHMETIC("spirv.FMul", TERM_FMUL, TRAIT_COMMUTATIVE),
    ARITHMETIC("spirv.FDiv", TERM_FDIV, 0),
    {"spirv.FSub", "TT>T", FLOATS, sum, .variant = true},
    {"spirv.FRem", "TT>T", FLOATS, remainder_of},
    {"spirv.FMod", "TT>T", FLOATS, modulus},
    {"spirv.VectorTimesScalar", "TE>T", TYPES_FLOAT | TYPES_VECTOR, floating_arithmetic,
     .variant = TERM_FMUL, .verify = verify_short_vector, .syntax = "$n $* : ($T) -> $r"},
    {"spirv.GL.FMin", "TT>T", FLOATS, extreme},
    {"spirv.GL.FMax", "TT>T", FLOATS, extreme, .variant = true},
    {"spirv.GL.FClamp", "TTT>T", FLOATS, clamp},
    {"spirv.CL.fmin", "TT>T", FLOATS, floating_extreme, .variant = EXTREME_LOOSE},
    {"spirv.CL.fmax", "TT>T", FLOATS, floating_extreme, .variant = EXTREME_LOOSE | EXTREME_GREATER},
    {"spirv.GL.Sqrt", "T>T", FLOATS, square_root, .variant = TERM_FSQRT},
    {"spirv.CL.sqrt", "T>T", FLOATS, floating_arithmetic, .variant = TERM_FSQRT},
    {"spirv.GL.Fma", "TTT>T", FLOATS, floating_perhaps_fused},
    {"spirv.CL.fma", "TTT>T", FLOATS, floating_arithmetic, .variant = TERM_FMA},
    {"spirv.GL.Round", "T>T", FLOATS, round_either_way},
    ROUNDING("spirv.GL.RoundEven", ROUND_EVEN),
    ROUNDING("spirv.GL.Floor", ROUND_DOWN),
    ROUNDING("spirv.GL.Ceil", ROUND_UP),
    ROUNDING("spirv.CL.round", ROUND_AWAY),
    ROUNDING("spirv.CL.rint", ROUND_EVEN),
    ROUNDING("spirv.CL.floor", ROUND_DOWN),
    ROUNDING("spirv.CL.ceil", ROUND_UP),
    {"spirv.FNegate", "T>T", FLOATS, floating_negate},
    {"spirv.GL.FAbs", "T>T", FLOATS, floating_abs},
    {"spirv.CL.fabs", "T>T", FLOATS, floating_abs},
    COMPARISON("spirv.FOrdEqual", FCMP_OEQ),
    COMPARISON("spirv.FOrdNotEqual", FCMP_ONE),
    COMPARISON("spirv.FOrdLessThan", FCMP_OLT),
    COMPARISON("spirv.FOrdLessThanEqual", FCMP_OLE),
    COMPARISON("spirv.FOrdGreaterThan", FCMP_OGT),
    COMPARISON("spirv.FOrdGreaterThanEqual", FCMP_OGE),
    COMPARISON("spirv.FUnordEqual", FCMP_UEQ),
    COMPARISON("spirv.FUnordNotEqual", FCMP_UNE),
    COMPARISON("spirv.FUnordLessThan", FCMP_ULT),
    COMPARISON("spirv.FUnordLessThanEqual", FCMP_ULE),
    COMPARISON("spirv.FUnordGreaterThan", FCMP_UGT),
    COMPARISON("spirv.FUnordGreaterThanEqual", FCMP_UGE),
    COMPARISON("spirv.Ordered", FCMP_ORD),
    COMPARISON("spirv.Unordered", FCMP_UNO),
    {"spirv.IsNan", "T>B", FLOATS, floating_test_class, .variant = CLASSES_NAN},
    {"spirv.IsInf", "T>B", FLOATS, floating_test_class, .variant = CLASSES_INFINITE},
    {"spirv.IsFinite", "T>B", FLOATS, floating_test_class, .variant = CLASSES_FINITE},
    {"spirv.FConvert", "T>U", FLOATS, floating_convert, .other = FLOATS,
     .relation = RELATION_OTHER_WIDTH},
    {"spirv.ConvertUToF", "T>U", INTEGERS, floating_from_integer, .other = FLOATS},
    {"spirv.ConvertSToF", "T>U", INTEGERS, floating_from_integer, .variant = true, .other = FLOATS},
    {"spirv.ConvertFToU", "T>U", FLOATS, to_integer, .other = INTEGERS},
    {"spirv.ConvertFToS", "T>U", FLOATS, to_integer, .variant = true, .other = INTEGERS},
};
const OpTable spirv_float_table = OP_TABLE(rows);
