// SPIR-V 3.3.13, Arithmetic Instructions, and the conversions between integers of 3.3.11.
#include "oracle/dialects/common/division.h"
#include "oracle/dialects/common/extended.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/spirv/tables.h"

Term spirv_decorated(Step *step, TermOperator op, Term a, Term b, Term applies) {
  Term value = term_binary(op, a, b);
  if (!step_has_flag(step, FLAGS_WRAP))
    return value;
  Term poison = term_or(step->lane[0].poison, step->lane[step->instr->operands.count - 1].poison);
  applies = term_and_not(applies, poison);
  if (step_has_flag(step, FLAG_NSW))
    step_ub_if(step, term_and(applies, term_overflows(op, true, a, b)),
               "signed overflow under no_signed_wrap");
  if (step_has_flag(step, FLAG_NUW))
    step_ub_if(step, term_and(applies, term_overflows(op, false, a, b)),
               "unsigned overflow under no_unsigned_wrap");
  return step_unclear_ub(step, poison, value, "what a wrap decoration does with poison");
}

static Term wrapping(Step *step, const Term *x) {
  return spirv_decorated(step, (TermOperator)step_variant(step), x[0], x[1],
                         term_bool(step->terms, true));
}

static Term negate(Step *step, const Term *x) {
  return spirv_decorated(step, TERM_SUB, term_like(x[0], 0), x[0], term_bool(step->terms, true));
}

// SPIR-V calls a bad division undefined behaviour, and MLIR only an undefined value.
static Term divide(Step *step, const Term *x) {
  Division division = (Division)step_variant(step);
  Term bad = division_by_zero(step);
  if (division_is_signed(division))
    bad = term_or(bad, division_of_minimum(step));
  return step_unclear_ub(step, bad, division_result(division, x[0], x[1]),
                         "a SPIR-V division by zero, or of the minimum by -1");
}

enum { FIRST_SIGNED = 1 << 0, SECOND_SIGNED = 1 << 1 };

// A scalar operand packs four bytes.
static Term dot_component(const Step *step, uint32_t operand, uint32_t index, uint32_t width) {
  Lanes vector = step->operands[operand];
  Term bits = vector.count == 1 ? term_extract(vector.lanes[0].bits, 8 * index, 8)
                                : vector.lanes[index].bits;
  return term_resize(bits, width, step_variant(step) & (operand ? SECOND_SIGNED : FIRST_SIGNED));
}

static Term add_saturating(bool is_signed, Term a, Term b) {
  Term limit = is_signed ? term_ite(term_negative(a), term_signed_min(a), term_signed_max(a))
                         : term_like(a, -1);
  return term_ite(term_overflows(TERM_ADD, is_signed, a, b), limit, term_add(a, b));
}

// The result is as wide as a whole vector, so no product overflows, and only a sum of two can.
static void dot_product(Step *step) {
  bool is_signed = step_variant(step) != 0;
  uint32_t width = step->results[0].type->width;
  Term sum = term_int(step->terms, width, 0);
  Term overflows = step->poison = term_bool(step->terms, false);
  for (uint32_t i = 0; i < (step->operands[0].count == 1 ? 4 : step->operands[0].count); i++) {
    Term product = term_mul(dot_component(step, 0, i, width), dot_component(step, 1, i, width));
    overflows = term_or(overflows, term_overflows(TERM_ADD, is_signed, sum, product));
    sum = term_add(sum, product);
  }
  for (uint32_t operand = 0; operand < step->instr->operands.count; operand++)
    for (uint32_t i = 0; i < step->operands[operand].count; i++)
      step->poison = term_or(step->poison, step->operands[operand].lanes[i].poison);
  if (step->instr->operands.count == 3)
    sum = step_unclear_poison(step, overflows,
                              add_saturating(is_signed, sum, step->operands[2].lanes[0].bits),
                              "a SPIR-V dot product that overflows before it is accumulated");
  step->results[0].lanes[0] = (Lane){.bits = sum, .poison = step->poison};
}

