#include "oracle/print/mlir/defined.h"
#include "oracle/print/mlir/parts.h"

static void begin_attribute(MlirPrinter *printer) {
  fputs(printer->depth ? ", " : "module attributes {", printer->out);
  printer->depth = 1;
}

static void print_string_attribute(MlirPrinter *printer, const char *name, const char *value) {
  if (!value)
    return;
  begin_attribute(printer);
  fprintf(printer->out, "%s = ", name);
  mlir_print_string(printer->out, value, strlen(value));
}

// A module with no attributes is left implicit, and the depth stays 0.
static void open_module(MlirPrinter *printer) {
  const Module *module = printer->module;
  if (module->index_width) {
    begin_attribute(printer);
    fprintf(printer->out, "dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, %u : i32>>",
            module->index_width);
  }
  print_string_attribute(printer, "llvm.data_layout", module->data_layout);
  print_string_attribute(printer, "llvm.target_triple", module->triple);
  for (const MlirDialectPrinter *const *dialect = mlir_dialect_printers; *dialect; dialect++) {
    const char *entry = (*dialect)->module_attribute ? (*dialect)->module_attribute(printer) : NULL;
    if (entry) {
      begin_attribute(printer);
      fputs(entry, printer->out);
    }
  }
  fputs(printer->depth ? "} {\n" : "", printer->out);
}

// A global of a builtin type is one of the llvm dialect.
static void print_global(MlirPrinter printer, const Global *global) {
  if (global->verbatim) {
    fprintf(printer.out, "%s\n", global->verbatim);
    return;
  }
  TypeFamily family = global->type->family;
  mlir_family_printer(family == FAMILY_BUILTIN ? FAMILY_LLVM : family)->global(&printer, global);
  arena_reset(printer.arena);
}

static void print_function(MlirPrinter printer, const Function *function) {
  if (function->verbatim) {
    fprintf(printer.out, "%s\n", function->verbatim);
    return;
  }
  printer.function = function = mlir_respell_types(printer.arena, function);
  printer.value_names = function_value_names(printer.arena, function);
  printer.block_names = function_block_names(printer.arena, function);
  printer.first_users = ARENA_ARRAY(printer.arena, const Instr *, function->values.count);
  mlir_dialect_printer(function->dialect)->function(&printer, function);
  arena_reset(printer.arena);
}

void print_mlir(FILE *out, const Module *module) {
  Arena arena = {0};
  MlirPrinter printer = {.out = out, .arena = &arena, .module = module};
  fputs(module->verbatim_prologue ? module->verbatim_prologue : "", out);
  open_module(&printer);
  LIST_EACH (global, module->globals)
    print_global(printer, *global);
  LIST_EACH (function, module->functions)
    print_function(printer, *function);
  fputs(module->verbatim_epilogue ? module->verbatim_epilogue : "", out);
  fputs(printer.depth ? "}\n" : "", out);
  arena_free(&arena);
}
