// The instructions of the llvm dialect. Its rows are those of LLVM IR, and know nothing of MLIR.
#include "oracle/print/mlir/llvm.h"

#include <inttypes.h>

static void add_fast_math(Dictionary *dictionary, uint32_t flags) {
  if (!(flags & FLAGS_FAST_MATH))
    return;
  dictionary_add(dictionary, "fastmathFlags = #llvm.fastmath<");
  mlir_print_flag_names(dictionary->out, flags & FLAGS_FAST_MATH);
  fputc('>', dictionary->out);
}

// Those that follow the operands, and the alignment.
static void print_flags(MlirPrinter *printer, const Instr *instr) {
  if (instr->flags & FLAGS_WRAP) {
    fputs(" overflow<", printer->out);
    mlir_print_flag_names(printer->out, instr->flags & FLAGS_WRAP);
    fputc('>', printer->out);
  }
  Dictionary dictionary = {printer->out, " {"};
  add_fast_math(&dictionary, instr->flags);
  if (instr->align)
    dictionary_add(&dictionary, "alignment = %" PRIu64 " : i64", instr->align);
  dictionary_close(&dictionary);
}

static void add_value_promises(Dictionary *dictionary, const CallAttributes *promises,
                               uint32_t argument_count) {
  if (!call_attributes_equal(&(CallAttributes){.parameter_count = promises->parameter_count,
                                               .parameters = promises->parameters},
                             NULL)) {
    dictionary_add(dictionary, "arg_attrs = [");
    for (uint32_t i = 0; i < argument_count; i++) {
      const ValueAttributes *value = attributes_of_parameter(promises, i);
      fprintf(dictionary->out, "%s%s", i ? ", " : "", value_attributes_empty(value) ? "{}" : "");
      mlir_llvm_print_value_promises(dictionary->out, "{", value);
    }
    fputc(']', dictionary->out);
  }
  if (!value_attributes_empty(&promises->result)) {
    dictionary_add(dictionary, "res_attrs = [");
    mlir_llvm_print_value_promises(dictionary->out, "{", &promises->result);
    fputc(']', dictionary->out);
  }
}

// The attribute that holds the last operand, or NULL.
static const char *immediate_of(const OpInfo *op) {
  return strstr(op->name, ".inline") ? "len" : intrinsic_syntax(op).immediate;
}

static void print_intrinsic(MlirPrinter *printer, const Instr *instr) {
  const char *immediate = immediate_of(instr->op);
  Instr shown = *instr;
  shown.operands.count -= immediate != NULL;
  mlir_print_generic_head(printer, &shown);
  Dictionary dictionary = {printer->out, " {"};
  if (immediate) {
    dictionary_add(&dictionary, "%s = ", immediate);
    mlir_print_literal(printer, operand_constant(printer->function, instr, shown.operands.count));
  }
  if (instr->op->flags & FLAG_VOLATILE)
    dictionary_add(&dictionary, "isVolatile = %s", instr->flags ? "true" : "false");
  add_fast_math(&dictionary, instr->flags);
  if (instr->attributes)
    add_value_promises(&dictionary, instr->attributes, shown.operands.count);
  dictionary_close(&dictionary);
  mlir_print_generic_tail(printer, &shown);
}

static void print_call(MlirPrinter *printer, const Instr *instr) {
  FILE *out = printer->out;
  const CallAttributes *promises = instr->attributes ? instr->attributes : &(CallAttributes){0};
  Instr shown = *instr;
  shown.operands.count -= !instr->symbol;
  fputs(instr->op->name, out);
  mlir_llvm_print_convention(out, promises->convention);
  fputs(promises->flags & CALL_MUSTTAIL ? " musttail "
        : promises->flags & CALL_TAIL   ? " tail "
                                        : " ",
        out);
  if (!instr->symbol)
    mlir_print_value(printer, LIST_LAST(instr->operands));
  mlir_print_format(printer, &shown, instr->symbol ? "$s($*)" : "($*)");
  const Type *stated = stated_call_type(printer->arena, printer->function, instr);
  if (stated && stated->variadic) {
    fputs(" vararg(", out);
    print_mlir_type(out, stated);
    fputc(')', out);
  }
  Dictionary dictionary = {out, " {"};
  add_fast_math(&dictionary, instr->flags);
  mlir_llvm_add_promises(&dictionary, promises);
  add_value_promises(&dictionary, promises, shown.operands.count);
  dictionary_close(&dictionary);
  fputs(" : ", out);
  if (!instr->symbol) {
    print_mlir_type(out, value_type(printer->function, LIST_LAST(instr->operands)));
    fputs(", ", out);
  }
  mlir_print_format(printer, &shown, "($T) -> $R");
}

