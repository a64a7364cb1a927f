// Functions and globals of the llvm dialect, and what they promise.
#include "oracle/dialects/dialects.h"
#include "oracle/print/mlir/llvm.h"

#include <inttypes.h>

void dictionary_add(Dictionary *dictionary, const char *format, ...) {
  fputs(dictionary->opening ? dictionary->opening : ", ", dictionary->out);
  dictionary->opening = NULL;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(dictionary->out, format, arguments);
  va_end(arguments);
}

void dictionary_close(const Dictionary *dictionary) {
  fputs(dictionary->opening ? "" : "}", dictionary->out);
}

void mlir_llvm_print_convention(FILE *out, uint32_t convention) {
  for (const FlagSpelling *known = mlir_conventions; convention && known->name; known++)
    if (known->bits == convention)
      fprintf(out, " %s", known->name);
}

static void add_unless_zero(Dictionary *dictionary, const char *name, uint64_t number) {
  if (number)
    dictionary_add(dictionary, "%s = %" PRIu64 " : i64", name, number);
}

static void add_value_promise(Dictionary *dictionary, const char *name, const AttributeRow *row,
                              const ValueAttributes *value) {
  if (row->kind == FIELD_FLAG ||
      (row->kind == FIELD_CAPTURES && value->uncaptured == CAPTURE_ANY)) {
    dictionary_add(dictionary, "%s", name);
  } else if (row->kind == FIELD_NUMBER) {
    add_unless_zero(dictionary, name, ATTRIBUTE_FIELD(uint64_t, row, value));
  } else if (row->kind == FIELD_TYPE) {
    dictionary_add(dictionary, "%s = ", name);
    print_mlir_type(dictionary->out, ATTRIBUTE_FIELD(const Type *, row, value));
  } else if (row->kind == FIELD_RANGES && value->range_count == 1) {
    dictionary_add(dictionary, "%s = #llvm.constant_range<i%u, ", name, value->ranges->low.width);
    bits_print(dictionary->out, value->ranges->low, true);
    fputs(", ", dictionary->out);
    bits_print(dictionary->out, value->ranges->high, true);
    fputc('>', dictionary->out);
  }
}

void mlir_llvm_print_value_promises(FILE *out, const char *opening, const ValueAttributes *value) {
  Dictionary dictionary = {out, opening};
  Arena names = {0};
  ValueAttributes left = *value;
  for (const AttributeRow *row; (row = attribute_take(RECORD_VALUE, &left, ON_VALUE));)
    add_value_promise(&dictionary, mlir_value_attribute_name(&names, row), row, value);
  arena_free(&names);
  dictionary_close(&dictionary);
}

void mlir_llvm_add_promises(Dictionary *dictionary, const CallAttributes *promises) {
  if (promises->flags & CALL_NOUNWIND)
    dictionary_add(dictionary, "no_unwind");
  if (promises->flags & CALL_WILLRETURN)
    dictionary_add(dictionary, "will_return");
  if (!promises->bans)
    return;
  dictionary_add(dictionary, "memory_effects = #llvm.memory_effects<");
  for (const FlagSpelling *location = mlir_memory_locations; location->name; location++)
    fprintf(dictionary->out, "%s = %s%s", location->name,
            memory_access_name(promises->bans, location->bits), location[1].name ? ", " : ">");
}

static void add_passthrough(Dictionary *dictionary, uint32_t flags) {
  bool is_first = true;
  CallAttributes left = {flags & ~(uint32_t)(CALL_NOUNWIND | CALL_WILLRETURN)};
  for (const AttributeRow *flag; (flag = attribute_take(RECORD_CALL, &left, ON_FUNCTION));) {
    if (is_first)
      dictionary_add(dictionary, "passthrough = [");
    fprintf(dictionary->out, "%s\"%s\"", is_first ? "" : ", ", flag->name);
    is_first = false;
  }
  fputs(is_first ? "" : "]", dictionary->out);
}

static void print_symbol_words(FILE *out, const SymbolAttributes *symbol, bool names_external) {
  static const char *const visibilities[] = {"", " hidden", " protected"};
  if (names_external || symbol->linkage != LINKAGE_EXTERNAL)
    fprintf(out, " %s", mlir_linkages.names[symbol->linkage]);
  fputs(visibilities[symbol->visibility], out);
  fputs(symbol->unnamed_address ? " unnamed_addr" : "", out);
}

