// affine.linearize_index and delinearize_index. The immediates are the basis, in which DYNAMIC
// stands for the next operand after the indexes. A basis with an element for each index has an
// outer bound, which is a promise and takes no part in the sum.
#include "oracle/dialects/affine/basis.h"

static const char broken_promise[] = "an index outside the bounds of an affine basis";

// An element for each of `count` indexes. The first has no bits if there is no outer bound.
static Lane *basis_of(Step *step, uint32_t count, uint32_t first_operand) {
  Lane *basis = ARENA_ARRAY(step->arena, Lane, count);
  Lane *next = basis + count - step->instr->immediates.count;
  uint32_t width = step_width(step, type_index());
  LIST_EACH (element, step->instr->immediates)
    *next++ = *element == DYNAMIC ? step->operands[first_operand++].lanes[0]
                                  : lane_of(term_int(step->terms, width, *element));
  return basis;
}

static void promise(Step *step, Term is_broken) {
  if (!term_is_false(is_broken))
    step_ub_if(step, term_and(is_broken, step_strict_reading(step, broken_promise)),
               broken_promise);
}

static Term is_outside(Lane index, Lane bound) {
  return term_or(term_or(index.poison, bound.poison),
                 term_or(term_negative(index.bits), term_sle(bound.bits, index.bits)));
}

// AffineOps.td makes an overflow in the computation that it spells out undefined.
static Lane exactly(Step *step, AffineCode code, Lane a, Lane b) {
  Term overflows = term_overflows(code == AFFINE_ADD ? TERM_ADD : TERM_MUL, true, a.bits, b.bits);
  step_ub_if(step, term_and_not(overflows, term_or(a.poison, b.poison)), "signed overflow");
  return affine_combine(step, code, a, b);
}

static void linearize(Step *step) {
  uint32_t count = step->instr->operands.count - affine_dynamic_count(step->instr);
  const Lane *basis = basis_of(step, count, count);
  Lane *terms = ARENA_ARRAY(step->arena, Lane, count);
  Lane stride = lane_of(term_like(step->operands[0].lanes[0].bits, 1));
  for (uint32_t i = count; i-- > 0;) {
    Lane index = step->operands[i].lanes[0];
    terms[i] = i + 1 < count ? exactly(step, AFFINE_MULTIPLY, index, stride) : index;
    if (basis[i].bits && (i == 0 || step_has_flag(step, FLAG_DISJOINT)))
      promise(step, is_outside(index, basis[i]));
    if (basis[i].bits)
      stride = (i ? exactly : affine_combine)(step, AFFINE_MULTIPLY, stride, basis[i]);
  }
  // A lowering sums in another order, which may overflow if the terms of either sign do.
  Lane zero = lane_of(term_like(stride.bits, 0));
  Lane below = zero, above = zero, sum = zero;
  for (const Lane *term = terms; term < terms + count; term++) {
    Term negative = term_negative(term->bits);
    below =
        affine_combine(step, AFFINE_ADD, below, lane_of(term_ite(negative, term->bits, zero.bits)));
    above =
        affine_combine(step, AFFINE_ADD, above, lane_of(term_ite(negative, zero.bits, term->bits)));
    sum = count > 1 ? exactly(step, AFFINE_ADD, sum, *term) : *term;
  }
  step->results[0].lanes[0] = sum;
}

static void delinearize(Step *step) {
  uint32_t count = step->instr->results.count;
  const Lane *basis = basis_of(step, count, 1);
  Lane whole = step->operands[0].lanes[0], rest = whole;
  Lane size = lane_of(term_like(whole.bits, 1));
  for (uint32_t i = count; i-- > 1;) {
    step->results[i].lanes[0] = affine_combine(step, AFFINE_MOD, rest, basis[i]);
    rest = affine_combine(step, AFFINE_FLOORDIV, rest, basis[i]);
    size = affine_combine(step, AFFINE_MULTIPLY, size, basis[i]);
  }
  step->results[0].lanes[0] = rest;
  if (basis[0].bits)
    promise(step, is_outside(whole, affine_combine(step, AFFINE_MULTIPLY, size, basis[0])));
}

uint32_t affine_dynamic_count(const Instr *instr) {
  uint32_t count = 0;
  LIST_EACH (element, instr->immediates)
    count += *element == DYNAMIC;
  return count;
}

static const char *verify_basis(const Function *function, const Instr *instr) {
  bool splits = instr->op->meaning == delinearize;
  int64_t indexes = (int64_t)instr->operands.count - affine_dynamic_count(instr);
  int64_t parts = splits ? instr->results.count : indexes;
  bool agree = (splits ? indexes : instr->results.count) == 1 && parts > 0 &&
               (instr->immediates.count == parts || instr->immediates.count == parts - 1);
  LIST_EACH (element, instr->immediates)
    agree &= *element == DYNAMIC || *element > 0;
  for (uint32_t i = 0; i < instr->operands.count; i++)
    agree &= operand_type(function, instr, i) == type_index();
  for (uint32_t i = 0; i < instr->results.count; i++)
    agree &= result_type(function, instr, i) == type_index();
  return agree ? NULL : "its basis does not fit its indexes";
}

static const OpInfo rows[] = {
    {"affine.linearize_index", .types = TYPES_INDEX | TYPES_SCALAR, .meaning = linearize,
     .flags = FLAG_DISJOINT, .form = FORM_CUSTOM, .verify = verify_basis},
    {"affine.delinearize_index", .types = TYPES_INDEX | TYPES_SCALAR, .meaning = delinearize,
     .form = FORM_CUSTOM, .verify = verify_basis},
};
const OpTable affine_basis_table = OP_TABLE(rows);
