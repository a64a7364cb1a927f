// How complex a program is. The reducer takes only steps that lower this, so it ends.
#ifndef FOLDCHECK_REDUCE_WEIGHT_H
#define FOLDCHECK_REDUCE_WEIGHT_H

#include "oracle/ir/module.h"

// In order of importance.
enum {
  WEIGHT_INSTRUCTIONS,
  WEIGHT_STRUCTURE, // symbols, definitions, blocks, edges, results, blocks' parameters and maps
  WEIGHT_TIES,      // uses of constants, and further uses of a parameter
  WEIGHT_PARAMETERS,
  WEIGHT_TYPES,
  WEIGHT_PROMISES,
  WEIGHT_CONSTANTS,
  WEIGHT_COUNT
};

typedef struct {
  uint64_t parts[WEIGHT_COUNT];
} Weight;

Weight program_weight(Module *program);
bool weight_is_less(const Weight *a, const Weight *b);

// The scalars at which rewrites behave specially. Any other is LANDMARK_NONE.
typedef enum {
  LANDMARK_NONE,
  LANDMARK_ZERO,
  LANDMARK_ONE,
  LANDMARK_ONES,
  LANDMARK_SIGN, // the least integer, or -0.0
  LANDMARK_GREATEST,
  LANDMARK_INFINITY,
  LANDMARK_NAN,
  LANDMARK_POISON,
  LANDMARK_UNDEF,
} Landmark;

Landmark scalar_landmark(const Constant *scalar);

#endif
