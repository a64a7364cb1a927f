// Builds shuffles, and the operations that make and open vectors, structs and arrays.
#include "fuzz/generate/parts.h"
#include "oracle/ir/signature.h"

enum { MOST_MEMBERS = 16 };

static bool takes(const Builder *builder, const OpInfo *op, const Type *type) {
  return type && (!op->types || type_in_class(type, op->types)) &&
         vocabulary_takes(builder->vocabulary, type);
}

typedef enum {
  MASK_FIRST,
  MASK_BOTH,
  MASK_SPLAT,
  MASK_IN_PLACE, // each lane from the same position of either operand
  MASK_SLIDE,
  MASK_REVERSE,
  MASK_KINDS
} MaskKind;

static int64_t decide_mask_lane(const Builder *builder, MaskKind kind, uint32_t position,
                                uint32_t sources, uint32_t start) {
  switch (kind) {
  case MASK_BOTH:
    return builder_below(builder, 2 * sources);
  case MASK_SPLAT:
    return start;
  case MASK_IN_PLACE:
    return position % sources + sources * builder_below(builder, 2);
  case MASK_SLIDE:
    return (position + start) % (2 * sources);
  case MASK_REVERSE:
    return sources - 1 - position % sources;
  default:
    return builder_below(builder, sources);
  }
}

static void decide_mask(const Builder *builder, Instr *shuffle, const Type *source,
                        uint64_t count) {
  uint32_t sources = (uint32_t)source->count;
  MaskKind kind = source->scalable ? MASK_SPLAT : builder_below(builder, MASK_KINDS);
  uint32_t start = source->scalable || builder_decides(builder, CHANCE_MASK_FROM_FIRST_LANE)
                       ? 0
                       : builder_below(builder, sources);
  bool may_gape = builder_may(builder, FEATURE_POISON_POSITIONS);
  uint32_t gaps =
      may_gape && !source->scalable && builder_decides(builder, CHANCE_MASK_WITH_GAPS) ? 35 : 0;
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(builder_arena(builder), shuffle->immediates,
              builder_chance(builder, gaps) ? -1
                                            : decide_mask_lane(builder, kind, i, sources, start));
}

ValueId build_shuffle(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Function *function = builder_function(builder);
  const Type *result = wanted ? wanted : decide_vector_type(builder, builder->style.lanes[0]);
  if (!takes(builder, word->op, result) || result->kind != TYPE_VECTOR ||
      result->element->kind == TYPE_VECTOR)
    return NO_VALUE;
  uint32_t other_count =
      result->scalable ? 1U << builder_below(builder, 3) : decide_lane_count(builder);
  const Type *source = type_vector(result->element, other_count, result->scalable);
  if (builder_decides(builder, CHANCE_SHUFFLE_OF_OWN_TYPE) || !takes(builder, word->op, source))
    source = result;
  ValueId operands[2] = {build_operand(builder, word, 0, source, (Domain){0}, depth)};
  if (builder_may(builder, FEATURE_POISON) && builder_decides(builder, CHANCE_SHUFFLE_WITH_POISON))
    operands[1] = function_add_constant(function, constant_poison(builder_arena(builder), source));
  else
    operands[1] = build_operand(builder, word, 1, source, (Domain){0}, depth);
  Instr *shuffle = instr_new(function, word->op, operands, 2);
  decide_mask(builder, shuffle, source, result->count);
  return builder_finish(builder, shuffle, result);
}

// A composite that the operation takes and that has a member of this type, or NULL.
static const Type *decide_container(const Builder *builder, const OpInfo *op, const Type *member) {
  bool likes_vectors =
      !builder_may(builder, FEATURE_STRUCTS) || builder_decides(builder, CHANCE_VECTOR_CONTAINER);
  const Type *vector = likes_vectors ? decide_vector_type(builder, member) : NULL;
  if (takes(builder, op, vector))
    return vector;
  if (!builder_may(builder, FEATURE_STRUCTS) || type_is_scalable(member) ||
      type_lane_count(member, 1) > MOST_MEMBERS / 2)
    return NULL;
  TypeFamily family = builder->vocabulary->dialect->family;
  const Type *others[] = {member, member, type_bool_like(member), builder->style.lanes[0]};
  const Type *members[] = {member, DECIDE_PICK(builder->decisions, others)};
  const Type *container = builder_decides(builder, CHANCE_ARRAY_CONTAINER)
                              ? type_array(family, member, 2)
                              : type_struct(family, members, 2);
  return takes(builder, op, container) ? container : NULL;
}

// The composite that an insertion or construction is to give, or NULL.
static const Type *decide_composite(const Builder *builder, const OpInfo *op, const Type *wanted) {
  if (!wanted)
    return decide_container(builder, op, builder->style.lanes[0]);
  bool fits = type_is_composite(wanted) && !type_is_scalable(wanted) && wanted->count &&
              wanted->count <= MOST_MEMBERS &&
              (wanted->kind != TYPE_VECTOR || wanted->element->kind != TYPE_VECTOR);
  return fits && takes(builder, op, wanted) ? wanted : NULL;
}

ValueId build_member(Builder *builder, ValueId composite, uint32_t index) {
  Function *function = builder_function(builder);
  const Word *word = vocabulary_form(builder->vocabulary, FORM_EXTRACT_MEMBER);
  if (!word)
    return NO_VALUE;
  Instr *extract = instr_new(function, word->op, &composite, 1);
  LIST_PUSH(builder_arena(builder), extract->immediates, index);
  return builder_finish(builder, extract, type_member(value_type(function, composite), index));
}

ValueId build_extract(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *member = wanted ? wanted : builder->style.lanes[0];
  const Type *container = decide_container(builder, word->op, member);
  if (!container)
    return NO_VALUE;
  uint32_t index = builder_below(builder, (uint32_t)container->count);
  ValueId composite = build_operand(builder, word, 0, container, (Domain){0}, depth);
  return build_member(builder, composite, type_member(container, index) == member ? index : 0);
}

ValueId build_insert(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *type = decide_composite(builder, word->op, wanted);
  if (!type)
    return NO_VALUE;
  uint32_t index = builder_below(builder, (uint32_t)type->count);
  ValueId operands[2] = {build_operand(builder, word, 0, type, (Domain){0}, depth)};
  operands[1] = build_operand(builder, word, 1, type_member(type, index), (Domain){0}, depth);
  Instr *insert = instr_new(builder_function(builder), word->op, operands, 2);
  LIST_PUSH(builder_arena(builder), insert->immediates, index);
  return builder_finish(builder, insert, type);
}

ValueId build_construct(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *type = decide_composite(builder, word->op, wanted);
  if (!type)
    return NO_VALUE;
  ValueId members[MOST_MEMBERS];
  for (uint32_t i = 0; i < type->count; i++)
    members[i] = build_operand(builder, word, i, type_member(type, i), (Domain){0}, depth);
  return builder_finish(
      builder, instr_new(builder_function(builder), word->op, members, (uint32_t)type->count),
      type);
}
