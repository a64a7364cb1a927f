// Programs as bytes, with no need of LLVM's or MLIR's parser: the format of fuzzers' corpora.
// Operations, flags and dialects are stored by name, so it does not depend on the tables' order.
#ifndef FOLDCHECK_MUTATE_PACK_H
#define FOLDCHECK_MUTATE_PACK_H

#include "oracle/ir/module.h"

typedef LIST(uint8_t) Bytes;

// Keeps everything but the names of values and blocks. ValueIds change as in function_compact.
Bytes pack_program(Arena *arena, const Module *program);
// Takes any bytes, and returns NULL unless they are just what this release or an earlier one
// packed. Every index in the result is in range, but it is no more valid than what was packed.
Module *unpack_program(Arena *arena, const uint8_t *bytes, size_t size);

#endif
