// The words of MLIR's llvm dialect, for its printer and its reader.
#ifndef FOLDCHECK_PRINT_MLIR_LLVM_WORDS_H
#define FOLDCHECK_PRINT_MLIR_LLVM_WORDS_H

#include "oracle/dialects/llvm/syntax.h"

extern const Predicates mlir_linkages; // by Linkage

extern const FlagSpelling mlir_conventions[];      // with LLVM's numbers
extern const FlagSpelling mlir_memory_locations[]; // the MemoryBan on reading each

// Of a parameter or result. MLIR can say of `captures` only that there are none.
const char *mlir_value_attribute_name(Arena *arena, const AttributeRow *row);

// The bits of a getelementptr's constant index, and the mark of one that is an operand.
enum { MLIR_INLINE_INDEX_BITS = 29, MLIR_OPERAND_INDEX = INT32_MIN };

#endif
