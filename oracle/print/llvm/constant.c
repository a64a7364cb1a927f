// Names, types and constants.
#include "oracle/print/llvm/printer.h"

#include "oracle/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_byte(FILE *out, unsigned char byte) {
  if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
    fprintf(out, "\\%02X", byte);
  else
    fputc(byte, out);
}

void print_llvm_string(FILE *out, const char *text) {
  fputc('"', out);
  for (; *text; text++)
    print_byte(out, (unsigned char)*text);
  fputc('"', out);
}

static bool needs_quotes(const char *name) {
  for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++)
    if (*letter > '~' || !(isalnum(*letter) || strchr("-$._", *letter)))
      return true;
  return !*name || isdigit((unsigned char)*name) || *name == '-';
}

const char *llvm_identifier(Arena *arena, const char *name) {
  if (!needs_quotes(name))
    return name;
  Text text;
  print_llvm_string(text_begin(&text), name);
  return text_finish(&text, arena);
}

void print_llvm_symbol(LlvmPrinter *printer, const char *name) {
  fputc('@', printer->out);
  fputs(llvm_identifier(&printer->scratch, name), printer->out);
}

static void print_members(FILE *out, const Type *type) {
  for (uint64_t i = 0; i < type->count; i++) {
    fputs(i ? ", " : "", out);
    print_llvm_type(out, type->members[i]);
  }
}

void print_llvm_type(FILE *out, const Type *type) {
  static const char *const float_names[] = {[FLOAT_HALF] = "half",
                                            [FLOAT_BFLOAT] = "bfloat",
                                            [FLOAT_SINGLE] = "float",
                                            [FLOAT_DOUBLE] = "double"};
  switch (type->kind) {
  case TYPE_INT:
  case TYPE_INDEX:
    fprintf(out, "i%u", type->width);
    break;
  case TYPE_FLOAT:
    fputs(float_names[type->format], out);
    break;
  case TYPE_POINTER:
    fputs("ptr", out);
    if (type->address_space)
      fprintf(out, " addrspace(%u)", type->address_space);
    break;
  case TYPE_VECTOR:
  case TYPE_ARRAY:
    fputs(type->kind == TYPE_ARRAY ? "[" : type->scalable ? "<vscale x " : "<", out);
    fprintf(out, "%" PRIu64 " x ", type->count);
    print_llvm_type(out, type->element);
    fputc(type->kind == TYPE_ARRAY ? ']' : '>', out);
    break;
  case TYPE_STRUCT:
    fputs(type->packed ? "<{ " : "{ ", out);
    print_members(out, type);
    fputs(type->packed ? " }>" : " }", out);
    break;
  case TYPE_FUNCTION:
    print_llvm_type(out, type->element);
    fputs(" (", out);
    print_members(out, type);
    fputs(!type->variadic ? ")" : type->count ? ", ...)" : "...)", out);
    break;
  default:
    fputs("void", out);
  }
}

// In hexadecimal, a float is written as the double of the same value or payload.
static void print_float(FILE *out, FloatFormat format, uint64_t pattern) {
  double value = float_to_double(format, pattern);
  char decimal[32];
  snprintf(decimal, sizeof decimal, "%e", value);
  if (isfinite(value) && strtod(decimal, NULL) == value) {
    fputs(decimal, out);
  } else if (float_width(format) == 16) {
    fprintf(out, "0x%c%04" PRIX64, format == FLOAT_HALF ? 'H' : 'R', pattern);
  } else {
    uint32_t fraction = float_fraction_width(format);
    uint64_t sign = pattern & float_sign_bit(format) ? float_sign_bit(FLOAT_DOUBLE) : 0;
    uint64_t payload = (pattern & width_mask(fraction))
                       << (float_fraction_width(FLOAT_DOUBLE) - fraction);
    fprintf(out, "0x%016" PRIX64,
            isnan(value) ? sign | float_infinity(FLOAT_DOUBLE) | payload
                         : float_from_double(FLOAT_DOUBLE, value));
  }
}

static void print_bits(FILE *out, const Constant *constant) {
  const Type *type = constant->type;
  if (type->kind == TYPE_FLOAT) {
    print_float(out, type->format, constant->bits.word);
  } else if (type->kind == TYPE_POINTER) {
    fprintf(out, "inttoptr (i%u ", constant->bits.width);
    bits_print(out, constant->bits, true);
    fputs(" to ", out);
    print_llvm_type(out, type);
    fputc(')', out);
  } else if (type->width == 1) {
    fputs(constant->bits.word ? "true" : "false", out);
  } else {
    bits_print(out, constant->bits, true);
  }
}

