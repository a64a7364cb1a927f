// Lists an operation's attributes, and keeps account of which have been understood.
#include "oracle/read/mlir/parts.h"

#include <ctype.h>

static void add_entry(MlirReader *reader, MlirOp *op, MlirNamedAttribute named) {
  MlirEntry entry = {mlir_string(reader, mlirIdentifierStr(named.name)), named.attribute};
  LIST_PUSH(reader->scratch, op->attributes, entry);
}

static void add_entries(MlirReader *reader, MlirOp *op, MlirAttribute dictionary) {
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(dictionary); i++)
    add_entry(reader, op, mlirDictionaryAttrGetElement(dictionary, i));
}

static MlirAsmState generic_printer(MlirReader *reader) {
  if (!reader->printer.ptr) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
    mlirOpPrintingFlagsUseLocalScope(flags);
    mlirOpPrintingFlagsSkipRegions(flags);
    reader->printer = mlirAsmStateCreateForOperation(reader->top, flags);
    mlirOpPrintingFlagsDestroy(flags);
  }
  return reader->printer;
}

// Generic form shows every property: `"name"(operands)[successors] <{properties}>`.
static void add_printed_properties(MlirReader *reader, MlirOp *op) {
  MlirSink sink = {reader->scratch};
  mlirOperationPrintWithState(op->handle, generic_printer(reader), mlir_sink_append, &sink);
  const char *at = strchr(mlir_string_end(strchr(sink.bytes, '"')), ')') + 1;
  if (*at == '[')
    at = strchr(at, ']') + 1;
  if (strncmp(at, " <", 2) != 0)
    return;
  const char *close = mlir_closing_bracket(at + 1);
  const char *text = close ? arena_text(reader->scratch, at + 2, (size_t)(close - at - 2)) : "";
  MlirAttribute properties =
      mlirAttributeParseGet(reader->context, mlirStringRefCreateFromCString(text));
  if (!properties.ptr || !mlirAttributeIsADictionary(properties)) {
    LIST_PUSH(reader->scratch, op->attributes, (MlirEntry){text, mlirUnitAttrGet(reader->context)});
    return;
  }
  add_entries(reader, op, properties);
}

MlirOp mlir_open_dictionary(MlirReader *reader, const MlirOp *owner, MlirAttribute dictionary) {
  MlirOp op = {owner->handle, owner->name};
  add_entries(reader, &op, dictionary);
  return op;
}

MlirOp mlir_open_properties(MlirReader *reader, MlirOperation handle) {
  MlirOp op = {handle, mlir_name(reader, handle)};
  add_printed_properties(reader, &op);
  return op;
}

MlirOp mlir_open_fully(MlirReader *reader, MlirOperation handle) {
  MlirOp op = mlir_open_properties(reader, handle);
  for (intptr_t i = 0, count = mlirOperationGetNumDiscardableAttributes(handle); i < count; i++)
    add_entry(reader, &op, mlirOperationGetDiscardableAttribute(handle, i));
  return op;
}

MlirOp mlir_open(MlirReader *reader, MlirOperation handle) {
  MlirOp op = {handle, mlir_name(reader, handle)};
  if (mlir_dialect_reader(op.name)->hides_properties)
    return mlir_open_fully(reader, handle);
  for (intptr_t i = 0, count = mlirOperationGetNumAttributes(handle); i < count; i++)
    add_entry(reader, &op, mlirOperationGetAttribute(handle, i));
  return op;
}

MlirAttribute mlir_take(MlirOp *op, const char *name) {
  LIST_EACH (entry, op->attributes)
    if (strcmp(entry->name, name) == 0) {
      entry->taken = true;
      return entry->value;
    }
  return (MlirAttribute){0};
}

static _Noreturn void refuse(MlirReader *reader, const MlirOp *op, const char *name) {
  mlir_unsupported(reader, "the attribute %s of %s", name, op->name);
}

void mlir_require_taken(MlirReader *reader, const MlirOp *op) {
  LIST_EACH (entry, op->attributes)
    if (!entry->taken && (reader->keeps_unknown || !mlir_is_mark(entry->name)))
      refuse(reader, op, entry->name);
  const char *dropped = mlir_dropped_key(reader, op->handle);
  if (dropped)
    mlir_unsupported(reader, "the property %s of %s, which MLIR 22 does not have", dropped,
                     op->name);
}

static MlirAttribute take_of_kind(MlirReader *reader, MlirOp *op, const char *name,
                                  bool (*is_of_kind)(MlirAttribute)) {
  MlirAttribute attribute = mlir_take(op, name);
  if (attribute.ptr && !is_of_kind(attribute))
    refuse(reader, op, name);
  return attribute;
}

static bool is_flag(MlirAttribute attribute) {
  return mlirAttributeIsAUnit(attribute) || mlirAttributeIsABool(attribute);
}

bool mlir_take_flag(MlirReader *reader, MlirOp *op, const char *name) {
  MlirAttribute flag = take_of_kind(reader, op, name, is_flag);
  return flag.ptr && (mlirAttributeIsAUnit(flag) || mlirBoolAttrGetValue(flag));
}

int64_t mlir_take_int(MlirReader *reader, MlirOp *op, const char *name, int64_t absent) {
  MlirAttribute number = take_of_kind(reader, op, name, mlirAttributeIsAInteger);
  return number.ptr ? mlirIntegerAttrGetValueInt(number) : absent;
}

