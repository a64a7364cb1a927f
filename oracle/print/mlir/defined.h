// Printing the dialects of semantics files, in generic form.
#ifndef FOLDCHECK_PRINT_MLIR_DEFINED_H
#define FOLDCHECK_PRINT_MLIR_DEFINED_H

#include "oracle/dialects/defined/defined.h"
#include "oracle/print/mlir/printer.h"

// Serves all of them.
extern const MlirDialectPrinter defined_printer;
// A view of the function for printing alone, in which each value that a defined operation takes or
// gives has that dialect's spelling as the Type.name of its type.
const Function *mlir_respell_types(Arena *arena, const Function *function);

#endif
