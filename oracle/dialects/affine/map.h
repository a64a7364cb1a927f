// How an affine map lies in Instr.immediates: the number of dimensions, then the result
// expressions in postfix order. The operands are the dimensions, then the symbols.
#ifndef FOLDCHECK_DIALECTS_AFFINE_MAP_H
#define FOLDCHECK_DIALECTS_AFFINE_MAP_H

#include "oracle/ir/op.h"

typedef enum {
  AFFINE_ADD,
  AFFINE_SUBTRACT,
  AFFINE_MULTIPLY,
  AFFINE_MOD,
  AFFINE_FLOORDIV,
  AFFINE_CEILDIV,
  AFFINE_CONSTANT, // followed by its value
  AFFINE_OPERAND,  // followed by its number
} AffineCode;

bool has_affine_map(const OpInfo *op);

// The spellings of the binary codes.
extern const Predicates affine_operators;

#endif
