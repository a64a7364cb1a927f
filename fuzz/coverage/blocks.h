// The basic blocks of a program or a shared library for x86-64.
#ifndef FOLDCHECK_COVERAGE_BLOCKS_H
#define FOLDCHECK_COVERAGE_BLOCKS_H

#include "fuzz/coverage/numbers.h"

typedef struct {
  uint64_t address; // of the section .text
  uint32_t size;
  uint64_t build; // a hash of the build id, or of the code if the file has none
  Numbers starts; // offsets from `address`, in order
} Code;

// Returns false if the file is no such thing. Disassembly takes a second or two, so its result is
// kept in the user's cache folder, if that can be written.
bool code_read(Arena *arena, const char *path, Code *code);

#endif
