// LangRef, Binary Operations, Bitwise Binary Operations, the integer conversions and icmp.
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/llvm/tables.h"

static const OpInfo rows[] = {
    {"llvm.add", "TT>T", INTEGERS, integer_binary, .variant = TERM_ADD, .flags = FLAGS_WRAP,
     .traits = TRAIT_COMMUTATIVE},
    {"llvm.sub", "TT>T", INTEGERS, integer_binary, .variant = TERM_SUB, .flags = FLAGS_WRAP},
    {"llvm.mul", "TT>T", INTEGERS, integer_binary, .variant = TERM_MUL, .flags = FLAGS_WRAP,
     .traits = TRAIT_COMMUTATIVE},
    {"llvm.udiv", "TT>T", INTEGERS, integer_divide, .variant = TERM_UDIV, .flags = FLAG_EXACT,
     .traits = TRAIT_DIVIDES},
    {"llvm.sdiv", "TT>T", INTEGERS, integer_divide, .variant = TERM_SDIV, .flags = FLAG_EXACT,
     .traits = TRAIT_DIVIDES},
    {"llvm.urem", "TT>T", INTEGERS, integer_divide, .variant = TERM_UREM, .traits = TRAIT_DIVIDES},
    {"llvm.srem", "TT>T", INTEGERS, integer_divide, .variant = TERM_SREM, .traits = TRAIT_DIVIDES},
    {"llvm.shl", "TT>T", INTEGERS, integer_shift, .variant = TERM_SHL, .flags = FLAGS_WRAP,
     .traits = TRAIT_SHIFTS},
    {"llvm.lshr", "TT>T", INTEGERS, integer_shift, .variant = TERM_LSHR, .flags = FLAG_EXACT,
     .traits = TRAIT_SHIFTS},
    {"llvm.ashr", "TT>T", INTEGERS, integer_shift, .variant = TERM_ASHR, .flags = FLAG_EXACT,
     .traits = TRAIT_SHIFTS},
    {"llvm.and", "TT>T", INTEGERS, integer_binary, .variant = TERM_AND,
     .traits = TRAIT_COMMUTATIVE},
    {"llvm.or", "TT>T", INTEGERS, integer_binary, .variant = TERM_OR, .flags = FLAG_DISJOINT,
     .traits = TRAIT_COMMUTATIVE},
    {"llvm.xor", "TT>T", INTEGERS, integer_binary, .variant = TERM_XOR,
     .traits = TRAIT_COMMUTATIVE},
    {"llvm.icmp", "TT>B", INTEGERS | POINTERS, integer_compare, .flags = FLAG_SAMESIGN,
     .predicates = &int_predicates},
    {"llvm.trunc", "T>U", INTEGERS, integer_resize, .flags = FLAGS_WRAP, .other = INTEGERS,
     .relation = RELATION_NARROWER},
    {"llvm.zext", "T>U", INTEGERS, integer_resize, .flags = FLAG_NNEG, .other = INTEGERS,
     .relation = RELATION_WIDER},
    {"llvm.sext", "T>U", INTEGERS, integer_resize, .variant = true, .other = INTEGERS,
     .relation = RELATION_WIDER},
};
const OpTable llvm_integer_table = OP_TABLE(rows);
