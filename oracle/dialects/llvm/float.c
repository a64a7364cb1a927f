// LangRef's instructions on floats.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/llvm/tables.h"

#define ARITHMETIC(name, op, op_traits)                                                            \
  {name,                                                                                           \
   "TT>T",                                                                                         \
   FLOATS,                                                                                         \
   floating_arithmetic,                                                                            \
   .variant = (op),                                                                                \
   .flags = FLAGS_FAST_MATH,                                                                       \
   .traits = (op_traits)}

static const OpInfo rows[] = {
    ARITHMETIC("llvm.fadd", TERM_FADD, TRAIT_COMMUTATIVE),
    {"llvm.fsub", "TT>T", FLOATS, floating_subtract, .flags = FLAGS_FAST_MATH},
    ARITHMETIC("llvm.fmul", TERM_FMUL, TRAIT_COMMUTATIVE),
    ARITHMETIC("llvm.fdiv", TERM_FDIV, 0),
    ARITHMETIC("llvm.frem", TERM_FREM, 0),
    {"llvm.fneg", "T>T", FLOATS, floating_negate, .flags = FLAGS_FAST_MATH},
    {"llvm.fcmp", "TT>B", FLOATS, floating_compare, .flags = FLAGS_FAST_MATH,
     .predicates = &float_predicates},
    {"llvm.fptrunc", "T>U", FLOATS, floating_convert, .flags = FLAGS_FAST_MATH, .other = FLOATS,
     .relation = RELATION_NARROWER},
    {"llvm.fpext", "T>U", FLOATS, floating_convert, .flags = FLAGS_FAST_MATH, .other = FLOATS,
     .relation = RELATION_WIDER},
    {"llvm.fptoui", "T>U", FLOATS, floating_to_integer, .other = INTEGERS},
    {"llvm.fptosi", "T>U", FLOATS, floating_to_integer, .variant = true, .other = INTEGERS},
    {"llvm.uitofp", "T>U", INTEGERS, floating_from_integer, .flags = FLAG_NNEG, .other = FLOATS},
    {"llvm.sitofp", "T>U", INTEGERS, floating_from_integer, .variant = true, .other = FLOATS},
};
const OpTable llvm_float_table = OP_TABLE(rows);