static void print_typed(LlvmPrinter *printer, const Constant *constant) {
  print_llvm_type(printer->out, constant->type);
  fputc(' ', printer->out);
  print_llvm_constant(printer, constant);
}

static void print_address(LlvmPrinter *printer, const Constant *constant) {
  FILE *out = printer->out;
  const Global *global = module_global(printer->module, constant->symbol);
  Constant inner = *constant;
  inner.type = type_pointer(global ? global->address_space : 0);
  if (constant->type->kind != TYPE_POINTER) {
    fputs("ptrtoint (", out);
    print_typed(printer, &inner);
    fprintf(out, " to i%u)", constant->type->width);
  } else if (constant->offset) {
    inner.offset = 0;
    fprintf(out, "getelementptr %s", constant->inbounds ? "inbounds " : "");
    if (constant_is_confined(constant))
      fprintf(out, "inrange(%" PRId64 ", %" PRId64 ") ", constant->range[0], constant->range[1]);
    fputs("(i8, ", out);
    print_typed(printer, &inner);
    fprintf(out, ", i64 %" PRId64 ")", constant->offset);
  } else {
    print_llvm_symbol(printer, constant->symbol);
  }
}

// LLVM 16 has no `splat`.
static void print_scalable_splat(LlvmPrinter *printer, const Constant *constant) {
  FILE *out = printer->out;
  const Type *type = constant->type;
  const Constant *poison = constant_poison(&printer->scratch, type);
  fputs("shufflevector (", out);
  print_llvm_type(out, type);
  fputs(" insertelement (", out);
  print_typed(printer, poison);
  fputs(", ", out);
  print_typed(printer, constant_member(&printer->scratch, constant, 0));
  fputs(", i64 0), ", out);
  print_typed(printer, poison);
  fputs(", ", out);
  print_llvm_type(out, type_like(type, type_int(32)));
  fputs(" zeroinitializer)", out);
}

static bool is_string(const Constant *constant) {
  if (constant->type->kind != TYPE_ARRAY || constant->type->element != type_int(8))
    return false;
  for (uint32_t i = 0; i < constant->count; i++)
    if (constant->members[i]->kind != CONSTANT_BITS)
      return false;
  return true;
}

static void print_composite(LlvmPrinter *printer, const Constant *constant) {
  FILE *out = printer->out;
  const Type *type = constant->type;
  bool as_string = is_string(constant), is_array = type->kind == TYPE_ARRAY;
  bool is_vector = type->kind == TYPE_VECTOR;
  fputs(as_string ? "c\"" : is_array ? "[" : is_vector ? "<" : type->packed ? "<{ " : "{ ", out);
  for (uint64_t i = 0; i < type->count; i++) {
    const Constant *member = constant_member(&printer->scratch, constant, i);
    if (as_string) {
      print_byte(out, (unsigned char)member->bits.word);
    } else {
      fputs(i ? ", " : "", out);
      print_typed(printer, member);
    }
  }
  fputs(as_string ? "\"" : is_array ? "]" : is_vector ? ">" : type->packed ? " }>" : " }", out);
}

void print_llvm_constant(LlvmPrinter *printer, const Constant *constant) {
  FILE *out = printer->out;
  switch (constant->kind) {
  case CONSTANT_BITS:
    print_bits(out, constant);
    break;
  case CONSTANT_ZERO:
    fputs(constant->type->kind == TYPE_POINTER ? "null" : "zeroinitializer", out);
    break;
  case CONSTANT_POISON:
    fputs("poison", out);
    break;
  case CONSTANT_UNDEF:
    fputs("undef", out);
    break;
  case CONSTANT_COMPOSITE:
  case CONSTANT_SPLAT:
    (constant->type->scalable ? print_scalable_splat : print_composite)(printer, constant);
    break;
  case CONSTANT_ADDRESS:
    print_address(printer, constant);
    break;
  case CONSTANT_UNKNOWN:
    fprintf(out, "%%%s", llvm_identifier(&printer->scratch, constant->symbol));
    break;
  }
}
