#include "oracle/dialects/dialects.h"
#include "oracle/print/mlir/parts.h"

#include <inttypes.h>

static void print_type(FILE *out, const Type *type) {
  if (type->kind == TYPE_ARRAY) {
    fprintf(out, "!spirv.array<%" PRIu64 " x ", type->count);
    print_mlir_type(out, type->element);
    fputc('>', out);
  } else {
    fputs("!spirv.struct<(", out);
    mlir_print_types(out, type->members, (uint32_t)type->count);
    fputs(")>", out);
  }
}

// No version takes a struct as the value of spirv.Constant.
static void define_by_members(MlirPrinter *printer, const char *name, const Constant *constant) {
  const Type *type = constant->type;
  const char **names = ARENA_ARRAY(printer->arena, const char *, type->count);
  const Type **types = ARENA_ARRAY(printer->arena, const Type *, type->count);
  for (uint64_t i = 0; i < type->count; i++) {
    types[i] = type_member(type, i);
    names[i] =
        mlir_materialise(printer, &spirv_dialect, constant_member(printer->arena, constant, i));
  }
  mlir_define(printer, name);
  fputs("spirv.CompositeConstruct", printer->out);
  for (uint64_t i = 0; i < type->count; i++)
    fprintf(printer->out, "%s %%%s", i ? "," : "", names[i]);
  fputs(" : (", printer->out);
  mlir_print_types(printer->out, types, (uint32_t)type->count);
  fputs(") -> ", printer->out);
  print_mlir_type(printer->out, type);
  fputc('\n', printer->out);
}

static bool define(MlirPrinter *printer, const char *name, const Constant *constant) {
  if (!spirv_dialect.accepts_type(constant->type) || constant->kind == CONSTANT_POISON)
    return false;
  if (constant->kind == CONSTANT_UNDEF)
    mlir_define_typed(printer, name, "spirv.Undef", constant->type);
  else if (mlir_is_literal(printer->arena, constant))
    mlir_define_literal(printer, name, "spirv.Constant", constant);
  else if (type_is_composite(constant->type))
    define_by_members(printer, name, constant);
  else
    return false;
  return true;
}

// The custom form of the dot products changed after MLIR 16.
static bool print_instr(MlirPrinter *printer, const Instr *instr) {
  if (!strstr(instr->op->name, "Dot"))
    return false;
  mlir_print_generic_head(printer, instr);
  if (operand_type(printer->function, instr, 0)->kind == TYPE_INT)
    fputs(" {format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>}", printer->out);
  mlir_print_generic_tail(printer, instr);
  return true;
}

static void print_flags(MlirPrinter *printer, const Instr *instr) {
  fputs(instr->flags == FLAG_NSW   ? " {no_signed_wrap}"
        : instr->flags == FLAG_NUW ? " {no_unsigned_wrap}"
                                   : " {no_signed_wrap, no_unsigned_wrap}",
        printer->out);
}

static void print_function(MlirPrinter *printer, const Function *function) {
  uint32_t bans = function->attributes.bans;
  mlir_print_plain_function(printer, "spirv.func",
                            bans & NO_READ ? " \"Const\""
                            : bans         ? " \"Pure\""
                                           : " \"None\"");
}

const MlirDialectPrinter spirv_printer = {
    .name = "spirv",
    .family = FAMILY_SPIRV,
    .type = print_type,
    .constant = define,
    .instr = print_instr,
    .rows_hold_formats = true,
    .flags = print_flags,
    .function = print_function,
};
