#include "oracle/dialects/common/float_mlir.h"

Term floating_test_class(Step *step, const Term *x) {
  return float_test_class(operand_format(step), x[0], (uint32_t)step_variant(step));
}

Term floating_perhaps(Step *step, Term is_open, Term other, Term value, const char *point) {
  Term strays = term_and(step_strict_reading(step, point),
                         step_choice(step, 1, point, value, term_bool(step->terms, false)));
  return term_ite(term_and(is_open, strays), other, value);
}

Term floating_perhaps_fused(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  Term product = float_operation(TERM_FMUL, format, x[0], x[1], NULL);
  Term value = floating_perhaps(
      step, term_bool(step->terms, true), float_operation(TERM_FADD, format, product, x[2], NULL),
      float_operation(TERM_FMA, format, x[0], x[1], x[2]), "whether a multiply-add rounds once");
  return floating_rounded_result(step, value, x, 3);
}
