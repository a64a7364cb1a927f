#include "oracle/print/cir/attributes.h"

#include <inttypes.h>

// The records whose members are being printed, innermost first.
typedef struct Enclosing {
  const char *name;
  const struct Enclosing *outer;
} Enclosing;

static void print_type(FILE *out, const Type *type, const Enclosing *enclosing);

static void print_members(FILE *out, const Type *type, const Enclosing *enclosing) {
  for (uint64_t i = 0; i < type->count; i++) {
    fputs(i ? ", " : "", out);
    print_type(out, type->members[i], enclosing);
  }
}

static void print_record(FILE *out, const Type *type, const Enclosing *enclosing) {
  fputs(cir_is_union(type) ? "!cir.struct<union" : "!cir.struct<struct", out);
  if (type->name) {
    fputc(' ', out);
    mlir_print_string(out, type->name, strlen(type->name));
  }
  if (type->kind == TYPE_VOID) {
    while (enclosing && enclosing->name != type->name)
      enclosing = enclosing->outer;
    fputs(enclosing ? ">" : " incomplete>", out);
    return;
  }
  fputs(type->packed ? " packed" : "", out);
  fputs(cir_is_union(type) && type->count == 2 ? " padded {" : " {", out);
  print_members(out, cir_declared_members(type), &(Enclosing){type->name, enclosing});
  fputs("}>", out);
}

static void print_function_type(FILE *out, const Type *type, const Enclosing *enclosing) {
  fputs("!cir.func<(", out);
  print_members(out, type, enclosing);
  fputs(!type->variadic ? ")" : type->count ? ", ...)" : "...)", out);
  if (type->element->kind != TYPE_VOID) {
    fputs(" -> ", out);
    print_type(out, type->element, enclosing);
  }
  fputc('>', out);
}

void cir_print_space(FILE *out, CirSpace space) {
  if (space.name)
    fprintf(out, "addrspace(%s)", space.name);
  else
    fprintf(out, "addrspace(target<%u>)", space.number);
}

static void print_pointer(FILE *out, const Type *type, const Enclosing *enclosing) {
  fputs("!cir.ptr<", out);
  print_type(out, type->element, enclosing);
  if (type->address_space || type->name) {
    fputs(", ", out);
    cir_print_space(out, cir_space_of(type));
  }
  fputc('>', out);
}

static void print_type(FILE *out, const Type *type, const Enclosing *enclosing) {
  if (type->family != FAMILY_CIR) {
    print_mlir_type(out, type);
  } else if (cir_is_bool(type) || type == cir_void()) {
    fputs(type->width ? "!cir.bool" : "!cir.void", out);
  } else if (type->kind == TYPE_INT) {
    fprintf(out, "!cir.int<%c, %u>", cir_is_signed(type) ? 's' : 'u', type->width);
  } else if (type->kind == TYPE_FLOAT) {
    fputs(cir_float_names[type->format], out);
  } else if (type->kind == TYPE_POINTER) {
    print_pointer(out, type, enclosing);
  } else if (type->kind == TYPE_FUNCTION) {
    print_function_type(out, type, enclosing);
  } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR) {
    fputs(type->kind == TYPE_ARRAY ? "!cir.array<" : "!cir.vector<", out);
    print_type(out, type->element, enclosing);
    fprintf(out, " x %" PRIu64 ">", type->count);
  } else {
    print_record(out, type, enclosing);
  }
}

void cir_print_type(FILE *out, const Type *type) { print_type(out, type, NULL); }

static void print_bits(FILE *out, const Constant *constant) {
  const Type *type = constant->type;
  if (cir_is_bool(type)) {
    fprintf(out, "#cir.bool<%s>", bits_is_zero(constant->bits) ? "false" : "true");
  } else if (type->kind == TYPE_POINTER) {
    fprintf(out, "#cir.ptr<%" PRId64 " : i64>", bits_to_int(constant->bits));
  } else if (type->kind == TYPE_INT) {
    fputs("#cir.int<", out);
    bits_print(out, constant->bits, cir_is_signed(type));
    fputc('>', out);
  } else {
    fputs("#cir.fp<", out);
    mlir_print_number(out, constant);
    fputc('>', out);
  }
}

static void print_view(FILE *out, const Constant *address) {
  fputs("#cir.global_view<", out);
  mlir_print_symbol(out, address->symbol);
  for (uint32_t i = 0; i < address->count; i++)
    fprintf(out, "%s%" PRId64 " : i%d", i ? ", " : ", [", address->path[i],
            address->path[i] == (int32_t)address->path[i] ? 32 : 64);
  fputs(address->count ? "]>" : ">", out);
}

static void print_composite(MlirPrinter *printer, const Constant *constant) {
  const Type *type = constant->type;
  bool is_record = type->kind == TYPE_STRUCT, is_array = type->kind == TYPE_ARRAY;
  uint64_t count = is_array && constant->kind == CONSTANT_COMPOSITE ? constant->count : type->count;
  if (is_record)
    fprintf(printer->out, "#cir.%s<{", constant->spelling ? constant->spelling : "const_struct");
  else
    fputs(is_array ? "#cir.const_array<[" : "#cir.const_vector<[", printer->out);
  for (uint64_t i = 0; i < count; i++) {
    fputs(i ? ", " : "", printer->out);
    cir_print_constant(printer, constant_member(printer->arena, constant, i));
  }
  fputs(is_record ? "}>" : count < type->count ? "], trailing_zeros>" : "]>", printer->out);
}

void cir_print_constant(MlirPrinter *printer, const Constant *constant) {
  FILE *out = printer->out;
  switch (constant->kind) {
  case CONSTANT_BITS:
    print_bits(out, constant);
    break;
  case CONSTANT_ZERO:
    fputs(constant->type->kind == TYPE_POINTER ? "#cir.ptr<null>" : "#cir.zero", out);
    break;
  case CONSTANT_POISON:
    fputs("#cir.poison", out);
    break;
  case CONSTANT_COMPOSITE:
  case CONSTANT_SPLAT:
    print_composite(printer, constant);
    break;
  case CONSTANT_ADDRESS:
    print_view(out, constant);
    break;
  default:
    fputs("#cir.undef", out);
  }
  fputs(" : ", out);
  cir_print_type(out, constant->type);
}
