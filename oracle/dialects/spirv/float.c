// The float instructions of SPIR-V 3.3.11, 3.3.13 and 3.3.15, as IEEE 754 has them. The looser
// precision that an environment such as Vulkan allows is not applied.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/spirv/tables.h"

static Term remainder_of(Step *step, const Term *x) {
  return step_unclear_poison(step, float_test_zero(x[1]), floating_arithmetic(step, x),
                             "a SPIR-V float remainder by zero");
}

static Term to_integer(Step *step, const Term *x) {
  Term fits;
  Term value = float_to_integer(operand_format(step), x[0], step->width, step_variant(step), &fits);
  return step_unclear_ub(step, term_implies(fits, step->lane[0].poison), value,
                         "a SPIR-V conversion of a float that does not fit");
}

// The row's variant holds FloatClass bits.
static Term test_class(Step *step, const Term *x) {
  return float_test_class(operand_format(step), x[0], (uint32_t)step_variant(step));
}

enum {
  NANS = CLASS_SIGNALLING_NAN | CLASS_QUIET_NAN,
  INFINITIES = CLASS_NEGATIVE_INFINITY | CLASS_POSITIVE_INFINITY,
  FINITE = (2 * CLASS_POSITIVE_INFINITY - 1) & ~(NANS | INFINITIES),
};

#define ARITHMETIC(name, op, op_traits)                                                            \
  {name, "TT>T", FLOATS, floating_arithmetic, .variant = (op), .traits = (op_traits)}
#define COMPARISON(name, predicate) {name, "TT>B", FLOATS, floating_compare, .variant = (predicate)}

static const OpInfo rows[] = {
    ARITHMETIC("spirv.FAdd", TERM_FADD, TRAIT_COMMUTATIVE),
    ARITHMETIC("spirv.FMul", TERM_FMUL, TRAIT_COMMUTATIVE),
    ARITHMETIC("spirv.FDiv", TERM_FDIV, 0),
    {"spirv.FSub", "TT>T", FLOATS, floating_subtract},
    {"spirv.FRem", "TT>T", FLOATS, remainder_of, .variant = TERM_FREM},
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
    {"spirv.IsNan", "T>B", FLOATS, test_class, .variant = NANS},
    {"spirv.IsInf", "T>B", FLOATS, test_class, .variant = INFINITIES},
    {"spirv.IsFinite", "T>B", FLOATS, test_class, .variant = FINITE},
    {"spirv.FConvert", "T>U", FLOATS, floating_convert, .other = FLOATS,
     .relation = RELATION_OTHER_WIDTH},
    {"spirv.ConvertUToF", "T>U", INTEGERS, floating_from_integer, .other = FLOATS},
    {"spirv.ConvertSToF", "T>U", INTEGERS, floating_from_integer, .variant = true, .other = FLOATS},
    {"spirv.ConvertFToU", "T>U", FLOATS, to_integer, .other = INTEGERS},
    {"spirv.ConvertFToS", "T>U", FLOATS, to_integer, .variant = true, .other = INTEGERS},
};
const OpTable spirv_float_table = OP_TABLE(rows);
