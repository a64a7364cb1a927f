// The target, globals and functions of a module.
#include "oracle/print/llvm/printer.h"

#include <inttypes.h>

// Each word is printed after a space.
static void print_linkage(FILE *out, const SymbolAttributes *symbol, bool spell_external) {
  static const char *const linkages[LINKAGE_COUNT] = {"external",  "available_externally",
                                                      "linkonce",  "linkonce_odr",
                                                      "weak",      "weak_odr",
                                                      "appending", "internal",
                                                      "private",   "extern_weak",
                                                      "common"};
  if (symbol->linkage != LINKAGE_EXTERNAL || spell_external)
    fprintf(out, " %s", linkages[symbol->linkage]);
  if (symbol->dso_local)
    fputs(" dso_local", out);
  if (symbol->visibility != VISIBILITY_DEFAULT)
    fputs(symbol->visibility == VISIBILITY_HIDDEN ? " hidden" : " protected", out);
}

static void print_quoted(FILE *out, const char *before, const char *text, const char *after) {
  if (!text || !*text)
    return;
  fputs(before, out);
  print_llvm_string(out, text);
  fputs(after, out);
}

static void print_global(LlvmPrinter *printer, const Global *global) {
  FILE *out = printer->out;
  print_llvm_symbol(printer, global->name);
  fputs(" =", out);
  print_linkage(out, &global->symbol, !global->initialiser);
  if (global->symbol.unnamed_address)
    fputs(" unnamed_addr", out);
  if (global->address_space)
    fprintf(out, " addrspace(%u)", global->address_space);
  fputs(global->is_constant ? " constant " : " global ", out);
  print_llvm_type(out, global->type);
  if (global->initialiser) {
    fputc(' ', out);
    print_llvm_constant(printer, global->initialiser);
  }
  print_quoted(out, ", section ", global->symbol.section, "");
  if (global->align)
    fprintf(out, ", align %" PRIu64, global->align);
  fputc('\n', out);
}

static void print_parameters(LlvmPrinter *printer, const Function *function) {
  FILE *out = printer->out;
  const ValueIds *parameters = function_parameters(function);
  fputc('(', out);
  for (uint32_t i = 0; i < parameters->count; i++) {
    fputs(i ? ", " : "", out);
    print_llvm_type(out, value_type(function, parameters->items[i]));
    print_llvm_value_attributes(out, attributes_of_parameter(&function->attributes, i));
    if (!function_is_declaration(function))
      fprintf(out, " %%%s", printer->values[parameters->items[i]]);
  }
  fputs(!function->variadic ? ")" : parameters->count ? ", ...)" : "...)", out);
}

static void print_function(LlvmPrinter *printer, const Function *function) {
  FILE *out = printer->out;
  bool has_body = !function_is_declaration(function);
  printer->function = function;
  if (has_body)
    name_llvm_locals(printer);
  fputs(has_body ? "define" : "declare", out);
  print_linkage(out, &function->symbol, false);
  print_llvm_convention(out, function->attributes.convention);
  print_llvm_value_attributes(out, &function->attributes.result);
  fputc(' ', out);
  print_llvm_type(out, function->results.count ? function->results.items[0] : type_void());
  fputc(' ', out);
  print_llvm_symbol(printer, function->name);
  print_parameters(printer, function);
  if (function->symbol.unnamed_address)
    fputs(" unnamed_addr", out);
  print_llvm_call_attributes(out, &function->attributes);
  print_quoted(out, " section ", function->symbol.section, "");
  fputs(has_body ? " {\n" : "\n", out);
  if (has_body) {
    print_llvm_body(printer);
    fputs("}\n", out);
  }
}

void print_llvm(FILE *out, const Module *module) {
  LlvmPrinter printer = {.out = out, .module = module};
  print_quoted(out, "target datalayout = ", module->data_layout, "\n");
  print_quoted(out, "target triple = ", module->triple, "\n");
  fputs(module->verbatim_prologue ? module->verbatim_prologue : "", out);
  LIST_EACH (global, module->globals) {
    if ((*global)->verbatim)
      fputs((*global)->verbatim, out);
    else
      print_global(&printer, *global);
  }
  LIST_EACH (function, module->functions) {
    if (function != module->functions.items || module->globals.count)
      fputc('\n', out);
    if ((*function)->verbatim)
      fputs((*function)->verbatim, out);
    else
      print_function(&printer, *function);
    arena_reset(&printer.scratch);
  }
  fputs(printer.declarations.count ? "\n" : "", out);
  LIST_EACH (declaration, printer.declarations)
    fputs(*declaration, out);
  fputs(module->verbatim_epilogue ? module->verbatim_epilogue : "", out);
  arena_free(&printer.scratch);
  arena_free(&printer.arena);
}