static bool is_inline_index(const Constant *index) {
  const int64_t bound = INT64_C(1) << (MLIR_INLINE_INDEX_BITS - 1);
  return index && index->kind == CONSTANT_BITS && index->bits.width <= 64 &&
         bits_to_int(index->bits) >= -bound && bits_to_int(index->bits) < bound;
}

static void print_offset(MlirPrinter *printer, const Instr *instr) {
  FILE *out = printer->out;
  const char *flag = instr->flags & FLAG_INBOUNDS ? " inbounds"
                     : instr->flags & FLAG_NUSW   ? " nusw"
                                                  : "";
  fprintf(out, "%s%s%s ", instr->op->name, flag,
          !(instr->flags & FLAG_NUW) ? ""
          : *flag                    ? "|nuw"
                                     : " nuw");
  Instr shown = *instr;
  shown.operands = (ValueIds){0};
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const Constant *index = operand_constant(printer->function, instr, i);
    fputs(i > 1 ? ", " : "", out);
    if (i > 0 && is_inline_index(index)) {
      bits_print(out, index->bits, true);
    } else {
      mlir_print_value(printer, instr->operands.items[i]);
      LIST_PUSH(printer->arena, shown.operands, instr->operands.items[i]);
    }
    fputs(i ? "" : "[", out);
  }
  mlir_print_format(printer, &shown, "] : ($T) -> $r, $e");
}

// What follows the name and the flags that come first.
static const struct {
  const char *name, *format;
} formats[] = {
    {"llvm.icmp", "\"$p\" $* : $t0"},
    {"llvm.select", "$*$f : $t0, $r"},
    {"llvm.extractelement", "$0[$1 : $t1] : $t0"},
    {"llvm.insertelement", "$1, $0[$2 : $t2] : $t0"},
    {"llvm.shufflevector", "$* [$i] : $t0"},
    {"llvm.extractvalue", "$0[$i] : $t0"},
    {"llvm.insertvalue", "$1, $0[$i] : $t0"},
    {"llvm.alloca", "$0 x $e$f : ($t0) -> $r"},
    {"llvm.load", "$0$f : $t0 -> $r"},
    {"llvm.store", "$*$f : $T"},
};

static const char *format_of(const Instr *instr) {
  if (instr->op->predicates == &float_predicates) {
    bool is_constant = instr->predicate == FCMP_FALSE || instr->predicate == FCMP_TRUE;
    return is_constant ? "\"_$p\" $*$f : $t0" : "\"$p\" $*$f : $t0";
  }
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (strcmp(formats[i].name, instr->op->name) == 0)
      return formats[i].format;
  return strchr(instr->op->signature, 'U') ? "$0$f : $t0 to $r" : "$*$f : $t0";
}

static bool print_instr(MlirPrinter *printer, const Instr *instr) {
  const uint32_t leading = instr->flags & (FLAG_EXACT | FLAG_DISJOINT | FLAG_NNEG | FLAG_VOLATILE);
  if (op_is_terminator(instr->op))
    return false;
  if (strcmp(instr->op->name, "llvm.intr.assume") == 0) {
    mlir_print_format(printer, instr, "$n $0 : $t0");
  } else if (op_is_intrinsic(instr->op)) {
    print_intrinsic(printer, instr);
  } else if (instr->op->form == FORM_CALL) {
    print_call(printer, instr);
  } else if (instr->op->flags & FLAG_INBOUNDS) {
    print_offset(printer, instr);
  } else {
    fprintf(printer->out, "%s%s%s ", instr->op->name, leading ? " " : "",
            leading ? flag_name(leading) : "");
    mlir_print_format(printer, instr, format_of(instr));
  }
  return true;
}

const MlirDialectPrinter llvm_printer = {
    .name = "llvm",
    .family = FAMILY_LLVM,
    .type = mlir_llvm_print_type,
    .constant = mlir_llvm_define,
    .instr = print_instr,
    .flags = print_flags,
    .function = mlir_llvm_print_function,
    .global = mlir_llvm_print_global,
};
