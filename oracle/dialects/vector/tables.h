#ifndef FOLDCHECK_DIALECTS_VECTOR_TABLES_H
#define FOLDCHECK_DIALECTS_VECTOR_TABLES_H

#include "oracle/dialects/arith/types.h"
#include "oracle/ir/signature.h"

// Scalable vectors have no semantics in this dialect.
enum { VECTORS = TYPES_INT | TYPES_INDEX | TYPES_FLOAT | TYPES_VECTOR };

extern const OpTable vector_reduction_table;

#endif
