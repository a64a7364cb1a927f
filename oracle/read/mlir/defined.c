#include "oracle/read/mlir/defined.h"

#include "oracle/term/reference.h"

const Type *mlir_defined_type(MlirReader *reader, const char *text) {
  const char *builtin = defined_type_meaning(reader->scratch, text);
  return builtin ? mlir_parse_type(reader, builtin) : NULL;
}

static bool has_attribute(MlirReader *reader, const MlirOp *op, const DefinedAttribute *wanted) {
  LIST_EACH (entry, op->attributes) {
    if (strcmp(entry->name, wanted->name) != 0)
      continue;
    if (wanted->is_operand)
      return true;
    MlirAttribute value =
        mlirAttributeParseGet(reader->context, mlirStringRefCreateFromCString(wanted->text));
    return value.ptr && mlirAttributeEqual(value, entry->value);
  }
  return false;
}

static bool has_exactly(MlirReader *reader, const MlirOp *op, const DefinedAttributes *wanted) {
  LIST_EACH (attribute, *wanted)
    if (!has_attribute(reader, op, attribute))
      return false;
  return op->attributes.count == wanted->count;
}

static _Noreturn void refuse_attributes(MlirReader *reader, const MlirOp *op) {
  const char *text = "";
  LIST_EACH (entry, op->attributes)
    text = arena_format(reader->scratch, "%s%s%s = %.80s", text, *text ? ", " : "", entry->name,
                        mlir_attribute_text(reader, entry->value));
  mlir_unsupported(reader, "%s with the attributes {%s}, which its semantics do not list", op->name,
                   text);
}

static bool fits(Arena *arena, Bits bits, uint32_t width) {
  Bits narrow = bits_resize(arena, bits, width, true);
  return bits_equal(bits, bits_resize(arena, narrow, bits.width, true)) ||
         bits_equal(bits, bits_resize(arena, narrow, bits.width, false));
}

// The lane type T of the operation's signature.
static const Type *main_lane(const Function *function, const Instr *instr) {
  const char *signature = instr->op->signature;
  uint32_t operands = (uint32_t)strcspn(signature, ">"), at = (uint32_t)strcspn(signature, "T");
  if (at < instr->operands.count)
    return type_scalar(operand_type(function, instr, at));
  bool is_result = at > operands && at - operands - 1 < instr->results.count;
  return is_result ? type_scalar(result_type(function, instr, at - operands - 1)) : type_int(1);
}

static void read_operand(MlirReader *reader, MlirOp *op, const char *name, Instr *instr) {
  MlirAttribute number = mlir_take(op, name);
  if (!mlirAttributeIsAInteger(number) && !mlirAttributeIsAFloat(number))
    refuse_attributes(reader, op);
  const Constant *stated =
      mlir_constant(reader, number, mlir_type(reader, mlirAttributeGetType(number)));
  const char *letters = instr->op->signature;
  char letter = letters[MIN(instr->operands.count, strlen(letters))];
  const Type *type =
      letter == 'A' ? main_lane(reader->function, instr) : type_int(letter == 'k' ? 1 : 32);
  if (!type->width || !fits(reader->scratch, stated->bits, type->width))
    mlir_unsupported(reader, "the attribute %s of %s, which does not fit its type", name, op->name);
  LIST_PUSH(reader->arena, instr->operands,
            function_add_constant(reader->function, mlir_constant(reader, number, type)));
}

static void read_instr(MlirReader *reader, MlirOp *op, Instr *instr) {
  const DefinedSyntax *syntax = instr->op->syntax;
  while (!has_exactly(reader, op, &syntax->variants.items[instr->predicate]))
    if (++instr->predicate == syntax->variants.count)
      refuse_attributes(reader, op);
  LIST_EACH (attribute, syntax->variants.items[instr->predicate])
    if (attribute->is_operand)
      read_operand(reader, op, attribute->name, instr);
    else
      mlir_take(op, attribute->name);
}

static const Constant *read_constant(MlirReader *reader, MlirOp *op, const Type *type) {
  const DefinedDialect *dialect = defined_dialect(op->name);
  if (!dialect->constant_op || strcmp(op->name, dialect->constant_op) != 0)
    return NULL;
  if (!has_exactly(reader, op, &dialect->constant_attributes))
    refuse_attributes(reader, op);
  const Constant *constant = NULL;
  LIST_EACH (attribute, dialect->constant_attributes) {
    MlirAttribute value = mlir_take(op, attribute->name);
    if (attribute->is_operand)
      constant = mlir_constant(reader, value, type);
  }
  return constant;
}

const MlirDialectReader defined_reader = {"", .hides_properties = true, .constant = read_constant,
                                          .instr = read_instr};
