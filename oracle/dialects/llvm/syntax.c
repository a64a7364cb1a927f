#include "oracle/dialects/llvm/syntax.h"

#include "oracle/dialects/dialects.h"
#include "oracle/ir/module.h"
#include "oracle/support/list.h"
#include "oracle/support/map.h"

static const char dialect_prefix[] = "llvm.";
static const char intrinsic_prefix[] = "llvm.intr.";

bool op_is_intrinsic(const OpInfo *op) {
  return strncmp(op->name, intrinsic_prefix, strlen(intrinsic_prefix)) == 0;
}

IntrinsicSyntax intrinsic_syntax(const OpInfo *op) {
  return op->syntax ? *(const IntrinsicSyntax *)op->syntax : (IntrinsicSyntax){.overloads = "0"};
}

const char *op_llvm_name(const OpInfo *op) {
  if (op->llvm_name)
    return op->llvm_name;
  return op->name + strlen(op_is_intrinsic(op) ? intrinsic_prefix : dialect_prefix);
}

const OpInfo *op_with_llvm_name(const char *name) {
  static Arena arena;
  static Map by_name;
  if (by_name.count)
    return map_get_name(&by_name, name);
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    if (op_dialect(op) == &llvm_dialect && op->form != FORM_CONDITIONAL)
      map_put_name(
          &arena, &by_name,
          arena_format(&arena, "%s%s", op_is_intrinsic(op) ? dialect_prefix : "", op_llvm_name(op)),
          op);
  }
  return map_get_name(&by_name, name);
}

static const Type *function_llvm_type(Arena *arena, const Function *function) {
  const ValueIds *parameters = function_parameters(function);
  const Type **members = ARENA_ARRAY(arena, const Type *, parameters->count);
  for (uint32_t i = 0; i < parameters->count; i++)
    members[i] = value_type(function, parameters->items[i]);
  return type_intern(
      (Type){.kind = TYPE_FUNCTION,
             .family = FAMILY_LLVM,
             .variadic = function->variadic,
             .element = function->results.count ? function->results.items[0] : type_void(),
             .members = members,
             .count = parameters->count});
}

const Type *stated_call_type(Arena *arena, const Function *function, const Instr *call) {
  const Function *callee = call->symbol ? module_function(function->module, call->symbol) : NULL;
  return !call->type && callee && callee->variadic ? function_llvm_type(arena, callee) : call->type;
}
