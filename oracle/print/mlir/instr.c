// One instruction, from a format. Custom form is used where MLIR 16, 19 and 22 agree on it, and
// otherwise generic form with a plain dictionary, which all three read.
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/print/mlir/parts.h"

#include <assert.h>
#include <inttypes.h>

static void print_values(MlirPrinter *printer, const ValueIds *values, uint32_t first) {
  for (uint32_t i = first; i < values->count; i++) {
    fputs(i > first ? ", " : "", printer->out);
    mlir_print_value(printer, values->items[i]);
  }
}

static void print_types_of(MlirPrinter *printer, const ValueIds *values, uint32_t first) {
  for (uint32_t i = first; i < values->count; i++) {
    fputs(i > first ? ", " : "", printer->out);
    print_mlir_type(printer->out, value_type(printer->function, values->items[i]));
  }
}

static void print_successor(MlirPrinter *printer, const Successor *successor) {
  fprintf(printer->out, "^%s", printer->block_names[successor->block]);
  if (!successor->arguments.count)
    return;
  fputc('(', printer->out);
  print_values(printer, &successor->arguments, 0);
  fputs(" : ", printer->out);
  print_types_of(printer, &successor->arguments, 0);
  fputc(')', printer->out);
}

static void print_immediates(FILE *out, const Instr *instr, const char *suffix) {
  for (uint32_t i = 0; i < instr->immediates.count; i++)
    fprintf(out, "%s%" PRId64 "%s", i ? ", " : "", instr->immediates.items[i], suffix);
}

static void print_numbered_part(MlirPrinter *printer, const Instr *instr, char letter,
                                uint32_t number) {
  switch (letter) {
  case 't':
    print_mlir_type(printer->out, operand_type(printer->function, instr, number));
    break;
  case '+':
    print_values(printer, &instr->operands, number);
    break;
  case 'U':
    print_types_of(printer, &instr->operands, number);
    break;
  case 'b':
    print_successor(printer, &instr->successors.items[number]);
    break;
  default:
    mlir_print_region(printer, instr->regions.items[number], true);
  }
}

static void print_part(MlirPrinter *printer, const Instr *instr, char letter) {
  FILE *out = printer->out;
  switch (letter) {
  case 'n':
    fputs(instr->op->name, out);
    break;
  case 'f':
    if (instr->flags || instr->align)
      mlir_dialect_printer(op_dialect(instr->op))->flags(printer, instr);
    break;
  case '*':
    print_values(printer, &instr->operands, 0);
    break;
  case 'T':
    print_types_of(printer, &instr->operands, 0);
    break;
  case 'r':
    print_mlir_type(out, result_type(printer->function, instr, 0));
    break;
  case 'R':
    fputs(instr->results.count == 1 ? "" : "(", out);
    print_types_of(printer, &instr->results, 0);
    fputs(instr->results.count == 1 ? "" : ")", out);
    break;
  case 'Q':
    print_types_of(printer, &instr->results, 0);
    break;
  case 'p':
    fputs(instr->op->predicates->names[instr->predicate], out);
    break;
  case 'P':
    fprintf(out, "%u", instr->predicate);
    break;
  case 'i':
  case 'j':
    print_immediates(out, instr, letter == 'j' ? " : i32" : "");
    break;
  case 's':
    mlir_print_symbol(out, instr->symbol);
    break;
  case 'e':
    print_mlir_type(out, instr->type);
    break;
  default:
    assert(letter >= '0' && letter <= '9');
    mlir_print_value(printer, instr->operands.items[letter - '0']);
  }
}

void mlir_print_format(MlirPrinter *printer, const Instr *instr, const char *format) {
  for (const char *at = format; *at; at++) {
    if (*at != '$') {
      fputc_unlocked(*at, printer->out);
    } else if (strchr("t+Ubg", at[1])) {
      print_numbered_part(printer, instr, at[1], (uint32_t)(at[2] - '0'));
      at += 2;
    } else {
      print_part(printer, instr, *++at);
    }
  }
}

// Generic form lists the successors' arguments after the operands.
static ValueIds all_operands(MlirPrinter *printer, const Instr *instr) {
  ValueIds all = instr->operands;
  all.capacity = all.count;
  LIST_EACH (successor, instr->successors)
    LIST_EACH (argument, successor->arguments)
      LIST_PUSH(printer->arena, all, *argument);
  return all;
}

void mlir_print_generic_head(MlirPrinter *printer, const Instr *instr) {
  ValueIds operands = all_operands(printer, instr);
  fprintf(printer->out, "\"%s\"(", instr->op->name);
  print_values(printer, &operands, 0);
  fputc(')', printer->out);
  for (uint32_t i = 0; i < instr->successors.count; i++)
    fprintf(printer->out, "%s^%s", i ? ", " : "[",
            printer->block_names[instr->successors.items[i].block]);
  fputs(instr->successors.count ? "]" : "", printer->out);
}

void mlir_print_generic_tail(MlirPrinter *printer, const Instr *instr) {
  ValueIds operands = all_operands(printer, instr);
  fputs(" : (", printer->out);
  print_types_of(printer, &operands, 0);
  mlir_print_format(printer, instr, ") -> $R");
}

static void print_switch(MlirPrinter *printer, const Instr *instr) {
  bool default_is_a_case = op_dialect(instr->op)->family != FAMILY_LLVM;
  mlir_print_format(printer, instr,
                    default_is_a_case ? "$n $0 : $t0, [default: $b0" : "$n $0 : $t0, $b0 [");
  for (uint32_t i = 1; i < instr->operands.count; i++) {
    fputs(i > 1 || default_is_a_case ? ", " : "", printer->out);
    bits_print(printer->out, operand_constant(printer->function, instr, i)->bits, true);
    fputs(": ", printer->out);
    print_successor(printer, &instr->successors.items[i]);
  }
  fputc(']', printer->out);
}

// The syntax that operations of this form and signature have in most dialects, or NULL.
static const char *usual_format(const Instr *instr) {
  const char *signature = instr->op->signature;
  switch (instr->op->form) {
  case FORM_RETURN:
    return instr->operands.count ? "$n $* : $T" : "$n";
  case FORM_UNREACHABLE:
    return "$n";
  case FORM_BRANCH:
    return "$n $b0";
  case FORM_CONDITIONAL:
    return "$n $0, $b0, $b1";
  case FORM_CALL:
    return "$n $s($*) : ($T) -> $R";
  default:
    if (!signature)
      return NULL;
    if (strcmp(signature, "T>U") == 0)
      return "$n $0$f : $t0 to $r";
    const char *rest = signature + strspn(signature, "T");
    return rest > signature && rest[0] == '>' && rest[1] && strchr("TB", rest[1]) ? "$n $*$f : $t0"
                                                                                  : NULL;
  }
}

void mlir_print_instr(MlirPrinter *printer, const Instr *instr) {
  if (instr->op->traits & TRAIT_FIELDS || instr_is_unknown(instr)) {
    mlir_print_as_read(printer, instr);
    return;
  }
  const MlirDialectPrinter *dialect = mlir_dialect_printer(op_dialect(instr->op));
  if (dialect->instr && dialect->instr(printer, instr))
    return;
  const char *format =
      dialect->rows_hold_formats && instr->op->syntax ? instr->op->syntax : usual_format(instr);
  if (instr->op->form == FORM_SWITCH) {
    print_switch(printer, instr);
  } else if (format) {
    mlir_print_format(printer, instr, format);
  } else {
    mlir_print_generic_head(printer, instr);
    mlir_print_generic_tail(printer, instr);
  }
}
