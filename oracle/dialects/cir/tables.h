// What the files of the cir dialect share.
#ifndef FOLDCHECK_DIALECTS_CIR_TABLES_H
#define FOLDCHECK_DIALECTS_CIR_TABLES_H

#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "oracle/memory/memory.h"

extern const OpTable cir_arithmetic_table, cir_cast_table, cir_address_table, cir_memory_table,
    cir_composite_table, cir_control_table;

// A row whose types are too rich for a signature.
#define CIR_ROW(op_name, verifier, ...)                                                            \
  {op_name, .form = FORM_CUSTOM, .verify = verifier, __VA_ARGS__}

// Checks operands, `>` and results against a letter each: those of cir_type_is, a digit for the
// type of that operand, or e for the pointee or lane of operand 0. Returns
// NULL, or what is wrong.
const char *cir_check_types(const Function *function, const Instr *instr, const char *letters);
// The same for an operation that has one immediate.
const char *cir_check_immediate(const Function *function, const Instr *instr, const char *letters);

static inline Lane scalar_operand(const Step *step, uint32_t index) {
  return step->operands[index].lanes[0];
}
static inline Term immediate_term(const Step *step, uint32_t width) {
  return term_int(step->terms, width, step->instr->immediates.items[0]);
}

static inline void cir_copy_lanes(Lanes to, Lanes from) {
  memcpy(to.lanes, from.lanes, from.count * sizeof *from.lanes);
}

// A bool occupies a byte, which holds 0 or 1. These change only lanes of that type.
Lanes cir_to_memory(Step *step, Lanes value);
Lanes cir_from_memory(Step *step, Lanes stored);

#endif
