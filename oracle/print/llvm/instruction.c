// Instructions other than calls and phis.
#include "oracle/print/llvm/printer.h"

#include <inttypes.h>

void print_llvm_value(LlvmPrinter *printer, ValueId value) {
  const Constant *constant = value_of(printer->function, value)->constant;
  if (constant) {
    print_llvm_constant(printer, constant);
    return;
  }
  fputc('%', printer->out);
  fputs(printer->values[value], printer->out);
}

void print_llvm_typed_value(LlvmPrinter *printer, ValueId value) {
  print_llvm_type(printer->out, value_type(printer->function, value));
  fputc(' ', printer->out);
  print_llvm_value(printer, value);
}

void print_llvm_flags(FILE *out, uint32_t flags) {
  if (flags & FLAG_INBOUNDS) {
    fputs(" inbounds", out);
    flags &= ~(uint32_t)(FLAG_INBOUNDS | FLAG_NUSW);
  }
  if ((flags & FLAGS_FAST_MATH) == FLAGS_FAST_MATH) {
    fputs(" fast", out);
    flags &= ~(uint32_t)FLAGS_FAST_MATH;
  }
  for (; flags; flags &= flags - 1)
    fprintf(out, " %s", flag_name((OpFlag)(flags & -flags)));
}

static bool signature_starts(const OpInfo *op, const char *start) {
  return op->signature && strncmp(op->signature, start, strlen(start)) == 0;
}

// A binary operator or comparison gives its operands' type once.
static void print_operands(LlvmPrinter *printer, const Instr *instr, const char *separator) {
  bool one_type = signature_starts(instr->op, "TT>");
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    fputs(i ? ", " : separator, printer->out);
    (i && one_type ? print_llvm_value : print_llvm_typed_value)(printer, instr->operands.items[i]);
  }
}

static void print_mask(LlvmPrinter *printer, const Instr *instr) {
  FILE *out = printer->out;
  const Type *type = result_type(printer->function, instr, 0);
  fputs(", ", out);
  print_llvm_type(out, type_like(type, type_int(32)));
  if (type->scalable) {
    fputs(instr->immediates.items[0] < 0 ? " poison" : " zeroinitializer", out);
    return;
  }
  LIST_EACH (lane, instr->immediates) {
    fputs(lane == instr->immediates.items ? " <i32 " : ", i32 ", out);
    if (*lane < 0)
      fputs("poison", out);
    else
      fprintf(out, "%" PRId64, *lane);
  }
  fputc('>', out);
}

static void print_switch(LlvmPrinter *printer, const Instr *instr, const char *const *targets) {
  fputc(' ', printer->out);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    print_llvm_typed_value(printer, instr->operands.items[i]);
    fprintf(printer->out, ", label %%%s%s\n  %s", targets[i], i ? "" : " [",
            i + 1 < instr->operands.count ? "  " : "]");
  }
}

static void print_landing_pad(LlvmPrinter *printer, const Instr *instr) {
  fputc(' ', printer->out);
  print_llvm_type(printer->out, result_type(printer->function, instr, 0));
  fputs(instr->predicate ? " cleanup" : "", printer->out);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    fputs(instr->immediates.items[i] == CLAUSE_FILTER ? " filter " : " catch ", printer->out);
    print_llvm_typed_value(printer, instr->operands.items[i]);
  }
}

static void print_orderings(FILE *out, Atomicity atomicity) {
  if (atomicity.scope)
    fprintf(out, " syncscope(\"%s\")", atomicity.scope);
  if (atomicity.order)
    fprintf(out, " %s", ordering_name(atomicity.order));
  if (atomicity.on_failure)
    fprintf(out, " %s", ordering_name(atomicity.on_failure));
}

static void print_plain(LlvmPrinter *printer, const Instr *instr) {
  FILE *out = printer->out;
  const OpInfo *op = instr->op;
  bool loads = strcmp(op->name, "llvm.load") == 0;
  const Type *leading = loads ? result_type(printer->function, instr, 0) : instr->type;
  if (op->predicates)
    fprintf(out, " %s", op->predicates->names[instr->predicate]);
  if (leading) {
    fputc(' ', out);
    print_llvm_type(out, leading);
  }
  print_operands(printer, instr, leading ? ", " : " ");
  if (signature_starts(op, "T>U")) {
    fputs(" to ", out);
    print_llvm_type(out, result_type(printer->function, instr, 0));
  }
  LIST_EACH (index, instr->immediates)
    fprintf(out, ", %" PRId64, *index);
  print_orderings(out, instr->atomicity);
  if (instr->align)
    fprintf(out, ", align %" PRIu64, instr->align);
  if (strcmp(op->name, "llvm.alloca") == 0 &&
      result_type(printer->function, instr, 0)->address_space)
    fprintf(out, ", addrspace(%u)", result_type(printer->function, instr, 0)->address_space);
}

static void print_operation(LlvmPrinter *printer, const Instr *instr, const char *const *targets) {
  FILE *out = printer->out;
  fputs(op_llvm_name(instr->op), out);
  if (instr->atomicity.order && (instr_is(instr, "llvm.load") || instr_is(instr, "llvm.store")))
    fputs(" atomic", out);
  fputs(instr->atomicity.is_weak ? " weak" : "", out);
  print_llvm_flags(out, instr->flags);
  if (instr_is(instr, "llvm.landingpad")) {
    print_landing_pad(printer, instr);
  } else if (instr->op->form == FORM_SWITCH) {
    print_switch(printer, instr, targets);
  } else if (instr->op->form == FORM_SHUFFLE) {
    print_operands(printer, instr, " ");
    print_mask(printer, instr);
  } else if (instr->op->form == FORM_RETURN && !instr->operands.count) {
    fputs(" void", out);
  } else {
    print_plain(printer, instr);
    for (uint32_t i = 0; i < instr->successors.count; i++)
      fprintf(out, "%s label %%%s", instr->operands.count ? "," : "", targets[i]);
  }
}

void print_llvm_instruction(LlvmPrinter *printer, const Instr *instr, const char *const *targets) {
  fputs("  ", printer->out);
  bool invokes = instr_is(instr, "llvm.invoke");
  if (instr->results.count > invokes) {
    print_llvm_value(printer, instr_result(instr));
    fputs(" = ", printer->out);
  }
  if (instr->op->form == FORM_CALL || op_is_intrinsic(instr->op))
    print_llvm_call(printer, instr);
  else if (strcmp(instr->op->name, "llvm.assume_bundle") == 0)
    print_llvm_assume_bundle(printer, instr);
  else if (strcmp(instr->op->name, "llvm.assume_callee") == 0)
    print_llvm_assume_callee(printer, instr);
  else
    print_operation(printer, instr, targets);
  if (invokes)
    fprintf(printer->out, " to label %%%s unwind label %%%s", targets[1], targets[0]);
  print_llvm_metadata(printer, instr);
  fputc('\n', printer->out);
}
