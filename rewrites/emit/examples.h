// A small function in which a fold fires, and near misses of it.
#ifndef FOLDCHECK_REWRITES_EMIT_EXAMPLES_H
#define FOLDCHECK_REWRITES_EMIT_EXAMPLES_H

#include "rewrites/emit/emit.h"

typedef struct {
  const char *name;    // one word
  const char *purpose; // what follows the rule's name in a sentence
  Module *program;
} FoldTest;
typedef LIST(FoldTest) FoldTests;

// None if no function is found in which it fires.
FoldTests fold_tests(Arena *arena, const Fold *fold);

#endif
