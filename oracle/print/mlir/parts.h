// The parts of the MLIR printer, as they see each other.
#ifndef FOLDCHECK_PRINT_MLIR_PARTS_H
#define FOLDCHECK_PRINT_MLIR_PARTS_H

#include "oracle/print/mlir/printer.h"

// All that follows the results' names.
void mlir_print_instr(MlirPrinter *printer, const Instr *instr);
// In generic form, from the text that an unknown operation or one with fields has kept.
void mlir_print_as_read(MlirPrinter *printer, const Instr *instr);
// With its braces.
void mlir_print_region(MlirPrinter *printer, BlockId entry, bool label_entry);
void mlir_print_types(FILE *out, const Type *const *types, uint32_t count);
// The `flags` hook of the dialects that have arith's attributes.
void mlir_print_arith_flags(MlirPrinter *printer, const Instr *instr);
// NULL for the builtin family.
const MlirDialectPrinter *mlir_family_printer(TypeFamily family);
// `keyword @name(parameters) -> results`, then `suffix`, the body if there is one, and a newline.
void mlir_print_plain_function(MlirPrinter *printer, const char *keyword, const char *suffix);
// A line `%name = op literal`.
void mlir_define_literal(MlirPrinter *printer, const char *name, const char *op,
                         const Constant *constant);
// A line `%name = op : type`.
void mlir_define_typed(MlirPrinter *printer, const char *name, const char *op, const Type *type);

#endif
