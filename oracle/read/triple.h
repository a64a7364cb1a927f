// What a target triple implies.
#ifndef FOLDCHECK_READ_TRIPLE_H
#define FOLDCHECK_READ_TRIPLE_H

#include "oracle/support/arena.h"

// The data layout that LLVM gives a module that states none. NULL for a target that it lacks.
const char *layout_of_triple(Arena *arena, const char *triple);

#endif
