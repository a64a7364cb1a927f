// Finds, among many programs, those that reach blocks of the tool that are not known yet.
#ifndef FOLDCHECK_COVERAGE_DISCOVER_H
#define FOLDCHECK_COVERAGE_DISCOVER_H

#include "fuzz/coverage/coverage.h"

typedef struct {
  uint32_t program; // its index
  Blocks blocks;    // that it reaches by itself, and no smaller one of the programs does
} Discovery;

typedef struct {
  LIST(Discovery) items;
  Blocks unowned; // reached while parsing, or only by several programs together
} Discoveries;

// A program may be NULL. The tool must end well on all the others. Unless it `divides` them, blocks
// whose program the tool does not name are left for later.
Discoveries discover(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks unknown,
                     Module *const *programs, uint32_t count, bool divides);
// The same blocks, without the cost of telling whose each is.
Blocks blocks_reached(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks unknown,
                      Module *const *programs, uint32_t count);

#endif
