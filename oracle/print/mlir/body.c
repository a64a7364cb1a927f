// A function's blocks, and the constants that they use, which are defined at its entry.
#include "oracle/print/mlir/parts.h"
#include "oracle/support/text.h"
#include "oracle/tensor/fields.h"

void mlir_indent(MlirPrinter *printer) {
  for (uint32_t i = 0; i < printer->depth; i++)
    fputs("  ", printer->out);
}

void mlir_define(MlirPrinter *printer, const char *name) {
  mlir_indent(printer);
  fprintf(printer->out, "%%%s = ", name);
}

void mlir_define_literal(MlirPrinter *printer, const char *name, const char *op,
                         const Constant *constant) {
  mlir_define(printer, name);
  fprintf(printer->out, "%s ", op);
  mlir_print_literal(printer, constant);
  fputc('\n', printer->out);
}

void mlir_define_typed(MlirPrinter *printer, const char *name, const char *op, const Type *type) {
  mlir_define(printer, name);
  fprintf(printer->out, "%s : ", op);
  print_mlir_type(printer->out, type);
  fputc('\n', printer->out);
}

static bool names_a_value(const MlirPrinter *printer, const char *name) {
  for (ValueId value = 0; printer->function && value < printer->function->values.count; value++)
    if (strcmp(printer->value_names[value], name) == 0)
      return true;
  return false;
}

const char *mlir_temporary(MlirPrinter *printer) {
  const char *name;
  do
    name = arena_format(printer->arena, "t%u", printer->temporaries++);
  while (names_a_value(printer, name));
  return name;
}

static bool define_by(MlirPrinter *printer, const MlirDialectPrinter *dialect, const char *name,
                      const Constant *constant) {
  return dialect->constant && dialect->constant(printer, name, constant);
}

// A constant that no dialect can spell is left for the parser to refuse.
static void define(MlirPrinter *printer, const Dialect *preferred, const char *name,
                   const Constant *constant) {
  if (preferred && define_by(printer, mlir_dialect_printer(preferred), name, constant))
    return;
  for (const MlirDialectPrinter *const *dialect = mlir_dialect_printers; *dialect; dialect++)
    if (define_by(printer, *dialect, name, constant))
      return;
  mlir_define_typed(printer, name, constant->symbol ? constant->symbol : "?", constant->type);
}

const char *mlir_materialise(MlirPrinter *printer, const Dialect *dialect,
                             const Constant *constant) {
  const char *name = mlir_temporary(printer);
  define(printer, dialect, name, constant);
  return name;
}

// That of the constant's first user, unless that is one such as func, which has no constants.
static const Dialect *defining_dialect(const MlirPrinter *printer, ValueId value) {
  const Dialect *dialect = value_of(printer->function, value)->dialect;
  if (dialect)
    return dialect;
  dialect = op_dialect(printer->first_users[value]->op);
  return mlir_dialect_printer(dialect)->constant
             ? dialect
             : op_dialect(printer->function->blocks.items[0].instrs.items[0]->op);
}

void mlir_print_value(MlirPrinter *printer, ValueId value) {
  if (!printer->first_users[value])
    printer->first_users[value] = printer->instr;
  fputc_unlocked('%', printer->out);
  fputs_unlocked(printer->value_names[value], printer->out);
}

static void print_typed_values(MlirPrinter *printer, const ValueIds *values, bool with_names,
                               void (*suffix)(MlirPrinter *, uint32_t)) {
  for (uint32_t i = 0; i < values->count; i++) {
    fputs(i ? ", " : "", printer->out);
    if (with_names)
      fprintf(printer->out, "%%%s: ", printer->value_names[values->items[i]]);
    print_mlir_type(printer->out, value_type(printer->function, values->items[i]));
    if (suffix)
      suffix(printer, i);
  }
}

void mlir_print_parameters(MlirPrinter *printer, void (*suffix)(MlirPrinter *, uint32_t index)) {
  print_typed_values(printer, function_parameters(printer->function),
                     !function_is_declaration(printer->function), suffix);
}

