// The operations of scf, vector and affine whose syntax no format describes.
#include "oracle/dialects/affine/basis.h"
#include "oracle/dialects/vector/tables.h"
#include "oracle/print/mlir/parts.h"

#include <inttypes.h>

static void print_for(MlirPrinter *printer, const Instr *instr) {
  const Function *function = printer->function;
  const ValueIds *parameters = &function->blocks.items[instr->regions.items[0]].parameters;
  mlir_print_format(printer, instr, instr->flags ? "$n unsigned " : "$n ");
  mlir_print_value(printer, parameters->items[0]);
  mlir_print_format(printer, instr, " = $0 to $1 step $2");
  for (uint32_t i = 1; i < parameters->count; i++) {
    fputs(i > 1 ? ", " : " iter_args(", printer->out);
    mlir_print_value(printer, parameters->items[i]);
    fputs(" = ", printer->out);
    mlir_print_value(printer, instr->operands.items[2 + i]);
  }
  mlir_print_format(printer, instr, instr->results.count ? ") -> ($Q) " : " ");
  mlir_print_format(printer, instr,
                    operand_type(function, instr, 0) == type_index() ? "" : ": $t0 ");
  mlir_print_region(printer, instr->regions.items[0], false);
}

static void print_index_switch(MlirPrinter *printer, const Instr *instr) {
  mlir_print_format(printer, instr, instr->results.count ? "$n $0 -> $Q" : "$n $0");
  for (uint32_t i = 0; i < instr->immediates.count; i++) {
    fprintf(printer->out, " case %" PRId64 " ", instr->immediates.items[i]);
    mlir_print_region(printer, instr->regions.items[1 + i], false);
  }
  mlir_print_format(printer, instr, " default $g0");
}

static bool print_scf(MlirPrinter *printer, const Instr *instr) {
  if (strcmp(instr->op->name, "scf.for") == 0) {
    print_for(printer, instr);
  } else if (strcmp(instr->op->name, "scf.index_switch") == 0) {
    print_index_switch(printer, instr);
  } else if (strcmp(instr->op->name, "scf.if") == 0) {
    mlir_print_format(printer, instr, instr->results.count ? "$n $0 -> ($Q) $g0" : "$n $0 $g0");
    mlir_print_format(printer, instr, instr->regions.count > 1 ? " else $g1" : "");
  } else {
    return false;
  }
  return true;
}

const MlirDialectPrinter scf_printer = {"scf", .instr = print_scf, .rows_hold_formats = true};

// The immediates, in which DYNAMIC stands for each operand in turn from `next` on.
static void print_mixed(MlirPrinter *printer, const Instr *instr, uint32_t next) {
  for (uint32_t i = 0; i < instr->immediates.count; i++) {
    fputs(i ? ", " : "", printer->out);
    if (instr->immediates.items[i] == DYNAMIC)
      mlir_print_value(printer, instr->operands.items[next++]);
    else
      fprintf(printer->out, "%" PRId64, instr->immediates.items[i]);
  }
}

// MLIR 16 has another syntax for vector.extract, and takes no position that is an operand.
static void print_position(MlirPrinter *printer, const Instr *instr, bool inserts) {
  mlir_print_format(printer, instr, inserts ? "$n $1, $0[" : "$n $0[");
  print_mixed(printer, instr, 1 + inserts);
  mlir_print_format(printer, instr, inserts ? "] : $t1 into $t0" : "] : $r from $t0");
}

static void print_slice(MlirPrinter *printer, const Instr *instr) {
  bool inserts = instr->operands.count == 2;
  const Type *slice = inserts ? operand_type(printer->function, instr, 1)
                              : result_type(printer->function, instr, 0);
  uint32_t count = inserts ? vector_rank(slice) : instr->immediates.count;
  mlir_print_format(printer, instr,
                    inserts ? "$n $1, $0 {offsets = [$i" : "$n $0 {offsets = [$i], sizes = [");
  for (uint32_t i = 0; !inserts && i < count; i++)
    fprintf(printer->out, "%s%" PRId64, i ? ", " : "", vector_size(slice, i));
  fputs("], strides = [", printer->out);
  for (uint32_t i = 0; i < count; i++)
    fputs(i ? ", 1" : "1", printer->out);
  mlir_print_format(printer, instr, inserts ? "]} : $t1 into $t0" : "]} : $t0 to $r");
}

