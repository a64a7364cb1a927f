// Keeps what has no semantics as text (dialects/builtin/unknown.h).
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/read/mlir/parts.h"

bool mlir_attempt(MlirReader *reader, void (*action)(MlirReader *, void *), void *subject) {
  jmp_buf escape;
  jmp_buf *outer = reader->on_unsupported;
  reader->on_unsupported = &escape;
  if (setjmp(escape) != 0) {
    reader->on_unsupported = outer;
    return false;
  }
  action(reader, subject);
  reader->on_unsupported = outer;
  return true;
}

static void read_type(MlirReader *reader, void *type) { mlir_type(reader, *(MlirType *)type); }

const Type *mlir_value_type(MlirReader *reader, MlirType type) {
  if (reader->keeps_unknown && !mlir_attempt(reader, read_type, &type))
    return type_unknown(mlir_type_text(reader, type));
  return mlir_type(reader, type);
}

// Properties go in the dictionary too, where every version takes them.
const char *mlir_name_and_dictionary(MlirReader *reader, const MlirOp *op) {
  uint32_t count = op->attributes.count;
  MlirNamedAttribute *named = ARENA_ARRAY(reader->scratch, MlirNamedAttribute, count);
  for (uint32_t i = 0; i < count; i++) {
    MlirStringRef name = mlirStringRefCreateFromCString(op->attributes.items[i].name);
    named[i] = mlirNamedAttributeGet(mlirIdentifierGet(reader->context, name),
                                     op->attributes.items[i].value);
  }
  return arena_format(
      reader->arena, "%s%s%s", op->name, count ? " " : "",
      count ? mlir_attribute_text(reader, mlirDictionaryAttrGet(reader->context, count, named))
            : "");
}

void mlir_keep_unknown(MlirReader *reader, MlirOperation handle, Instr *instr) {
  const char *name = mlir_name(reader, handle);
  if (mlirOperationGetNumSuccessors(handle) || strpbrk(name, " \"\\\n"))
    mlir_unsupported(reader, "the operation %s", name);
  bool is_last = !mlirOperationGetNextInBlock(handle).ptr;
  MlirOp op = mlir_open_fully(reader, handle);
  *instr = (Instr){.op = op_named(is_last ? UNKNOWN_TERMINATOR : UNKNOWN_OP),
                   .results = instr->results,
                   .regions = instr->regions,
                   .symbol = mlir_name_and_dictionary(reader, &op)};
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(handle); i++)
    LIST_PUSH(reader->arena, instr->operands,
              mlir_value(reader, mlirOperationGetOperand(handle, i)));
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(handle); i++)
    LIST_PUSH(reader->arena, instr->immediates,
              mlirRegionGetFirstBlock(mlirOperationGetRegion(handle, i)).ptr != NULL);
}
