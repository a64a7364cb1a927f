// The list of dialects, and the readers of those that need little more than a table.
#include "oracle/read/mlir/defined.h"
#include "oracle/read/mlir/parts.h"
#include "oracle/tensor/descriptor.h"

static const MlirAttributeRow call_attributes[] = {{"callee", ROLE_CALLEE}, {"no_inline"}, {0}};

// They guide bufferization. Only that a tensor's buffer is not to be written is a promise.
static void take_buffer_hints(MlirReader *reader, MlirOp *op, const char *name,
                              CallAttributes *into) {
  static const MlirAttributeRow hints[] = {
      {"bufferization.access"}, {"bufferization.buffer_layout"}, {0}};
  MlirAttribute list = mlir_take(op, name);
  for (intptr_t i = 0; list.ptr && i < mlirArrayAttrGetNumElements(list); i++) {
    MlirOp entries = mlir_open_dictionary(reader, op, mlirArrayAttrGetElement(list, i));
    mlir_take_rows(reader, &entries, hints, NULL);
    const char *is_writable = mlir_take_text(reader, &entries, "bufferization.writable");
    MlirType type = mlirTypeAttrGetValue(mlir_take(op, "function_type"));
    if (is_writable && strcmp(is_writable, "false") == 0 &&
        i < mlirFunctionTypeGetNumInputs(type) &&
        mlirTypeIsATensor(mlirFunctionTypeGetInput(type, i)))
      attributes_edit_parameter(reader->arena, into, (uint32_t)i)->flags |= VALUE_NOWRITE;
    mlir_require_taken(reader, &entries);
  }
}

static const Type *read_func(MlirReader *reader, MlirOp *op, Function *function) {
  const char *visibility = mlir_take_text(reader, op, "sym_visibility");
  bool has_body = mlir_entry_block(op->handle).ptr;
  if (has_body && visibility && strcmp(visibility, "private") == 0)
    function->symbol.linkage = LINKAGE_PRIVATE;
  mlir_take(op, "no_inline");
  if (!reader->keeps_unknown) {
    take_buffer_hints(reader, op, "arg_attrs", &function->attributes);
    take_buffer_hints(reader, op, "res_attrs", ARENA_NEW(reader->scratch, CallAttributes));
  }
  return NULL;
}

static const MlirDialectReader func_reader = {"func", .attributes = call_attributes,
                                              .function_op = "func.func", .function = read_func};

static const MlirAttributeRow arith_attributes[] = {{"overflowFlags", ROLE_FLAG_LIST},
                                                    {"fastmath", ROLE_FLAG_LIST},
                                                    {"isExact", ROLE_FLAG, FLAG_EXACT},
                                                    {"predicate", ROLE_PREDICATE},
                                                    {0}};
static const MlirDialectReader arith_reader = {"arith", .constant = mlir_take_value,
                                               .attributes = arith_attributes};

static const MlirDialectReader math_reader = {"math", .attributes = arith_attributes};

static const MlirAttributeRow index_attributes[] = {{"pred", ROLE_PREDICATE}, {0}};
static const MlirDialectReader index_reader = {"index", .constant = mlir_take_value,
                                               .attributes = index_attributes};

static const MlirAttributeRow memref_attributes[] = {
    {"alignment", ROLE_ALIGN}, {"nontemporal"}, {"name", ROLE_CALLEE}, {0}};

// It is printed as it was read.
static void read_memref_global(MlirReader *reader, MlirOp *op, Global *global) {
  const Type *memref = mlir_take_type(reader, op, "type");
  if (!memref_array_type(memref))
    mlir_unsupported(
        reader, "a memref.global that is empty or has a layout, or whose elements are no words");
  global->type = memref_array_type(memref);
  global->address_space = memref->address_space;
  global->is_constant = mlir_take_flag(reader, op, "constant");
  global->align = (uint64_t)mlir_take_int(reader, op, "alignment", 0);
  MlirAttribute value = mlir_take(op, "initial_value");
  if (value.ptr)
    global->initialiser = mlirAttributeIsAUnit(value) ? constant_undef(reader->arena, global->type)
                                                      : mlir_constant(reader, value, global->type);
  global->verbatim = mlir_verbatim(reader, op->handle);
}

static const MlirDialectReader memref_reader = {"memref", .attributes = memref_attributes,
                                                .global_op = "memref.global",
                                                .global = read_memref_global};

