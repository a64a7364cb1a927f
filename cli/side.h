// A source or a target as it was given: its bytes, and the module that was read from them.
#ifndef FOLDCHECK_CLI_SIDE_H
#define FOLDCHECK_CLI_SIDE_H

#include "cli/steps/listing.h"

typedef struct {
  const char *bytes; // NULL if the module was made in some other way
  size_t size;
  const Module *module;
  // Filled in by side_index. The listing is NULL for MLIR.
  const char *digest;
  const Listing *listing;
} Side;

void side_index(Arena *arena, Side *side);
// A text that holds all that a verdict on the function can depend on. NULL if it is not this
// side's.
const char *side_dependencies(Arena *arena, const Side *side, const Function *function);

#endif
