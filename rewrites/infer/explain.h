// Guesses how a compiler worked out a constant from those that it matched.
#ifndef FOLDCHECK_REWRITES_INFER_EXPLAIN_H
#define FOLDCHECK_REWRITES_INFER_EXPLAIN_H

#include "oracle/check/check.h"

// A constant of at most 64 bits a lane, and an expression for it.
typedef struct {
  const char *text;
  const Type *type; // of a lane
  const uint64_t *lanes;
} Explained;
typedef LIST(Explained) Explanations;

// Expressions over the known constants that have the wanted value in each of `lane_count` lanes,
// the shortest first.
Strings explain_constant(Arena *arena, Explanations known, Explained wanted, uint32_t lane_count);

#endif
