#include "oracle/ir/constant.h"

#include <string.h>

static const Constant *store(Arena *arena, Constant constant) {
  return arena_copy(arena, &constant, sizeof constant);
}

const Constant *constant_splat(Arena *arena, const Type *type, const Constant *scalar) {
  if (type->kind != TYPE_VECTOR)
    return scalar;
  const Constant *member = constant_splat(arena, type->element, scalar);
  return store(arena, (Constant){.kind = CONSTANT_SPLAT,
                                 .type = type,
                                 .count = 1,
                                 .members = ARENA_COPY(arena, &member, 1)});
}

const Constant *constant_bits(Arena *arena, const Type *type, Bits bits) {
  Constant scalar = {.kind = CONSTANT_BITS, .type = type_scalar(type), .bits = bits};
  return constant_splat(arena, type, store(arena, scalar));
}

const Constant *constant_int(Arena *arena, const Type *type, int64_t value) {
  return constant_bits(arena, type, bits_from_int(arena, type_scalar(type)->width, value));
}

const Constant *constant_zero(Arena *arena, const Type *type) {
  if (type->width)
    return constant_int(arena, type, 0);
  return store(arena, (Constant){.kind = CONSTANT_ZERO, .type = type});
}

const Constant *constant_poison(Arena *arena, const Type *type) {
  return store(arena, (Constant){.kind = CONSTANT_POISON, .type = type});
}

const Constant *constant_undef(Arena *arena, const Type *type) {
  return store(arena, (Constant){.kind = CONSTANT_UNDEF, .type = type});
}

const Constant *constant_composite(Arena *arena, const Type *type, const Constant *const *members) {
  return store(arena, (Constant){.kind = CONSTANT_COMPOSITE,
                                 .type = type,
                                 .count = (uint32_t)type->count,
                                 .members = ARENA_COPY(arena, members, type->count)});
}

const Constant *constant_unknown(Arena *arena, const Type *scalar, const char *symbol) {
  return store(
      arena,
      (Constant){.kind = CONSTANT_UNKNOWN, .type = scalar, .symbol = arena_string(arena, symbol)});
}

const Constant *constant_member(Arena *arena, const Constant *composite, uint64_t index) {
  const Type *type = type_member(composite->type, index);
  switch (composite->kind) {
  case CONSTANT_SPLAT:
    return composite->members[0];
  case CONSTANT_POISON:
    return constant_poison(arena, type);
  case CONSTANT_UNDEF:
    return constant_undef(arena, type);
  default:
    return index < composite->count ? composite->members[index] : constant_zero(arena, type);
  }
}

// How many leading members of a constant of composite type stand for all of them.
static uint64_t distinct_members(const Constant *constant) {
  const Type *type = constant->type;
  if (type->kind == TYPE_STRUCT || constant->count >= type->count)
    return type->count;
  return constant->count + 1;
}

const Constant *constant_splat_value(Arena *arena, const Constant *constant) {
  if (constant->type->kind != TYPE_VECTOR)
    return constant;
  const Constant *first = constant_member(arena, constant, 0);
  for (uint64_t i = 1; i < distinct_members(constant); i++)
    if (!constant_equal(arena, first, constant_member(arena, constant, i)))
      return NULL;
  return constant_splat_value(arena, first);
}

bool constant_contains(const Constant *constant, ConstantKind kind) {
  for (uint32_t i = 0; constant->members && i < constant->count; i++)
    if (constant_contains(constant->members[i], kind))
      return true;
  return constant->kind == kind;
}

static bool scalars_equal(const Constant *a, const Constant *b) {
  if (a->kind != b->kind)
    return false;
  if (a->kind == CONSTANT_BITS)
    return bits_equal(a->bits, b->bits);
  return a->offset == b->offset && a->inbounds == b->inbounds && a->range[0] == b->range[0] &&
         a->range[1] == b->range[1] && (!a->symbol || strcmp(a->symbol, b->symbol) == 0);
}

bool constant_equal(Arena *arena, const Constant *a, const Constant *b) {
  if (a == b || a->type != b->type)
    return a == b;
  if (!type_is_composite(a->type))
    return scalars_equal(a, b);
  for (uint64_t i = 0; i < distinct_members(a) || i < distinct_members(b); i++)
    if (!constant_equal(arena, constant_member(arena, a, i), constant_member(arena, b, i)))
      return false;
  return true;
}

const Constant *constant_copy(Arena *arena, const Constant *constant) {
  Constant copy = *constant;
  if (copy.kind == CONSTANT_BITS)
    copy.bits = bits_copy(arena, copy.bits);
  if (copy.members) {
    const Constant **members = ARENA_ARRAY(arena, const Constant *, copy.count);
    for (uint32_t i = 0; i < copy.count; i++)
      members[i] = constant_copy(arena, copy.members[i]);
    copy.members = members;
  }
  copy.path = copy.path ? ARENA_COPY(arena, copy.path, copy.count) : NULL;
  copy.symbol = copy.symbol ? arena_string(arena, copy.symbol) : NULL;
  copy.spelling = copy.spelling ? arena_string(arena, copy.spelling) : NULL;
  return store(arena, copy);
}
