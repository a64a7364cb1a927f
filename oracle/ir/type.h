// Types of every dialect. They are interned for the life of the process, so equal types are the
// same pointer.
#ifndef FOLDCHECK_IR_TYPE_H
#define FOLDCHECK_IR_TYPE_H

#include "oracle/support/float_format.h"

typedef enum {
  TYPE_VOID,
  TYPE_INT,
  TYPE_INDEX,
  TYPE_FLOAT,
  TYPE_POINTER,
  TYPE_VECTOR,
  TYPE_ARRAY,
  TYPE_STRUCT,
  TYPE_MEMREF,
  TYPE_FUNCTION,
  TYPE_TENSOR,
} TypeKind;

// Whose spelling a type has. Integers, floats and vectors are builtin, except in ClangIR; LLVM IR
// and MLIR's llvm dialect share their types.
typedef enum { FAMILY_BUILTIN, FAMILY_LLVM, FAMILY_SPIRV, FAMILY_CIR } TypeFamily;

typedef enum { SIGNLESS, SIGNED, UNSIGNED } Signedness;

// A size, stride or offset of a memref that is known only at run time.
#define DYNAMIC INT64_MIN

typedef struct Type {
  TypeKind kind;
  TypeFamily family;
  uint32_t width; // of an integer or float; 64 for index, which is what its constants hold
  Signedness sign;
  FloatFormat format;
  uint32_t address_space;
  bool scalable; // a vector of vscale * count lanes
  bool packed;   // a struct with no padding
  bool variadic;
  // Elements of a vector or array, members of a struct, a function's parameters, or a rank.
  uint64_t count;
  // Also a function's result and ClangIR's pointee. A vector of several dimensions is a vector of
  // vectors.
  const struct Type *element;
  const struct Type *const *members;
  const int64_t *sizes, *strides; // of a tensor or memref; strides is NULL for the identity layout
  int64_t offset;
  const char *name; // of an identified struct, or NULL
} Type;

// Copies all that `shape` points to.
const Type *type_intern(Type shape);

const Type *type_void(void);
const Type *type_int(uint32_t width);
const Type *type_index(void);
const Type *type_float(FloatFormat format);
const Type *type_pointer(uint32_t address_space);
const Type *type_vector(const Type *element, uint64_t count, bool scalable);
const Type *type_array(TypeFamily family, const Type *element, uint64_t count);
const Type *type_struct(TypeFamily family, const Type *const *members, uint32_t count);

// The lane type of a vector, or the type itself.
const Type *type_scalar(const Type *type);
// A vector of `shape`'s dimensions with lanes of `scalar`; `scalar` if `shape` is no vector.
const Type *type_like(const Type *shape, const Type *scalar);
static inline const Type *type_bool_like(const Type *shape) {
  return type_like(shape, type_int(1));
}

// Vectors, arrays and structs.
static inline bool type_is_composite(const Type *type) {
  return type->kind == TYPE_VECTOR || type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}
static inline const Type *type_member(const Type *composite, uint64_t index) {
  return composite->kind == TYPE_STRUCT ? composite->members[index] : composite->element;
}
static inline bool type_is_shaped(const Type *type) {
  return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}
// The member that a path of indexes reaches, or NULL if one is out of range.
const Type *type_at_path(const Type *type, const int64_t *path, uint32_t length);
bool type_is_scalable(const Type *type);

// A value is a flat row of scalars, its lanes. A memref's lanes are those of its descriptor: the
// allocated pointer, the aligned pointer, the offset, the sizes, the strides. A tensor's are its
// sizes and one lane that stands for every element (oracle/tensor/tensor.h). Saturates.
uint64_t type_lane_count(const Type *type, uint32_t vscale);
const Type *type_of_lane(const Type *type, uint64_t lane, uint32_t vscale);
// The first lane of a member.
uint64_t type_member_lane(const Type *composite, uint64_t index, uint32_t vscale);

#endif
