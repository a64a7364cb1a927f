// Calls of functions and of intrinsics.
#include "oracle/print/llvm/printer.h"

#include "oracle/support/text.h"

#include <inttypes.h>

static const Type *returned_type(const Function *function, const Instr *instr) {
  return instr->results.count > instr_is(instr, "llvm.invoke") ? result_type(function, instr, 0)
                                                               : type_void();
}

// LangRef, Intrinsic Functions.
static const char *mangled_type(Arena *arena, const Type *type) {
  if (type->kind == TYPE_VECTOR)
    return arena_format(arena, "%sv%" PRIu64 "%s", type->scalable ? "nx" : "", type->count,
                        mangled_type(arena, type->element));
  if (type->kind == TYPE_POINTER)
    return arena_format(arena, "p%u", type->address_space);
  const char *kind = type->kind != TYPE_FLOAT ? "i" : type->format == FLOAT_BFLOAT ? "bf" : "f";
  return arena_format(arena, "%s%u", kind, type->width);
}

static const char *mangled_name(LlvmPrinter *printer, const Instr *instr) {
  Arena *arena = &printer->scratch;
  const Type *result = returned_type(printer->function, instr);
  const char *name = arena_format(arena, "llvm.%s", op_llvm_name(instr->op));
  for (const char *letter = intrinsic_syntax(instr->op).overloads; *letter; letter++) {
    const Type *type = *letter == 'r' ? result
                       : *letter == 'm'
                           ? result->members[result->count - 1]
                           : operand_type(printer->function, instr, (uint32_t)(*letter - '0'));
    name = arena_format(arena, "%s.%s", name, mangled_type(arena, type));
  }
  return name;
}

static bool marks_lifetime(const Instr *instr) { return strstr(instr->op->name, ".lifetime."); }

// Before LLVM 22 a lifetime marker starts with a size. Later versions drop that as they read, and
// the call's attributes with it.
bool lifetimes_can_take_sizes(const Module *module) {
  LIST_EACH (function, module->functions)
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs)
        if ((*instr)->attributes && marks_lifetime(*instr))
          return false;
  return !module->verbatim_prologue;
}

static bool takes_size(const LlvmPrinter *printer, const Instr *instr) {
  return printer->sizes_lifetimes && marks_lifetime(instr);
}
static bool takes_volatile(const Instr *instr) { return instr->op->flags & FLAG_VOLATILE; }
static bool takes_scope(const Instr *instr) { return strstr(instr->op->name, ".scope.decl"); }

// Verbatim functions bring the declarations of their own intrinsics.
static bool is_first_use(LlvmPrinter *printer, const char *name) {
  if (map_get_name(&printer->declared, name))
    return false;
  map_put_name(&printer->arena, &printer->declared, name, printer);
  const char *prologue = printer->module->verbatim_prologue;
  return !prologue || !strstr(prologue, arena_format(&printer->scratch, "@%s(", name));
}

static void add_declaration(LlvmPrinter *printer, const Instr *instr, const char *name) {
  Text text;
  FILE *out = text_begin(&text);
  fputs("declare ", out);
  print_llvm_type(out, returned_type(printer->function, instr));
  fprintf(out, " @%s(%s", name,
          takes_size(printer, instr) ? "i64, "
          : takes_scope(instr)       ? "metadata"
                                     : "");
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    fputs(i ? ", " : "", out);
    print_llvm_type(out, operand_type(printer->function, instr, i));
  }
  fputs(takes_volatile(instr) ? ", i1)\n" : ")\n", out);
  LIST_PUSH(&printer->arena, printer->declarations, text_finish(&text, &printer->arena));
}

