#include "oracle/dialects/cir/types.h"

static const Type *intern(Type shape) {
  shape.family = FAMILY_CIR;
  return type_intern(shape);
}

const Type *cir_void(void) { return intern((Type){.kind = TYPE_VOID}); }

const Type *cir_bool(void) { return intern((Type){.kind = TYPE_INT, .width = 1}); }

const Type *cir_int(uint32_t width, bool is_signed) {
  return intern((Type){.kind = TYPE_INT, .width = width, .sign = is_signed ? SIGNED : UNSIGNED});
}

const Type *cir_float(FloatFormat format) { return intern(*type_float(format)); }

const Type *cir_pointer_in(const Type *pointee, CirSpace space) {
  return intern((Type){.kind = TYPE_POINTER,
                       .element = cir_stored(pointee),
                       .address_space = space.number,
                       .name = space.name});
}

const Type *cir_pointer(const Type *pointee) { return cir_pointer_in(pointee, (CirSpace){0}); }

const Type *cir_array(const Type *element, uint64_t count) {
  return type_array(FAMILY_CIR, cir_stored(element), count);
}

const Type *cir_record(const char *name, const Type *const *members, uint32_t count, bool packed) {
  Arena arena = {0};
  const Type **stored = ARENA_ARRAY(&arena, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    stored[i] = cir_stored(members[i]);
  const Type *record = intern((Type){
      .kind = TYPE_STRUCT, .name = name, .members = stored, .count = count, .packed = packed});
  arena_free(&arena);
  return record;
}

const Type *cir_function(const Type *result, const Type *const *parameters, uint32_t count,
                         bool variadic) {
  return intern((Type){.kind = TYPE_FUNCTION,
                       .element = result,
                       .members = parameters,
                       .count = count,
                       .variadic = variadic});
}

const Type *cir_type_of_function(const Function *function) {
  const ValueIds *parameters = function_parameters(function);
  const Type **types = ARENA_ARRAY(function_arena(function), const Type *, parameters->count);
  for (uint32_t i = 0; i < parameters->count; i++)
    types[i] = value_type(function, parameters->items[i]);
  return cir_function(function->results.count ? function->results.items[0] : cir_void(), types,
                      parameters->count, function->variadic);
}

const Type *cir_stored(const Type *type) {
  return cir_is_bool(type) ? intern((Type){.kind = TYPE_INT, .width = 8}) : type;
}

const Type *cir_loaded(const Type *type) { return cir_is_bool(type) ? cir_bool() : type; }

static bool is_named_record(const Type *type) { return type->name && type->kind != TYPE_POINTER; }

static bool parts_agree(const Type *a, const Type *b) {
  for (uint64_t i = 0; a->members && i < a->count; i++)
    if (!cir_types_agree(a->members[i], b->members[i]))
      return false;
  return a->element && b->element ? cir_types_agree(a->element, b->element)
                                  : a->element == b->element;
}

bool cir_types_agree(const Type *a, const Type *b) {
  if (a == b || (cir_is_bool(a) && cir_is_bool(b)))
    return true;
  if (is_named_record(a) && a->name == b->name && a->kind != b->kind)
    return true;
  return a->kind == b->kind && !a->width && a->family == b->family && a->count == b->count &&
         a->address_space == b->address_space && a->packed == b->packed &&
         a->variadic == b->variadic && (a->kind == TYPE_POINTER || a->name == b->name) &&
         parts_agree(a, b);
}

bool cir_type_is(const Type *type, char letter) {
  if (type->family != FAMILY_CIR)
    return false;
  switch (letter) {
  case 'i':
    return type->kind == TYPE_INT && !cir_is_bool(type);
  case 'b':
    return type == cir_bool();
  case 'f':
    return type->kind == TYPE_FLOAT;
  case 'p':
    return type->kind == TYPE_POINTER;
  case 'v':
    return type->kind == TYPE_VECTOR;
  case 'r':
    return type->kind == TYPE_STRUCT;
  default:
    return cir_has_size(type);
  }
}
