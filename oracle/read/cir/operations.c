// The operations in a function's body, in MLIR's generic form.
#include "oracle/read/cir/parts.h"

static const Type *read_type(MlirReader *reader, const char *text) {
  CirParser parser = cir_parser(reader, text);
  return cir_parse_type(&parser);
}

static const Constant *read_get_global(MlirReader *reader, MlirOp *op, const Type *type) {
  const char *symbol = mlir_take_symbol(reader, op, "name");
  if (!symbol || type->kind != TYPE_POINTER)
    mlir_unsupported(reader, "a cir.get_global that gives no pointer to a symbol");
  Constant *address = cir_read_address(reader, symbol, type);
  address->spelling = CIR_GET_GLOBAL;
  return address;
}

static const Constant *read_constant(MlirReader *reader, MlirOp *op, const Type *type) {
  if (strcmp(op->name, "cir.get_global") == 0)
    return read_get_global(reader, op, type);
  const char *value = strcmp(op->name, "cir.const") ? NULL : mlir_take_text(reader, op, "value");
  if (!value)
    return NULL;
  if (type->family != FAMILY_CIR || !cir_has_size(type))
    mlir_unsupported(reader, "a cir.const with no ClangIR type that has a size");
  CirParser parser = cir_parser(reader, value);
  return cir_parse_constant(&parser, type);
}

// Later versions have an operation for each kind of cir.unary and cir.binop, such as cir.minus, and
// then one more for floats, such as cir.fadd.
static int kind_in_name(const OpInfo *row, const char *name) {
  name += strlen("cir.");
  int kind = predicate_named(row->predicates, strcmp(name, "fneg") == 0 ? "minus" : name);
  if (kind >= 0 || *name != 'f' || row != op_named("cir.binop"))
    return kind;
  kind = predicate_named(row->predicates, name + 1);
  return kind <= CIR_SUB ? kind : -1;
}

static const OpInfo *row_named(const char *name) {
  const OpInfo *unary = op_named("cir.unary"), *binary = op_named("cir.binop");
  return kind_in_name(unary, name) >= 0    ? unary
         : kind_in_name(binary, name) >= 0 ? binary
                                           : cir_structured_row(name);
}

static uint32_t take_kind(MlirReader *reader, MlirOp *op, const OpInfo *row) {
  if (strcmp(row->name, op->name) != 0)
    return (uint32_t)kind_in_name(row, op->name);
  if (strcmp(row->name, "cir.shift") == 0)
    return mlir_take_flag(reader, op, "isShiftleft") ? CIR_LEFT : CIR_RIGHT;
  CirEnumerator *in_order = ARENA_ARRAY(reader->scratch, CirEnumerator, row->predicates->count + 1);
  for (uint32_t i = 0; i < row->predicates->count; i++)
    in_order[i] = (CirEnumerator){row->predicates->names[i], i, i};
  const CirEnumerator *kinds = strcmp(row->name, "cir.cast") == 0 ? cir_casts : in_order;
  uint32_t kind = cir_take_enumerator(reader, op, "kind", kinds, UINT32_MAX);
  if (kind == UINT32_MAX)
    mlir_unsupported(reader, "%s with no kind", op->name);
  return kind;
}

static void take_immediate(MlirReader *reader, MlirOp *op, Instr *instr) {
  const char *property = ((const CirImmediate *)instr->op->syntax)->property;
  if (!mlir_take(op, property).ptr && strcmp(property, "index_attr") == 0)
    property = "index";
  if (mlir_take(op, property).ptr)
    LIST_PUSH(reader->arena, instr->immediates, mlir_take_int(reader, op, property, 0));
}

static void read_call(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (instr->regions.count)
    mlir_unsupported(reader, "a cir.call with a cleanup region");
  instr->attributes = ARENA_NEW(reader->arena, CallAttributes);
  cir_take_call_attributes(reader, op, instr->attributes);
  instr->symbol = mlir_take_symbol(reader, op, "callee");
  if (!instr->symbol && instr->operands.count) {
    ValueId callee = instr->operands.items[0];
    LIST_REMOVE(instr->operands, 0);
    LIST_PUSH(reader->arena, instr->operands, callee);
  }
}

static void read_labels(MlirReader *reader, const char *text, const Type *type, Instr *instr) {
  CirParser parser = cir_parser(reader, text ? text : "[]");
  cir_expect(&parser, "[");
  for (uint32_t count = 0; cir_next_item(&parser, count, "]"); count++)
    LIST_PUSH(reader->arena, instr->operands,
              function_add_constant(reader->function, cir_parse_constant(&parser, type)));
}

// A cir.case with no labels is the default. One for a range has no semantics.
static void read_case(MlirReader *reader, MlirOp *op, Instr *instr) {
  static const CirEnumerator kinds[] = {{"default", 0}, {"equal", 1}, {"anyof", 2}, {0}};
  cir_take_enumerator(reader, op, "kind", kinds, 0);
  MlirOperation owner = op->handle;
  do
    owner = mlirOperationGetParentOperation(owner);
  while (owner.ptr && strcmp(mlir_string(reader, mlirIdentifierStr(mlirOperationGetName(owner))),
                             "cir.switch") != 0);
  if (!owner.ptr || mlirOperationGetNumOperands(owner) != 1)
    mlir_unsupported(reader, "a cir.case outside a cir.switch");
  const Type *type = mlir_type(reader, mlirValueGetType(mlirOperationGetOperand(owner, 0)));
  read_labels(reader, mlir_take_text(reader, op, "value"), type, instr);
}

static void read_instr(MlirReader *reader, MlirOp *op, Instr *instr) {
  for (const CirEnumerator *flag = cir_flags; flag->name; flag++)
    instr->flags |= mlir_take_flag(reader, op, flag->name) ? flag->meaning : 0;
  if (instr->op->predicates)
    instr->predicate = take_kind(reader, op, instr->op);
  if (instr->op->syntax)
    take_immediate(reader, op, instr);
  if (instr->op->form == FORM_CALL)
    read_call(reader, op, instr);
  else if (instr->op->form == FORM_SWITCH && instr->operands.count == 1)
    read_labels(
        reader,
        mlir_take_text(reader, op, mlir_take(op, "caseValues").ptr ? "caseValues" : "case_values"),
        operand_type(reader->function, instr, 0), instr);
  else if (instr_is(instr, "cir.case"))
    read_case(reader, op, instr);
}

// What is ignored only records the source program, or repeats the types.
static const MlirAttributeRow attributes[] = {{"alignment", ROLE_ALIGN},
                                              {"saturated", ROLE_DEFAULT, .text = "false"},
                                              {"allocaType"},
                                              {"cleanup_dest_slot"},
                                              {"all_enum_cases_covered"},
                                              {"allEnumCasesCovered"},
                                              {"name"},
                                              {"init"},
                                              {"constant"},
                                              {"isDeref"},
                                              {"is_nontemporal"},
                                              {"ast"},
                                              {0}};

const MlirDialectReader cir_reader = {.name = "cir",
                                      .hides_properties = true,
                                      .type = read_type,
                                      .row = row_named,
                                      .constant = read_constant,
                                      .instr = read_instr,
                                      .attributes = attributes,
                                      .function_op = "cir.func",
                                      .function = cir_read_function,
                                      .body = cir_flatten,
                                      .global_op = "cir.global",
                                      .global = cir_read_global,
                                      .module = cir_read_module};
