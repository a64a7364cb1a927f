// The tables of the arith dialect, after ArithOps.td. A row's `syntax` is its format
// (print/mlir/printer.h), where its signature does not suggest it.
#ifndef FOLDCHECK_DIALECTS_ARITH_TABLES_H
#define FOLDCHECK_DIALECTS_ARITH_TABLES_H

#include "oracle/step/step.h"

enum {
  FIXED_WIDTH = TYPES_INT | TYPES_ALL_SHAPES,
  INTEGERS = FIXED_WIDTH | TYPES_INDEX,
  FLOATS = TYPES_FLOAT | TYPES_ALL_SHAPES,
};

extern const OpTable arith_integer_table, arith_float_table;

#endif
