// The names of a function's values and blocks, and its blocks with their parameters as phis.
#include "oracle/print/llvm/printer.h"

#include "oracle/ir/edit.h"

#include <stdlib.h>

// LLVM 16 wants numbers in sequence. One that is out of it becomes a name in quotes.
static void spell(LlvmPrinter *printer, const char **name, uint32_t *next_number) {
  bool is_number = strspn(*name, "0123456789") == strlen(*name) && (**name != '0' || !(*name)[1]);
  if (is_number && strtoull(*name, NULL, 10) == *next_number)
    ++*next_number;
  else
    *name = llvm_identifier(&printer->scratch, *name);
}

// Values and blocks share one namespace.
static void keep_labels_apart(LlvmPrinter *printer) {
  const Function *function = printer->function;
  Map taken = {0};
  for (ValueId value = 0; value < function->values.count; value++)
    map_put_name(&printer->scratch, &taken, printer->values[value], function);
  for (BlockId block = 0; block < function->blocks.count; block++) {
    while (map_get_name(&taken, printer->labels[block]))
      printer->labels[block] = arena_format(&printer->scratch, "%s_", printer->labels[block]);
    map_put_name(&printer->scratch, &taken, printer->labels[block], function);
  }
}

static bool is_true(const Constant *constant) {
  return constant && constant->kind == CONSTANT_BITS && bits_low_word(constant->bits);
}

// The reader puts the flags of a phi on a select that passes it on. They are printed as one again.
static const Instr **find_flag_bearers(Arena *arena, const Function *function) {
  const Instr **bearers = ARENA_ARRAY(arena, const Instr *, function->values.count);
  const uint32_t *uses = NULL;
  for (BlockId id = 1; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    for (Instr **at = block->instrs.items; instr_is(*at, "llvm.select") && (*at)->flags; at++) {
      const ValueId *operands = (*at)->operands.items;
      if (operands[1] != operands[2] || !is_true(value_of(function, operands[0])->constant))
        break;
      uses = uses ? uses : function_use_counts(arena, function);
      LIST_EACH (parameter, block->parameters)
        if (*parameter == operands[1] && uses[*parameter] == 2)
          bearers[*parameter] = *at;
    }
  }
  return bearers;
}

static ValueId value_of_phi(const LlvmPrinter *printer, ValueId parameter) {
  const Instr *bearer = printer->flag_bearers[parameter];
  return bearer ? instr_result(bearer) : parameter;
}

static bool is_part_of_phi(const LlvmPrinter *printer, const Instr *instr) {
  return instr->operands.count > 1 && printer->flag_bearers[instr->operands.items[1]] == instr;
}

// A lone block goes without a label, and then takes a number.
static bool has_labels(const Function *function) { return function->blocks.count > 1; }

void name_llvm_locals(LlvmPrinter *printer) {
  const Function *function = printer->function;
  printer->values = function_value_names(&printer->scratch, function);
  printer->labels = function_block_names(&printer->scratch, function);
  printer->flag_bearers = find_flag_bearers(&printer->scratch, function);
  if (has_labels(function))
    keep_labels_apart(printer);
  uint32_t number = 0;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    if (id)
      spell(printer, &printer->labels[id], &number);
    LIST_EACH (parameter, block->parameters)
      spell(printer, &printer->values[value_of_phi(printer, *parameter)], &number);
    if (!has_labels(function))
      number++;
    else if (!id)
      spell(printer, &printer->labels[id], &number);
    LIST_EACH (instr, block->instrs)
      LIST_EACH (result, (*instr)->results)
        if (!is_part_of_phi(printer, *instr))
          spell(printer, &printer->values[*result], &number);
  }
}

typedef struct {
  const char *from; // a label
  const ValueIds *arguments;
} Edge;
typedef LIST(Edge) Edges;

// A phi has one value for each predecessor, so an edge that passes other arguments than an
// earlier one between the same two blocks goes through a block of its own.
static bool needs_detour(const Edges *earlier, const char *from, const ValueIds *arguments) {
  for (uint32_t i = 0; arguments->count && i < earlier->count; i++)
    if (earlier->items[i].from == from)
      return memcmp(earlier->items[i].arguments->items, arguments->items,
                    arguments->count * sizeof(ValueId)) != 0;
  return false;
}

// Returns the labels that a block's terminator jumps to, and adds its edges to `incoming`.
static const char **route_edges(LlvmPrinter *printer, BlockId block, Edges *incoming) {
  Arena *arena = &printer->scratch;
  const Instr *terminator = LIST_LAST(printer->function->blocks.items[block].instrs);
  const char **targets = ARENA_ARRAY(arena, const char *, terminator->successors.count);
  for (uint32_t i = 0; i < terminator->successors.count; i++) {
    const Successor *successor = &terminator->successors.items[i];
    Edge edge = {printer->labels[block], &successor->arguments};
    targets[i] = printer->labels[successor->block];
    if (needs_detour(&incoming[successor->block], edge.from, edge.arguments))
      edge.from = targets[i] = arena_format(arena, "bb%u.edge%u", block, i);
    LIST_PUSH(arena, incoming[successor->block], edge);
  }
  return targets;
}

static void print_phis(LlvmPrinter *printer, const Block *block, const Edges *incoming) {
  FILE *out = printer->out;
  for (uint32_t i = 0; i < block->parameters.count; i++) {
    ValueId parameter = block->parameters.items[i];
    fprintf(out, "  %%%s = phi", printer->values[value_of_phi(printer, parameter)]);
    if (printer->flag_bearers[parameter])
      print_llvm_flags(out, printer->flag_bearers[parameter]->flags);
    fputc(' ', out);
    print_llvm_type(out, value_type(printer->function, parameter));
    LIST_EACH (edge, *incoming) {
      fputs(edge == incoming->items ? " [ " : ", [ ", out);
      print_llvm_value(printer, edge->arguments->items[i]);
      fprintf(out, ", %%%s ]", edge->from);
    }
    fputc('\n', out);
  }
}

static void print_detours(LlvmPrinter *printer, const Instr *terminator, const char **targets) {
  for (uint32_t i = 0; i < terminator->successors.count; i++) {
    const char *destination = printer->labels[terminator->successors.items[i].block];
    if (targets[i] != destination)
      fprintf(printer->out, "%s:\n  br label %%%s\n", targets[i], destination);
  }
}

void print_llvm_body(LlvmPrinter *printer) {
  const Function *function = printer->function;
  Edges *incoming = ARENA_ARRAY(&printer->scratch, Edges, function->blocks.count);
  const char ***targets = ARENA_ARRAY(&printer->scratch, const char **, function->blocks.count);
  for (BlockId id = 0; id < function->blocks.count; id++)
    targets[id] = route_edges(printer, id, incoming);
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    if (has_labels(function))
      fprintf(printer->out, "%s:\n", printer->labels[id]);
    if (id)
      print_phis(printer, block, &incoming[id]);
    LIST_EACH (instr, block->instrs) {
      if (!is_part_of_phi(printer, *instr))
        print_llvm_instruction(printer, *instr, targets[id]);
      if (instr_is(*instr, "llvm.invoke"))
        break; // it has taken in the branch
    }
    print_detours(printer, LIST_LAST(block->instrs), targets[id]);
  }
}
