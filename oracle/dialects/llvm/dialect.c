#include "oracle/dialects/dialects.h"
#include "oracle/dialects/llvm/effects.h"
#include "oracle/dialects/llvm/memory.h"
#include "oracle/dialects/llvm/tables.h"

static const OpTable *const tables[] = {
    &llvm_integer_table,
    &llvm_integer_intrinsic_table,
    &llvm_float_table,
    &llvm_float_intrinsic_table,
    &llvm_value_table,
    &llvm_vector_table,
    &llvm_vector_intrinsic_table,
    &llvm_reduction_table,
    &llvm_control_table,
    &llvm_memory_table,
    &llvm_pointer_table,
    &llvm_call_table,
    &llvm_effect_table,
    NULL,
};

static bool accepts_type(const Type *type) {
  if (type->kind == TYPE_VECTOR)
    return type->element->kind != TYPE_VECTOR && accepts_type(type->element);
  if (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY)
    return type->family == FAMILY_LLVM;
  return type->kind != TYPE_INDEX && type->kind != TYPE_MEMREF && type->sign == SIGNLESS &&
         type->family != FAMILY_CIR;
}

const Dialect llvm_dialect = {
    .name = "llvm", .tables = tables, .family = FAMILY_LLVM, .accepts_type = accepts_type};
