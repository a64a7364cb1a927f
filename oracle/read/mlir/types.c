// Builtin types. The others go to their dialects, as text.
#include "oracle/read/mlir/defined.h"
#include "oracle/read/mlir/parts.h"
#include "oracle/support/limits.h"

static const Type *read_integer(MlirReader *reader, MlirType type) {
  uint32_t width = mlirIntegerTypeGetWidth(type);
  if (width > LIMIT_INTEGER_WIDTH)
    mlir_past_limit(reader, "an integer", LIMIT_INTEGER_WIDTH, "bits");
  Signedness sign = mlirIntegerTypeIsSigned(type)     ? SIGNED
                    : mlirIntegerTypeIsUnsigned(type) ? UNSIGNED
                                                      : SIGNLESS;
  return width ? type_intern((Type){.kind = TYPE_INT, .width = width, .sign = sign}) : NULL;
}

static const Type *read_float(MlirType type) {
  return mlirTypeIsAF16(type)    ? type_float(FLOAT_HALF)
         : mlirTypeIsABF16(type) ? type_float(FLOAT_BFLOAT)
         : mlirTypeIsAF32(type)  ? type_float(FLOAT_SINGLE)
         : mlirTypeIsAF64(type)  ? type_float(FLOAT_DOUBLE)
                                 : NULL;
}

static const Type *read_vector(MlirReader *reader, MlirType type) {
  int64_t rank = mlirShapedTypeGetRank(type);
  const Type *vector = mlir_type(reader, mlirShapedTypeGetElementType(type));
  for (int64_t i = rank; i-- > 0;)
    vector = type_vector(vector, (uint64_t)mlirShapedTypeGetDimSize(type, i),
                         mlirVectorTypeIsDimScalable(type, i));
  return rank > 0 && rank <= LIMIT_NESTING ? vector : NULL;
}

// MLIR's own mark of a dynamic number is DYNAMIC.
static const Type *read_memref(MlirReader *reader, MlirType type) {
  Type memref = {.kind = TYPE_MEMREF,
                 .count = (uint64_t)mlirShapedTypeGetRank(type),
                 .element = mlir_type(reader, mlirShapedTypeGetElementType(type))};
  MlirAttribute space = mlirMemRefTypeGetMemorySpace(type);
  MlirAttribute layout = mlirMemRefTypeGetLayout(type);
  bool is_strided = mlirAttributeIsAStridedLayout(layout);
  if ((space.ptr && !mlirAttributeIsAInteger(space)) || type_is_shaped(memref.element) ||
      (!is_strided && !(mlirAttributeIsAAffineMap(layout) &&
                        mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout)))))
    return NULL;
  int64_t *sizes = ARENA_ARRAY(reader->scratch, int64_t, memref.count);
  int64_t *strides = ARENA_ARRAY(reader->scratch, int64_t, memref.count);
  for (intptr_t i = 0; i < (intptr_t)memref.count; i++) {
    sizes[i] = mlirShapedTypeGetDimSize(type, i);
    strides[i] = is_strided ? mlirStridedLayoutAttrGetStride(layout, i) : 0;
  }
  memref.sizes = sizes;
  memref.strides = is_strided ? strides : NULL;
  memref.offset = is_strided ? mlirStridedLayoutAttrGetOffset(layout) : 0;
  memref.address_space = space.ptr ? (uint32_t)mlirIntegerAttrGetValueInt(space) : 0;
  return type_intern(memref);
}

// A semantics file may have its operations take a tensor for a vector.
static const Type *read_tensor(MlirReader *reader, MlirType type) {
  const Type *defined = mlir_defined_type(reader, mlir_type_text(reader, type));
  if (defined)
    return defined;
  Type tensor = {.kind = TYPE_TENSOR,
                 .count = (uint64_t)mlirShapedTypeGetRank(type),
                 .element = mlir_type(reader, mlirShapedTypeGetElementType(type))};
  int64_t *sizes = ARENA_ARRAY(reader->scratch, int64_t, tensor.count);
  for (intptr_t i = 0; i < (intptr_t)tensor.count; i++)
    sizes[i] = mlirShapedTypeGetDimSize(type, i);
  tensor.sizes = sizes;
  return tensor.element->width && !mlirRankedTensorTypeGetEncoding(type).ptr ? type_intern(tensor)
                                                                             : NULL;
}

static const Type *read_type(MlirReader *reader, MlirType type) {
  if (mlirTypeIsAInteger(type))
    return read_integer(reader, type);
  if (mlirTypeIsAIndex(type))
    return type_index();
  if (mlirTypeIsAFloat(type))
    return read_float(type);
  if (mlirTypeIsAVector(type))
    return read_vector(reader, type);
  if (mlirTypeIsARankedTensor(type))
    return read_tensor(reader, type);
  if (mlirTypeIsAMemRef(type))
    return read_memref(reader, type);
  const char *text = mlir_type_text(reader, type);
  const MlirDialectReader *dialect = mlir_dialect_reader(text + 1);
  return *text == '!' && dialect->type ? dialect->type(reader, text)
                                       : mlir_defined_type(reader, text);
}

const Type *mlir_type(MlirReader *reader, MlirType type) {
  const Type *known = map_get(&reader->types, &type, sizeof type);
  if (known)
    return known;
  known = read_type(reader, type);
  if (!known)
    mlir_unsupported(reader, "the type %s", mlir_type_text(reader, type));
  map_put(reader->file_arena, &reader->types, &type, sizeof type, known);
  return known;
}

const Type *mlir_parse_type(MlirReader *reader, const char *text) {
  MlirType type = mlirTypeParseGet(reader->context, mlirStringRefCreateFromCString(text));
  if (!type.ptr)
    mlir_unsupported(reader, "the type %s", text);
  return mlir_type(reader, type);
}
