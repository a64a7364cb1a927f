#ifndef FOLDCHECK_TOOL_LANGUAGE_H
#define FOLDCHECK_TOOL_LANGUAGE_H

#include "oracle/ir/module.h"

// Whether the bytes start as LLVM's bitcode or MLIR's bytecode does.
bool is_binary_ir(const char *bytes, size_t size);
// Tells the language from how the IR starts. The bytes are followed by a terminator.
Language language_of_ir(const char *bytes, size_t size, Language if_unclear);

// LLVM's reader of bitcode adds to old data layouts, and its reader of text does not. This gives
// a module that was read from `bytes` the layout of the text that it was made of.
void undo_layout_upgrade(Module *module, const char *bytes, size_t size, const char *source_text);

static inline const char *language_extension(Language language) {
  return language == LANGUAGE_LLVM ? "ll" : "mlir";
}

#endif
