// A function's body, in two passes, since a block may use what a later one defines.
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/ir/verify.h"
#include "oracle/read/mlir/parts.h"
#include "oracle/support/limits.h"
#include "oracle/tensor/fields.h"

typedef struct {
  MlirOp op;
  Instr *instr;
  const Constant *constant;
} Pending;

typedef struct {
  MlirReader *reader;
  LIST(Pending) pending;
  uint32_t operation_count;
} Body;

static void remember(MlirReader *reader, Map *ids, const void *handle, uint32_t id) {
  map_put(reader->scratch, ids, &handle, sizeof handle, ARENA_COPY(reader->scratch, &id, 1));
}

static uint32_t recall(MlirReader *reader, const Map *ids, const void *handle) {
  const uint32_t *id = map_get(ids, &handle, sizeof handle);
  if (!id)
    mlir_unsupported(reader, "a value defined outside the function");
  return *id;
}

ValueId mlir_value(MlirReader *reader, MlirValue value) {
  return recall(reader, &reader->values, value.ptr);
}

static const Type *type_of(MlirReader *reader, MlirValue value) {
  const Type *type = mlir_value_type(reader, mlirValueGetType(value));
  if (type_lane_count(type, 1) > LIMIT_LANES)
    mlir_past_limit(reader, "a value", LIMIT_LANES, "lanes");
  return type;
}

static void declare_constant(MlirReader *reader, const MlirOp *op, const Constant *constant) {
  MlirValue result = mlirOperationGetResult(op->handle, 0);
  type_of(reader, result);
  ValueId id = function_add_constant(reader->function, constant);
  const char *name = mlir_result_name(reader, op->handle, 0);
  Value *value = value_of(reader->function, id);
  value->name = name ? arena_string(reader->arena, name) : NULL;
  value->dialect = dialect_named(mlir_dialect_reader(op->name)->name);
  remember(reader, &reader->values, result.ptr, id);
}

static const OpInfo *row_named(const char *name) {
  const OpInfo *row = op_named(name);
  const MlirDialectReader *dialect = row ? NULL : mlir_dialect_reader(name);
  return dialect && dialect->row ? dialect->row(name) : row;
}

static void read_constant(MlirReader *reader, void *pending_pointer) {
  Pending *pending = pending_pointer;
  pending->constant = mlir_read_constant(reader, &pending->op);
}

static const Constant *constant_of(MlirReader *reader, MlirOp op) {
  Pending pending = {op};
  if (reader->keeps_unknown)
    mlir_attempt(reader, read_constant, &pending);
  else
    read_constant(reader, &pending);
  return pending.constant;
}

static bool is_placeholder(const MlirOp *op) {
  return name_is_placeholder(op->name) && !mlirOperationGetNumRegions(op->handle) &&
         mlirOperationGetNextInBlock(op->handle).ptr;
}

static BlockId declare_region(Body *body, MlirRegion region, bool is_body);

static void declare_operation(Body *body, BlockId block, MlirOperation handle) {
  MlirReader *reader = body->reader;
  if (++body->operation_count > LIMIT_FUNCTION_OPERATIONS)
    mlir_past_limit(reader, "a function", LIMIT_FUNCTION_OPERATIONS, "operations");
  MlirOp op = mlir_open(reader, handle);
  const OpInfo *row = row_named(op.name);
  row = row ? row : mlir_row_for_tensors(reader, &op);
  const Constant *constant = row ? NULL : constant_of(reader, op);
  if (constant) {
    declare_constant(reader, &op, constant);
    return;
  }
  if (row ? strncmp(row->name, UNKNOWN_OP, strlen(UNKNOWN_OP)) == 0
          : !reader->keeps_unknown && !is_placeholder(&op))
    mlir_unsupported(reader, "the operation %s", op.name);
  Instr *instr = instr_new(reader->function, row ? row : op_named(UNKNOWN_OP), NULL, 0);
  for (uint32_t i = 0; i < mlirOperationGetNumResults(handle); i++) {
    MlirValue result = mlirOperationGetResult(handle, i);
    remember(reader, &reader->values, result.ptr,
             instr_add_result(reader->function, instr, type_of(reader, result),
                              mlir_result_name(reader, handle, i)));
  }
  LIST_PUSH(reader->arena, reader->function->blocks.items[block].instrs, instr);
  LIST_PUSH(reader->scratch, body->pending, (Pending){op, instr});
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(handle); i++) {
    MlirRegion region = mlirOperationGetRegion(handle, i);
    if (mlirRegionGetFirstBlock(region).ptr)
      LIST_PUSH(reader->arena, instr->regions, declare_region(body, region, false));
  }
}

// The terminators of scf.parallel and scf.forall hold regions, and one of those has no terminator.
static void end_block(MlirReader *reader, BlockId id, MlirBlock block) {
  const char *owner = mlir_name(reader, mlirBlockGetParentOperation(block));
  if (strcmp(owner, "scf.parallel") == 0 || strncmp(owner, "scf.forall", strlen("scf.forall")) == 0)
    LIST_PUSH(reader->arena, reader->function->blocks.items[id].instrs,
              instr_new(reader->function, op_named(IMPLICIT_END), NULL, 0));
}

