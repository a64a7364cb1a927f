// The tables of the vector dialect, after VectorOps.td. A row's `syntax` is its format
// (print/mlir/printer.h).
#ifndef FOLDCHECK_DIALECTS_VECTOR_TABLES_H
#define FOLDCHECK_DIALECTS_VECTOR_TABLES_H

#include "oracle/dialects/arith/types.h"
#include "oracle/ir/signature.h"
#include "oracle/step/step.h"

// Scalable vectors have no semantics in this dialect.
enum { VECTORS = TYPES_INT | TYPES_INDEX | TYPES_FLOAT | TYPES_VECTOR };

extern const OpTable vector_rearrangement_table, vector_reduction_table, vector_transfer_table,
    vector_contraction_table;

// The ways of combining lanes, and the operation of arith for each; NULL if it does not suit them.
extern const Predicates vector_kinds;
const char *vector_kind_operation(uint32_t kind, const Type *type);
// That of the vector.mask around the step's instruction, or NULL.
const Lanes *vector_enclosing_mask(const Step *step);

// The vector's dimensions run along the memref's last ones. `mask` may be NULL; in a load, the
// vector after it has the lanes that are not read.
Lanes vector_load(Step *step, const Type *vector, Lanes memref, TermList at, const Lanes *mask);
void vector_store(Step *step, Lanes vector, Lanes memref, TermList at, const Lanes *mask);

static inline uint32_t vector_rank(const Type *type) {
  return type->kind == TYPE_VECTOR ? 1 + vector_rank(type->element) : 0;
}

// The vector whose outermost dimension is `dimension` of `type`.
static inline const Type *vector_from(const Type *type, uint32_t dimension) {
  return dimension ? vector_from(type->element, dimension - 1) : type;
}
static inline int64_t vector_size(const Type *type, uint32_t dimension) {
  return (int64_t)vector_from(type, dimension)->count;
}
// The lanes between two neighbours in a dimension.
static inline int64_t vector_stride(const Type *type, uint32_t dimension) {
  return (int64_t)type_lane_count(vector_from(type, dimension + 1), 1);
}
static inline int64_t vector_coordinate(const Type *type, uint32_t dimension, uint32_t lane) {
  return lane / vector_stride(type, dimension) % vector_size(type, dimension);
}

#endif