void mlir_put_composite_first(MlirReader *reader, MlirOp *op, Instr *instr) {
  (void)reader;
  if (instr->op->form != FORM_INSERT_MEMBER && strcmp(op->name, "vector.insert") != 0 &&
      strcmp(op->name, "vector.insert_strided_slice") != 0)
    return;
  ValueId member = instr->operands.items[0];
  instr->operands.items[0] = instr->operands.items[1];
  instr->operands.items[1] = member;
}

// A reduction takes the mask of the vector.mask around it as its last operand.
static void read_vector_instr(MlirReader *reader, MlirOp *op, Instr *instr) {
  mlir_put_composite_first(reader, op, instr);
  if (!strstr(op->name, "reduction"))
    return;
  MlirOperation parent = mlirOperationGetParentOperation(op->handle);
  if (strcmp(mlir_name(reader, parent), "vector.mask") == 0)
    LIST_PUSH(reader->arena, instr->operands,
              mlir_value(reader, mlirOperationGetOperand(parent, 0)));
}

static const MlirAttributeRow vector_attributes[] = {{"static_position", ROLE_IMMEDIATES},
                                                     {"mask", ROLE_IMMEDIATES},
                                                     {"mask_dim_sizes", ROLE_IMMEDIATES},
                                                     {"permutation", ROLE_IMMEDIATES},
                                                     {"reduction_dims", ROLE_IMMEDIATES},
                                                     {"offsets", ROLE_IMMEDIATES},
                                                     {"sizes"},   // the result's type has them
                                                     {"strides"}, // MLIR allows only 1
                                                     {"kind", ROLE_PREDICATE},
                                                     {"fastmath", ROLE_FLAG_LIST},
                                                     {0}};
static const MlirDialectReader vector_reader = {"vector", .instr = read_vector_instr,
                                                .attributes = vector_attributes};

static const MlirAttributeRow scf_attributes[] = {
    {"unsignedCmp", ROLE_FLAG, FLAG_NUW}, {"cases", ROLE_IMMEDIATES}, {"no_inline"}, {0}};
static const MlirDialectReader scf_reader = {"scf", .attributes = scf_attributes};

static const Constant *read_poison(MlirReader *reader, MlirOp *op, const Type *type) {
  static const MlirAttributeRow rows[] = {{"value", ROLE_DEFAULT, .text = "#ub.poison"}, {0}};
  if (strcmp(op->name, "ub.poison") != 0)
    return NULL;
  mlir_take_rows(reader, op, rows, NULL);
  return constant_poison(reader->arena, type);
}

static const MlirDialectReader ub_reader = {"ub", .constant = read_poison};

// A cast between `index` and an integer tells which width the lowering chose.
static void read_cast(MlirReader *reader, MlirOp *op, Instr *instr) {
  (void)op;
  if (instr->operands.count != 1 || instr->results.count != 1)
    return;
  const Type *from = operand_type(reader->function, instr, 0);
  const Type *to = result_type(reader->function, instr, 0);
  uint64_t lanes = MIN(type_lane_count(from, 1), type_lane_count(to, 1));
  for (uint64_t i = 0; i < lanes; i++) {
    const Type *a = type_of_lane(from, i, 1);
    const Type *b = type_of_lane(to, i, 1);
    if (a->kind == TYPE_INT && b->kind == TYPE_INDEX)
      mlir_settle_index_width(reader, a->width);
    if (a->kind == TYPE_INDEX && b->kind == TYPE_INT)
      mlir_settle_index_width(reader, b->width);
  }
}

static const MlirDialectReader builtin_reader = {"builtin", .instr = read_cast};

extern const MlirDialectReader affine_reader, cir_reader, linalg_reader, llvm_reader, spirv_reader;

const MlirDialectReader *const mlir_dialect_readers[] = {
    &spirv_reader,   &arith_reader, &llvm_reader, &func_reader,   &ub_reader,
    &builtin_reader, &index_reader, &math_reader, &vector_reader, &memref_reader,
    &affine_reader,  &cir_reader,   &scf_reader,  &linalg_reader, NULL,
};

const MlirDialectReader *mlir_dialect_reader(const char *name) {
  static const MlirDialectReader no_hooks = {""};
  size_t length = strcspn(name, ".");
  for (const MlirDialectReader *const *dialect = mlir_dialect_readers; *dialect; dialect++)
    if (strncmp((*dialect)->name, name, length) == 0 && !(*dialect)->name[length])
      return *dialect;
  return defined_dialect(name) ? &defined_reader : &no_hooks;
}
