// A pass that widens a counter widens its products too. A solver cannot see that a wide product is
// the narrow one, so the target's is spelled as that wherever the two are equal.
#include "oracle/exec/slot.h"

static uint32_t width_extended(Term term) {
  if (term->op == TERM_ADD && term_is_constant(term->args[1]))
    term = term->args[0];
  return term->op == TERM_SEXT || term->op == TERM_ZEXT ? term->args[0]->width : 0;
}

void narrow_product(Step *step, uint32_t known_terms) {
  if (step->instr->operands.count != 2 || step->instr->results.count != 1 ||
      step->results[0].count != 1 || !instr_is(step->instr, "llvm.mul"))
    return;
  Lane *product = step->results[0].lanes;
  Lane a = step->operands[0].lanes[0], b = step->operands[1].lanes[0];
  uint32_t width = MAX(width_extended(a.bits), width_extended(b.bits)), wide = product->bits->width;
  if (product->bits->id < known_terms || term_is_constant(a.bits) || term_is_constant(b.bits) ||
      !width || 2 * width > wide)
    return;
  Term x = term_trunc(a.bits, width), y = term_trunc(b.bits, width);
  Term fit = term_and(term_eq(a.bits, term_sext(x, wide)), term_eq(b.bits, term_sext(y, wide)));
  product->bits = term_ite(term_and_not(fit, term_overflows(TERM_MUL, true, x, y)),
                           term_sext(term_mul(x, y), wide), product->bits);
  if (step_has_flag(step, FLAG_NUW))
    fit = term_and_not(fit, term_or(term_negative(x), term_negative(y)));
  product->poison = term_or(term_or(a.poison, b.poison), term_and_not(product->poison, fit));
}
