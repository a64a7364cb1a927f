#include "oracle/dialects/cir/constants.h"

#include "oracle/support/limits.h"

Constant *cir_address(Arena *arena, const char *symbol, const Type *type) {
  Constant address = {.kind = CONSTANT_ADDRESS, .type = type, .symbol = symbol};
  return ARENA_COPY(arena, &address, 1);
}

bool cir_follow_path(const Layout *layout, const Type *type, Constant *view) {
  uint64_t offset = 0;
  for (uint32_t i = 0; i < view->count; i++) {
    uint64_t index = (uint64_t)view->path[i];
    if (type->kind == TYPE_STRUCT && index < type->count) {
      offset += layout_member_offset(layout, type, index);
      type = type->members[index];
    } else if (type->kind == TYPE_ARRAY) {
      type = type->element;
      offset += index * layout_size(layout, type);
    } else if (type->kind != TYPE_STRUCT && view->count == 1) {
      offset = index * layout_size(layout, type);
    } else {
      return false;
    }
  }
  view->offset = (int64_t)offset;
  view->inbounds = true;
  return true;
}

Constant *cir_composite(Arena *arena, const Type *type, const Constant *const *members,
                        uint32_t count) {
  Constant composite = {
      .kind = CONSTANT_COMPOSITE, .type = type, .count = count, .members = members};
  return ARENA_COPY(arena, &composite, 1);
}

const Constant *cir_characters(Arena *arena, const Type *array, const char *bytes, uint32_t size) {
  const Constant **members = ARENA_ARRAY(arena, const Constant *, size);
  for (uint32_t i = 0; i < size; i++)
    members[i] = constant_int(arena, array->element, bytes[i]);
  return cir_composite(arena, array, members, size);
}

const Constant *cir_string_argument(Arena *arena, const char *bytes, uint32_t size) {
  return cir_characters(arena, type_array(FAMILY_LLVM, type_int(8), size), bytes, size);
}

const char *cir_bytes_of(Arena *arena, const Constant *array) {
  const Type *type = array->type;
  if (type->kind != TYPE_ARRAY || type->element != type_int(8) || type->count > LIMIT_FILE_BYTES)
    return NULL;
  char *bytes = arena_alloc(arena, type->count + 1);
  for (uint64_t i = 0; i < type->count; i++) {
    const Constant *byte = constant_member(arena, array, i);
    if (byte->kind != CONSTANT_BITS)
      return NULL;
    bytes[i] = (char)byte->bits.word;
  }
  return bytes;
}
