// What a program holds beside its operations. Since the reducer drops all that it can, those of a
// reduced program are what its fault needs.
#ifndef FOLDCHECK_REDUCE_INGREDIENTS_H
#define FOLDCHECK_REDUCE_INGREDIENTS_H

#include "oracle/ir/module.h"

// The flags of OpFlag, and these beyond them.
typedef enum {
  HAS_UNDEF = 1 << FLAG_COUNT,
  HAS_VECTOR = HAS_UNDEF << 1,
  HAS_FLOAT = HAS_UNDEF << 2,
  HAS_RANGE = HAS_UNDEF << 3,
  HAS_NOFPCLASS = HAS_UNDEF << 4,
  HAS_VALUE_FLAG = HAS_UNDEF << 5, // such as noundef or noalias
  HAS_EXTENT = HAS_UNDEF << 6,     // such as dereferenceable
  HAS_ALIASING = HAS_UNDEF << 7,   // !tbaa, or scopes
  HAS_ABSENT_LANE = HAS_UNDEF << 8,
  HAS_ODD_WIDTH = HAS_UNDEF << 9, // an integer whose width is no power of two
  HAS_MOD = HAS_UNDEF << 10,      // these three in the map of an affine.apply, min or max
  HAS_FLOORDIV = HAS_UNDEF << 11,
  HAS_CEILDIV = HAS_UNDEF << 12,
  HAS_DIVISIONS = HAS_MOD | HAS_FLOORDIV | HAS_CEILDIV,
  HAS_PROMISES = HAS_RANGE | HAS_NOFPCLASS | HAS_VALUE_FLAG | HAS_EXTENT | HAS_ALIASING,
} Ingredient;

uint32_t program_ingredients(const Module *program);
// Whether it is the constant number of a lane past the end of its vector.
bool operand_is_absent_lane(const Function *function, const Instr *instr, uint32_t operand);

// Whether two reduced programs need the same kinds of thing. One fault may take nuw for nsw, but
// seldom undef or alias metadata for either.
bool programs_need_alike(const Module *a, const Module *b);

#endif
