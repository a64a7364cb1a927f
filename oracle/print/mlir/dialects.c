// The list of dialects, and the printers of those that need little more than their rows.
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/print/mlir/defined.h"
#include "oracle/print/mlir/parts.h"
#include "oracle/tensor/fields.h"

#include <inttypes.h>

static void print_func(MlirPrinter *printer, const Function *function) {
  bool is_private =
      function_is_declaration(function) || function->symbol.linkage == LINKAGE_PRIVATE;
  mlir_print_plain_function(printer, is_private ? "func.func private" : "func.func", "");
}

static const MlirDialectPrinter func_printer = {"func", .function = print_func};

static bool define_arith(MlirPrinter *printer, const char *name, const Constant *constant) {
  const Constant *splat = constant_splat_value(printer->arena, constant);
  if (splat && splat->kind == CONSTANT_POISON) {
    mlir_define_typed(printer, name, "ub.poison", constant->type);
    return true;
  }
  if (!mlir_is_literal(printer->arena, constant) || !arith_dialect.accepts_type(constant->type))
    return false;
  mlir_define_literal(printer, name, "arith.constant", constant);
  return true;
}

void mlir_print_arith_flags(MlirPrinter *printer, const Instr *instr) {
  if (instr->flags == FLAG_EXACT) {
    fputs(" exact", printer->out);
    return;
  }
  fputs(instr->flags & FLAGS_WRAP ? " overflow<" : " fastmath<", printer->out);
  mlir_print_flag_names(printer->out, instr->flags);
  fputc('>', printer->out);
}

static bool print_select(MlirPrinter *printer, const Instr *instr) {
  if (!instr->op->signature || instr->op->signature[0] != 'C')
    return false;
  bool by_lane = operand_type(printer->function, instr, 0)->kind == TYPE_VECTOR;
  mlir_print_format(printer, instr, by_lane ? "$n $* : $t0, $r" : "$n $* : $r");
  return true;
}

static const MlirDialectPrinter arith_printer = {"arith", .constant = define_arith,
                                                 .instr = print_select, .rows_hold_formats = true,
                                                 .flags = mlir_print_arith_flags};

static const MlirDialectPrinter math_printer = {"math", .flags = mlir_print_arith_flags,
                                                .rows_hold_formats = true};

static bool define_index(MlirPrinter *printer, const char *name, const Constant *constant) {
  bool is_index = constant->type == type_index();
  if (constant->kind != CONSTANT_BITS || (!is_index && constant->type != type_int(1)))
    return false;
  mlir_define(printer, name);
  fputs(is_index ? "index.constant " : "index.bool.constant ", printer->out);
  mlir_print_number(printer->out, constant);
  fputc('\n', printer->out);
  return true;
}

static const MlirDialectPrinter index_printer = {"index", .constant = define_index,
                                                 .rows_hold_formats = true};

static void print_alignment(MlirPrinter *printer, const Instr *instr) {
  fprintf(printer->out, " {alignment = %" PRIu64 " : i64}", instr->align);
}

static const MlirDialectPrinter memref_printer = {"memref", .rows_hold_formats = true,
                                                  .flags = print_alignment};

void mlir_print_as_read(MlirPrinter *printer, const Instr *instr) {
  bool has_fields = instr->op->traits & TRAIT_FIELDS;
  uint32_t regions =
      has_fields ? (uint32_t)instr->immediates.items[FIELDS_REGIONS] : instr->immediates.count;
  fprintf(printer->out, "\"%.*s\"", unknown_name_length(instr), instr->symbol);
  mlir_print_format(printer, instr, "($*)");
  for (uint32_t i = 0, next = 0; i < regions; i++) {
    fputs(i ? ", " : " (", printer->out);
    if (has_fields ? next < instr->regions.count : instr->immediates.items[i])
      mlir_print_region(printer, instr->regions.items[next++], true);
    else
      fputs("{}", printer->out);
  }
  fprintf(printer->out, "%s%s", regions ? ")" : "", instr->symbol + unknown_name_length(instr));
  mlir_print_format(printer, instr, " : ($T) -> ($Q)");
}

static const MlirDialectPrinter builtin_printer = {"builtin", .rows_hold_formats = true};

extern const MlirDialectPrinter affine_printer, cir_printer, scf_printer, vector_printer,
    llvm_printer, spirv_printer;

const MlirDialectPrinter *const mlir_dialect_printers[] = {
    &cir_printer,    &arith_printer,   &spirv_printer, &llvm_printer, &func_printer,
    &index_printer,  &memref_printer,  &math_printer,  &scf_printer,  &vector_printer,
    &affine_printer, &builtin_printer, NULL,
};

const MlirDialectPrinter *mlir_dialect_printer(const Dialect *dialect) {
  static const MlirDialectPrinter rows_alone = {"", .rows_hold_formats = true};
  for (const MlirDialectPrinter *const *printer = mlir_dialect_printers; *printer; printer++)
    if (strcmp((*printer)->name, dialect->name) == 0)
      return *printer;
  return defined_dialect(dialect->name) ? &defined_printer : &rows_alone;
}

const MlirDialectPrinter *mlir_family_printer(TypeFamily family) {
  for (const MlirDialectPrinter *const *printer = mlir_dialect_printers;
       family != FAMILY_BUILTIN && *printer; printer++)
    if ((*printer)->family == family)
      return *printer;
  return NULL;
}
