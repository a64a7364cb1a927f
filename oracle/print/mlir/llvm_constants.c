// Types and constants of the llvm dialect. It has no constant expressions, so an address or an
// aggregate is built by ordinary operations.
#include "oracle/dialects/dialects.h"
#include "oracle/print/mlir/llvm.h"
#include "oracle/support/text.h"

#include <inttypes.h>

static void print_inner(FILE *out, const Type *type);

static void print_members(FILE *out, const Type *type) {
  fputc('(', out);
  for (uint64_t i = 0; i < type->count; i++) {
    fputs(i ? ", " : "", out);
    print_inner(out, type->members[i]);
  }
  fputs(!type->variadic ? ")>" : type->count ? ", ...)>" : "...)>", out);
}

// Without the dialect's prefix.
static void print_inner(FILE *out, const Type *type) {
  if (type->kind == TYPE_VOID) {
    fputs("void", out);
  } else if (type->family != FAMILY_LLVM) {
    print_mlir_type(out, type);
  } else if (type->kind == TYPE_POINTER) {
    fprintf(out, type->address_space ? "ptr<%u>" : "ptr", type->address_space);
  } else if (type->kind == TYPE_ARRAY) {
    fprintf(out, "array<%" PRIu64 " x ", type->count);
    print_inner(out, type->element);
    fputc('>', out);
  } else if (type->kind == TYPE_FUNCTION) {
    fputs("func<", out);
    print_inner(out, type->element);
    fputc(' ', out);
    print_members(out, type);
  } else {
    fputs("struct<", out);
    if (type->name)
      mlir_print_string(out, type->name, strlen(type->name));
    fprintf(out, "%s%s", type->name ? ", " : "", type->packed ? "packed " : "");
    print_members(out, type);
  }
}

void mlir_llvm_print_type(FILE *out, const Type *type) {
  fputs("!llvm.", out);
  print_inner(out, type);
}

static const char *type_text(MlirPrinter *printer, const Type *type) {
  Text text;
  print_mlir_type(text_begin(&text), type);
  return text_finish(&text, printer->arena);
}

__attribute__((format(printf, 3, 4))) static void
define_line(MlirPrinter *printer, const char *name, const char *format, ...) {
  mlir_define(printer, name);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(printer->out, format, arguments);
  va_end(arguments);
  fputc('\n', printer->out);
}

static const char *materialise(MlirPrinter *printer, const Constant *constant) {
  return mlir_materialise(printer, &llvm_dialect, constant);
}

static void define_literal(MlirPrinter *printer, const char *name, const Constant *constant) {
  mlir_define(printer, name);
  fputs("llvm.mlir.constant(", printer->out);
  mlir_print_literal(printer, constant);
  fputs(") : ", printer->out);
  print_mlir_type(printer->out, constant->type);
  fputc('\n', printer->out);
}

static void define_address(MlirPrinter *printer, const char *name, const Constant *address) {
  const Global *global = module_global(printer->module, address->symbol);
  Constant inner = *address;
  inner.type = type_pointer(global ? global->address_space : 0);
  const char *pointer = type_text(printer, inner.type);
  if (address->type != inner.type) {
    const char *cast = address->type->kind == TYPE_POINTER ? "addrspacecast" : "ptrtoint";
    define_line(printer, name, "llvm.%s %%%s : %s to %s", cast, materialise(printer, &inner),
                pointer, type_text(printer, address->type));
  } else if (address->offset) {
    inner.offset = 0;
    const char *base = materialise(printer, &inner);
    const char *offset =
        materialise(printer, constant_int(printer->arena, type_int(64), address->offset));
    define_line(printer, name, "llvm.getelementptr %s%%%s[%%%s] : (%s, i64) -> %s, i8",
                address->inbounds ? "inbounds " : "", base, offset, pointer, pointer);
  } else {
    mlir_define(printer, name);
    fputs("llvm.mlir.addressof ", printer->out);
    mlir_print_symbol(printer->out, address->symbol);
    fprintf(printer->out, " : %s\n", pointer);
  }
}

static void define_number_as_pointer(MlirPrinter *printer, const char *name,
                                     const Constant *pointer) {
  const Constant *number =
      constant_bits(printer->arena, type_int(pointer->bits.width), pointer->bits);
  define_line(printer, name, "llvm.inttoptr %%%s : i%u to %s", materialise(printer, number),
              pointer->bits.width, type_text(printer, pointer->type));
}

// Members that the constant does not list are zero.
static void define_by_insertion(MlirPrinter *printer, const char *name, const Constant *constant) {
  Arena *arena = printer->arena;
  const Type *type = constant->type;
  const char *text = type_text(printer, type);
  uint64_t count = constant->kind == CONSTANT_SPLAT ? type->count : constant->count;
  const char *so_far =
      materialise(printer, (count < type->count ? constant_zero : constant_undef)(arena, type));
  for (uint64_t i = 0; i < count; i++) {
    const char *member = materialise(printer, constant_member(arena, constant, i));
    const char *next = i + 1 == count ? name : mlir_temporary(printer);
    if (type->kind == TYPE_VECTOR)
      define_line(printer, next, "llvm.insertelement %%%s, %%%s[%%%s : i32] : %s", member, so_far,
                  materialise(printer, constant_int(arena, type_int(32), (int64_t)i)), text);
    else
      define_line(printer, next, "llvm.insertvalue %%%s, %%%s[%" PRIu64 "] : %s", member, so_far, i,
                  text);
    so_far = next;
  }
}

bool mlir_llvm_define(MlirPrinter *printer, const char *name, const Constant *constant) {
  const Type *type = constant->type;
  const Constant *splat = constant_splat_value(printer->arena, constant);
  ConstantKind kind = (splat ? splat : constant)->kind;
  if (!llvm_dialect.accepts_type(type) || kind == CONSTANT_UNKNOWN)
    return false;
  if (mlir_is_literal(printer->arena, constant))
    define_literal(printer, name, constant);
  else if (kind == CONSTANT_POISON)
    mlir_define_typed(printer, name, "llvm.mlir.poison", type);
  else if (kind == CONSTANT_UNDEF)
    mlir_define_typed(printer, name, "llvm.mlir.undef", type);
  else if (kind == CONSTANT_ZERO || (type_is_composite(type) && constant->count == 0))
    mlir_define_typed(printer, name, "llvm.mlir.zero", type);
  else if (type_is_composite(type))
    define_by_insertion(printer, name, constant);
  else if (kind == CONSTANT_ADDRESS)
    define_address(printer, name, constant);
  else
    define_number_as_pointer(printer, name, constant);
  return true;
}
