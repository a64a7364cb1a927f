#include "oracle/dialects/dialects.h"
#include "oracle/dialects/spirv/tables.h"
#include "oracle/ir/signature.h"

static const OpTable *const tables[] = {
    &spirv_arithmetic_table, &spirv_bit_table,   &spirv_logical_table, &spirv_composite_table,
    &spirv_extended_table,   &spirv_float_table, &spirv_control_table, NULL,
};

static bool accepts_type(const Type *type) {
  switch (type->kind) {
  case TYPE_INT:
    return type == type_int(1) ||
           (type->family == FAMILY_BUILTIN && type_in_class(type, TYPES_STANDARD | TYPES_SCALAR));
  case TYPE_FLOAT:
    return type->family == FAMILY_BUILTIN && type->format != FLOAT_BFLOAT;
  case TYPE_VECTOR:
    return !type->scalable && type->element->kind != TYPE_VECTOR && accepts_type(type->element) &&
           ((type->count >= 2 && type->count <= 4) || type->count == 8 || type->count == 16);
  case TYPE_ARRAY: // MLIR's parser refuses an array of longer vectors
    return type->family == FAMILY_SPIRV && type->count > 0 && accepts_type(type->element) &&
           (type->element->kind != TYPE_VECTOR || type->element->count <= 4);
  case TYPE_STRUCT:
    for (uint64_t i = 0; i < type->count; i++)
      if (!accepts_type(type->members[i]))
        return false;
    return type->family == FAMILY_SPIRV;
  default:
    return false;
  }
}

const char *spirv_verify_counts(const Function *function, const Instr *instr) {
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (signature_operand(instr->op, i) == 'N' && operand_type(function, instr, i)->width == 1)
      return "a boolean is no integer in SPIR-V";
  return NULL;
}

const Dialect spirv_dialect = {
    .name = "spirv", .tables = tables, .family = FAMILY_SPIRV, .accepts_type = accepts_type};
