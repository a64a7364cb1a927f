#include "oracle/dialects/llvm/atomics.h"

#include "oracle/dialects/llvm/effects.h"
#include "oracle/memory/memory.h"

// The updates that are another operation.
static const char *const operations[] = {[ATOMIC_ADD] = "llvm.add",
                                         [ATOMIC_SUB] = "llvm.sub",
                                         [ATOMIC_AND] = "llvm.and",
                                         [ATOMIC_OR] = "llvm.or",
                                         [ATOMIC_XOR] = "llvm.xor",
                                         [ATOMIC_MAX] = "llvm.intr.smax",
                                         [ATOMIC_MIN] = "llvm.intr.smin",
                                         [ATOMIC_UMAX] = "llvm.intr.umax",
                                         [ATOMIC_UMIN] = "llvm.intr.umin",
                                         [ATOMIC_FADD] = "llvm.fadd",
                                         [ATOMIC_FSUB] = "llvm.fsub",
                                         [ATOMIC_FMAX] = "llvm.intr.maxnum",
                                         [ATOMIC_FMIN] = "llvm.intr.minnum",
                                         [ATOMIC_USUB_SAT] = "llvm.intr.usub.sat",
                                         [ATOMIC_FMAXIMUM] = "llvm.intr.maximum",
                                         [ATOMIC_FMINIMUM] = "llvm.intr.minimum"};

static Term apply_operation(const Step *step, const Term *bits) {
  Instr plain = *step->instr;
  plain.op = op_named(operations[plain.predicate]);
  plain.flags = 0;
  Step inner = *step;
  inner.instr = ARENA_COPY(step->arena, &plain, 1);
  inner.operands = (Lanes[]){step->operands[1], step->operands[1]};
  inner.lane_type = type_scalar(step->operands[1].type);
  inner.width = bits[0]->width;
  return plain.op->lane(&inner, bits);
}

static Term updated_bits(const Step *step, Term old, Term value) {
  Term one = term_like(old, 1);
  switch (step->instr->predicate) {
  case ATOMIC_NAND:
    return term_not(term_and(old, value));
  case ATOMIC_UINC_WRAP:
    return term_ite(term_ult(old, value), term_add(old, one), term_like(old, 0));
  case ATOMIC_UDEC_WRAP:
    return term_ite(term_or(term_equals(old, 0), term_ult(value, old)), value, term_sub(old, one));
  case ATOMIC_USUB_COND:
    return term_ite(term_ult(old, value), old, term_sub(old, value));
  default:
    return apply_operation(step, (Term[]){old, value});
  }
}

static Lanes updated(Step *step, Lanes old) {
  Lanes value = step->operands[1];
  if (step->instr->predicate == ATOMIC_XCHG)
    return value;
  Lanes result = step_new_lanes(step, value.type);
  for (uint32_t i = 0; i < value.count; i++)
    result.lanes[i] = (Lane){.bits = updated_bits(step, old.lanes[i].bits, value.lanes[i].bits),
                             .poison = term_or(old.lanes[i].poison, value.lanes[i].poison)};
  return result;
}

void atomic_update(Step *step) {
  step->results[0] = memory_update(step, step->operands[0].lanes[0], step->operands[1], updated);
}

void atomic_exchange(Step *step) {
  Lane *result = step->results[0].lanes;
  result[0] = memory_exchange(step, step->operands[0].lanes[0], step->operands[1],
                              step->operands[2], &result[1])
                  .lanes[0];
}
