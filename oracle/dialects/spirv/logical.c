// SPIR-V 3.3.15, Relational and Logical Instructions.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/spirv/tables.h"

#define EQUALITY(name, class, predicate)                                                           \
  {name, "TT>B", class, integer_compare, .variant = (predicate), .traits = TRAIT_COMMUTATIVE}
#define ORDER(name, predicate) {name, "TT>B", INTEGERS, integer_compare, .variant = (predicate)}

static const OpInfo rows[] = {
    EQUALITY("spirv.IEqual", INTEGERS, ICMP_EQ),
    EQUALITY("spirv.INotEqual", INTEGERS, ICMP_NE),
    ORDER("spirv.ULessThan", ICMP_ULT),
    ORDER("spirv.ULessThanEqual", ICMP_ULE),
    ORDER("spirv.UGreaterThan", ICMP_UGT),
    ORDER("spirv.UGreaterThanEqual", ICMP_UGE),
    ORDER("spirv.SLessThan", ICMP_SLT),
    ORDER("spirv.SLessThanEqual", ICMP_SLE),
    ORDER("spirv.SGreaterThan", ICMP_SGT),
    ORDER("spirv.SGreaterThanEqual", ICMP_SGE),
    EQUALITY("spirv.LogicalEqual", BOOLEANS, ICMP_EQ),
    EQUALITY("spirv.LogicalNotEqual", BOOLEANS, ICMP_NE),
    {"spirv.LogicalAnd", "TT>T", BOOLEANS, integer_binary, .variant = TERM_AND,
     .traits = TRAIT_COMMUTATIVE},
    {"spirv.LogicalOr", "TT>T", BOOLEANS, integer_binary, .variant = TERM_OR,
     .traits = TRAIT_COMMUTATIVE},
    {"spirv.LogicalNot", "T>T", BOOLEANS, integer_unary, .variant = TERM_NOT},
    {"spirv.Select", "CTT>T", BOOLEANS | INTEGERS | FLOATS, .meaning = composite_select,
     .traits = TRAIT_LANEWISE, .syntax = "$n $* : $t0, $r"},
};
const OpTable spirv_logical_table = OP_TABLE(rows);
