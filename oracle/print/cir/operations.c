// ClangIR's operations in generic form, which any mlir-opt from 17 on reads with
// --allow-unregistered-dialect.
#include "oracle/dialects/dialects.h"
#include "oracle/print/cir/attributes.h"
#include "oracle/support/text.h"

#include <inttypes.h>

// The list `<{a = 1, b}>`, which is left out if it is empty.
typedef struct {
  MlirPrinter *printer;
  uint32_t count;
} Properties;

// Starts an entry.
__attribute__((format(printf, 2, 3))) static void property(Properties *properties,
                                                           const char *format, ...) {
  fputs(properties->count++ ? ", " : " <{", properties->printer->out);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(properties->printer->out, format, arguments);
  va_end(arguments);
}

static void end_properties(const Properties *properties) {
  fputs(properties->count ? "}>" : "", properties->printer->out);
}

static void enumerator_property(Properties *properties, const char *name,
                                const CirEnumerator *table, uint32_t meaning) {
  const CirEnumerator *enumerator = cir_meaning(table, meaning);
  property(properties, "%s = %" PRId64 " : i32", name, enumerator ? enumerator->number : -1);
}

static void string_property(Properties *properties, const char *name, const char *text) {
  property(properties, "%s = ", name);
  mlir_print_string(properties->printer->out, text, strlen(text));
}

static void type_property(Properties *properties, const char *name, const Type *type) {
  property(properties, "%s = ", name);
  cir_print_type(properties->printer->out, type);
}

static void alignment_property(Properties *properties, uint64_t align) {
  if (align)
    property(properties, "alignment = %" PRIu64 " : i64", align);
}

static void convention_properties(Properties *properties, const CallAttributes *attributes) {
  enumerator_property(properties, "calling_conv", cir_conventions, attributes->convention);
  bool is_nothrow = attributes->flags & CALL_NOUNWIND && !attributes->bans;
  property(properties, "extra_attrs = #cir<extra({%s})>",
           is_nothrow ? "nothrow = #cir.nothrow" : "");
}

static bool print_constant(MlirPrinter *printer, const char *name, const Constant *constant) {
  if (constant->type->family != FAMILY_CIR)
    return false;
  mlir_define(printer, name);
  if (constant->spelling && strcmp(constant->spelling, CIR_GET_GLOBAL) == 0) {
    fputs("\"cir.get_global\"() <{name = ", printer->out);
    mlir_print_symbol(printer->out, constant->symbol);
  } else {
    fputs("\"cir.const\"() <{value = ", printer->out);
    cir_print_constant(printer, constant);
  }
  fputs("}> : () -> ", printer->out);
  cir_print_type(printer->out, constant->type);
  fputc('\n', printer->out);
  return true;
}

static void kind_property(Properties *properties, const Instr *instr) {
  if (instr_is(instr, "cir.cast"))
    enumerator_property(properties, "kind", cir_casts, instr->predicate);
  else if (!instr_is(instr, "cir.shift"))
    property(properties, "kind = %u : i32", instr->predicate);
  else if (instr->predicate == CIR_LEFT)
    property(properties, "isShiftleft");
}

static void call_properties(Properties *properties, const Instr *instr) {
  const CallAttributes *attributes = instr->attributes ? instr->attributes : &(CallAttributes){0};
  if (instr->symbol) {
    property(properties, "callee = ");
    mlir_print_symbol(properties->printer->out, instr->symbol);
  }
  convention_properties(properties, attributes);
  enumerator_property(properties, "side_effect", cir_side_effects, attributes->bans);
}

static void switch_properties(Properties *properties, const Instr *instr) {
  MlirPrinter *printer = properties->printer;
  const Successor *successors = instr->successors.items;
  uint32_t case_arguments = 0;
  property(properties, "case_values = [");
  for (uint32_t i = 1; i < instr->operands.count; i++) {
    fputs(i > 1 ? ", " : "", printer->out);
    cir_print_constant(printer, operand_constant(printer->function, instr, i));
  }
  fputs("], case_operand_segments = array<i32", printer->out);
  for (uint32_t i = 1; i < instr->successors.count; i++) {
    fprintf(printer->out, "%s %u", i > 1 ? "," : ":", successors[i].arguments.count);
    case_arguments += successors[i].arguments.count;
  }
  fprintf(printer->out, ">, operandSegmentSizes = array<i32: 1, %u, %u>",
          successors[0].arguments.count, case_arguments);
}

static void print_properties(MlirPrinter *printer, const Instr *instr) {
  Properties properties = {printer};
  const CirImmediate *immediate = instr->op->syntax;
  if (instr->op->predicates)
    kind_property(&properties, instr);
  if (immediate)
    property(&properties, "%s = %" PRId64 " : %s", immediate->property, instr->immediates.items[0],
             immediate->type);
  if (instr_is(instr, "cir.alloca"))
    type_property(&properties, "allocaType", result_type(printer->function, instr, 0)->element);
  if (instr_is(instr, "cir.alloca") || instr_is(instr, "cir.get_member"))
    string_property(&properties, "name", "");
  alignment_property(&properties, instr->align);
  for (const CirEnumerator *flag = cir_flags; flag->name; flag++)
    if (instr->flags & flag->meaning)
      property(&properties, "%s", flag->name);
  if (instr->op->form == FORM_CALL)
    call_properties(&properties, instr);
  else if (instr->op->form == FORM_SWITCH)
    switch_properties(&properties, instr);
  else if (instr->op->form == FORM_CONDITIONAL)
    property(&properties, "operandSegmentSizes = array<i32: 1, %u, %u>",
             instr->successors.items[0].arguments.count,
             instr->successors.items[1].arguments.count);
  end_properties(&properties);
}

