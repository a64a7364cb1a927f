// Lane meanings that MLIR's dialects share, beyond those of LLVM's instructions.
#ifndef FOLDCHECK_DIALECTS_COMMON_EXTENDED_H
#define FOLDCHECK_DIALECTS_COMMON_EXTENDED_H

#include "oracle/step/step.h"

// The minimum is its own magnitude.
static inline Term integer_magnitude(Step *step, const Term *x) {
  (void)step;
  return term_ite(term_negative(x[0]), term_neg(x[0]), x[0]);
}

// These have two results: the wrapped one, then what did not fit.
// The row's variant is TERM_ADD or TERM_SUB. The unsigned carry or borrow is 0 or 1.
static inline Term extended_carry(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  return step->member == 0 ? term_binary(op, x[0], x[1])
                           : term_zext(term_overflows(op, false, x[0], x[1]), step->width);
}

// The row's variant is TERM_UMULH or TERM_SMULH.
static inline Term extended_product(Step *step, const Term *x) {
  return term_binary(step->member == 0 ? TERM_MUL : (TermOperator)step_variant(step), x[0], x[1]);
}

#endif
