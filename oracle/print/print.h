// Printing IR so that `opt` and `mlir-opt`, 16 and later, parse it. Links neither.
#ifndef FOLDCHECK_PRINT_PRINT_H
#define FOLDCHECK_PRINT_PRINT_H

#include "oracle/ir/module.h"

#include <stdio.h>

// Values and blocks get the names of function_value_names and function_block_names.
void print_llvm(FILE *out, const Module *module);
void print_mlir(FILE *out, const Module *module);

static inline void print_module(FILE *out, const Module *module) {
  (module->language == LANGUAGE_LLVM ? print_llvm : print_mlir)(out, module);
}

void print_llvm_type(FILE *out, const Type *type);
void print_mlir_type(FILE *out, const Type *type);

#endif
