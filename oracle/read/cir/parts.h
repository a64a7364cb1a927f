// The hooks of the ClangIR reader (read/mlir/reader.h), and what its files share.
#ifndef FOLDCHECK_READ_CIR_PARTS_H
#define FOLDCHECK_READ_CIR_PARTS_H

#include "oracle/read/cir/parser.h"

void cir_read_module(MlirReader *reader, MlirOp *op);
const Type *cir_read_function(MlirReader *reader, MlirOp *op, Function *function);
void cir_read_global(MlirReader *reader, MlirOp *op, Global *global);

// The meaning of an enumerator given by number or by name, or `absent`.
uint32_t cir_take_enumerator(MlirReader *reader, MlirOp *op, const char *name,
                             const CirEnumerator *table, uint32_t absent);
// What functions and calls both carry: a convention, side effects, and promises about arguments.
void cir_take_call_attributes(MlirReader *reader, MlirOp *op, CallAttributes *attributes);

// The rows of operations with regions, and of their terminators. They have no meaning of their
// own, and last only until the body is flattened. NULL for any other name.
const OpInfo *cir_structured_row(const char *name);
// Turns scopes, conditionals, loops and switches into blocks and branches. The operands of a
// cir.case are its labels.
void cir_flatten(MlirReader *reader, Function *function);

#endif
