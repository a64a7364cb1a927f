// Programs as bytes, with no need of LLVM's or MLIR's parser: the format of fuzzers' corpora.
// Operations, flags and dialects are stored by name, so it does not depend on the tables' order.
#ifndef FOLDCHECK_MUTATE_PACK_H
#define FOLDCHECK_MUTATE_PACK_H

#include "oracle/ir/module.h"

typedef LIST(uint8_t) Bytes;

// Keeps everything but the names of values and blocks, and what is `unsupported`.
Bytes pack_program(Arena *arena, const Module *program);
// Returns NULL unless the bytes are just what this release or an earlier one packed.
Module *unpack_program(Arena *arena, const uint8_t *bytes, size_t size);

#endif
