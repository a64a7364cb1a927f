// vector.contract: for each point of a box, the product of two lanes is combined into a third.
#include "oracle/dialects/common/affine_map.h"
#include "oracle/dialects/common/scalar.h"
#include "oracle/dialects/vector/tables.h"
#include "oracle/tensor/fold.h"
#include "oracle/tensor/tensor.h"

enum { FIRST_MAP = 1, MOST_POINTS = 1 << 16 };

static uint32_t lane_of_point(Step *step, uint32_t operand, Index point) {
  Index at = affine_indexes(step, instr_field(step->instr, FIRST_MAP + operand), point);
  int64_t lane = 0;
  for (uint32_t i = 0; i < at.count; i++)
    lane = lane * vector_size(step->operands[operand].type, i) + bits_to_int(at.items[i]->value);
  return (uint32_t)lane;
}

static int64_t *box_of(Step *step, uint32_t rank) {
  int64_t *sizes = ARENA_ARRAY(step->arena, int64_t, rank);
  Index position = tensor_position(step, rank);
  for (uint32_t operand = 0; operand < 2; operand++) {
    Index at = affine_indexes(step, instr_field(step->instr, FIRST_MAP + operand), position);
    for (uint32_t i = 0; i < at.count; i++)
      for (uint32_t k = 0; k < rank; k++)
        sizes[k] = at.items[i] == position.items[k] ? vector_size(step->operands[operand].type, i)
                                                    : sizes[k];
  }
  return sizes;
}

static void contract(Step *step) {
  const Lanes *x = step->operands, *mask = vector_enclosing_mask(step);
  const Type *scalar = type_scalar(x[2].type);
  for (uint32_t i = 0; i < 2; i++)
    if (!type_in_class(x[i].type, VECTORS) || type_scalar(x[i].type) != scalar)
      step_unsupported(step, "vector.contract of scalable vectors or of mixed types");
  Index point = index_new(step, instr_field(step->instr, 0).count);
  const int64_t *sizes = box_of(step, point.count);
  int64_t volume = 1;
  for (uint32_t i = 0; i < point.count; i++)
    volume = MIN(volume * sizes[i], MOST_POINTS + 1);
  const char *kind = vector_kind_operation(step->instr->predicate, scalar);
  if (!volume || volume > MOST_POINTS || !kind)
    step_unsupported(step, "vector.contract of this kind or size");
  Lane *totals = memcpy(step->results[0].lanes, x[2].lanes, x[2].count * sizeof *totals);
  for (int64_t position = 0; position < volume; position++) {
    for (int64_t i = point.count, rest = position; i-- > 0; rest /= sizes[i])
      point.items[i] = index_constant(step, rest % sizes[i]);
    Lane *total = &totals[lane_of_point(step, 2, point)];
    Lane product = combine_scalars(step, scalar->kind == TYPE_FLOAT ? "arith.mulf" : "arith.muli",
                                   scalar, x[0].lanes[lane_of_point(step, 0, point)],
                                   x[1].lanes[lane_of_point(step, 1, point)]);
    Lane next = combine_scalars(step, kind, scalar, *total, product);
    Term before = total->bits->op == TERM_FPAYLOAD ? total->bits->args[0] : total->bits;
    // Even one product may be fused with its sum.
    next.poison = term_or(next.poison, reduction_doubt(step, scalar, before, next.bits,
                                                       (uint64_t)volume / x[2].count + 1));
    *total = mask ? lane_select(mask->lanes[position].bits, next, *total) : next;
    total->poison = mask ? term_or(total->poison, mask->lanes[position].poison) : total->poison;
  }
}

static const OpInfo rows[] = {
    FIELDS_ROW("vector.contract", contract, "iterator_types indexing_maps", 0,
               .predicates = &vector_kinds),
};
const OpTable vector_contraction_table = OP_TABLE(rows);
