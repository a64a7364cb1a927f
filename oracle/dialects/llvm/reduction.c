// LangRef, Vector Reduction Intrinsics. One poison lane makes the result poison.
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/llvm/tables.h"

// Folds the last operand's lanes in order with a lane meaning, from the first operand if there are
// two.
static void reduce(Step *step, Term (*combine)(Step *, const Term *)) {
  uint32_t last = step->instr->operands.count - 1;
  Lanes vector = step->operands[last];
  Lane total = step->operands[0].lanes[0];
  step->lane_type = vector.type->element;
  step->width = step->lane_type->width;
  step->poison = total.poison;
  for (uint32_t i = !last; i < vector.count; i++) {
    step->poison = term_or(step->poison, vector.lanes[i].poison);
    total.bits = combine(step, (Term[]){total.bits, vector.lanes[i].bits});
  }
  step->results[0].lanes[0] = (Lane){.bits = total.bits, .poison = step->poison};
}

static void reduce_binary(Step *step) { reduce(step, integer_binary); }
static void reduce_pick(Step *step) { reduce(step, integer_pick); }
static void reduce_arithmetic(Step *step) { reduce(step, floating_arithmetic); }

// A single lane meets itself, so that the flags apply to it.
static void reduce_extreme(Step *step) {
  reduce(step, floating_extreme);
  if (step->operands[0].count > 1)
    return;
  Lane *result = step->results[0].lanes;
  result->bits = floating_extreme(step, (Term[]){result->bits, result->bits});
  result->poison = step->poison;
}

#define IN_ORDER(name, op)                                                                         \
  {name,                                                                                           \
   "ET>E",                                                                                         \
   TYPES_FLOAT | VECTOR_SHAPES,                                                                    \
   .meaning = reduce_arithmetic,                                                                   \
   .variant = (op),                                                                                \
   .flags = FLAGS_FAST_MATH,                                                                       \
   INTRINSIC("1")}
#define EXTREME(name, kind)                                                                        \
  {name,                                                                                           \
   "T>E",                                                                                          \
   TYPES_FLOAT | VECTOR_SHAPES,                                                                    \
   .meaning = reduce_extreme,                                                                      \
   .variant = (kind),                                                                              \
   .flags = FLAGS_FAST_MATH}
#define OF_INTEGERS(name, how, op)                                                                 \
  {name, "T>E", TYPES_INT | VECTOR_SHAPES, .meaning = (how), .variant = (op)}

static const OpInfo rows[] = {
    OF_INTEGERS("llvm.intr.vector.reduce.add", reduce_binary, TERM_ADD),
    OF_INTEGERS("llvm.intr.vector.reduce.mul", reduce_binary, TERM_MUL),
    OF_INTEGERS("llvm.intr.vector.reduce.and", reduce_binary, TERM_AND),
    OF_INTEGERS("llvm.intr.vector.reduce.or", reduce_binary, TERM_OR),
    OF_INTEGERS("llvm.intr.vector.reduce.xor", reduce_binary, TERM_XOR),
    OF_INTEGERS("llvm.intr.vector.reduce.smax", reduce_pick, ICMP_SGT),
    OF_INTEGERS("llvm.intr.vector.reduce.smin", reduce_pick, ICMP_SLT),
    OF_INTEGERS("llvm.intr.vector.reduce.umax", reduce_pick, ICMP_UGT),
    OF_INTEGERS("llvm.intr.vector.reduce.umin", reduce_pick, ICMP_ULT),
    IN_ORDER("llvm.intr.vector.reduce.fadd", TERM_FADD),
    IN_ORDER("llvm.intr.vector.reduce.fmul", TERM_FMUL),
    EXTREME("llvm.intr.vector.reduce.fmin", EXTREME_LOOSE),
    EXTREME("llvm.intr.vector.reduce.fmax", EXTREME_LOOSE | EXTREME_GREATER),
    EXTREME("llvm.intr.vector.reduce.fminimum", EXTREME_OR_NAN),
    EXTREME("llvm.intr.vector.reduce.fmaximum", EXTREME_OR_NAN | EXTREME_GREATER),
};
const OpTable llvm_reduction_table = OP_TABLE(rows);
