// How an affine map lies in Instr.immediates: the number of dimensions, then the result
// expressions in postfix order. The operands are the dimensions, then the symbols.
#ifndef FOLDCHECK_DIALECTS_COMMON_AFFINE_MAP_H
#define FOLDCHECK_DIALECTS_COMMON_AFFINE_MAP_H

#include "oracle/tensor/fields.h"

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
static inline bool affine_is_leaf(int64_t code) {
  return code == AFFINE_CONSTANT || code == AFFINE_OPERAND;
}

typedef LIST(Lane) AffineResults;
// With what is unclear about overflow and about divisors.
AffineResults affine_evaluate(Step *step, Field map, const Lanes *operands);
// For maps from iterations to elements, which do not overflow.
TermList affine_indexes(Step *step, Field map, TermList at);

// The spellings of the binary codes.
extern const Predicates affine_operators;

#endif
