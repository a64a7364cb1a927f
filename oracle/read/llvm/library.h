// The libLLVM that reads LLVM IR, and what it can tell of a file without translating it.
#ifndef FOLDCHECK_READ_LLVM_LIBRARY_H
#define FOLDCHECK_READ_LLVM_LIBRARY_H

#include "oracle/support/map.h"

// From now on, this process reads with that library. Returns NULL, or why it cannot.
const char *llvm_use_library(Arena *arena, const char *path);

// The module as LLVM prints it, less debug information; NULL if it does not parse.
const char *llvm_canonical_text(Arena *arena, const char *bytes, size_t size);
// From the name of each function that has debug information to its place, such as "a.c:12".
Map llvm_source_places(Arena *arena, const char *bytes, size_t size);

#endif
