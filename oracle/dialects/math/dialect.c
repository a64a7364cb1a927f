// The operations of MathOps.td, but for clampf, whose description swaps its bounds.
#include "oracle/dialects/arith/tables.h"
#include "oracle/dialects/arith/types.h"
#include "oracle/dialects/common/extended.h"
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/float_mlir.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/dialects.h"

// A negative exponent gives the reciprocal, rounded towards zero.
static Term power(Step *step, const Term *x) {
  Term product = term_like(x[0], 1);
  Term square = x[0];
  for (uint32_t bit = 0; bit < step->width; bit++) {
    product = term_ite(term_bit(x[1], bit), term_mul(product, square), product);
    square = term_mul(square, square);
  }
  Term is_unit = term_or(term_equals(x[0], 1), term_equals(x[0], -1));
  Term value = term_ite(term_and_not(term_negative(x[1]), is_unit), term_like(x[0], 0), product);
  Term divides_by_zero = term_and(term_or(step->lane[0].poison, term_equals(x[0], 0)),
                                  term_or(step->lane[1].poison, term_negative(x[1])));
  return step_unclear_ub(step, divides_by_zero, value, "zero to a negative power");
}

static Term float_power(Step *step, const Term *x) {
  bool is_whole = step_operand_scalar(step, 1)->kind != TYPE_FLOAT;
  return floating_unknown_function(step, is_whole ? "powi" : "pow", SYMMETRY_NONE, x);
}

static Term sine_and_cosine(Step *step, const Term *x) {
  return step->member ? floating_unknown_function(step, "cos", SYMMETRY_EVEN, x)
                      : floating_unknown_function(step, "sin", SYMMETRY_ODD, x);
}

#define CLASS_TEST(name, classes) {name, "T>B", FLOATS, floating_test_class, .variant = (classes)}
#define ON_FLOATS(name, signature, meaning, kind)                                                  \
  {name, signature, FLOATS, meaning, .variant = (kind), .flags = FLAGS_FAST_MATH}
#define LIBRARY(name, symmetry) ON_FLOATS(name, "T>T", floating_library_function, symmetry)

static const OpInfo rows[] = {
    {"math.absi", "T>T", INTEGERS, integer_magnitude},
    {"math.ctlz", "T>T", INTEGERS, integer_unary, .variant = TERM_CTLZ},
    {"math.cttz", "T>T", INTEGERS, integer_unary, .variant = TERM_CTTZ},
    {"math.ctpop", "T>T", INTEGERS, integer_unary, .variant = TERM_CTPOP},
    {"math.ipowi", "TT>T", INTEGERS, power},
    ON_FLOATS("math.absf", "T>T", floating_abs, 0),
    ON_FLOATS("math.copysign", "TT>T", floating_copy_sign, 0),
    ON_FLOATS("math.sqrt", "T>T", floating_arithmetic, TERM_FSQRT),
    ON_FLOATS("math.fma", "TTT>T", floating_arithmetic, TERM_FMA),
    ON_FLOATS("math.floor", "T>T", floating_round, ROUND_DOWN),
    ON_FLOATS("math.ceil", "T>T", floating_round, ROUND_UP),
    ON_FLOATS("math.trunc", "T>T", floating_round, ROUND_TO_ZERO),
    ON_FLOATS("math.round", "T>T", floating_round, ROUND_AWAY),
    ON_FLOATS("math.roundeven", "T>T", floating_round, ROUND_EVEN),
    LIBRARY("math.sin", SYMMETRY_ODD),
    LIBRARY("math.tan", SYMMETRY_ODD),
    LIBRARY("math.asin", SYMMETRY_ODD),
    LIBRARY("math.atan", SYMMETRY_ODD),
    LIBRARY("math.sinh", SYMMETRY_ODD),
    LIBRARY("math.tanh", SYMMETRY_ODD),
    LIBRARY("math.asinh", SYMMETRY_ODD),
    LIBRARY("math.atanh", SYMMETRY_ODD),
    LIBRARY("math.erf", SYMMETRY_ODD),
    LIBRARY("math.cbrt", SYMMETRY_ODD),
    LIBRARY("math.cos", SYMMETRY_EVEN),
    LIBRARY("math.cosh", SYMMETRY_EVEN),
    LIBRARY("math.acos", SYMMETRY_NONE),
    LIBRARY("math.acosh", SYMMETRY_NONE),
    LIBRARY("math.erfc", SYMMETRY_NONE),
    LIBRARY("math.exp", SYMMETRY_NONE),
    LIBRARY("math.exp2", SYMMETRY_NONE),
    LIBRARY("math.expm1", SYMMETRY_NONE),
    LIBRARY("math.log", SYMMETRY_NONE),
    LIBRARY("math.log2", SYMMETRY_NONE),
    LIBRARY("math.log10", SYMMETRY_NONE),
    LIBRARY("math.log1p", SYMMETRY_NONE),
    LIBRARY("math.rsqrt", SYMMETRY_NONE),
    ON_FLOATS("math.atan2", "TT>T", floating_library_function, SYMMETRY_NONE),
    ON_FLOATS("math.powf", "TT>T", float_power, 0),
    {"math.fpowi", "TU>T", FLOATS, float_power, .flags = FLAGS_FAST_MATH,
     .other = TYPES_INT | TYPES_FIXED_SHAPES, .syntax = "$n $*$f : $T"},
    ON_FLOATS("math.sincos", "T>TT", sine_and_cosine, 0),
    CLASS_TEST("math.isnan", CLASSES_NAN),
    CLASS_TEST("math.isinf", CLASSES_INFINITE),
    CLASS_TEST("math.isfinite", CLASSES_FINITE),
    CLASS_TEST("math.isnormal", CLASS_NEGATIVE_NORMAL | CLASS_POSITIVE_NORMAL),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect math_dialect = {.name = "math", .tables = tables, .accepts_type = arith_accepts_type};
