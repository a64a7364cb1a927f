#include "oracle/dialects/common/float.h"
#include "oracle/dialects/arith/tables.h"

// ArithOps.td does not say what a value that does not fit becomes; the lowering gives poison.
static Term to_integer(Step *step, const Term *x) {
  Term fits;
  Term value = float_to_integer(operand_format(step), x[0], step->width, step_variant(step), &fits);
  return step_unclear_poison(step, term_not(fits), value, "a float that does not fit its integer");
}

#define BINARY(name, meaning, kind, op_traits)                                                     \
  {name,                                                                                           \
   "TT>T",                                                                                         \
   FLOATS,                                                                                         \
   meaning,                                                                                        \
   .variant = (kind),                                                                              \
   .flags = FLAGS_FAST_MATH,                                                                       \
   .traits = (op_traits)}

static const OpInfo rows[] = {
    BINARY("arith.addf", floating_arithmetic, TERM_FADD, TRAIT_COMMUTATIVE),
    BINARY("arith.subf", floating_subtract, 0, 0),
    BINARY("arith.mulf", floating_arithmetic, TERM_FMUL, TRAIT_COMMUTATIVE),
    BINARY("arith.divf", floating_arithmetic, TERM_FDIV, 0),
    BINARY("arith.remf", floating_arithmetic, TERM_FREM, 0),
    BINARY("arith.minimumf", floating_extreme, EXTREME_OR_NAN, TRAIT_COMMUTATIVE),
    BINARY("arith.maximumf", floating_extreme, EXTREME_OR_NAN | EXTREME_GREATER, TRAIT_COMMUTATIVE),
    BINARY("arith.minnumf", floating_extreme, EXTREME_LOOSE, TRAIT_COMMUTATIVE),
    BINARY("arith.maxnumf", floating_extreme, EXTREME_LOOSE | EXTREME_GREATER, TRAIT_COMMUTATIVE),
    {"arith.negf", "T>T", FLOATS, floating_negate, .flags = FLAGS_FAST_MATH},
    {"arith.cmpf", "TT>B", FLOATS, floating_compare, .flags = FLAGS_FAST_MATH,
     .predicates = &float_predicates, .syntax = "$n $p, $*$f : $t0"},
    {"arith.extf", "T>U", FLOATS, floating_convert, .flags = FLAGS_FAST_MATH, .other = FLOATS,
     .relation = RELATION_WIDER},
    {"arith.truncf", "T>U", FLOATS, floating_convert, .flags = FLAGS_FAST_MATH, .other = FLOATS,
     .relation = RELATION_NARROWER},
    {"arith.uitofp", "T>U", FIXED_WIDTH, floating_from_integer, .other = FLOATS},
    {"arith.sitofp", "T>U", FIXED_WIDTH, floating_from_integer, .variant = true, .other = FLOATS},
    {"arith.fptoui", "T>U", FLOATS, to_integer, .other = FIXED_WIDTH},
    {"arith.fptosi", "T>U", FLOATS, to_integer, .variant = true, .other = FIXED_WIDTH},
};
const OpTable arith_float_table = OP_TABLE(rows);
