// ClangIR's types, as members of FAMILY_CIR.
//   !cir.bool       a signless integer: one bit as a value, and its byte wherever it is stored,
//   that
//                   is as a pointee, an element, a member or a global
//   a pointer       has its pointee as `element`, and an offload address space's `name`
//   a union         a struct of the member that gives it storage, and any padding; its `element` is
//                   a struct of all its members
//   a record known by name alone, as within its own definition, is a void with that name
#ifndef FOLDCHECK_DIALECTS_CIR_TYPES_H
#define FOLDCHECK_DIALECTS_CIR_TYPES_H

#include "oracle/ir/function.h"

typedef struct {
  uint32_t number;  // the target's
  const char *name; // of an offload address space, or NULL
} CirSpace;

const Type *cir_void(void);
const Type *cir_bool(void);
const Type *cir_int(uint32_t width, bool is_signed);
const Type *cir_float(FloatFormat format);
const Type *cir_pointer_in(const Type *pointee, CirSpace space);
const Type *cir_pointer(const Type *pointee);
const Type *cir_array(const Type *element, uint64_t count);
// `name` may be NULL.
const Type *cir_record(const char *name, const Type *const *members, uint32_t count, bool packed);
const Type *cir_function(const Type *result, const Type *const *parameters, uint32_t count,
                         bool variadic);
const Type *cir_type_of_function(const Function *function);

// The form that a type has in memory, and the form that it has as a value.
const Type *cir_stored(const Type *type);
const Type *cir_loaded(const Type *type);

static inline bool cir_is_bool(const Type *type) {
  return type->family == FAMILY_CIR && type->kind == TYPE_INT && type->sign == SIGNLESS;
}
static inline bool cir_is_signed(const Type *type) { return type_scalar(type)->sign == SIGNED; }
static inline bool cir_is_union(const Type *type) {
  return type->kind == TYPE_STRUCT && type->element;
}
static inline bool cir_has_size(const Type *type) {
  return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}
static inline CirSpace cir_space_of(const Type *pointer) {
  return (CirSpace){pointer->address_space, pointer->name};
}
// The struct whose members are those that a record declares.
static inline const Type *cir_declared_members(const Type *record) {
  return cir_is_union(record) ? record->element : record;
}

// Whether a type is of the kind that a letter stands for:
//   i an integer   b a bool   f a float   p a pointer   v a vector   r a record   . any value
bool cir_type_is(const Type *type, char letter);

// Whether two types are one, however far each spells out a recursive record, and in whichever form
// each has a bool.
bool cir_types_agree(const Type *a, const Type *b);

#endif
