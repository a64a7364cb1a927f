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

typedef struct {
  const char *name, *type;
} SpirvLinkage;

// `#spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>`. Both are NULL if the
// function has none.
static SpirvLinkage take_linkage(MlirReader *reader, MlirOp *op) {
  const char *text = mlir_take_text(reader, op, "linkage_attributes");
  const char *quote = text ? strchr(text, '"') : NULL;
  if (!quote)
    return (SpirvLinkage){0};
  const char *end = mlir_string_end(quote);
  return (SpirvLinkage){arena_text(reader->scratch, quote + 1, (size_t)(end - quote - 1)),
                        strchr(end, '<')};
}

// An import is whatever another module exports under that name.
static const char *imported_name(MlirReader *reader, MlirOperation function) {
  MlirOp op = mlir_open(reader, function);
  return mlir_entry_block(function).ptr ? NULL : take_linkage(reader, &op).name;
}

// SPIR-V 3.2.23, Function Control.
static void take_control(MlirReader *reader, MlirOp *op, CallAttributes *into) {
  char *words =
      arena_string(reader->scratch, strchr(mlir_take_text(reader, op, "function_control"), '<'));
  for (const char *word; (word = strtok_r(words, "<|>", &words));) {
    if (strcmp(word, "Pure") == 0 || strcmp(word, "Const") == 0) {
      into->flags |= CALL_NOUNWIND | CALL_WILLRETURN;
      into->bans |= NO_WRITE | (*word == 'C' ? NO_READ : 0);
    } else if (strcmp(word, "None") != 0 && !strstr(word, "Inline") && !strstr(word, "OptNone")) {
      mlir_unsupported(reader, "the function control %s", word);
    }
  }
}

static const Type *read_function(MlirReader *reader, MlirOp *op, Function *function) {
  take_control(reader, op, &function->attributes);
  mlir_take(op, "spirv.entry_point_abi");
  SpirvLinkage linkage = take_linkage(reader, op);
  if (!linkage.name || !mlir_entry_block(op->handle).ptr)
    return NULL;
  if (strcmp(linkage.name, mlir_take_text(reader, op, "sym_name")) != 0)
    mlir_unsupported(reader, "a function that is exported under another name, %s", linkage.name);
  if (strstr(linkage.type, "LinkOnceODR"))
    function->symbol.linkage = LINKAGE_LINKONCE_ODR;
  else if (!strstr(linkage.type, "Export"))
    mlir_unsupported(reader, "a definition with the linkage type %s", linkage.type);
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
    .linkage_name = imported_name,
};
