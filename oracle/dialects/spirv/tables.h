// The tables of the spirv dialect, one a file. Sections are those of SPIR-V 1.6. A row's `syntax`
// is its format (print/mlir/printer.h), where its signature does not suggest it.
#ifndef FOLDCHECK_DIALECTS_SPIRV_TABLES_H
#define FOLDCHECK_DIALECTS_SPIRV_TABLES_H

#include "oracle/step/step.h"

enum {
  INTEGERS = TYPES_STANDARD | TYPES_FIXED_SHAPES,
  BOOLEANS = TYPES_BOOL | TYPES_FIXED_SHAPES,
  FLOATS = TYPES_FLOAT | TYPES_FIXED_SHAPES,
  VECTORS = TYPES_BOOL | TYPES_STANDARD | TYPES_FLOAT | TYPES_VECTOR,
};

extern const OpTable spirv_arithmetic_table, spirv_bit_table, spirv_logical_table,
    spirv_composite_table, spirv_extended_table, spirv_float_table, spirv_control_table;

// The result of `op`. Where `applies` holds, an overflow under NoSignedWrap or NoUnsignedWrap is
// undefined behaviour, not poison.
Term spirv_decorated(Step *step, TermOperator op, Term a, Term b, Term applies);
// Refuses a boolean where the signature has N.
const char *spirv_verify_counts(const Function *function, const Instr *instr);

#endif
