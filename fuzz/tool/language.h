#ifndef FOLDCHECK_TOOL_LANGUAGE_H
#define FOLDCHECK_TOOL_LANGUAGE_H

#include "oracle/ir/module.h"

// Whether the bytes start as LLVM's bitcode or MLIR's bytecode does.
bool is_binary_ir(const char *bytes, size_t size);
// Tells the language from how the IR starts. The bytes are followed by a terminator.
Language language_of_ir(const char *bytes, size_t size, Language if_unclear);

static inline const char *language_extension(Language language) {
  return language == LANGUAGE_LLVM ? "ll" : "mlir";
}

#endif
