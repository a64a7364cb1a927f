#ifndef FOLDCHECK_DIALECTS_LINALG_TABLES_H
#define FOLDCHECK_DIALECTS_LINALG_TABLES_H

#include "oracle/ir/op.h"

// The row of every operation that has indexing maps and a body, as matmul and the convolutions do.
// Its fields are the iterator types, where it states them, and then a map for each operand.
#define LINALG_STRUCTURED "linalg.generic"

extern const OpTable linalg_packing_table;

#endif