static void print_label(MlirPrinter *printer, BlockId id) {
  const ValueIds *parameters = &printer->function->blocks.items[id].parameters;
  printer->depth--;
  mlir_indent(printer);
  printer->depth++;
  fprintf(printer->out, "^%s%s", printer->block_names[id], parameters->count ? "(" : "");
  print_typed_values(printer, parameters, true, NULL);
  fputs(parameters->count ? "):\n" : ":\n", printer->out);
}

static void print_instrs(MlirPrinter *printer, BlockId id) {
  const Instr *outer = printer->instr;
  LIST_EACH (instr, printer->function->blocks.items[id].instrs) {
    if (strcmp((*instr)->op->name, IMPLICIT_END) == 0)
      continue;
    printer->instr = *instr;
    mlir_indent(printer);
    for (uint32_t i = 0; i < (*instr)->results.count; i++) {
      mlir_print_value(printer, (*instr)->results.items[i]);
      fputs(i + 1 < (*instr)->results.count ? ", " : " = ", printer->out);
    }
    mlir_print_instr(printer, *instr);
    fputc('\n', printer->out);
  }
  printer->instr = outer;
}

// Prints all the blocks that the entry reaches, but not the entry's label.
static void print_blocks(MlirPrinter *printer, BlockId entry) {
  const Function *function = printer->function;
  bool *reached = ARENA_ARRAY(printer->arena, bool, function->blocks.count);
  LIST(BlockId) queue = {0};
  LIST_PUSH(printer->arena, queue, entry);
  for (uint32_t i = 0; i < queue.count; i++)
    LIST_EACH (instr, function->blocks.items[queue.items[i]].instrs)
      LIST_EACH (successor, (*instr)->successors) {
        if (!reached[successor->block])
          LIST_PUSH(printer->arena, queue, successor->block);
        reached[successor->block] = true;
      }
  print_instrs(printer, entry);
  for (BlockId id = 0; id < function->blocks.count; id++)
    if (reached[id] && id != entry) {
      print_label(printer, id);
      print_instrs(printer, id);
    }
}

static void open_region(MlirPrinter *printer, BlockId entry, bool label_entry) {
  fputs("{\n", printer->out);
  printer->depth++;
  const Block *block = &printer->function->blocks.items[entry];
  // Without a label, a block that prints no operation would be no block.
  bool is_empty =
      block->instrs.count == 1 && strcmp(block->instrs.items[0]->op->name, IMPLICIT_END) == 0;
  if (label_entry && (block->parameters.count || is_empty))
    print_label(printer, entry);
}

static void close_region(MlirPrinter *printer) {
  printer->depth--;
  mlir_indent(printer);
  fputc('}', printer->out);
}

void mlir_print_region(MlirPrinter *printer, BlockId entry, bool label_entry) {
  open_region(printer, entry, label_entry);
  print_blocks(printer, entry);
  close_region(printer);
}

void mlir_print_body(MlirPrinter *printer, bool label_entry) {
  FILE *out = printer->out;
  open_region(printer, 0, label_entry);
  Text blocks;
  printer->out = text_begin(&blocks);
  print_blocks(printer, 0);
  printer->out = out;
  for (ValueId value = 0; value < printer->function->values.count; value++) {
    const Constant *constant = value_of(printer->function, value)->constant;
    if (constant && printer->first_users[value])
      define(printer, defining_dialect(printer, value), printer->value_names[value], constant);
  }
  fputs(text_finish(&blocks, printer->arena), out);
  close_region(printer);
}

void mlir_print_plain_function(MlirPrinter *printer, const char *keyword, const char *suffix) {
  const Function *function = printer->function;
  mlir_indent(printer);
  fprintf(printer->out, "%s ", keyword);
  mlir_print_symbol(printer->out, function->name);
  fputc('(', printer->out);
  mlir_print_parameters(printer, NULL);
  fputs(function->results.count ? ") -> " : ")", printer->out);
  if (function->results.count)
    mlir_print_result_types(printer->out, function->results.items, function->results.count);
  fputs(suffix, printer->out);
  if (!function_is_declaration(function)) {
    fputc(' ', printer->out);
    mlir_print_body(printer, false);
  }
  fputc('\n', printer->out);
}
