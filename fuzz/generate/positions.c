// Builds the operations of the vector dialect that take a position or combine lanes.
#include "fuzz/generate/parts.h"
#include "oracle/ir/verify.h"

enum { KIND_ATTEMPTS = 32 };

// Gives the instruction a position in `vector` at which there is a `part`.
static void build_position(Builder *builder, Instr *instr, const Type *vector, const Type *part) {
  Arena *arena = builder_arena(builder);
  for (; vector != part; vector = vector->element) {
    int64_t position = builder_below(builder, (uint32_t)vector->count);
    if (builder_may(builder, FEATURE_POISON_POSITIONS) &&
        builder_decides(builder, CHANCE_POISON_POSITION))
      position = -1;
    if (builder_may(builder, FEATURE_DYNAMIC_POSITIONS) &&
        builder_decides(builder, CHANCE_DYNAMIC_POSITION)) {
      LIST_PUSH(arena, instr->operands,
                builder_decides(builder, CHANCE_DYNAMIC_POSITION_CONSTANT)
                    ? build_number(builder, type_index(), position)
                    : build_value(builder, type_index(), 1));
      position = DYNAMIC;
    }
    LIST_PUSH(arena, instr->immediates, position);
  }
}

ValueId build_extract_at(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *part = wanted ? wanted : builder->style.lanes[0];
  const Type *vector =
      part->kind == TYPE_VECTOR ? decide_rows(builder, part) : decide_vector_type(builder, part);
  if (!vector)
    return NO_VALUE;
  ValueId operand = build_operand(builder, word, 0, vector, (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, &operand, 1);
  build_position(builder, instr, vector, part);
  return builder_finish(builder, instr, part);
}

ValueId build_insert_at(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *vector = wanted ? wanted : decide_vector_type(builder, builder->style.lanes[0]);
  if (!vector || vector->kind != TYPE_VECTOR)
    return NO_VALUE;
  const Type *part =
      builder_decides(builder, CHANCE_PART_IS_ROW) ? vector->element : type_scalar(vector);
  ValueId operands[2] = {build_operand(builder, word, 0, vector, (Domain){0}, depth)};
  operands[1] = build_operand(builder, word, 1, part, (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, 2);
  build_position(builder, instr, vector, part);
  return builder_finish(builder, instr, vector);
}

// Some kinds are for integers and others for floats. Returns NULL if none is found.
static Instr *with_kind(const Builder *builder, const Word *word, Instr *instr,
                        const Type *result) {
  instr_add_result(builder_function(builder), instr, result, NULL);
  for (uint32_t attempt = 0; attempt < KIND_ATTEMPTS; attempt++) {
    instr->predicate = builder_below(builder, word->op->predicates->count);
    if (word_has_predicate(word, instr->predicate) &&
        !instr_verify(builder_function(builder), instr))
      return instr;
  }
  return NULL;
}

static ValueId inserted(Builder *builder, Instr *instr) {
  return instr && builder_insert(builder, instr) ? instr_result(instr) : NO_VALUE;
}

Instr *build_loose_reduction(Builder *builder, const Word *word, const Type *wanted,
                             uint32_t depth) {
  Function *function = builder_function(builder);
  const Type *lane = wanted ? wanted : builder->style.lanes[0];
  const Type *vector = decide_vector_type(builder, lane);
  if (!vector || vector->element != lane)
    return NULL;
  ValueId operand = build_operand(builder, word, 0, vector, (Domain){0}, depth);
  Instr *instr = instr_new(function, word->op, &operand, 1);
  if (builder_decides(builder, CHANCE_REDUCTION_HAS_START))
    LIST_PUSH(builder_arena(builder), instr->operands,
              build_operand(builder, word, 1, lane, (Domain){0}, depth));
  return with_kind(builder, word, instr, lane);
}

ValueId build_reduction(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  return inserted(builder, build_loose_reduction(builder, word, wanted, depth));
}

// A scalar comes of reducing every dimension, and a vector of reducing one of two.
ValueId build_multi_reduction(Builder *builder, const Word *word, const Type *wanted,
                              uint32_t depth) {
  const Type *result = wanted ? wanted : builder->style.shape;
  bool keeps_one = result->kind == TYPE_VECTOR;
  const Type *vector =
      keeps_one ? decide_rows(builder, result) : decide_vector_type(builder, result);
  if (!vector)
    return NO_VALUE;
  bool reduces_rows = keeps_one && builder_decides(builder, CHANCE_REDUCES_ROWS);
  if (reduces_rows)
    vector = type_vector(type_vector(result->element, vector->count, false), result->count, false);
  ValueId operands[2] = {build_operand(builder, word, 0, vector, (Domain){0}, depth)};
  operands[1] = build_operand(builder, word, 1, result, (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, 2);
  LIST_PUSH(builder_arena(builder), instr->immediates, reduces_rows);
  if (!keeps_one && vector->element->kind == TYPE_VECTOR)
    LIST_PUSH(builder_arena(builder), instr->immediates, 1);
  return inserted(builder, with_kind(builder, word, instr, result));
}

ValueId build_outer_product(Builder *builder, const Word *word, const Type *wanted,
                            uint32_t depth) {
  const Type *result = wanted ? wanted : decide_vector_type(builder, builder->style.lanes[0]);
  if (!result || result->kind != TYPE_VECTOR)
    return NO_VALUE;
  const Type *types[] = {type_vector(type_scalar(result), result->count, false), result->element,
                         result};
  ValueId operands[COUNT_OF(types)];
  uint32_t count = decide_between(builder->decisions, 2, 3);
  for (uint32_t i = 0; i < count; i++)
    operands[i] = build_operand(builder, word, i, types[i], (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, count);
  return inserted(builder, with_kind(builder, word, instr, result));
}
