// Builtin types, numbers and strings.
#include "oracle/print/mlir/parts.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_extent(FILE *out, int64_t extent) {
  if (extent == DYNAMIC)
    fputc('?', out);
  else
    fprintf(out, "%" PRId64, extent);
}

static void print_shaped(FILE *out, const Type *type) {
  fputs(type->kind == TYPE_TENSOR ? "tensor<" : "memref<", out);
  for (uint64_t i = 0; i < type->count; i++) {
    print_extent(out, type->sizes[i]);
    fputc('x', out);
  }
  print_mlir_type(out, type->element);
  if (type->strides || type->offset) {
    fputs(", strided<[", out);
    for (uint64_t i = 0; type->strides && i < type->count; i++) {
      fputs(i ? ", " : "", out);
      print_extent(out, type->strides[i]);
    }
    fputs(type->offset ? "], offset: " : "]", out);
    if (type->offset)
      print_extent(out, type->offset);
    fputc('>', out);
  }
  if (type->address_space)
    fprintf(out, ", %u", type->address_space);
  fputc('>', out);
}

static void print_vector(FILE *out, const Type *type) {
  fputs("vector<", out);
  for (; type->kind == TYPE_VECTOR; type = type->element)
    fprintf(out, type->scalable ? "[%" PRIu64 "]x" : "%" PRIu64 "x", type->count);
  print_mlir_type(out, type);
  fputc('>', out);
}

void print_mlir_type(FILE *out, const Type *type) {
  static const char *const float_names[] = {"f16", "bf16", "f32", "f64"};
  static const char *const integer_prefixes[] = {"i", "si", "ui"};
  const MlirDialectPrinter *owner = mlir_family_printer(type->family);
  if (owner)
    owner->type(out, type);
  else if (type->name) // an unknown type, or as a semantics file spells it
    fputs(type->name, out);
  else if (type->kind == TYPE_INT)
    fprintf(out, "%s%u", integer_prefixes[type->sign], type->width);
  else if (type->kind == TYPE_FLOAT)
    fputs(float_names[type->format], out);
  else if (type->kind == TYPE_VECTOR)
    print_vector(out, type);
  else if (type_is_shaped(type))
    print_shaped(out, type);
  else
    fputs(type->kind == TYPE_INDEX ? "index" : "none", out);
}

void mlir_print_types(FILE *out, const Type *const *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    fputs(i ? ", " : "", out);
    print_mlir_type(out, types[i]);
  }
}

void mlir_print_result_types(FILE *out, const Type *const *types, uint32_t count) {
  fputs(count == 1 ? "" : "(", out);
  mlir_print_types(out, types, count);
  fputs(count == 1 ? "" : ")", out);
}

// A short decimal if one reads back exactly, and otherwise the bits.
static void print_float(FILE *out, FloatFormat format, uint64_t pattern) {
  double value = float_to_double(format, pattern);
  char text[32];
  snprintf(text, sizeof text, "%#.6g", value);
  if (!isfinite(value) || strtod(text, NULL) != value) {
    fprintf(out, "0x%0*" PRIX64, (int)float_width(format) / 4, pattern);
    return;
  }
  size_t digits = strcspn(text, "e");
  size_t kept = digits;
  while (text[kept - 1] == '0' && text[kept - 2] != '.')
    kept--;
  fprintf(out, "%.*s%s", (int)kept, text, text + digits);
}

void mlir_print_number(FILE *out, const Constant *scalar) {
  const Type *type = scalar->type;
  if (type->kind == TYPE_FLOAT)
    print_float(out, type->format, scalar->bits.word);
  else if (type == type_int(1))
    fputs(scalar->bits.word ? "true" : "false", out);
  else
    bits_print(out, scalar->bits, type->sign != UNSIGNED);
}

bool mlir_is_literal(Arena *arena, const Constant *constant) {
  const Type *scalar = type_scalar(constant->type);
  if (!scalar->width || scalar->family != FAMILY_BUILTIN)
    return false;
  const Constant *splat = constant_splat_value(arena, constant);
  if (splat)
    return splat->kind == CONSTANT_BITS;
  for (uint64_t i = 0; i < constant->type->count; i++)
    if (!mlir_is_literal(arena, constant_member(arena, constant, i)))
      return false;
  return true;
}

static void print_elements(MlirPrinter *printer, const Constant *constant) {
  if (constant->type->kind != TYPE_VECTOR) {
    mlir_print_number(printer->out, constant);
    return;
  }
  for (uint64_t i = 0; i < constant->type->count; i++) {
    fputs(i ? ", " : "[", printer->out);
    print_elements(printer, constant_member(printer->arena, constant, i));
  }
  fputc(']', printer->out);
}

void mlir_print_literal(MlirPrinter *printer, const Constant *constant) {
  bool is_vector = constant->type->kind == TYPE_VECTOR;
  const Constant *splat = constant_splat_value(printer->arena, constant);
  fputs(is_vector ? "dense<" : "", printer->out);
  print_elements(printer, splat ? splat : constant);
  if (constant->type == type_int(1))
    return;
  fputs(is_vector ? "> : " : " : ", printer->out);
  print_mlir_type(printer->out, constant->type);
}

void mlir_print_string(FILE *out, const char *bytes, size_t size) {
  fputc('"', out);
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      fputc(byte, out);
    else
      fprintf(out, "\\%02X", byte);
  }
  fputc('"', out);
}

void mlir_print_symbol(FILE *out, const char *name) {
  bool is_bare = isalpha((unsigned char)*name) || *name == '_';
  for (const char *at = name; *at; at++)
    is_bare &= isalnum((unsigned char)*at) || strchr("_$.", *at);
  fputc('@', out);
  if (is_bare)
    fputs(name, out);
  else
    mlir_print_string(out, name, strlen(name));
}

void mlir_print_flag_names(FILE *out, uint32_t flags) {
  for (; flags; flags &= flags - 1)
    fprintf(out, "%s%s", flag_name(flags & -flags), flags & (flags - 1) ? ", " : "");
}
