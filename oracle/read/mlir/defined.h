// Reading the dialects of semantics files.
#ifndef FOLDCHECK_READ_MLIR_DEFINED_H
#define FOLDCHECK_READ_MLIR_DEFINED_H

#include "oracle/dialects/defined/defined.h"
#include "oracle/read/mlir/reader.h"

// Serves all of them.
extern const MlirDialectReader defined_reader;
// NULL if none of them has this type.
const Type *mlir_defined_type(MlirReader *reader, const char *text);

#endif