// ClangIR has a switch's labels as a property, and an indirect call's callee first.
static bool print_instr(MlirPrinter *printer, const Instr *instr) {
  Instr spelled = *instr;
  if (instr->op->form == FORM_SWITCH)
    spelled.operands.count = 1;
  if (instr->op->form == FORM_CALL && !instr->symbol) {
    LIST_UNSHARE(printer->arena, spelled.operands);
    spelled.operands.count--;
    LIST_INSERT(printer->arena, spelled.operands, 0, LIST_LAST(instr->operands));
  }
  mlir_print_generic_head(printer, &spelled);
  print_properties(printer, instr);
  fputs(instr->op->form == FORM_CALL ? " ({})" : "", printer->out);
  mlir_print_generic_tail(printer, &spelled);
  return true;
}

static void print_annotation(MlirPrinter *printer, const Annotation *annotation) {
  fputs("#cir.annotation<name = ", printer->out);
  mlir_print_string(printer->out, annotation->name, strlen(annotation->name));
  fputs(", args = [", printer->out);
  for (uint32_t i = 0; i < annotation->arguments.count; i++) {
    const Constant *argument = annotation->arguments.items[i];
    const char *bytes = cir_bytes_of(printer->arena, argument);
    fputs(i ? ", " : "", printer->out);
    if (bytes)
      mlir_print_string(printer->out, bytes, argument->type->count);
    else
      fprintf(printer->out, "%s : i%u", bits_decimal(printer->arena, argument->bits, true),
              argument->type->width);
  }
  fputs("]>", printer->out);
}

// Returns one of the subject's annotations, or NULL if it has none.
static const Annotation *annotations_property(Properties *properties, const char *subject) {
  const Annotation *last = NULL;
  LIST_EACH (annotation, properties->printer->module->annotations) {
    if (strcmp(annotation->subject, subject) != 0)
      continue;
    if (last)
      fputs(", ", properties->printer->out);
    else
      property(properties, "annotations = [");
    print_annotation(properties->printer, annotation);
    last = annotation;
  }
  fputs(last ? "]" : "", properties->printer->out);
  return last;
}

static Properties begin_symbol(MlirPrinter *printer, const char *op_name, const char *name,
                               const SymbolAttributes *symbol, bool is_declaration) {
  Properties properties = {printer};
  mlir_indent(printer);
  fprintf(printer->out, "\"%s\"()", op_name);
  string_property(&properties, "sym_name", name);
  if (is_declaration || symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_PRIVATE)
    string_property(&properties, "sym_visibility", "private");
  enumerator_property(&properties, "linkage", cir_linkages, symbol->linkage);
  property(&properties, "global_visibility = #cir<visibility %s>",
           cir_meaning(cir_visibilities, symbol->visibility)->name);
  if (symbol->dso_local)
    property(&properties, "dso_local");
  return properties;
}

// An annotation takes its file and line from its subject.
static void end_symbol(MlirPrinter *printer, const Annotation *annotation) {
  fputs(") : () -> ()", printer->out);
  if (annotation) {
    fputs(" loc(", printer->out);
    mlir_print_string(printer->out, annotation->file, strlen(annotation->file));
    fprintf(printer->out, ":%u:1)", annotation->line);
  }
  fputc('\n', printer->out);
}

static void print_function(MlirPrinter *printer, const Function *function) {
  bool is_declaration = function_is_declaration(function);
  Properties properties =
      begin_symbol(printer, "cir.func", function->name, &function->symbol, is_declaration);
  type_property(&properties, "function_type", cir_type_of_function(function));
  convention_properties(&properties, &function->attributes);
  const Annotation *annotation = annotations_property(&properties, function->name);
  end_properties(&properties);
  fputs(is_declaration ? " ({}" : " (", printer->out);
  if (!is_declaration)
    mlir_print_body(printer, true);
  end_symbol(printer, annotation);
}

static void print_global(MlirPrinter *printer, const Global *global) {
  Properties properties =
      begin_symbol(printer, "cir.global", global->name, &global->symbol, !global->initialiser);
  type_property(&properties, "sym_type", global->type);
  if (global->is_constant)
    property(&properties, "constant");
  if (global->address_space) {
    property(&properties, "addr_space = #cir<");
    cir_print_space(printer->out, (CirSpace){global->address_space});
    fputc('>', printer->out);
  }
  alignment_property(&properties, global->align);
  if (global->symbol.section)
    string_property(&properties, "section", global->symbol.section);
  if (global->initialiser) {
    property(&properties, "initial_value = ");
    cir_print_constant(printer, global->initialiser);
  }
  const Annotation *annotation = annotations_property(&properties, global->name);
  end_properties(&properties);
  fputs(" ({}, {}", printer->out);
  end_symbol(printer, annotation);
}

static const char *triple_attribute(MlirPrinter *printer) {
  const Module *module = printer->module;
  bool has_cir = false;
  LIST_EACH (function, module->functions)
    has_cir |= (*function)->dialect == &cir_dialect;
  if (!has_cir || !module->triple)
    return NULL;
  Text text;
  FILE *out = text_begin(&text);
  fputs("cir.triple = ", out);
  mlir_print_string(out, module->triple, strlen(module->triple));
  return text_finish(&text, printer->arena);
}

const MlirDialectPrinter cir_printer = {.name = "cir",
                                        .family = FAMILY_CIR,
                                        .type = cir_print_type,
                                        .constant = print_constant,
                                        .instr = print_instr,
                                        .function = print_function,
                                        .global = print_global,
                                        .module_attribute = triple_attribute};