static const char *verify_dot(const Function *function, const Instr *instr) {
  const Type *vector = operand_type(function, instr, 0);
  if (vector->kind == TYPE_INT && vector->width != 32)
    return "a packed vector has 32 bits";
  uint64_t size = type_scalar(vector)->width * type_lane_count(vector, 1);
  return result_type(function, instr, 0)->width < size ? "its result is too narrow" : NULL;
}

#define DIVISION(name, division)                                                                   \
  {name, "TT>T", INTEGERS, divide, .variant = (division), .traits = TRAIT_DIVIDES}
#define EXTENDED(name, meaning, op, op_traits)                                                     \
  {name,                                                                                           \
   "TT>{TT}",                                                                                      \
   INTEGERS,                                                                                       \
   meaning,                                                                                        \
   .variant = (op),                                                                                \
   .traits = (op_traits),                                                                          \
   .syntax = "$n $* : $r"}
#define DOT(name, signature, signs)                                                                \
  {name,                                                                                           \
   signature,                                                                                      \
   INTEGERS,                                                                                       \
   .meaning = dot_product,                                                                         \
   .variant = (signs),                                                                             \
   .other = TYPES_STANDARD | TYPES_SCALAR,                                                         \
   .relation = RELATION_NONE,                                                                      \
   .verify = verify_dot}

static const OpInfo rows[] = {
    {"spirv.IAdd", "TT>T", INTEGERS, wrapping, .variant = TERM_ADD, .flags = FLAGS_WRAP,
     .traits = TRAIT_COMMUTATIVE},
    {"spirv.ISub", "TT>T", INTEGERS, wrapping, .variant = TERM_SUB, .flags = FLAGS_WRAP},
    {"spirv.IMul", "TT>T", INTEGERS, wrapping, .variant = TERM_MUL, .flags = FLAGS_WRAP,
     .traits = TRAIT_COMMUTATIVE},
    {"spirv.SNegate", "T>T", INTEGERS, negate, .flags = FLAG_NSW},
    DIVISION("spirv.UDiv", QUOTIENT_UNSIGNED),
    DIVISION("spirv.SDiv", QUOTIENT_SIGNED),
    DIVISION("spirv.UMod", REMAINDER_UNSIGNED),
    DIVISION("spirv.SRem", REMAINDER_SIGNED),
    DIVISION("spirv.SMod", MODULUS_SIGNED),
    EXTENDED("spirv.IAddCarry", extended_carry, TERM_ADD, TRAIT_COMMUTATIVE),
    EXTENDED("spirv.ISubBorrow", extended_carry, TERM_SUB, 0),
    EXTENDED("spirv.UMulExtended", extended_product, TERM_UMULH, TRAIT_COMMUTATIVE),
    EXTENDED("spirv.SMulExtended", extended_product, TERM_SMULH, TRAIT_COMMUTATIVE),
    DOT("spirv.UDot", "TT>U", 0),
    DOT("spirv.SDot", "TT>U", FIRST_SIGNED | SECOND_SIGNED),
    DOT("spirv.SUDot", "TT>U", FIRST_SIGNED),
    DOT("spirv.UDotAccSat", "TTU>U", 0),
    DOT("spirv.SDotAccSat", "TTU>U", FIRST_SIGNED | SECOND_SIGNED),
    DOT("spirv.SUDotAccSat", "TTU>U", FIRST_SIGNED),
    {"spirv.UConvert", "T>U", INTEGERS, integer_resize, .other = INTEGERS,
     .relation = RELATION_OTHER_WIDTH},
    {"spirv.SConvert", "T>U", INTEGERS, integer_resize, .variant = true, .other = INTEGERS,
     .relation = RELATION_OTHER_WIDTH},
};
const OpTable spirv_arithmetic_table = OP_TABLE(rows);
