// From the value that IEEE 754 gives to the values that a float operation may give: its fast-math
// flags (LangRef, Fast-Math Flags) and its choice of NaN.
#ifndef FOLDCHECK_DIALECTS_COMMON_FLOAT_RESULT_H
#define FOLDCHECK_DIALECTS_COMMON_FLOAT_RESULT_H

#include "oracle/step/step.h"
#include "oracle/term/float.h"

// Of the first operand.
static inline FloatFormat operand_format(const Step *step) {
  return step_operand_scalar(step, 0)->format;
}

// Poison where `nnan` or `ninf` rules out one of the first `count` operands.
void floating_check_operands(Step *step, const Term *x, uint32_t count);
// Under `nsz`, a zero takes either sign.
Term floating_any_zero(Step *step, Term value);
// The result of C's fmin or fmax, or of an intrinsic with `nsz`, given that of one without.
Term floating_extreme_zero(Step *step, Term value, const Term *x);
// LangRef, llvm.arithmetic.fence.
Term floating_fence(Step *step, Term value);
// Applies `nnan`, `ninf` and `nsz` to a result of type `step->lane_type`.
Term floating_apply_flags(Step *step, Term value);
// For an operation that does not round: a proof fails where a target's has gained `reassoc`,
// `arcp`, `contract` or `afn`.
Term floating_hold_licences(Step *step, Term value);

// The result of an operation that computes `value` from its first `count` operands, without
// rounding: all of the above, and a NaN is the default one or an operand's, with either sign.
Term floating_exact_result(Step *step, Term value, const Term *x, uint32_t count);
// The same for one that rounds, and whose value `reassoc`, `arcp`, `contract` and `afn` may change.
Term floating_rounded_result(Step *step, Term value, const Term *x, uint32_t count);
Term floating_extreme_result(Step *step, Term value, const Term *x);

#endif
