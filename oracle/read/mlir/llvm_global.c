// Globals of the llvm dialect. An initialiser's region is folded to one constant.
#include "oracle/ir/layout.h"
#include "oracle/print/mlir/llvm_words.h"
#include "oracle/read/mlir/llvm.h"
#include "oracle/support/limits.h"

static const Constant *operand(MlirReader *reader, const MlirOp *op, intptr_t index) {
  MlirValue value = mlirOperationGetOperand(op->handle, index);
  return map_get(&reader->values, &value, sizeof value);
}

static bool is_insertion(const char *name) {
  return strcmp(name, "llvm.insertvalue") == 0 || strcmp(name, "llvm.insertelement") == 0;
}

// Whether the composite was made by an insertion for this operation alone. A chain of such fills in
// one array of members, not one each.
static bool owns_composite(MlirReader *reader, const MlirOp *op) {
  MlirValue composite = mlirOperationGetOperand(op->handle, 0);
  return is_insertion(mlir_name(reader, mlirOpResultGetOwner(composite))) &&
         mlirOpOperandIsNull(mlirOpOperandGetNextUse(mlirValueGetFirstUse(composite)));
}

static const Constant *with_member(MlirReader *reader, const Constant *composite, bool is_owned,
                                   const int64_t *path, uint32_t length, const Constant *member) {
  if (length == 0)
    return member;
  if (!is_owned) {
    const Type *type = composite->type;
    if (type->count > LIMIT_FUNCTION_OPERATIONS || type->scalable)
      mlir_unsupported(reader, "an insertion into a scalable or very long initialiser");
    const Constant **members = ARENA_ARRAY(reader->scratch, const Constant *, type->count);
    for (uint64_t i = 0; i < type->count; i++)
      members[i] = constant_member(reader->arena, composite, i);
    composite = constant_composite(reader->arena, type, members);
  }
  const Constant **slot = (const Constant **)&composite->members[*path];
  *slot = with_member(reader, *slot, false, path + 1, length - 1, member);
  return composite;
}

static bool small_integer(const Constant *constant, int64_t *value) {
  if (constant->kind != CONSTANT_BITS || constant->bits.width > 64)
    return false;
  *value = bits_to_int(constant->bits);
  return true;
}

static const Constant *fold_insertion(MlirReader *reader, MlirOp *op) {
  static const MlirAttributeRow rows[] = {{"position", ROLE_IMMEDIATES}, {0}};
  Instr parts = {0};
  mlir_take_rows(reader, op, rows, &parts);
  int64_t lane;
  if (!parts.immediates.count && small_integer(operand(reader, op, 2), &lane))
    LIST_PUSH(reader->scratch, parts.immediates, lane);
  const Constant *composite = operand(reader, op, 0);
  if (!parts.immediates.count ||
      !type_at_path(composite->type, parts.immediates.items, parts.immediates.count))
    return NULL;
  return with_member(reader, composite, owns_composite(reader, op), parts.immediates.items,
                     parts.immediates.count, operand(reader, op, 1));
}

static const Constant *fold_offset(MlirReader *reader, MlirOp *op) {
  const Layout *layout = layout_of(reader->module->data_layout);
  const Type *type = mlir_take_type(reader, op, "elem_type");
  MlirAttribute indexes = mlir_take(op, "rawConstantIndices");
  uint32_t flags = mlir_llvm_offset_flags(reader, op);
  Constant address = *operand(reader, op, 0);
  address.inbounds = flags != 0;
  if (address.kind != CONSTANT_ADDRESS || address.offset ||
      (flags && flags != (FLAG_INBOUNDS | FLAG_NUSW)))
    return NULL;
  for (intptr_t i = 0, next = 1; i < mlirDenseArrayGetNumElements(indexes); i++) {
    int64_t index = mlirDenseI32ArrayGetElement(indexes, i);
    if (index == MLIR_OPERAND_INDEX && !small_integer(operand(reader, op, next++), &index))
      return NULL;
    bool is_member = i > 0 && type->kind == TYPE_STRUCT;
    const Type *next_type = i == 0 ? type : type_member(type, (uint64_t)index);
    int64_t bytes = is_member ? (int64_t)layout_member_offset(layout, type, (uint64_t)index) : 0;
    if ((!is_member && __builtin_mul_overflow(index, layout_size(layout, next_type), &bytes)) ||
        __builtin_add_overflow(address.offset, bytes, &address.offset))
      return NULL;
    type = next_type;
  }
  return ARENA_COPY(reader->arena, &address, 1);
}

static const Constant *fold_cast(MlirReader *reader, const MlirOp *op, const Type *type) {
  Constant cast = *operand(reader, op, 0);
  bool is_pointer_cast =
      strcmp(op->name, "llvm.bitcast") == 0 || strcmp(op->name, "llvm.addrspacecast") == 0;
  bool keeps_value = cast.kind == CONSTANT_ADDRESS
                         ? strcmp(op->name, "llvm.ptrtoint") == 0 ||
                               (is_pointer_cast && cast.type->kind == TYPE_POINTER)
                         : cast.kind == CONSTANT_BITS && strcmp(op->name, "llvm.inttoptr") == 0;
  cast.type = type;
  return keeps_value ? ARENA_COPY(reader->arena, &cast, 1) : NULL;
}

static const Constant *fold(MlirReader *reader, MlirOp *op) {
  if (mlirOperationGetNumResults(op->handle) != 1)
    return NULL;
  if (mlirOperationGetNumOperands(op->handle) == 0)
    return mlir_read_constant(reader, op);
  if (is_insertion(op->name))
    return fold_insertion(reader, op);
  const Type *type = mlir_type(reader, mlirValueGetType(mlirOperationGetResult(op->handle, 0)));
  if (strcmp(op->name, "llvm.getelementptr") == 0)
    return type->kind == TYPE_POINTER ? fold_offset(reader, op) : NULL;
  return fold_cast(reader, op, type);
}

static const Constant *fold_region(MlirReader *reader, MlirBlock block) {
  reader->values = (Map){0};
  MLIR_EACH_OPERATION(handle, block) {
    MlirOp op = mlir_open(reader, handle);
    if (strcmp(op.name, "llvm.return") == 0)
      return operand(reader, &op, 0);
    const Constant *constant = fold(reader, &op);
    if (!constant)
      mlir_unsupported(reader, "%s in an initialiser", op.name);
    mlir_require_taken(reader, &op);
    MlirValue result = mlirOperationGetResult(handle, 0);
    map_put(reader->scratch, &reader->values, &result, sizeof result, constant);
  }
  mlir_unsupported(reader, "an initialiser that returns nothing");
}

void mlir_llvm_global(MlirReader *reader, MlirOp *op, Global *global) {
  global->type = mlir_take_type(reader, op, "global_type");
  global->symbol = mlir_llvm_symbol(reader, op);
  global->is_constant = mlir_take_flag(reader, op, "constant");
  global->address_space = (uint32_t)mlir_take_int(reader, op, "addr_space", 0);
  global->align = (uint64_t)mlir_take_int(reader, op, "alignment", 0);
  mlir_take(op, "dbg_exprs");
  MlirBlock region = mlir_entry_block(op->handle);
  global->initialiser =
      region.ptr ? fold_region(reader, region) : mlir_take_value(reader, op, global->type);
  // As the translation to LLVM IR has it, only these two linkages make a declaration.
  Linkage linkage = global->symbol.linkage;
  if (!global->initialiser && linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_EXTERN_WEAK)
    global->initialiser = constant_undef(reader->arena, global->type);
}
