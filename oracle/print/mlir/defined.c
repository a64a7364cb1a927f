#include "oracle/print/mlir/defined.h"

#include "oracle/print/mlir/parts.h"
#include "oracle/support/text.h"

static const Type *with_name(const Type *type, const char *name) {
  Type shape = *type;
  shape.name = name;
  return type_intern(shape);
}

static void respell(Arena *arena, Function *view, const DefinedDialect *dialect, ValueId id) {
  Value *value = value_of(view, id);
  const char *text = value->type->name ? NULL : defined_type_text(arena, dialect, value->type);
  if (!text)
    return;
  value->type = with_name(value->type, text);
  value->dialect = &dialect->dialect;
  if (value->constant) {
    Constant *constant = ARENA_COPY(arena, value->constant, 1);
    constant->type = value->type;
    value->constant = constant;
  }
}

static void respell_instr(Arena *arena, Function *view, const Instr *instr) {
  const DefinedDialect *dialect = defined_dialect(instr->op->name);
  const DefinedSyntax *syntax = instr->op->syntax;
  for (uint32_t i = 0; dialect && i < instr->operands.count; i++)
    if (!(syntax->builtin_operands >> i & 1))
      respell(arena, view, dialect, instr->operands.items[i]);
  for (uint32_t i = 0; dialect && i < instr->results.count; i++)
    if (!(syntax->builtin_results >> i & 1))
      respell(arena, view, dialect, instr->results.items[i]);
}

const Function *mlir_respell_types(Arena *arena, const Function *function) {
  if (!defined_dialects()->count)
    return function;
  Function *view = ARENA_COPY(arena, function, 1);
  LIST_UNSHARE(arena, view->values);
  LIST_UNSHARE(arena, view->results);
  LIST_EACH (block, view->blocks)
    LIST_EACH (instr, block->instrs)
      respell_instr(arena, view, *instr);
  LIST_EACH (block, view->blocks)
    LIST_EACH (instr, block->instrs)
      for (uint32_t i = 0; (*instr)->op == op_named("func.return") && i < view->results.count; i++)
        view->results.items[i] = operand_type(view, *instr, i);
  return view;
}

// With the builtin type that its own is a spelling of.
static const Constant *plain(Arena *arena, const Constant *constant) {
  Constant *copy = ARENA_COPY(arena, constant, 1);
  copy->type = with_name(constant->type, NULL);
  return copy;
}

// Spelled as a tensor, a constant is dense elements of that type, even if it has one lane.
static void print_value(MlirPrinter *printer, const Constant *constant) {
  const char *spelling = constant->type->name;
  MlirPrinter aside = *printer;
  Text text;
  aside.out = text_begin(&text);
  mlir_print_literal(&aside, plain(printer->arena, constant));
  const char *literal = text_finish(&text, printer->arena);
  if (!spelling || *spelling == '!') {
    fputs(literal, printer->out);
    return;
  }
  int length = (int)(strchr(literal, ':') ? strcspn(literal, ":") - 1 : strlen(literal));
  fprintf(printer->out, constant->type->kind == TYPE_VECTOR ? "%.*s : %s" : "dense<%.*s> : %s",
          length, literal, spelling);
}

static void print_operand(MlirPrinter *printer, const Constant *constant, const char *type) {
  if (!type || constant->type->kind == TYPE_FLOAT) {
    print_value(printer, constant);
    return;
  }
  // Signless attributes take a value that fits either as signed or as unsigned.
  bits_print(printer->out, constant->bits, *type != 'u' && constant->bits.width > 1);
  fprintf(printer->out, " : %s", type);
}

// `value` is that of a constant operation, which has no `instr`.
static void print_attributes(MlirPrinter *printer, const DefinedAttributes *attributes,
                             const Instr *instr, const Constant *value) {
  LIST_EACH (attribute, *attributes) {
    fprintf(printer->out, "%s%s = ", attribute == attributes->items ? " {" : ", ", attribute->name);
    if (!attribute->is_operand)
      fputs(attribute->text, printer->out);
    else if (instr)
      print_operand(
          printer,
          plain(printer->arena, operand_constant(printer->function, instr, attribute->operand)),
          attribute->text);
    else
      print_operand(printer, value, attribute->text);
  }
  fputs(attributes->count ? "}" : "", printer->out);
}

static bool print_instr(MlirPrinter *printer, const Instr *instr) {
  const DefinedSyntax *syntax = instr->op->syntax;
  const DefinedAttributes *attributes = &syntax->variants.items[instr->predicate];
  Instr written = *instr;
  LIST_EACH (attribute, *attributes)
    written.operands.count -= attribute->is_operand;
  mlir_print_generic_head(printer, &written);
  print_attributes(printer, attributes, instr, NULL);
  mlir_print_generic_tail(printer, &written);
  return true;
}

// The first in the function that spells the type as it is spelled.
static const DefinedDialect *owner_of(const MlirPrinter *printer, const Type *type) {
  LIST_EACH (block, printer->function->blocks)
    LIST_EACH (instr, block->instrs) {
      const DefinedDialect *dialect = defined_dialect((*instr)->op->name);
      const char *text =
          dialect ? defined_type_text(printer->arena, dialect, with_name(type, NULL)) : NULL;
      if (dialect && (text ? type->name && strcmp(text, type->name) == 0 : !type->name))
        return dialect;
    }
  return NULL;
}

static void define_by_cast(MlirPrinter *printer, const char *name, const Constant *constant) {
  const Constant *builtin = plain(printer->arena, constant);
  const char *temporary = mlir_materialise(printer, dialect_named("arith"), builtin);
  mlir_define(printer, name);
  fprintf(printer->out, "builtin.unrealized_conversion_cast %%%s : ", temporary);
  print_mlir_type(printer->out, builtin->type);
  fprintf(printer->out, " to %s\n", constant->type->name);
}

static bool define_constant(MlirPrinter *printer, const char *name, const Constant *constant) {
  const DefinedDialect *dialect = owner_of(printer, constant->type);
  const char *spelling = constant->type->name;
  bool is_literal = mlir_is_literal(printer->arena, plain(printer->arena, constant));
  if (dialect && dialect->constant_op && is_literal) {
    mlir_define(printer, name);
    fprintf(printer->out, "\"%s\"()", dialect->constant_op);
    print_attributes(printer, &dialect->constant_attributes, NULL, constant);
    fputs(" : () -> ", printer->out);
    print_mlir_type(printer->out, constant->type);
    fputc('\n', printer->out);
  } else if (spelling && *spelling != '!' && is_literal) {
    mlir_define(printer, name);
    fputs("arith.constant ", printer->out);
    print_value(printer, constant);
    fputc('\n', printer->out);
  } else if (spelling) {
    define_by_cast(printer, name, constant);
  } else {
    return false;
  }
  return true;
}

const MlirDialectPrinter defined_printer = {"", .constant = define_constant, .instr = print_instr};
