// Operations with more attributes than Instr has members. Such a row has TRAIT_FIELDS, and its
// `syntax` names the attributes that its meaning uses, with spaces between; a name after a minus
// sign has no bearing on meaning. The reader flattens each of the others to a field, a list of
// integers:
//   absent: none      unit: 1      a number or an array of them: those
//   an array of arrays: their lengths      iterator types: 1 for parallel and 0 for reduction
//   an affine map or set: its codes      an array of maps: a field for each, so it comes last
//
// Instr.symbol is the operation's name, a space and its dictionary, for the printer. The immediates
// are a sum over all else, the number of regions, empty ones too, and each field after its length.
// MLIR has verified the operation, so it is enough for `verify` that the sum still holds.
#ifndef FOLDCHECK_TENSOR_FIELDS_H
#define FOLDCHECK_TENSOR_FIELDS_H

#include "oracle/step/step.h"

enum { FIELDS_SUM, FIELDS_REGIONS, FIELDS_FIRST };

typedef struct {
  const int64_t *items;
  uint32_t count;
} Field;

// Empty past the last one.
Field instr_field(const Instr *instr, uint32_t number);
uint32_t field_dynamic_count(Field field);
// As indexes, with the operands from `*next` on in the place of each DYNAMIC.
TermList field_with_operands(Step *step, uint32_t number, uint32_t *next);

int64_t fields_sum(const Function *function, const Instr *instr);
const char *verify_fields(const Function *function, const Instr *instr);

// clang-format off
#define FIELDS_ROW(op_name, op_meaning, fields, op_traits, ...) \
  {op_name, .meaning = op_meaning, .traits = TRAIT_FIELDS | (op_traits), .form = FORM_CUSTOM, \
   .verify = verify_fields, .syntax = fields, __VA_ARGS__}
#define FIELDS_YIELD(op_name) \
  {op_name, .traits = TRAIT_FIELDS, .form = FORM_RETURN, .verify = verify_fields, .syntax = ""}
// clang-format on
#define SLICE_FIELDS "static_offsets static_sizes static_strides"

// Stands last in a block whose last operation is no terminator here. It is not printed.
#define IMPLICIT_END "scf.end"

#endif
