// Immutable constants. In every dialect a constant is a value with no instruction; the MLIR
// printer writes the operation that defines it.
#ifndef FOLDCHECK_IR_CONSTANT_H
#define FOLDCHECK_IR_CONSTANT_H

#include "oracle/ir/type.h"

typedef enum {
  CONSTANT_BITS, // an integer, index or float; for a pointer, an address with no provenance
  CONSTANT_ZERO, // a null pointer, or a composite of zeros
  CONSTANT_POISON,
  CONSTANT_UNDEF,
  CONSTANT_COMPOSITE, // `count` leading members; any others are zero
  CONSTANT_SPLAT,     // members[0] in every position
  CONSTANT_ADDRESS,   // of `symbol`, then `offset` bytes on; an integer type takes its address
  CONSTANT_UNKNOWN,   // any scalar that is not poison, the same wherever `symbol` is: for proofs
} ConstantKind;

typedef struct Constant {
  ConstantKind kind;
  const Type *type;
  Bits bits;
  uint32_t count; // of members, or of path
  const struct Constant *const *members;
  const char *symbol;
  int64_t offset;
  bool inbounds;        // the offset must stay inside the symbol's object
  int64_t range[2];     // LLVM's `inrange`, from the address; both 0 for the whole object
  const int64_t *path;  // the indexes that gave the offset, where the dialect spells them
  const char *spelling; // where a dialect has several for one value, such as "vtable"
} Constant;

static inline bool constant_is_confined(const Constant *constant) {
  return constant->range[0] || constant->range[1];
}
// Whether the target's address reaches at least what the source's does.
static inline bool constant_keeps_range(const Constant *source, const Constant *target) {
  return !constant_is_confined(target) ||
         (constant_is_confined(source) && target->range[0] <= source->range[0] &&
          target->range[1] >= source->range[1]);
}

// Given a vector type, these two make a splat.
const Constant *constant_bits(Arena *arena, const Type *type, Bits bits);
const Constant *constant_int(Arena *arena, const Type *type, int64_t value);
const Constant *constant_zero(Arena *arena, const Type *type);
const Constant *constant_poison(Arena *arena, const Type *type);
const Constant *constant_undef(Arena *arena, const Type *type);
// Returns `scalar` itself if `type` is no vector.
const Constant *constant_splat(Arena *arena, const Type *type, const Constant *scalar);
// Copies the array, which has one entry for each member of `type`.
const Constant *constant_composite(Arena *arena, const Type *type, const Constant *const *members);
const Constant *constant_unknown(Arena *arena, const Type *scalar, const char *symbol);

// A member of a constant of composite type, whatever its kind.
const Constant *constant_member(Arena *arena, const Constant *composite, uint64_t index);
// The scalar in every lane, or NULL if they differ. A scalar is its own splat.
const Constant *constant_splat_value(Arena *arena, const Constant *constant);
bool constant_contains(const Constant *constant, ConstantKind kind);
// Compares values: a splat equals the same lanes written out.
bool constant_equal(Arena *arena, const Constant *a, const Constant *b);
const Constant *constant_copy(Arena *arena, const Constant *constant);

#endif