static bool print_vector(MlirPrinter *printer, const Instr *instr) {
  bool inserts = strcmp(instr->op->name, "vector.insert") == 0;
  if (inserts || strcmp(instr->op->name, "vector.extract") == 0) {
    print_position(printer, instr, inserts);
  } else if (strcmp(instr->op->name, "vector.reduction") == 0) {
    bool accumulates =
        instr->operands.count > 1 && operand_type(printer->function, instr, 1)->kind != TYPE_VECTOR;
    mlir_print_format(printer, instr,
                      accumulates ? "$n <$p>, $0, $1$f : $t0 into $r"
                                  : "$n <$p>, $0$f : $t0 into $r");
  } else if (strstr(instr->op->name, "_strided_slice")) {
    print_slice(printer, instr);
  } else {
    return false;
  }
  return true;
}

const MlirDialectPrinter vector_printer = {
    "vector", .instr = print_vector, .rows_hold_formats = true, .flags = mlir_print_arith_flags};

static const char *operand_name(Arena *arena, const Instr *instr, int64_t number) {
  int64_t dimensions = instr->immediates.items[0];
  return number < dimensions ? arena_format(arena, "d%" PRId64, number)
                             : arena_format(arena, "s%" PRId64, number - dimensions);
}

static void print_results(MlirPrinter *printer, const Instr *instr) {
  Arena *arena = printer->arena;
  const int64_t *code = instr->immediates.items;
  LIST(const char *) stack = {0};
  for (uint32_t i = 1; i < instr->immediates.count; i++) {
    if (code[i] == AFFINE_CONSTANT) {
      LIST_PUSH(arena, stack, arena_format(arena, "%" PRId64, code[++i]));
    } else if (code[i] == AFFINE_OPERAND) {
      LIST_PUSH(arena, stack, operand_name(arena, instr, code[++i]));
    } else {
      const char *right = stack.items[--stack.count];
      bool negates = code[i] == AFFINE_SUBTRACT && strcmp(LIST_LAST(stack), "0") == 0;
      LIST_LAST(stack) = negates ? arena_format(arena, "-%s", right)
                                 : arena_format(arena, "(%s %s %s)", LIST_LAST(stack),
                                                affine_operators.names[code[i]], right);
    }
  }
  for (uint32_t i = 0; i < stack.count; i++) {
    int bracket = *stack.items[i] == '(';
    fprintf(printer->out, "%s%.*s", i ? ", " : "", (int)strlen(stack.items[i]) - 2 * bracket,
            stack.items[i] + bracket);
  }
}

// `(dimensions)[symbols]`, as the map names them or as the operands that they are.
static void print_inputs(MlirPrinter *printer, const Instr *instr, bool as_operands) {
  int64_t dimensions = instr->immediates.items[0];
  fputc('(', printer->out);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    fputs(i == dimensions ? ")[" : i ? ", " : "", printer->out);
    if (as_operands)
      mlir_print_value(printer, instr->operands.items[i]);
    else
      fputs(operand_name(printer->arena, instr, i), printer->out);
  }
  fputc(instr->operands.count > dimensions ? ']' : ')', printer->out);
}

static void print_basis(MlirPrinter *printer, const Instr *instr) {
  uint32_t indexes = instr->operands.count - affine_dynamic_count(instr);
  bool splits = strcmp(instr->op->name, "affine.delinearize_index") == 0;
  mlir_print_format(printer, instr, splits ? "$n " : instr->flags ? "$n disjoint [" : "$n [");
  for (uint32_t i = 0; i < indexes; i++) {
    fputs(i ? ", " : "", printer->out);
    mlir_print_value(printer, instr->operands.items[i]);
  }
  fputs(splits ? " into (" : "] by (", printer->out);
  print_mixed(printer, instr, indexes);
  mlir_print_format(printer, instr, ") : $Q");
}

static bool print_affine(MlirPrinter *printer, const Instr *instr) {
  if (affine_has_basis(instr->op)) {
    print_basis(printer, instr);
    return true;
  }
  mlir_print_format(printer, instr, "$n affine_map<");
  print_inputs(printer, instr, false);
  fputs(" -> (", printer->out);
  print_results(printer, instr);
  fputs(")>", printer->out);
  print_inputs(printer, instr, true);
  return true;
}

const MlirDialectPrinter affine_printer = {"affine", .instr = print_affine};