static void add_symbol_entries(Dictionary *dictionary, const SymbolAttributes *symbol) {
  if (symbol->dso_local)
    dictionary_add(dictionary, "dso_local");
  if (symbol->section) {
    dictionary_add(dictionary, "section = ");
    mlir_print_string(dictionary->out, symbol->section, strlen(symbol->section));
  }
}

static void print_parameter_promises(MlirPrinter *printer, uint32_t index) {
  mlir_llvm_print_value_promises(printer->out, " {",
                                 attributes_of_parameter(&printer->function->attributes, index));
}

static void print_result(FILE *out, const Function *function) {
  bool has_promises = !value_attributes_empty(&function->attributes.result);
  fputs(has_promises ? " -> (" : " -> ", out);
  print_mlir_type(out, function->results.items[0]);
  mlir_llvm_print_value_promises(out, " {", &function->attributes.result);
  fputs(has_promises ? ")" : "", out);
}

void mlir_llvm_print_function(MlirPrinter *printer, const Function *function) {
  FILE *out = printer->out;
  mlir_indent(printer);
  fputs("llvm.func", out);
  print_symbol_words(out, &function->symbol, false);
  mlir_llvm_print_convention(out, function->attributes.convention);
  fputc(' ', out);
  mlir_print_symbol(out, function->name);
  fputc('(', out);
  mlir_print_parameters(printer, print_parameter_promises);
  fputs(!function->variadic ? ")" : function_parameters(function)->count ? ", ...)" : "...)", out);
  if (function->results.count)
    print_result(out, function);
  Dictionary dictionary = {out, " attributes {"};
  add_symbol_entries(&dictionary, &function->symbol);
  mlir_llvm_add_promises(&dictionary, &function->attributes);
  add_passthrough(&dictionary, function->attributes.flags);
  dictionary_close(&dictionary);
  if (!function_is_declaration(function)) {
    fputc(' ', out);
    mlir_print_body(printer, false);
  }
  fputc('\n', out);
}

// NULL unless the constant is a short array of plain bytes.
static const char *string_of(Arena *arena, const Constant *constant) {
  const Type *type = constant->type;
  if (constant->kind != CONSTANT_COMPOSITE || type->kind != TYPE_ARRAY ||
      type->element != type_int(8) || type->count > constant->count + 1)
    return NULL;
  char *bytes = arena_alloc(arena, type->count + 1);
  for (uint32_t i = 0; i < constant->count; i++) {
    if (constant->members[i]->kind != CONSTANT_BITS)
      return NULL;
    bytes[i] = (char)constant->members[i]->bits.word;
  }
  return bytes;
}

// Returns false if the initialiser needs a region.
static bool print_value_attribute(MlirPrinter *printer, const Constant *initialiser) {
  const char *string = string_of(printer->arena, initialiser);
  if (string)
    mlir_print_string(printer->out, string, initialiser->type->count);
  else if (mlir_is_literal(printer->arena, initialiser))
    mlir_print_literal(printer, initialiser);
  else
    return false;
  return true;
}

static void print_initialiser_region(MlirPrinter *printer, const Constant *initialiser) {
  fputs(" {\n", printer->out);
  printer->depth++;
  const char *name = mlir_materialise(printer, &llvm_dialect, initialiser);
  mlir_indent(printer);
  fprintf(printer->out, "llvm.return %%%s : ", name);
  print_mlir_type(printer->out, initialiser->type);
  fputc('\n', printer->out);
  printer->depth--;
  mlir_indent(printer);
  fputc('}', printer->out);
}

void mlir_llvm_print_global(MlirPrinter *printer, const Global *global) {
  FILE *out = printer->out;
  mlir_indent(printer);
  fputs("llvm.mlir.global", out);
  print_symbol_words(out, &global->symbol, true);
  fputs(global->is_constant ? " constant " : " ", out);
  mlir_print_symbol(out, global->name);
  fputc('(', out);
  bool needs_region = global->initialiser && !print_value_attribute(printer, global->initialiser);
  fputc(')', out);
  Dictionary dictionary = {out, " {"};
  dictionary_add(&dictionary, "addr_space = %u : i32", global->address_space);
  add_unless_zero(&dictionary, "alignment", global->align);
  add_symbol_entries(&dictionary, &global->symbol);
  dictionary_close(&dictionary);
  fputs(" : ", out);
  print_mlir_type(out, global->type);
  if (needs_region)
    print_initialiser_region(printer, global->initialiser);
  fputc('\n', out);
}