// Returns the entry. That of the function's own region exists already.
static BlockId declare_region(Body *body, MlirRegion region, bool is_body) {
  MlirReader *reader = body->reader;
  MlirBlock entry = mlirRegionGetFirstBlock(region);
  for (MlirBlock block = entry; block.ptr; block = mlirBlockGetNextInRegion(block)) {
    BlockId id = is_body && block.ptr == entry.ptr ? 0 : function_add_block(reader->function, NULL);
    remember(reader, &reader->blocks, block.ptr, id);
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++) {
      MlirValue argument = mlirBlockGetArgument(block, i);
      remember(reader, &reader->values, argument.ptr,
               function_add_parameter(reader->function, id, type_of(reader, argument),
                                      mlir_argument_name(reader, argument)));
    }
    MLIR_EACH_OPERATION(op, block)
    declare_operation(body, id, op);
    end_block(reader, id, block);
  }
  return recall(reader, &reader->blocks, entry.ptr);
}

// The successors' arguments are the last operands, in order.
static void connect_successors(MlirReader *reader, const MlirOp *op, Instr *instr) {
  uint32_t argument_count = 0;
  intptr_t count = mlirOperationGetNumSuccessors(op->handle);
  for (intptr_t i = 0; i < count; i++)
    argument_count += (uint32_t)mlirBlockGetNumArguments(mlirOperationGetSuccessor(op->handle, i));
  if (argument_count > instr->operands.count)
    mlir_unsupported(reader, "%s with too few operands for its successors", op->name);
  instr->operands.count -= argument_count;
  for (uint32_t i = 0, next = instr->operands.count; i < count; i++) {
    MlirBlock block = mlirOperationGetSuccessor(op->handle, i);
    uint32_t taken = (uint32_t)mlirBlockGetNumArguments(block);
    instr_add_successor(reader->function, instr, recall(reader, &reader->blocks, block.ptr),
                        taken ? instr->operands.items + next : NULL, taken);
    next += taken;
  }
}

// Generic form holds the cases of a switch as dense elements.
static void read_cases(MlirReader *reader, MlirOp *op, Instr *instr) {
  mlir_take(op, "case_operand_segments");
  MlirAttribute values = mlir_take(op, "case_values");
  if (!values.ptr || instr->operands.count != 1 || instr->successors.count < 2)
    return;
  const Type *type = operand_type(reader->function, instr, 0);
  const Constant *cases =
      mlir_constant(reader, values, type_vector(type, instr->successors.count - 1, false));
  for (uint32_t i = 0; i + 1 < instr->successors.count; i++)
    LIST_PUSH(reader->arena, instr->operands,
              function_add_constant(reader->function, constant_member(reader->arena, cases, i)));
}

static const MlirAttributeRow structural_attributes[] = {
    {"operandSegmentSizes"}, {"operand_segment_sizes"}, {"branch_weights"}, {0}};

static void connect(MlirReader *reader, void *pending) {
  MlirOp *op = &((Pending *)pending)->op;
  Instr *instr = ((Pending *)pending)->instr;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op->handle); i++)
    LIST_PUSH(reader->arena, instr->operands,
              mlir_value(reader, mlirOperationGetOperand(op->handle, i)));
  connect_successors(reader, op, instr);
  const MlirDialectReader *dialect = mlir_dialect_reader(op->name);
  if (dialect->instr)
    dialect->instr(reader, op, instr);
  mlir_read_fields(reader, op, instr);
  if (instr->op->form == FORM_SWITCH)
    read_cases(reader, op, instr);
  mlir_take_rows(reader, op, dialect->attributes, instr);
  mlir_take_rows(reader, op, structural_attributes, instr);
  mlir_require_taken(reader, op);
}

// MLIR does not compare a function's type with the returns of another dialect.
static bool returns_other_types(const Function *function, const Instr *instr) {
  if (instr->operands.count != function->results.count)
    return true;
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != function->results.items[i])
      return true;
  return false;
}

// A call's callee may not be read yet, and what a region holds is connected after its operation.
static void keep_unverified(const Body *body) {
  LIST_EACH (pending, body->pending)
    if (pending->instr->op->form != FORM_CALL &&
        instr_verify(body->reader->function, pending->instr))
      mlir_keep_unknown(body->reader, pending->op.handle, pending->instr);
}

void mlir_read_body(MlirReader *reader, MlirOperation function) {
  Body body = {reader};
  reader->values = reader->blocks = (Map){0};
  declare_region(&body, mlirOperationGetRegion(function, 0), true);
  LIST_EACH (pending, body.pending) {
    if (!reader->keeps_unknown && !instr_is_unknown(pending->instr))
      connect(reader, pending);
    else if (instr_is_unknown(pending->instr) || !mlir_attempt(reader, connect, pending))
      mlir_keep_unknown(reader, pending->op.handle, pending->instr);
    if (pending->instr->op->form == FORM_RETURN &&
        mlirOperationEqual(mlirOperationGetParentOperation(pending->op.handle), function) &&
        returns_other_types(reader->function, pending->instr))
      mlir_unsupported(reader, "%s of other types than the function's", pending->op.name);
  }
  LIST_EACH (pending, body.pending)
    if (pending->instr->op->traits & TRAIT_FIELDS)
      pending->instr->immediates.items[FIELDS_SUM] = fields_sum(reader->function, pending->instr);
  if (reader->keeps_unknown)
    keep_unverified(&body);
  const MlirDialectReader *dialect = mlir_dialect_reader(reader->function->dialect->name);
  if (dialect->body)
    dialect->body(reader, reader->function);
  if (function_is_declaration(reader->function))
    mlir_unsupported(reader, "a body with no terminator");
}