static void print_arguments(LlvmPrinter *printer, const Instr *instr, uint32_t count) {
  FILE *out = printer->out;
  fputs(takes_size(printer, instr) ? "(i64 -1, " : "(", out);
  for (uint32_t i = 0; i < count; i++) {
    fputs(i ? ", " : "", out);
    print_llvm_type(out, operand_type(printer->function, instr, i));
    print_llvm_value_attributes(out, attributes_of_parameter(instr->attributes, i));
    fputc(' ', out);
    print_llvm_value(printer, instr->operands.items[i]);
  }
  if (takes_volatile(instr))
    fputs(instr->flags & FLAG_VOLATILE ? ", i1 true" : ", i1 false", out);
  if (takes_scope(instr))
    fprintf(out, "metadata %s", llvm_scope_list(printer, instr->attributes->aliasing->scopes));
  if (instr->attributes && instr->attributes->flags & CALL_MUSTTAIL && printer->function->variadic)
    fputs(count ? ", ..." : "...", out);
  fputc(')', out);
}

static void print_va_arg(LlvmPrinter *printer, const Instr *instr) {
  fputs("va_arg ", printer->out);
  print_llvm_typed_value(printer, instr->operands.items[0]);
  fputs(", ", printer->out);
  print_llvm_type(printer->out, returned_type(printer->function, instr));
}

void print_llvm_call(LlvmPrinter *printer, const Instr *instr) {
  FILE *out = printer->out;
  const CallAttributes *attributes = instr->attributes ? instr->attributes : &(CallAttributes){0};
  const Function *callee = instr->symbol ? module_function(printer->module, instr->symbol) : NULL;
  if (callee && function_is_va_arg(callee)) {
    print_va_arg(printer, instr);
    return;
  }
  if (attributes->flags & CALL_TAIL)
    fputs(attributes->flags & CALL_MUSTTAIL ? "musttail " : "tail ", out);
  fputs(instr_is(instr, "llvm.invoke") ? "invoke" : "call", out);
  print_llvm_flags(out, instr->flags & FLAGS_FAST_MATH);
  print_llvm_convention(out, attributes->convention);
  print_llvm_value_attributes(out, &attributes->result);
  fputc(' ', out);
  const Type *stated = stated_call_type(&printer->scratch, printer->function, instr);
  print_llvm_type(out, stated ? stated : returned_type(printer->function, instr));
  fputc(' ', out);
  uint32_t count = instr->operands.count;
  if (op_is_intrinsic(instr->op)) {
    const char *name = mangled_name(printer, instr);
    if (is_first_use(printer, name))
      add_declaration(printer, instr, name);
    print_llvm_symbol(printer, name);
  } else if (callee && function_is_assembly(callee)) {
    const char *text = callee->name + strlen("llvm.");
    fwrite(text, 1, (size_t)(strrchr(text, '"') + 1 - text), out);
  } else if (instr->symbol) {
    print_llvm_symbol(printer, instr->symbol);
  } else {
    print_llvm_value(printer, instr->operands.items[--count]);
  }
  print_arguments(printer, instr, count);
  print_llvm_call_attributes(out, attributes);
}

static void begin_assumption(LlvmPrinter *printer) {
  if (is_first_use(printer, "llvm.assume"))
    LIST_PUSH(&printer->arena, printer->declarations, "declare void @llvm.assume(i1)\n");
  fputs("call void @llvm.assume(", printer->out);
}

void print_llvm_assume_callee(LlvmPrinter *printer, const Instr *instr) {
  begin_assumption(printer);
  print_llvm_typed_value(printer, instr->operands.items[0]);
  fputc(')', printer->out);
}

void print_llvm_assume_bundle(LlvmPrinter *printer, const Instr *instr) {
  const ValueAttributes *facts = attributes_of_parameter(instr->attributes, 0);
  const char *tag = facts->align                   ? "align"
                    : facts->dereferenceable       ? "dereferenceable"
                    : facts->flags & VALUE_NONNULL ? "nonnull"
                                                   : "noundef";
  begin_assumption(printer);
  fprintf(printer->out, "i1 true) [ \"%s\"(", tag);
  print_llvm_typed_value(printer, instr->operands.items[0]);
  if (facts->align || facts->dereferenceable)
    fprintf(printer->out, ", i64 %" PRIu64, facts->align ? facts->align : facts->dereferenceable);
  fputs(") ]", printer->out);
}
