// The target, globals and functions of a module.
#include "oracle/print/llvm/printer.h"

#include "oracle/ir/layout.h"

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

static void print_global(LlvmPrinter *printer, const Global *global, bool is_alias) {
  FILE *out = printer->out;
  if (global->verbatim) {
    fputs(global->verbatim, out);
    return;
  }
  print_llvm_symbol(printer, global->name);
  fputs(" =", out);
  print_linkage(out, &global->symbol, !global->initialiser);
  if (global->symbol.is_thread_local)
    fputs(" thread_local", out);
  if (global->symbol.unnamed_address)
    fputs(" unnamed_addr", out);
  if (global->address_space && !is_alias)
    fprintf(out, " addrspace(%u)", global->address_space);
  fputs(is_alias ? " alias " : global->is_constant ? " constant " : " global ", out);
  print_llvm_type(out, global->type);
  if (global->initialiser) {
    fputs(is_alias ? "," : "", out);
    // An expression goes without its type.
    if (is_alias && !global->initialiser->offset) {
      fputc(' ', out);
      print_llvm_type(out, global->initialiser->type);
    }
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
  if (function->align > layout_function_align(layout_of(printer->module->data_layout), 0))
    fprintf(out, " align %" PRIu64, function->align);
  if (has_body && function->personality) {
    fputs(" personality ptr ", out);
    print_llvm_symbol(printer, function->personality);
  }
  fputs(has_body ? " {\n" : "\n", out);
  if (has_body) {
    print_llvm_body(printer);
    fputs("}\n", out);
  }
}

void print_llvm(FILE *out, const Module *module) {
  LlvmPrinter printer = {.out = out,
                         .module = module,
                         .sizes_lifetimes = lifetimes_can_take_sizes(module),
                         .next_node = first_free_node(module)};
  print_quoted(out, "target datalayout = ", module->data_layout, "\n");
  print_quoted(out, "target triple = ", module->triple, "\n");
  print_quoted(out, "module asm ", module->assembly, "\n");
  fputs(module->verbatim_prologue ? module->verbatim_prologue : "", out);
  LIST_EACH (global, module->globals)
    print_global(&printer, *global, false);
  LIST_EACH (alias, module->aliases)
    print_global(&printer, *alias, true);
  LIST_EACH (function, module->functions) {
    if (function_is_assembly(*function) || function_is_va_arg(*function))
      continue;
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
  fputs(printer.nodes.count ? "\n" : "", out);
  LIST_EACH (node, printer.nodes)
    fputs(*node, out);
  arena_free(&printer.scratch);
  arena_free(&printer.arena);
}
