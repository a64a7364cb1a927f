// Constants from builtin attributes. The C API's getters cut wide integers short and quiet
// signalling NaNs, so those are taken from the raw storage of dense elements.
#include "oracle/read/mlir/parts.h"
#include "oracle/term/reference.h"

static _Noreturn void refuse(MlirReader *reader, MlirAttribute attribute) {
  mlir_unsupported(reader, "the constant %.60s", mlir_attribute_text(reader, attribute));
}

// Elements take whole bytes, in the host's order, which is taken to be little-endian.
static Bits element_bits(MlirReader *reader, MlirAttribute dense, uint32_t width, size_t index) {
  if (mlirDenseElementsAttrIsSplat(dense))
    index = 0;
  if (width == 1)
    return bits_from_word(NULL, 1, mlirDenseElementsAttrGetBoolValue(dense, (intptr_t)index));
  size_t size = (width + 7) / 8;
  uint64_t *words = ARENA_ARRAY(reader->scratch, uint64_t, bits_word_count(width));
  memcpy(words, (const char *)mlirDenseElementsAttrGetRawData(dense) + index * size, size);
  return bits_from_words(reader->arena, width, words);
}

int64_t mlir_dense_word(MlirReader *reader, MlirAttribute dense, size_t index) {
  const Type *element =
      mlir_type(reader, mlirShapedTypeGetElementType(mlirAttributeGetType(dense)));
  if (!element->width || element->width > 64)
    refuse(reader, dense);
  return bits_to_int(element_bits(reader, dense, element->width, index));
}

// llvm.mlir.constant lets an integer have another width than its attribute; NULL if others differ.
static const Constant *scalar_of(MlirReader *reader, const Type *stated, Bits bits,
                                 const Type *type) {
  if (stated == type)
    return constant_bits(reader->arena, type, bits);
  if (stated->kind == TYPE_FLOAT || (type->kind != TYPE_INT && type->kind != TYPE_INDEX))
    return NULL;
  bool is_signed = stated->sign != UNSIGNED && stated->width > 1;
  return constant_bits(reader->arena, type,
                       bits_resize(reader->arena, bits, type->width, is_signed));
}

static const Constant *read_number(MlirReader *reader, MlirAttribute number, const Type *type) {
  MlirType stated_type = mlirAttributeGetType(number);
  const Type *stated = mlir_type(reader, stated_type);
  if (stated->kind != TYPE_FLOAT && stated->width <= 64) {
    uint64_t word = mlirIntegerAttrGetValueUInt(number);
    return scalar_of(reader, stated, bits_from_word(NULL, stated->width, word), type);
  }
  MlirType holder = mlirVectorTypeGet(1, &(int64_t){1}, stated_type);
  MlirAttribute dense = mlirDenseElementsAttrSplatGet(holder, number);
  return scalar_of(reader, stated, element_bits(reader, dense, stated->width, 0), type);
}

typedef struct {
  MlirAttribute dense;
  const Type *element;
  size_t next;
} Elements;

static const Constant *read_elements(MlirReader *reader, Elements *elements, const Type *type) {
  if (type->kind == TYPE_TENSOR)
    return NULL;
  if (!type_is_composite(type)) {
    Bits bits = element_bits(reader, elements->dense, elements->element->width, elements->next++);
    return scalar_of(reader, elements->element, bits, type);
  }
  bool is_splat = mlirDenseElementsAttrIsSplat(elements->dense);
  if (type->kind == TYPE_STRUCT || (type->scalable && !is_splat))
    return NULL;
  uint32_t count = is_splat ? 1 : (uint32_t)type->count;
  const Constant **members = ARENA_ARRAY(reader->arena, const Constant *, count);
  for (uint32_t i = 0; i < count; i++) {
    members[i] = read_elements(reader, elements, type->element);
    if (!members[i])
      return NULL;
  }
  Constant composite = {.kind = is_splat ? CONSTANT_SPLAT : CONSTANT_COMPOSITE,
                        .type = type,
                        .count = count,
                        .members = members};
  return ARENA_COPY(reader->arena, &composite, 1);
}

static const Constant *read_dense(MlirReader *reader, MlirAttribute dense, const Type *type) {
  MlirType element = mlirShapedTypeGetElementType(mlirAttributeGetType(dense));
  Elements elements = {dense, mlir_type(reader, element)};
  if (!elements.element->width ||
      (!mlirDenseElementsAttrIsSplat(dense) &&
       (uint64_t)mlirElementsAttrGetNumElements(dense) != type_lane_count(type, 1)))
    return NULL;
  return read_elements(reader, &elements, type);
}

static const Constant *read_array(MlirReader *reader, MlirAttribute array, const Type *type) {
  if (!type_is_composite(type) || (uint64_t)mlirArrayAttrGetNumElements(array) != type->count)
    return NULL;
  const Constant **members = ARENA_ARRAY(reader->scratch, const Constant *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    members[i] =
        mlir_constant(reader, mlirArrayAttrGetElement(array, (intptr_t)i), type_member(type, i));
  return constant_composite(reader->arena, type, members);
}

static const Constant *read_string(MlirReader *reader, MlirStringRef string, const Type *type) {
  if (type->kind != TYPE_ARRAY || type->element != type_int(8) || type->count != string.length)
    return NULL;
  const Constant **members = ARENA_ARRAY(reader->scratch, const Constant *, type->count);
  for (size_t i = 0; i < string.length; i++)
    members[i] = constant_int(reader->arena, type->element, string.data[i]);
  return constant_composite(reader->arena, type, members);
}

const Constant *mlir_constant(MlirReader *reader, MlirAttribute attribute, const Type *type) {
  const Constant *constant = NULL;
  if (mlirAttributeIsAInteger(attribute) || mlirAttributeIsAFloat(attribute))
    constant = read_number(reader, attribute, type);
  else if (mlirAttributeIsADenseElements(attribute))
    constant = read_dense(reader, attribute, type);
  else if (mlirAttributeIsAArray(attribute))
    constant = read_array(reader, attribute, type);
  else if (mlirAttributeIsAString(attribute))
    constant = read_string(reader, mlirStringAttrGetValue(attribute), type);
  if (!constant)
    refuse(reader, attribute);
  return constant;
}

const Constant *mlir_take_value(MlirReader *reader, MlirOp *op, const Type *type) {
  MlirAttribute value = mlir_take(op, "value");
  return value.ptr ? mlir_constant(reader, value, type) : NULL;
}

const Constant *mlir_read_constant(MlirReader *reader, MlirOp *op) {
  const MlirDialectReader *dialect = mlir_dialect_reader(op->name);
  if (!dialect->constant || mlirOperationGetNumOperands(op->handle) != 0 ||
      mlirOperationGetNumResults(op->handle) != 1)
    return NULL;
  const Type *type = mlir_type(reader, mlirValueGetType(mlirOperationGetResult(op->handle, 0)));
  const Constant *constant = dialect->constant(reader, op, type);
  if (constant)
    mlir_require_taken(reader, op);
  return constant;
}
