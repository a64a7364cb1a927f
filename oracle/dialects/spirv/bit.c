// SPIR-V 3.3.14, Bit Instructions. Revision 6 calls the result of a bad count an undefined value,
// and later text calls it poison, so both readings are kept.
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/spirv/tables.h"

static Term shift(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  Term amount = term_resize(x[1], step->width, false);
  Term fits = term_below(x[1], step->width);
  Term value = spirv_decorated(step, op, x[0], amount, fits);
  return step_unclear_poison(step, term_not(fits), value, "a SPIR-V shift by the width or more");
}

typedef struct {
  Term offset, count; // as wide as the base
  Term fits;
} Field;

static Field field_of(const Step *step, Term offset, Term count) {
  Field field = {term_resize(offset, step->width, false), term_resize(count, step->width, false)};
  Term each_fits =
      term_and(term_below(offset, step->width + 1), term_below(count, step->width + 1));
  field.fits =
      term_and(each_fits, term_below(term_add(field.offset, field.count), step->width + 1));
  return field;
}

static Term low_mask(Term count) { return term_not(term_shl(term_like(count, -1), count)); }

static Term within(Step *step, Field field, Term value) {
  return step_unclear_poison(step, term_not(field.fits), value,
                             "a SPIR-V bit field that passes the width");
}

static Term insert_field(Step *step, const Term *x) {
  Field field = field_of(step, x[2], x[3]);
  Term mask = term_shl(low_mask(field.count), field.offset);
  return within(step, field,
                term_or(term_and_not(x[0], mask), term_and(term_shl(x[1], field.offset), mask)));
}

// The field goes to the top and then to the bottom. The row's variant is that second shift.
static Term extract_field(Step *step, const Term *x) {
  Field field = field_of(step, x[1], x[2]);
  Term spare = term_sub(term_like(x[0], step->width), field.count);
  Term at_top = term_shl(term_lshr(x[0], field.offset), spare);
  return within(step, field, term_binary((TermOperator)step_variant(step), at_top, spare));
}

#define BITWISE(name, op)                                                                          \
  {name, "TT>T", INTEGERS, integer_binary, .variant = (op), .traits = TRAIT_COMMUTATIVE}
#define SHIFT(name, op, op_flags)                                                                  \
  {name,                                                                                           \
   "TU>T",                                                                                         \
   INTEGERS,                                                                                       \
   shift,                                                                                          \
   .variant = (op),                                                                                \
   .flags = (op_flags),                                                                            \
   .traits = TRAIT_SHIFTS,                                                                         \
   .other = INTEGERS,                                                                              \
   .syntax = "$n $*$f : $T"}
#define EXTRACT(name, op)                                                                          \
  {name,                                                                                           \
   "TNN>T",                                                                                        \
   INTEGERS,                                                                                       \
   extract_field,                                                                                  \
   .variant = (op),                                                                                \
   .verify = spirv_verify_counts,                                                                  \
   .syntax = "$n $* : $T"}

static const OpInfo rows[] = {
    BITWISE("spirv.BitwiseAnd", TERM_AND),
    BITWISE("spirv.BitwiseOr", TERM_OR),
    BITWISE("spirv.BitwiseXor", TERM_XOR),
    {"spirv.Not", "T>T", INTEGERS, integer_unary, .variant = TERM_NOT},
    {"spirv.BitReverse", "T>T", INTEGERS, integer_unary, .variant = TERM_REVERSE},
    {"spirv.BitCount", "T>T", INTEGERS, integer_unary, .variant = TERM_CTPOP},
    SHIFT("spirv.ShiftLeftLogical", TERM_SHL, FLAGS_WRAP),
    SHIFT("spirv.ShiftRightLogical", TERM_LSHR, 0),
    SHIFT("spirv.ShiftRightArithmetic", TERM_ASHR, 0),
    {"spirv.BitFieldInsert", "TTNN>T", INTEGERS, insert_field, .verify = spirv_verify_counts,
     .syntax = "$n $* : $U1"},
    EXTRACT("spirv.BitFieldUExtract", TERM_LSHR),
    EXTRACT("spirv.BitFieldSExtract", TERM_ASHR),
};
const OpTable spirv_bit_table = OP_TABLE(rows);
