#include "oracle/ir/type.h"

#include "oracle/support/list.h"
#include "oracle/support/map.h"

static Arena type_arena;
static Map interned_types;
static Map interned_parts;

static const void *intern_part(const void *bytes, size_t size) {
  if (!bytes || size == 0)
    return NULL;
  const void *part = map_get(&interned_parts, bytes, size);
  if (!part) {
    part = arena_copy(&type_arena, bytes, size);
    map_put(&type_arena, &interned_parts, bytes, size, part);
  }
  return part;
}

const Type *type_intern(Type shape) {
  shape.members = intern_part(shape.members, shape.count * sizeof *shape.members);
  shape.sizes = intern_part(shape.sizes, shape.count * sizeof *shape.sizes);
  shape.strides = intern_part(shape.strides, shape.count * sizeof *shape.strides);
  shape.name = intern_part(shape.name, shape.name ? strlen(shape.name) + 1 : 0);
  // Field by field, because the padding of a struct has no fixed value.
  const uint64_t key[] = {shape.kind | shape.family << 8 | shape.sign << 12 | shape.format << 16 |
                              (unsigned)shape.scalable << 20 | (unsigned)shape.packed << 21 |
                              (unsigned)shape.variadic << 22,
                          shape.width | (uint64_t)shape.address_space << 32,
                          shape.count,
                          (uint64_t)shape.offset,
                          (uintptr_t)shape.element,
                          (uintptr_t)shape.members,
                          (uintptr_t)shape.sizes,
                          (uintptr_t)shape.strides,
                          (uintptr_t)shape.name};
  const Type *type = map_get(&interned_types, key, sizeof key);
  if (!type) {
    type = arena_copy(&type_arena, &shape, sizeof shape);
    map_put(&type_arena, &interned_types, key, sizeof key, type);
  }
  return type;
}

const Type *type_void(void) { return type_intern((Type){.kind = TYPE_VOID}); }

const Type *type_int(uint32_t width) {
  static const Type *common[65];
  if (width < COUNT_OF(common) && common[width])
    return common[width];
  const Type *type = type_intern((Type){.kind = TYPE_INT, .width = width});
  if (width < COUNT_OF(common))
    common[width] = type;
  return type;
}

const Type *type_index(void) { return type_intern((Type){.kind = TYPE_INDEX, .width = 64}); }

const Type *type_float(FloatFormat format) {
  return type_intern((Type){.kind = TYPE_FLOAT, .width = float_width(format), .format = format});
}

const Type *type_pointer(uint32_t address_space) {
  return type_intern(
      (Type){.kind = TYPE_POINTER, .family = FAMILY_LLVM, .address_space = address_space});
}

const Type *type_vector(const Type *element, uint64_t count, bool scalable) {
  TypeFamily family = element->family == FAMILY_CIR ? FAMILY_CIR : FAMILY_BUILTIN;
  return type_intern((Type){.kind = TYPE_VECTOR,
                            .family = family,
                            .element = element,
                            .count = count,
                            .scalable = scalable});
}

const Type *type_array(TypeFamily family, const Type *element, uint64_t count) {
  return type_intern(
      (Type){.kind = TYPE_ARRAY, .family = family, .element = element, .count = count});
}

const Type *type_struct(TypeFamily family, const Type *const *members, uint32_t count) {
  return type_intern(
      (Type){.kind = TYPE_STRUCT, .family = family, .members = members, .count = count});
}

const Type *type_scalar(const Type *type) {
  while (type->kind == TYPE_VECTOR)
    type = type->element;
  return type;
}

const Type *type_like(const Type *shape, const Type *scalar) {
  if (shape->kind != TYPE_VECTOR)
    return scalar;
  return type_vector(type_like(shape->element, scalar), shape->count, shape->scalable);
}

const Type *type_at_path(const Type *type, const int64_t *path, uint32_t length) {
  for (uint32_t i = 0; i < length; i++) {
    if (!type_is_composite(type) || (uint64_t)path[i] >= type->count)
      return NULL;
    type = type_member(type, (uint64_t)path[i]);
  }
  return type;
}

bool type_is_scalable(const Type *type) {
  if (type->kind != TYPE_STRUCT)
    return type_is_composite(type) && (type->scalable || type_is_scalable(type->element));
  for (uint64_t i = 0; i < type->count; i++)
    if (type_is_scalable(type->members[i]))
      return true;
  return false;
}

// Counts stay at or below UINT32_MAX, so no sum or product of two of them wraps.
static uint64_t saturate(uint64_t count) { return MIN(count, UINT32_MAX); }

uint64_t type_member_lane(const Type *composite, uint64_t index, uint32_t vscale) {
  if (composite->kind != TYPE_STRUCT)
    return saturate(saturate(index) * type_lane_count(composite->element, vscale));
  uint64_t lane = 0;
  for (uint64_t i = 0; i < index; i++)
    lane = saturate(lane + type_lane_count(composite->members[i], vscale));
  return lane;
}

uint64_t type_lane_count(const Type *type, uint32_t vscale) {
  if (type_is_composite(type))
    return type_member_lane(type, type->count * (type->scalable ? vscale : 1), vscale);
  if (type->kind == TYPE_MEMREF)
    return 3 + 2 * type->count;
  if (type->kind == TYPE_TENSOR)
    return type->count + 1;
  return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}

const Type *type_of_lane(const Type *type, uint64_t lane, uint32_t vscale) {
  if (type->kind == TYPE_MEMREF)
    return lane < 2 ? type_pointer(type->address_space) : type_index();
  if (type->kind == TYPE_TENSOR)
    return lane < type->count ? type_index() : type->element;
  if (!type_is_composite(type))
    return type;
  if (type->kind != TYPE_STRUCT)
    return type_of_lane(type->element, lane % MAX(1, type_lane_count(type->element, vscale)),
                        vscale);
  const Type *const *member = type->members;
  for (; lane >= type_lane_count(*member, vscale); member++)
    lane -= type_lane_count(*member, vscale);
  return type_of_lane(*member, lane, vscale);
}
