// The integer instructions of the extended sets GLSL.std.450 and OpenCL.std.
#include "oracle/dialects/common/extended.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/spirv/tables.h"

static Term sign(Step *step, const Term *x) {
  return term_ite(term_negative(x[0]), term_like(x[0], -1),
                  term_zext(term_not(term_equals(x[0], 0)), step->width));
}

// The row's variant is the predicate for "less".
static Term clamp(Step *step, const Term *x) {
  IntPredicate less = (IntPredicate)step_variant(step);
  Term raised = term_ite(integer_predicate(less, x[0], x[1]), x[1], x[0]);
  Term value = term_ite(integer_predicate(less, x[2], raised), x[2], raised);
  return step_unclear_poison(step, integer_predicate(less, x[2], x[1]), value,
                             "a SPIR-V clamp whose minimum is above its maximum");
}

static Term lowest_bit(Step *step, const Term *x) {
  (void)step;
  return term_ite(term_equals(x[0], 0), term_like(x[0], -1), term_unary(TERM_CTTZ, x[0]));
}

// If the variant says that it is signed, a negative value's highest zero counts.
static Term highest_bit(Step *step, const Term *x) {
  Term bits = step_variant(step) ? term_ite(term_negative(x[0]), term_not(x[0]), x[0]) : x[0];
  return term_sub(term_like(bits, step->width - 1), term_unary(TERM_CTLZ, bits));
}

static const char *verify_32_bits(const Function *function, const Instr *instr) {
  return type_scalar(operand_type(function, instr, 0)) == type_int(32) ? NULL : "it takes only i32";
}

#define PICK(name, predicate)                                                                      \
  {name, "TT>T", INTEGERS, integer_pick, .variant = (predicate), .traits = TRAIT_COMMUTATIVE}

static const OpInfo rows[] = {
    PICK("spirv.GL.UMin", ICMP_ULT),
    PICK("spirv.GL.UMax", ICMP_UGT),
    PICK("spirv.GL.SMin", ICMP_SLT),
    PICK("spirv.GL.SMax", ICMP_SGT),
    {"spirv.GL.SAbs", "T>T", INTEGERS, integer_magnitude},
    {"spirv.GL.SSign", "T>T", INTEGERS, sign},
    {"spirv.GL.UClamp", "TTT>T", INTEGERS, clamp, .variant = ICMP_ULT},
    {"spirv.GL.SClamp", "TTT>T", INTEGERS, clamp, .variant = ICMP_SLT},
    {"spirv.GL.FindILsb", "T>T", INTEGERS, lowest_bit},
    {"spirv.GL.FindUMsb", "T>T", INTEGERS, highest_bit, .verify = verify_32_bits},
    {"spirv.GL.FindSMsb", "T>T", INTEGERS, highest_bit, .variant = true, .verify = verify_32_bits},
    PICK("spirv.CL.u_min", ICMP_ULT),
    PICK("spirv.CL.u_max", ICMP_UGT),
    PICK("spirv.CL.s_min", ICMP_SLT),
    PICK("spirv.CL.s_max", ICMP_SGT),
    {"spirv.CL.s_abs", "T>T", INTEGERS, integer_magnitude},
};
const OpTable spirv_extended_table = OP_TABLE(rows);
