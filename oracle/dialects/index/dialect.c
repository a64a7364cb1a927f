// The index dialect, after IndexOps.td. A row's `syntax` is its format (print/mlir/printer.h).
#include "oracle/dialects/arith/types.h"
#include "oracle/dialects/common/division.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/dialects.h"

// IndexOps.td is silent on the remainders that their lowering leaves undefined.
static Term remainder_of(Step *step, const Term *x) {
  Division division = (Division)step_variant(step);
  if (division == REMAINDER_SIGNED)
    division_unclear_remainder(step);
  return step_unclear_ub(step, division_by_zero(step), division_result(division, x[0], x[1]),
                         "the remainder of an index by zero");
}

static Term size_of(Step *step, const Term *x) {
  (void)x;
  return term_word(step->terms, step->width, step->width);
}

enum { INDEX = TYPES_INDEX | TYPES_SCALAR, CASTABLE = INDEX | TYPES_INT };

#define BINARY(name, meaning, kind, op_traits)                                                     \
  {name, "TT>T", INDEX, meaning, .variant = (kind), .traits = (op_traits), .syntax = "$n $*"}
#define CAST(name, is_signed)                                                                      \
  {name,                                                                                           \
   "T>U",                                                                                          \
   CASTABLE,                                                                                       \
   integer_resize,                                                                                 \
   .variant = (is_signed),                                                                         \
   .other = CASTABLE,                                                                              \
   .verify = verify_index_cast}

static const OpInfo rows[] = {
    BINARY("index.add", integer_binary, TERM_ADD, TRAIT_COMMUTATIVE),
    BINARY("index.sub", integer_binary, TERM_SUB, 0),
    BINARY("index.mul", integer_binary, TERM_MUL, TRAIT_COMMUTATIVE),
    BINARY("index.and", integer_binary, TERM_AND, TRAIT_COMMUTATIVE),
    BINARY("index.or", integer_binary, TERM_OR, TRAIT_COMMUTATIVE),
    BINARY("index.xor", integer_binary, TERM_XOR, TRAIT_COMMUTATIVE),
    BINARY("index.divu", division_checked, QUOTIENT_UNSIGNED, TRAIT_DIVIDES),
    BINARY("index.divs", division_checked, QUOTIENT_SIGNED, TRAIT_DIVIDES),
    BINARY("index.ceildivu", division_checked, QUOTIENT_UNSIGNED_UP, TRAIT_DIVIDES),
    BINARY("index.ceildivs", division_checked, QUOTIENT_SIGNED_UP, TRAIT_DIVIDES),
    BINARY("index.floordivs", division_checked, QUOTIENT_SIGNED_DOWN, TRAIT_DIVIDES),
    BINARY("index.remu", remainder_of, REMAINDER_UNSIGNED, TRAIT_DIVIDES),
    BINARY("index.rems", remainder_of, REMAINDER_SIGNED, TRAIT_DIVIDES),
    BINARY("index.shl", integer_shift, TERM_SHL, TRAIT_SHIFTS),
    BINARY("index.shru", integer_shift, TERM_LSHR, TRAIT_SHIFTS),
    BINARY("index.shrs", integer_shift, TERM_ASHR, TRAIT_SHIFTS),
    BINARY("index.minu", integer_pick, ICMP_ULT, TRAIT_COMMUTATIVE),
    BINARY("index.maxu", integer_pick, ICMP_UGT, TRAIT_COMMUTATIVE),
    BINARY("index.mins", integer_pick, ICMP_SLT, TRAIT_COMMUTATIVE),
    BINARY("index.maxs", integer_pick, ICMP_SGT, TRAIT_COMMUTATIVE),
    {"index.cmp", "TT>B", INDEX, integer_compare, .predicates = &int_predicates,
     .syntax = "$n $p($*)"},
    CAST("index.castu", false),
    CAST("index.casts", true),
    {"index.sizeof", ">T", INDEX, size_of, .syntax = "$n"},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

static bool accepts_type(const Type *type) { return type->family == FAMILY_BUILTIN; }

const Dialect index_dialect = {.name = "index", .tables = tables, .accepts_type = accepts_type};
