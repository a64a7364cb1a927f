#include "oracle/dialects/common/integer.h"

static void poison_on_overflow(Step *step, TermOperator op, Term a, Term b) {
  if (step_has_flag(step, FLAG_NUW))
    step_poison_if(step, term_overflows(op, false, a, b), "unsigned overflow under nuw");
  if (step_has_flag(step, FLAG_NSW))
    step_poison_if(step, term_overflows(op, true, a, b), "signed overflow under nsw");
}

Term integer_unary(Step *step, const Term *x) {
  return term_unary((TermOperator)step_variant(step), x[0]);
}

Term integer_binary(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  poison_on_overflow(step, op, x[0], x[1]);
  if (step_has_flag(step, FLAG_DISJOINT))
    step_poison_if(step, term_not(term_equals(term_and(x[0], x[1]), 0)),
                   "a common bit under disjoint");
  return term_binary(op, x[0], x[1]);
}

Term integer_shift(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  Term result = term_binary(op, x[0], x[1]);
  step_poison_if(step, term_not(term_below(x[1], step->width)), "a shift by the width or more");
  poison_on_overflow(step, op, x[0], x[1]);
  if (step_has_flag(step, FLAG_EXACT))
    step_poison_if(step, term_ne(term_shl(result, x[1]), x[0]),
                   "a set bit shifted out under exact");
  return result;
}

Term division_overflows(Term dividend, Term divisor) {
  return term_and(term_eq(dividend, term_signed_min(dividend)), term_equals(divisor, -1));
}

void require_divisible(Step *step, bool is_signed) {
  Lane dividend = step->lane[0];
  Lane divisor = step->lane[1];
  step_ub_if(step, divisor.poison, "division by poison");
  step_ub_if(step, term_equals(divisor.bits, 0), "division by zero");
  if (!is_signed)
    return;
  step_ub_if(step, term_and(dividend.poison, term_equals(divisor.bits, -1)),
             "division of poison by -1");
  step_ub_if(step, division_overflows(dividend.bits, divisor.bits),
             "division of the minimum by -1");
}

Term integer_divide(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  bool is_signed = op == TERM_SDIV || op == TERM_SREM;
  require_divisible(step, is_signed);
  if (step_has_flag(step, FLAG_EXACT))
    step_poison_if(
        step, term_not(term_equals(term_binary(is_signed ? TERM_SREM : TERM_UREM, x[0], x[1]), 0)),
        "a remainder under exact");
  return term_binary(op, x[0], x[1]);
}

Term integer_predicate(IntPredicate predicate, Term a, Term b) {
  switch (predicate) {
  case ICMP_EQ:
    return term_eq(a, b);
  case ICMP_NE:
    return term_ne(a, b);
  case ICMP_SLT:
    return term_slt(a, b);
  case ICMP_SLE:
    return term_sle(a, b);
  case ICMP_SGT:
    return term_slt(b, a);
  case ICMP_SGE:
    return term_sle(b, a);
  case ICMP_ULT:
    return term_ult(a, b);
  case ICMP_ULE:
    return term_ule(a, b);
  case ICMP_UGT:
    return term_ult(b, a);
  default:
    return term_ule(b, a);
  }
}

Term integer_pick(Step *step, const Term *x) {
  return term_ite(integer_predicate((IntPredicate)step_variant(step), x[0], x[1]), x[0], x[1]);
}

Term integer_compare(Step *step, const Term *x) {
  if (step_has_flag(step, FLAG_SAMESIGN))
    step_poison_if(step, term_xor(term_negative(x[0]), term_negative(x[1])),
                   "different signs under samesign");
  return integer_predicate(step->instr->op->predicates ? step->instr->predicate
                                                       : (IntPredicate)step_variant(step),
                           x[0], x[1]);
}

Term integer_resize(Step *step, const Term *x) {
  Term result = term_resize(x[0], step->width, step_variant(step));
  if (step_has_flag(step, FLAG_NNEG))
    step_poison_if(step, term_negative(x[0]), "a negative operand under nneg");
  if (step_has_flag(step, FLAG_NUW))
    step_poison_if(step, term_ne(term_resize(result, x[0]->width, false), x[0]),
                   "a set bit dropped under nuw");
  if (step_has_flag(step, FLAG_NSW))
    step_poison_if(step, term_ne(term_resize(result, x[0]->width, true), x[0]),
                   "a significant bit dropped under nsw");
  return result;
}
