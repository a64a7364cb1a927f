// Builds the operations of the vector dialect that move lanes by their coordinates, and masks.
#include "fuzz/generate/parts.h"
#include "oracle/dialects/vector/tables.h"

enum { MOST_ELEMENTS = 8, MOST_LANES = 32 };

static const Type *decide_result(const Builder *builder, const Type *wanted, const Type *lane) {
  const Type *vector = wanted ? wanted : decide_vector_type(builder, lane);
  return vector && type_in_class(vector, VECTORS) && vector_rank(vector) <= 2 ? vector : NULL;
}

static Instr *on_operand(Builder *builder, const Word *word, const Type *type, uint32_t depth) {
  ValueId operand = build_operand(builder, word, 0, type, (Domain){0}, depth);
  return instr_new(builder_function(builder), word->op, &operand, 1);
}

ValueId build_transpose(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *to = decide_result(builder, wanted, builder->style.lanes[0]);
  if (!to)
    return NO_VALUE;
  bool swaps = vector_rank(to) == 2 && builder_decides(builder, CHANCE_TRANSPOSE_SWAPS);
  const Type *from =
      swaps ? type_vector(type_vector(type_scalar(to), to->count, false), to->element->count, false)
            : to;
  Instr *instr = on_operand(builder, word, from, depth);
  for (uint32_t i = 0; i < vector_rank(to); i++)
    LIST_PUSH(builder_arena(builder), instr->immediates, i ^ swaps);
  return builder_finish(builder, instr, to);
}

// The same dimensions, each as long or else longer or shorter.
static const Type *decide_resized(const Builder *builder, const Type *type, bool grows) {
  if (type->kind != TYPE_VECTOR)
    return type;
  uint32_t count = (uint32_t)type->count;
  return type_vector(decide_resized(builder, type->element, grows),
                     grows ? count + builder_below(builder, 3) : 1 + builder_below(builder, count),
                     false);
}

static void decide_offsets(const Builder *builder, Instr *instr, const Type *whole,
                           const Type *slice) {
  uint32_t skipped = vector_rank(whole) - vector_rank(slice);
  for (uint32_t i = 0; i < vector_rank(whole); i++) {
    int64_t spare = vector_size(whole, i) - (i < skipped ? 1 : vector_size(slice, i - skipped));
    LIST_PUSH(builder_arena(builder), instr->immediates,
              builder_below(builder, (uint32_t)spare + 1));
  }
}

ValueId build_extract_slice(Builder *builder, const Word *word, const Type *wanted,
                            uint32_t depth) {
  const Type *slice = decide_result(builder, wanted, builder->style.lanes[0]);
  const Type *whole = slice ? decide_resized(builder, slice, true) : NULL;
  if (!whole || type_lane_count(whole, 1) > MOST_LANES)
    return NO_VALUE;
  Instr *instr = on_operand(builder, word, whole, depth);
  decide_offsets(builder, instr, whole, slice);
  return builder_finish(builder, instr, slice);
}

ValueId build_insert_slice(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *whole = decide_result(builder, wanted, builder->style.lanes[0]);
  if (!whole)
    return NO_VALUE;
  bool is_row = vector_rank(whole) == 2 && builder_decides(builder, CHANCE_SLICE_IS_ROW);
  const Type *slice = decide_resized(builder, is_row ? whole->element : whole, false);
  Instr *instr = on_operand(builder, word, whole, depth);
  LIST_PUSH(builder_arena(builder), instr->operands,
            build_operand(builder, word, 1, slice, (Domain){0}, depth));
  decide_offsets(builder, instr, whole, slice);
  return builder_finish(builder, instr, whole);
}

ValueId build_to_elements(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *lane = wanted ? wanted : builder->style.lanes[0];
  const Type *vector = decide_result(builder, NULL, lane);
  if (!vector || type_lane_count(vector, 1) > MOST_ELEMENTS)
    return NO_VALUE;
  Instr *instr = on_operand(builder, word, vector, depth);
  for (uint64_t i = type_lane_count(vector, 1); i > 0; i--)
    instr_add_result(builder_function(builder), instr, lane, NULL);
  return builder_insert(builder, instr) ? DECIDE_ITEM(builder->decisions, instr->results)
                                        : NO_VALUE;
}

// The row's variant says whether the bounds are operands, which may lie outside the vector.
ValueId build_lane_mask(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *mask = decide_result(builder, wanted, type_int(1));
  if (!mask || type_scalar(mask) != type_int(1))
    return NO_VALUE;
  Instr *instr = instr_new(builder_function(builder), word->op, NULL, 0);
  bool is_empty = builder_decides(builder, CHANCE_EMPTY_MASK);
  for (uint32_t i = 0; i < vector_rank(mask); i++) {
    uint32_t size = (uint32_t)vector_size(mask, i);
    if (!word->op->variant)
      LIST_PUSH(builder_arena(builder), instr->immediates,
                is_empty ? 0 : 1 + builder_below(builder, size));
    else
      LIST_PUSH(builder_arena(builder), instr->operands,
                builder_decides(builder, CHANCE_CONSTANT_MASK_BOUND)
                    ? build_number(builder, type_index(), builder_below(builder, size + 3) - 1L)
                    : build_operand(builder, word, i, type_index(), (Domain){0}, depth));
  }
  return builder_finish(builder, instr, mask);
}
