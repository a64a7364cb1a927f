#include "oracle/read/outline.h"

#include "oracle/read/mlir/parts.h"

static const char *attribute_text(MlirReader *reader, MlirAttribute attribute) {
  if (mlirAttributeIsAString(attribute))
    return mlir_string(reader, mlirStringAttrGetValue(attribute));
  if (!mlirAttributeIsAArray(attribute))
    return mlir_attribute_text(reader, attribute);
  const char *text = "";
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(attribute); i++)
    text = arena_format(reader->arena, "%s%s%s", text, i ? " " : "",
                        attribute_text(reader, mlirArrayAttrGetElement(attribute, i)));
  return text;
}

static void read_operands(MlirReader *reader, const Map *made, MlirOperation handle,
                          OutlineOp *op) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(handle); i++) {
    MlirValue value = mlirOperationGetOperand(handle, i);
    void *owner = mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value).ptr : NULL;
    OutlineOp *maker = map_get(made, &owner, sizeof owner);
    if (maker)
      maker->uses++;
    LIST_PUSH(reader->arena, op->operands,
              (OutlineOperand){maker, mlir_type_text(reader, mlirValueGetType(value))});
  }
}

static const OutlineOp *outline(MlirReader *reader, Map *made, MlirOperation handle) {
  Arena *arena = reader->arena;
  OutlineOp *op = ARENA_NEW(arena, OutlineOp);
  op->name = mlir_name(reader, handle);
  op->result_count = (uint32_t)mlirOperationGetNumResults(handle);
  MlirLocation location = mlirOperationGetLocation(handle);
  if (mlirLocationIsAFileLineColRange(location)) {
    const char *file =
        mlir_string(reader, mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)));
    op->file = strpbrk(file, "\n{") ? NULL : file; // the parser names a text by the text itself
    op->line = (uint32_t)mlirLocationFileLineColRangeGetStartLine(location);
  }
  read_operands(reader, made, handle, op);
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(handle); i++) {
    MlirNamedAttribute named = mlirOperationGetAttribute(handle, i);
    map_put_name(arena, &op->attributes, mlir_string(reader, mlirIdentifierStr(named.name)),
                 attribute_text(reader, named.attribute));
  }
  map_put(arena, made, &handle.ptr, sizeof handle.ptr, op);
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(handle); i++)
    for (MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(handle, i)); block.ptr;
         block = mlirBlockGetNextInRegion(block))
      MLIR_EACH_OPERATION(inner, block)
  LIST_PUSH(arena, op->body, outline(reader, made, inner));
  return op;
}

const OutlineOp *read_mlir_outline(Arena *arena, const char *bytes, size_t size, ReadError *error) {
  MlirReader reader = {.arena = arena, .file_arena = arena, .scratch = arena};
  MlirModule module = mlir_parse(&reader, bytes, size, error);
  if (!module.ptr)
    return NULL;
  const OutlineOp *top = outline(&reader, &(Map){0}, mlirModuleGetOperation(module));
  mlirModuleDestroy(module);
  return top;
}
