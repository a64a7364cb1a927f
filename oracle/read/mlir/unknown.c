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
static const char *dictionary_of(MlirReader *reader, MlirOperation handle) {
  MlirOp op = mlir_open_fully(reader, handle);
  MlirNamedAttribute *named = ARENA_ARRAY(reader->scratch, MlirNamedAttribute, op.attributes.count);
  for (uint32_t i = 0; i < op.attributes.count; i++) {
    MlirStringRef name = mlirStringRefCreateFromCString(op.attributes.items[i].name);
    named[i] = mlirNamedAttributeGet(mlirIdentifierGet(reader->context, name),
                                     op.attributes.items[i].value);
  }
  MlirAttribute dictionary = mlirDictionaryAttrGet(reader->context, op.attributes.count, named);
  return op.attributes.count ? mlir_attribute_text(reader, dictionary) : NULL;
}

void mlir_keep_unknown(MlirReader *reader, MlirOperation handle, Instr *instr) {
  const char *name = mlir_name(reader, handle);
  if (mlirOperationGetNumSuccessors(handle) || strpbrk(name, " \"\\\n"))
    mlir_unsupported(reader, "the operation %s", name);
  bool is_last = !mlirOperationGetNextInBlock(handle).ptr;
  const char *dictionary = dictionary_of(reader, handle);
  *instr = (Instr){.op = op_named(is_last ? UNKNOWN_TERMINATOR : UNKNOWN_OP),
                   .results = instr->results,
                   .regions = instr->regions,
                   .symbol = dictionary ? arena_format(reader->arena, "%s %s", name, dictionary)
                                        : arena_string(reader->arena, name)};
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(handle); i++)
    LIST_PUSH(reader->arena, instr->operands,
              mlir_value(reader, mlirOperationGetOperand(handle, i)));
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(handle); i++)
    LIST_PUSH(reader->arena, instr->immediates,
              mlirRegionGetFirstBlock(mlirOperationGetRegion(handle, i)).ptr != NULL);
}
