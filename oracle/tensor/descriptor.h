// A memref's lanes are those of its descriptor. An element lies `offset + sum(index * stride)`
// elements from the aligned pointer.
#ifndef FOLDCHECK_TENSOR_DESCRIPTOR_H
#define FOLDCHECK_TENSOR_DESCRIPTOR_H

#include "oracle/step/step.h"

enum { MEMREF_ALLOCATED, MEMREF_ALIGNED, MEMREF_OFFSET, MEMREF_SIZES };

static inline uint32_t memref_stride_lane(const Type *type, uint32_t dimension) {
  return MEMREF_SIZES + (uint32_t)type->count + dimension;
}

// The stride that the type fixes, or DYNAMIC.
int64_t memref_static_stride(const Type *type, uint32_t dimension);

// The type that an element has in memory, as the lowering to LLVM makes it: `index` is an integer
// of its width, and a vector of several dimensions is an array of rows. Its lanes are the same.
const Type *memref_stored_type(Step *step, const Type *element);

// A memref whose elements lie row by row from the pointer, unless its type says otherwise.
Lanes memref_dense(Step *step, const Type *type, Lane pointer, const Term *sizes);
// The type of a global that is such a memref: an array of all its elements. NULL if it cannot be.
const Type *memref_array_type(const Type *type);

// Where a descriptor is poison, has a negative size, or holds other numbers than its type states.
Term memref_belies_type(Step *step, Lanes memref);

// A memref argument, for both sides. It is assumed valid: nothing in it is poison, it agrees with
// its type, no size is negative, and every element lies inside one live object, with no wrapping.
Lanes memref_input(Step *step, const Type *type, const char *name);

// Whether the value is an index of some access. Only small samples of one are of much use, since
// all of an access's indexes must be in bounds at once.
bool memref_is_index(const Function *function, ValueId value);
enum { MEMREF_USUAL_INDEX = 2 };

#endif
