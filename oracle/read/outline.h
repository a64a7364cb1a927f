// MLIR operations as they stand, with no meaning given to them. This is how patterns are read.
#ifndef FOLDCHECK_READ_OUTLINE_H
#define FOLDCHECK_READ_OUTLINE_H

#include "oracle/read/read.h"

typedef struct OutlineOp OutlineOp;

typedef struct {
  const OutlineOp *maker; // NULL for a block's argument
  const char *type;
} OutlineOperand;

struct OutlineOp {
  const char *name;
  const char *file; // NULL if its location names none
  uint32_t line;
  LIST(OutlineOperand) operands;
  uint32_t result_count, uses; // the latter of all its results
  Map attributes;
  LIST(const OutlineOp *) body; // of all its regions
};

// A string's contents, the members of an array with spaces between, or else the attribute as it
// prints. NULL if there is none.
static inline const char *outline_attribute(const OutlineOp *op, const char *name) {
  return map_get_name(&op->attributes, name);
}

// Returns the module, or NULL after filling in `error`.
const OutlineOp *read_mlir_outline(Arena *arena, const char *bytes, size_t size, ReadError *error);

#endif
