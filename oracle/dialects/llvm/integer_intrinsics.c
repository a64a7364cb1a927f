// LangRef's intrinsics on integers: bit manipulation, overflow, saturation, comparison.
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/llvm/tables.h"

// A variant that is a TermOperator, with this bit if it reads its operands as signed.
enum { AS_SIGNED = 1 << 8 };

static TermOperator operator_of(const Step *step) {
  return (TermOperator)(step_variant(step) & ~AS_SIGNED);
}
static bool is_signed(const Step *step) { return step_variant(step) & AS_SIGNED; }

static Term absolute(Step *step, const Term *x) {
  step_poison_if(step, term_and(x[1], term_eq(x[0], term_signed_min(x[0]))),
                 "the absolute value of the minimum");
  return term_ite(term_negative(x[0]), term_neg(x[0]), x[0]);
}

static Term count_zeros(Step *step, const Term *x) {
  step_poison_if(step, term_and(x[1], term_equals(x[0], 0)), "counting the zeros of 0");
  return term_unary(operator_of(step), x[0]);
}

static Term swap_bytes(Step *step, const Term *x) {
  Term swapped = term_trunc(x[0], 8);
  for (uint32_t low = 8; low < step->width; low += 8)
    swapped = term_concat(swapped, term_extract(x[0], low, 8));
  return swapped;
}

static const char *verify_swap(const Function *function, const Instr *instr) {
  return type_scalar(result_type(function, instr, 0))->width % 16
             ? "it needs an even number of bytes"
             : NULL;
}

// A term's shift by the whole width gives 0, so an amount of 0 needs no case of its own.
static Term funnel_shift(Step *step, const Term *x) {
  Term width = term_like(x[2], step->width);
  Term amount = term_urem(x[2], width);
  Term rest = term_sub(width, amount);
  bool left = operator_of(step) == TERM_SHL;
  return term_or(term_shl(x[0], left ? amount : rest), term_lshr(x[1], left ? rest : amount));
}

static Term multiply_without_carries(Step *step, const Term *x) {
  Term product = term_like(x[0], 0);
  for (uint32_t i = 0; i < step->width; i++)
    product = term_xor(product, term_and(term_sext(term_bit(x[1], i), step->width),
                                         term_shl(x[0], term_like(x[0], i))));
  return product;
}

static Term with_overflow(Step *step, const Term *x) {
  return step->member ? term_overflows(operator_of(step), is_signed(step), x[0], x[1])
                      : term_binary(operator_of(step), x[0], x[1]);
}

// A signed sum, difference or shift can only overflow on the side of its first operand.
static Term saturate(Step *step, const Term *x) {
  TermOperator op = operator_of(step);
  if (op == TERM_SHL)
    step_poison_if(step, term_not(term_below(x[1], step->width)), "a shift past the width");
  Term limit = is_signed(step)
                   ? term_ite(term_negative(x[0]), term_signed_min(x[0]), term_signed_max(x[0]))
                   : term_like(x[0], op == TERM_SUB ? 0 : -1);
  return term_ite(term_overflows(op, is_signed(step), x[0], x[1]), limit,
                  term_binary(op, x[0], x[1]));
}

static Term compare_three_ways(Step *step, const Term *x) {
  TermOperator less = operator_of(step);
  return term_ite(term_binary(less, x[0], x[1]), term_int(step->terms, step->width, -1),
                  term_zext(term_binary(less, x[1], x[0]), step->width));
}

static const char *verify_three_ways(const Function *function, const Instr *instr) {
  return type_scalar(result_type(function, instr, 0))->width < 2
             ? "its result needs at least two bits"
             : NULL;
}

#define PICK(name, predicate)                                                                      \
  {name, "TT>T", INTEGERS, integer_pick, .variant = (predicate), .traits = TRAIT_COMMUTATIVE}
#define WITH_OVERFLOW(name, op, op_traits)                                                         \
  {name, "TT>{TB}", INTEGERS, with_overflow, .variant = (op), .traits = (op_traits)}
#define SATURATING(name, op, op_traits)                                                            \
  {name, "TT>T", INTEGERS, saturate, .variant = (op), .traits = (op_traits)}

static const OpInfo rows[] = {
    PICK("llvm.intr.smax", ICMP_SGT),
    PICK("llvm.intr.smin", ICMP_SLT),
    PICK("llvm.intr.umax", ICMP_UGT),
    PICK("llvm.intr.umin", ICMP_ULT),
    {"llvm.intr.abs", "Tk>T", INTEGERS, absolute, INTRINSIC("0", "is_int_min_poison")},
    {"llvm.intr.scmp", "TT>U", INTEGERS, compare_three_ways, .variant = TERM_SLT, .other = INTEGERS,
     .verify = verify_three_ways, INTRINSIC("r0")},
    {"llvm.intr.ucmp", "TT>U", INTEGERS, compare_three_ways, .variant = TERM_ULT, .other = INTEGERS,
     .verify = verify_three_ways, INTRINSIC("r0")},

    {"llvm.intr.ctpop", "T>T", INTEGERS, integer_unary, .variant = TERM_CTPOP},
    {"llvm.intr.ctlz", "Tk>T", INTEGERS, count_zeros, .variant = TERM_CTLZ,
     INTRINSIC("0", "is_zero_poison")},
    {"llvm.intr.cttz", "Tk>T", INTEGERS, count_zeros, .variant = TERM_CTTZ,
     INTRINSIC("0", "is_zero_poison")},
    {"llvm.intr.bitreverse", "T>T", INTEGERS, integer_unary, .variant = TERM_REVERSE},
    {"llvm.intr.bswap", "T>T", INTEGERS & ~TYPES_BOOL, swap_bytes, .verify = verify_swap},
    {"llvm.intr.fshl", "TTT>T", INTEGERS, funnel_shift, .variant = TERM_SHL},
    {"llvm.intr.fshr", "TTT>T", INTEGERS, funnel_shift, .variant = TERM_LSHR},
    {"llvm.intr.clmul", "TT>T", INTEGERS, multiply_without_carries, .traits = TRAIT_COMMUTATIVE},

    WITH_OVERFLOW("llvm.intr.sadd.with.overflow", TERM_ADD | AS_SIGNED, TRAIT_COMMUTATIVE),
    WITH_OVERFLOW("llvm.intr.uadd.with.overflow", TERM_ADD, TRAIT_COMMUTATIVE),
    WITH_OVERFLOW("llvm.intr.ssub.with.overflow", TERM_SUB | AS_SIGNED, 0),
    WITH_OVERFLOW("llvm.intr.usub.with.overflow", TERM_SUB, 0),
    WITH_OVERFLOW("llvm.intr.smul.with.overflow", TERM_MUL | AS_SIGNED, TRAIT_COMMUTATIVE),
    WITH_OVERFLOW("llvm.intr.umul.with.overflow", TERM_MUL, TRAIT_COMMUTATIVE),

    SATURATING("llvm.intr.sadd.sat", TERM_ADD | AS_SIGNED, TRAIT_COMMUTATIVE),
    SATURATING("llvm.intr.uadd.sat", TERM_ADD, TRAIT_COMMUTATIVE),
    SATURATING("llvm.intr.ssub.sat", TERM_SUB | AS_SIGNED, 0),
    SATURATING("llvm.intr.usub.sat", TERM_SUB, 0),
    SATURATING("llvm.intr.sshl.sat", TERM_SHL | AS_SIGNED, TRAIT_SHIFTS),
    SATURATING("llvm.intr.ushl.sat", TERM_SHL, TRAIT_SHIFTS),
};
const OpTable llvm_integer_intrinsic_table = OP_TABLE(rows);
