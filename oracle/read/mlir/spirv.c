#include "oracle/read/mlir/parts.h"

#include <stdlib.h>

// Offsets, strides and decorations belong to memory, which has no semantics in this dialect.
static const Type *read_type(MlirReader *reader, const char *text) {
  if (strchr(text, '[') || mlir_pieces(reader, text, '<').count != 1)
    return NULL;
  if (strncmp(text, "!spirv.array<", strlen("!spirv.array<")) == 0) {
    char *element;
    uint64_t count = strtoull(mlir_pieces(reader, text, '<').items[0], &element, 10);
    return type_array(FAMILY_SPIRV, mlir_parse_type(reader, element + strlen(" x ")), count);
  }
  if (strncmp(text, "!spirv.struct<(", strlen("!spirv.struct<(")) != 0)
    return NULL;
  MlirPieces pieces = mlir_pieces(reader, text, '(');
  const Type **members = ARENA_ARRAY(reader->scratch, const Type *, pieces.count);
  for (uint32_t i = 0; i < pieces.count; i++)
    members[i] = mlir_parse_type(reader, pieces.items[i]);
  return type_struct(FAMILY_SPIRV, members, pieces.count);
}

static const Constant *read_constant(MlirReader *reader, MlirOp *op, const Type *type) {
  if (strcmp(op->name, "spirv.Undef") == 0)
    return constant_undef(reader->arena, type);
  return strcmp(op->name, "spirv.Constant") == 0 ? mlir_take_value(reader, op, type) : NULL;
}

static const MlirAttributeRow attributes[] = {
    {"no_signed_wrap", ROLE_FLAG, FLAG_NSW},
    {"no_unsigned_wrap", ROLE_FLAG, FLAG_NUW},
    {"indices", ROLE_IMMEDIATES},
    {"components", ROLE_IMMEDIATES},
    {"callee", ROLE_CALLEE},
    {"format", ROLE_DEFAULT, .text = "#spirv.packed_vector_format<PackedVectorFormat4x8Bit>"},
    {0}};

// Function control holds hints, and promises about memory, which no operation here touches.
static const Type *read_function(MlirReader *reader, MlirOp *op, Function *function) {
  static const MlirAttributeRow rows[] = {
      {"function_control"}, {"linkage_attributes"}, {"spirv.entry_point_abi"}, {0}};
  (void)function;
  mlir_take_rows(reader, op, rows, NULL);
  return NULL;
}

const MlirDialectReader spirv_reader = {
    .name = "spirv",
    .type = read_type,
    .constant = read_constant,
    .instr = mlir_put_composite_first,
    .attributes = attributes,
    .function_op = "spirv.func",
    .function = read_function,
};
