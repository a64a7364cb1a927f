// The parts of the printer of MLIR's llvm dialect.
#ifndef FOLDCHECK_PRINT_MLIR_LLVM_H
#define FOLDCHECK_PRINT_MLIR_LLVM_H

#include "oracle/print/mlir/llvm_words.h"
#include "oracle/print/mlir/parts.h"

// An attribute dictionary, which is left out if it gets no entry.
typedef struct {
  FILE *out;
  const char *opening; // such as " {"; NULL once there is an entry
} Dictionary;
// Starts an entry.
__attribute__((format(printf, 2, 3))) void dictionary_add(Dictionary *dictionary,
                                                          const char *format, ...);
void dictionary_close(const Dictionary *dictionary);

void mlir_llvm_print_type(FILE *out, const Type *type);
bool mlir_llvm_define(MlirPrinter *printer, const char *name, const Constant *constant);
void mlir_llvm_print_function(MlirPrinter *printer, const Function *function);
void mlir_llvm_print_global(MlirPrinter *printer, const Global *global);

// Each of these may print nothing.
void mlir_llvm_print_convention(FILE *out, uint32_t convention);
void mlir_llvm_print_value_promises(FILE *out, const char *opening, const ValueAttributes *value);
void mlir_llvm_add_promises(Dictionary *dictionary, const CallAttributes *promises);

#endif
