// Reading IR through LLVM's and MLIR's own parsers. Only this folder links them.
#ifndef FOLDCHECK_READ_READ_H
#define FOLDCHECK_READ_READ_H

#include "oracle/ir/module.h"

typedef enum {
  READ_SYNTAX,  // the text does not parse
  READ_INVALID, // it parses but does not verify
  READ_VERSION, // it looks like another version's syntax; the message says what to do
  READ_LIMIT,   // it is past a stated limit, which the message names
} ReadFault;

typedef struct {
  ReadFault fault;
  uint32_t line, column; // from 1; 0 where unknown
  const char *message;   // without the position
} ReadError;

// Each takes text or the binary form, and returns NULL after filling in `error`. What has no
// semantics does not fail: it marks its function or global `unsupported`.
Module *read_llvm(Arena *arena, const char *bytes, size_t size, ReadError *error);
Module *read_mlir(Arena *arena, const char *bytes, size_t size, ReadError *error);
// For programs that are to be changed and printed. Where it can, it keeps a function that has no
// semantics as instructions too (dialects/builtin/unknown.h), and does not mark it.
Module *read_mlir_keeping_unknown(Arena *arena, const char *bytes, size_t size, ReadError *error);

static inline Module *read_module(Arena *arena, Language language, const char *bytes, size_t size,
                                  ReadError *error) {
  return (language == LANGUAGE_LLVM ? read_llvm : read_mlir)(arena, bytes, size, error);
}

// The version of LLVM that read_llvm links, such as "22.1.8".
const char *linked_llvm_version(void);

#endif
