// Builds the operations of the vector dialect that no signature describes.
#include "fuzz/generate/parts.h"
#include "oracle/ir/verify.h"

enum { KIND_ATTEMPTS = 32 };

// Gives the instruction a position in `vector` at which there is a `part`.
static void build_position(Builder *builder, Instr *instr, const Type *vector, const Type *part) {
  Arena *arena = builder_arena(builder);
  for (; vector != part; vector = vector->element) {
    int64_t position = builder_below(builder, (uint32_t)vector->count);
    if (builder_may(builder, FEATURE_POISON_POSITIONS) && builder_chance(builder, 5))
      position = -1;
    if (builder_may(builder, FEATURE_DYNAMIC_POSITIONS) && builder_chance(builder, 25)) {
      LIST_PUSH(arena, instr->operands,
                builder_chance(builder, 60) ? build_number(builder, type_index(), position)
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
  const Type *part = builder_chance(builder, 50) ? vector->element : type_scalar(vector);
  ValueId operands[2] = {build_operand(builder, word, 0, vector, (Domain){0}, depth)};
  operands[1] = build_operand(builder, word, 1, part, (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, 2);
  build_position(builder, instr, vector, part);
  return builder_finish(builder, instr, vector);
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
  if (builder_chance(builder, 30))
    LIST_PUSH(builder_arena(builder), instr->operands,
              build_operand(builder, word, 1, lane, (Domain){0}, depth));
  instr_add_result(function, instr, lane, NULL);
  // Some kinds are for integers and others for floats.
  for (uint32_t attempt = 0; attempt < KIND_ATTEMPTS; attempt++) {
    instr->predicate = builder_below(builder, word->op->predicates->count);
    if (word_has_predicate(word, instr->predicate) && !instr_verify(function, instr))
      return instr;
  }
  return NULL;
}

ValueId build_reduction(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Instr *instr = build_loose_reduction(builder, word, wanted, depth);
  return instr && builder_insert(builder, instr) ? instr_result(instr) : NO_VALUE;
}
