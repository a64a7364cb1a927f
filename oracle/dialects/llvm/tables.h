// The tables of the llvm dialect, one a file, and the classes of types that their rows take.
#ifndef FOLDCHECK_DIALECTS_LLVM_TABLES_H
#define FOLDCHECK_DIALECTS_LLVM_TABLES_H

#include "oracle/dialects/llvm/syntax.h"

enum {
  INTEGERS = TYPES_INT | TYPES_ALL_SHAPES,
  FLOATS = TYPES_FLOAT | TYPES_ALL_SHAPES,
  POINTERS = TYPES_POINTER | TYPES_ALL_SHAPES,
  SCALAR_INTEGERS = TYPES_INT | TYPES_SCALAR,
  VECTOR_SHAPES = TYPES_VECTOR | TYPES_SCALABLE,
  VECTORS = TYPES_INT | TYPES_FLOAT | TYPES_POINTER | VECTOR_SHAPES,
  FIRST_CLASS = TYPES_ANY & ~TYPES_INDEX,
};

extern const OpTable llvm_integer_table, llvm_integer_intrinsic_table, llvm_float_table,
    llvm_float_intrinsic_table, llvm_value_table, llvm_vector_table, llvm_reduction_table,
    llvm_vector_intrinsic_table, llvm_control_table;

#endif
