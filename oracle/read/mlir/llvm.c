// MLIR's llvm dialect, read onto the rows that LLVM IR has.
#include "oracle/read/mlir/llvm.h"
#include "oracle/print/mlir/llvm_words.h"

#include <stdlib.h>

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const Type *read_type(MlirReader *reader, const char *text);

// Inside a type of the dialect, the prefix of its own types is left out.
static const Type *read_inner(MlirReader *reader, const char *text) {
  const Type *type = read_type(reader, text);
  bool is_own = starts_with(text, "struct<") || starts_with(text, "ppc_") ||
                starts_with(text, "target<") || !strpbrk(text, "0123456789<");
  if (!type && is_own)
    mlir_unsupported(reader, "the type !llvm.%s", text);
  return type ? type : mlir_parse_type(reader, text);
}

static void read_members(MlirReader *reader, const char *list, Type *into) {
  MlirPieces pieces = mlir_pieces(reader, list, '(');
  into->variadic = pieces.count && strcmp(LIST_LAST(pieces), "...") == 0;
  into->count = pieces.count - into->variadic;
  const Type **members = ARENA_ARRAY(reader->scratch, const Type *, into->count);
  for (uint32_t i = 0; i < into->count; i++)
    members[i] = read_inner(reader, pieces.items[i]);
  into->members = members;
}

// `"name", packed (members)`, where the name and `packed` are optional.
static const Type *read_struct(MlirReader *reader, MlirPieces pieces) {
  Type type = {.kind = TYPE_STRUCT, .family = FAMILY_LLVM};
  const char *body = LIST_LAST(pieces);
  type.packed = starts_with(body, "packed");
  if (*body != '(' && !type.packed)
    return NULL;
  if (pieces.count == 2)
    type.name =
        mlir_string(reader, mlirStringAttrGetValue(mlirAttributeParseGet(
                                reader->context, mlirStringRefCreateFromCString(pieces.items[0]))));
  read_members(reader, body, &type);
  return type_intern(type);
}

// `result (parameters)`
static const Type *read_function_type(MlirReader *reader, const char *text) {
  const char *end = text + strcspn(text, " <");
  if (*end == '<')
    end = mlir_closing_bracket(end) + 1;
  Type type = {.kind = TYPE_FUNCTION, .family = FAMILY_LLVM};
  type.element = read_inner(reader, arena_text(reader->scratch, text, (size_t)(end - text)));
  read_members(reader, end, &type);
  return type_intern(type);
}

static const Type *read_type(MlirReader *reader, const char *text) {
  text += starts_with(text, "!llvm.") ? strlen("!llvm.") : 0;
  MlirPieces pieces = mlir_pieces(reader, text, '<');
  if (strcmp(text, "void") == 0)
    return type_void();
  if (strcmp(text, "ptr") == 0 || starts_with(text, "ptr<"))
    return type_pointer(pieces.count ? (uint32_t)strtoul(pieces.items[0], NULL, 10) : 0);
  if (starts_with(text, "array<")) {
    char *element;
    uint64_t count = strtoull(pieces.items[0], &element, 10);
    return type_array(FAMILY_LLVM, read_inner(reader, element + strlen(" x ")), count);
  }
  if (starts_with(text, "struct<"))
    return read_struct(reader, pieces);
  return starts_with(text, "func<") ? read_function_type(reader, pieces.items[0]) : NULL;
}

static const Constant *read_constant(MlirReader *reader, MlirOp *op, const Type *type) {
  if (strcmp(op->name, "llvm.mlir.constant") == 0)
    return mlir_take_value(reader, op, type);
  if (strcmp(op->name, "llvm.mlir.zero") == 0)
    return constant_zero(reader->arena, type);
  if (strcmp(op->name, "llvm.mlir.undef") == 0)
    return constant_undef(reader->arena, type);
  if (strcmp(op->name, "llvm.mlir.poison") == 0)
    return constant_poison(reader->arena, type);
  if (strcmp(op->name, "llvm.mlir.addressof") != 0)
    return NULL;
  Constant address = {CONSTANT_ADDRESS, type,
                      .symbol = mlir_take_symbol(reader, op, "global_name")};
  return ARENA_COPY(reader->arena, &address, 1);
}

uint32_t mlir_llvm_offset_flags(MlirReader *reader, MlirOp *op) {
  int64_t bits = mlir_take_int(reader, op, "noWrapFlags", 0);
  if (bits & 1)
    return FLAG_INBOUNDS | FLAG_NUSW | (bits & 4 ? FLAG_NUW : 0);
  return (bits & 2 ? FLAG_NUSW : 0) | (bits & 4 ? FLAG_NUW : 0);
}

