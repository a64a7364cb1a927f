// What a whole module does with a global.
#ifndef FOLDCHECK_IR_USAGE_H
#define FOLDCHECK_IR_USAGE_H

#include "oracle/ir/module.h"

typedef struct {
  // False only if it is constant, or is not leaked and nothing stores to it.
  bool is_written;
  // False only if it is internal or private, and its address goes, through getelementptr, phi and
  // select, to nothing but the address operands of loads, stores, atomics and memory intrinsics.
  bool is_leaked;
} GlobalUsage;

// A module that is too large to go through each time keeps the answers, so edit only a copy of one
// that has been asked.
GlobalUsage global_usage(Arena *arena, const Module *module, const char *name);

#endif
