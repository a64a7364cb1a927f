// The parts of the reader of MLIR's llvm dialect.
#ifndef FOLDCHECK_READ_MLIR_LLVM_H
#define FOLDCHECK_READ_MLIR_LLVM_H

#include "oracle/read/mlir/parts.h"

// Takes what a function, call or intrinsic promises of itself, its arguments and its result.
void mlir_llvm_promises(MlirReader *reader, MlirOp *op, CallAttributes *into);
SymbolAttributes mlir_llvm_symbol(MlirReader *reader, MlirOp *op);

void mlir_llvm_global(MlirReader *reader, MlirOp *op, Global *global);
// Takes a getelementptr's flags.
uint32_t mlir_llvm_offset_flags(MlirReader *reader, MlirOp *op);

#endif