static void merge_indexes(MlirReader *reader, MlirAttribute indexes, Instr *instr) {
  for (uint32_t i = 0; i < mlirDenseArrayGetNumElements(indexes); i++) {
    int32_t index = mlirDenseI32ArrayGetElement(indexes, i);
    if (index != MLIR_OPERAND_INDEX)
      LIST_INSERT(reader->arena, instr->operands, i + 1,
                  function_add_constant(reader->function,
                                        constant_int(reader->arena, type_int(32), index)));
  }
}

static void read_call(MlirReader *reader, MlirOp *op, Instr *instr) {
  CallAttributes promises = {0};
  mlir_llvm_promises(reader, op, &promises);
  if (instr->op->form == FORM_CALL || !call_attributes_equal(&promises, NULL))
    instr->attributes = ARENA_COPY(reader->arena, &promises, 1);
  if (instr->op->form != FORM_CALL)
    return;
  instr->type = mlir_take_type(reader, op, "var_callee_type");
  instr->symbol = mlir_take_symbol(reader, op, "callee");
  if (!instr->symbol) {
    LIST_PUSH(reader->arena, instr->operands, instr->operands.items[0]);
    LIST_REMOVE(instr->operands, 0);
  }
}

void mlir_call_trap(MlirReader *reader, Instr *call) {
  call->symbol = "llvm.trap";
  call->attributes = ARENA_NEW(reader->arena, CallAttributes);
  Function *trap = module_function(reader->module, call->symbol);
  if (!trap)
    trap = module_add_function(reader->module, call->symbol, op_dialect(call->op));
  trap->attributes.flags = CALL_NORETURN | CALL_NOUNWIND;
  trap->attributes.bans = (NO_READ | NO_WRITE) & ~NO_INACCESSIBLE_WRITE;
}

static const OpInfo *row_named(const char *name) {
  return strcmp(name, "llvm.intr.trap") == 0 ? op_named("llvm.call") : NULL;
}

static void read_instr(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (row_named(op->name)) {
    mlir_call_trap(reader, instr);
    return;
  }
  int64_t wrap = mlir_take_int(reader, op, "overflowFlags", 0);
  instr->flags = (wrap & 1 ? FLAG_NSW : 0) | (wrap & 2 ? FLAG_NUW : 0);
  instr->flags |= mlir_llvm_offset_flags(reader, op);
  MlirAttribute indexes = mlir_take(op, "rawConstantIndices");
  if (indexes.ptr && mlirAttributeIsADenseI32Array(indexes))
    merge_indexes(reader, indexes, instr);
  if (instr->op->form == FORM_CALL || op_is_intrinsic(instr->op))
    read_call(reader, op, instr);
  if (op_is_intrinsic(instr->op)) {
    const MlirAttributeRow rows[] = {{intrinsic_syntax(instr->op).immediate, ROLE_OPERAND}, {0}};
    mlir_take_rows(reader, op, rows, instr);
  }
}

static const MlirAttributeRow attributes[] = {
    {"isExact", ROLE_FLAG, FLAG_EXACT},
    {"isDisjoint", ROLE_FLAG, FLAG_DISJOINT},
    {"nonNeg", ROLE_FLAG, FLAG_NNEG},
    {"volatile_", ROLE_FLAG, FLAG_VOLATILE},
    {"isVolatile", ROLE_FLAG, FLAG_VOLATILE},
    {"fastmathFlags", ROLE_FLAG_LIST},
    {"predicate", ROLE_PREDICATE},
    {"mask", ROLE_IMMEDIATES},
    {"position", ROLE_IMMEDIATES},
    {"len", ROLE_OPERAND},
    {"alignment", ROLE_ALIGN},
    {"elem_type", ROLE_TYPE},
    {"ordering", ROLE_DEFAULT, .text = "0 : i64"},
    {"op_bundle_sizes", ROLE_DEFAULT, .text = "array<i32>"},
    {"op_bundle_tags", ROLE_DEFAULT, .text = "[]"},
    {"nontemporal"},
    {0},
};

static const Type *read_function(MlirReader *reader, MlirOp *op, Function *function) {
  function->symbol = mlir_llvm_symbol(reader, op);
  mlir_llvm_promises(reader, op, &function->attributes);
  return mlir_take_type(reader, op, "function_type");
}

const MlirDialectReader llvm_reader = {
    .name = "llvm",
    .hides_properties = true,
    .type = read_type,
    .row = row_named,
    .constant = read_constant,
    .instr = read_instr,
    .attributes = attributes,
    .function_op = "llvm.func",
    .function = read_function,
    .global_op = "llvm.mlir.global",
    .global = mlir_llvm_global,
};