const char *mlir_take_text(MlirReader *reader, MlirOp *op, const char *name) {
  MlirAttribute attribute = mlir_take(op, name);
  if (!attribute.ptr)
    return NULL;
  return mlirAttributeIsAString(attribute) ? mlir_string(reader, mlirStringAttrGetValue(attribute))
                                           : mlir_attribute_text(reader, attribute);
}

const Type *mlir_take_type(MlirReader *reader, MlirOp *op, const char *name) {
  MlirAttribute type = take_of_kind(reader, op, name, mlirAttributeIsAType);
  return type.ptr ? mlir_type(reader, mlirTypeAttrGetValue(type)) : NULL;
}

const char *mlir_take_symbol(MlirReader *reader, MlirOp *op, const char *name) {
  MlirAttribute symbol = take_of_kind(reader, op, name, mlirAttributeIsAFlatSymbolRef);
  if (!symbol.ptr)
    return NULL;
  return mlir_symbol(reader, mlir_string(reader, mlirFlatSymbolRefAttrGetValue(symbol)));
}

static bool read_flag_list(MlirReader *reader, MlirAttribute list, Instr *instr) {
  MlirPieces names = mlir_pieces(reader, mlir_attribute_text(reader, list), '<');
  LIST_EACH (name, names) {
    uint32_t flags = strcmp(*name, "fast") == 0 ? FLAGS_FAST_MATH : flag_named(*name);
    if (!flags && strcmp(*name, "none") != 0)
      return false;
    instr->flags |= flags;
  }
  return names.count > 0;
}

static bool read_predicate(MlirReader *reader, MlirAttribute attribute, Instr *instr) {
  if (!instr->op->predicates)
    return false;
  if (mlirAttributeIsAInteger(attribute)) {
    instr->predicate = (uint32_t)mlirIntegerAttrGetValueInt(attribute);
    return true;
  }
  const char *text = mlir_attribute_text(reader, attribute);
  const char *end = text + strlen(text) - 1;
  const char *start = end;
  while (start > text && isalnum((unsigned char)start[-1]))
    start--;
  int predicate = predicate_named(instr->op->predicates,
                                  arena_text(reader->scratch, start, (size_t)(end - start)));
  instr->predicate = (uint32_t)predicate;
  return predicate >= 0;
}

static bool read_immediates(MlirReader *reader, MlirAttribute array, Instr *instr) {
  if (mlirAttributeIsAArray(array)) {
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(array); i++) {
      MlirAttribute element = mlirArrayAttrGetElement(array, i);
      if (!mlirAttributeIsAInteger(element))
        return false;
      LIST_PUSH(reader->arena, instr->immediates, mlirIntegerAttrGetValueInt(element));
    }
    return true;
  }
  bool is_narrow = mlirAttributeIsADenseI32Array(array);
  if (!is_narrow && !mlirAttributeIsADenseI64Array(array))
    return false;
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(array); i++)
    LIST_PUSH(reader->arena, instr->immediates,
              is_narrow ? mlirDenseI32ArrayGetElement(array, i)
                        : mlirDenseI64ArrayGetElement(array, i));
  return true;
}

static bool read_operand(MlirReader *reader, MlirAttribute number, Instr *instr) {
  if (!mlirAttributeIsAInteger(number))
    return false;
  const Type *type = mlir_type(reader, mlirAttributeGetType(number));
  LIST_PUSH(reader->arena, instr->operands,
            function_add_constant(reader->function, mlir_constant(reader, number, type)));
  return true;
}

static bool take_row(MlirReader *reader, MlirOp *op, const MlirAttributeRow *row, Instr *instr) {
  MlirAttribute attribute = mlir_take(op, row->name);
  switch (row->role) {
  case ROLE_IGNORED:
    return true;
  case ROLE_DEFAULT:
    return strcmp(mlir_attribute_text(reader, attribute), row->text) == 0;
  case ROLE_FLAG:
    instr->flags |= mlir_take_flag(reader, op, row->name) ? row->flag : 0;
    return true;
  case ROLE_FLAG_LIST:
    return read_flag_list(reader, attribute, instr);
  case ROLE_PREDICATE:
    return read_predicate(reader, attribute, instr);
  case ROLE_IMMEDIATES:
    return read_immediates(reader, attribute, instr);
  case ROLE_OPERAND:
    return read_operand(reader, attribute, instr);
  case ROLE_CALLEE:
    instr->symbol = mlir_take_symbol(reader, op, row->name);
    return true;
  case ROLE_ALIGN:
    instr->align = (uint64_t)mlir_take_int(reader, op, row->name, 0);
    return true;
  case ROLE_TYPE:
    instr->type = mlir_take_type(reader, op, row->name);
    return true;
  }
  return false;
}

void mlir_take_rows(MlirReader *reader, MlirOp *op, const MlirAttributeRow *rows, Instr *instr) {
  LIST_EACH (entry, op->attributes)
    for (const MlirAttributeRow *row = rows; row && row->name && !entry->taken; row++)
      if (strcmp(row->name, entry->name) == 0 && !take_row(reader, op, row, instr))
        refuse(reader, op, row->name);
}
