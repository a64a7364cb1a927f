#include "oracle/dialects/common/scalar.h"

#include "oracle/ir/signature.h"

static void apply_lane_meaning(Step *inner, uint32_t count) {
  Lane lanes[SIGNATURE_MOST_TYPES];
  Term bits[SIGNATURE_MOST_TYPES];
  Lanes *result = &inner->results[inner->member];
  inner->poison = term_bool(inner->terms, false);
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = inner->operands[i].lanes[0];
    bits[i] = lanes[i].bits;
    if (!(inner->instr->op->traits & TRAIT_KEEPS_POISON))
      inner->poison = term_or(inner->poison, lanes[i].poison);
  }
  inner->lane = lanes;
  inner->lane_type = result->type;
  inner->width = step_width(inner, result->type);
  result->lanes[0].bits = inner->instr->op->lane(inner, bits);
  result->lanes[0].poison = inner->poison;
  inner->lane = NULL;
}

void apply_to_scalars(Step *step, const OpInfo *op, const Lanes *operands, uint32_t count,
                      Lanes *results, uint32_t result_count) {
  Instr *instr = ARENA_COPY(step->arena, step->instr, 1);
  instr->op = op;
  instr->operands.count = count;
  Step inner = *step;
  inner.instr = instr;
  inner.operands = operands;
  inner.results = results;
  if (!op->lane)
    op->meaning(&inner);
  for (inner.member = 0; op->lane && inner.member < result_count; inner.member++)
    apply_lane_meaning(&inner, count);
}

Lane combine_scalars(Step *step, const char *op_name, const Type *type, Lane a, Lane b) {
  Lane result;
  apply_to_scalars(step, op_named(op_name), (Lanes[]){{type, 1, &a}, {type, 1, &b}}, 2,
                   &(Lanes){type, 1, &result}, 1);
  return (Lane){result.bits, result.poison};
}
