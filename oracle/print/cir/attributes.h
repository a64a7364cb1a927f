// The text of ClangIR's types and constants, with no aliases.
#ifndef FOLDCHECK_PRINT_CIR_ATTRIBUTES_H
#define FOLDCHECK_PRINT_CIR_ATTRIBUTES_H

#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "oracle/print/mlir/printer.h"

void cir_print_type(FILE *out, const Type *type);
// `addrspace(...)`.
void cir_print_space(FILE *out, CirSpace space);
// With its type.
void cir_print_constant(MlirPrinter *printer, const Constant *constant);

#endif
