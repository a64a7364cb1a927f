#include "fuzz/generate/tidy.h"

#include "fuzz/generate/program.h"
#include "oracle/ir/edit.h"

static bool constant_mentions(const Constant *constant, const char *symbol) {
  if (!constant)
    return false;
  for (uint32_t i = 0; constant->members && i < constant->count; i++)
    if (constant_mentions(constant->members[i], symbol))
      return true;
  return constant->kind == CONSTANT_ADDRESS && strcmp(constant->symbol, symbol) == 0;
}

static bool function_mentions(const Function *function, const char *symbol) {
  if (function->verbatim)
    return strstr(function->verbatim, symbol) && strcmp(function->name, symbol) != 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      if ((*instr)->symbol && strcmp((*instr)->symbol, symbol) == 0)
        return true;
      for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++)
        if (constant_mentions(value_of(function, *instr_use(*instr, i))->constant, symbol))
          return true;
    }
  return false;
}

bool module_mentions(const Module *module, const char *symbol) {
  LIST_EACH (function, module->functions)
    if (function_mentions(*function, symbol) || texts_equal((*function)->personality, symbol))
      return true;
  LIST_EACH (global, module->globals)
    if (constant_mentions((*global)->initialiser, symbol) ||
        ((*global)->verbatim && strcmp((*global)->name, symbol) != 0 &&
         strstr((*global)->verbatim, symbol)))
      return true;
  LIST_EACH (alias, module->aliases)
    if (constant_mentions((*alias)->initialiser, symbol) ||
        ((*alias)->verbatim && strstr((*alias)->verbatim, symbol)))
      return true;
  LIST_EACH (annotation, module->annotations)
    if (strcmp(annotation->subject, symbol) == 0)
      return true;
  return false;
}

void remove_parameter(Function *function, BlockId id, uint32_t index) {
  LIST_REMOVE(function->blocks.items[id].parameters, index);
  LIST_EACH (block, function->blocks)
    LIST_EACH (successor, LIST_LAST(block->instrs)->successors)
      if (successor->block == id)
        LIST_REMOVE(successor->arguments, index);
  CallAttributes *attributes = &function->attributes;
  if (id == 0 && index < attributes->parameter_count)
    memmove(attributes->parameters + index, attributes->parameters + index + 1,
            (--attributes->parameter_count - index) * sizeof *attributes->parameters);
}

void function_drop_body(Function *function) {
  function->personality = NULL;
  function->blocks.count = 1;
  function->blocks.items[0].instrs.count = 0;
  function->symbol = (SymbolAttributes){0};
}

bool block_starts_region(const Function *function, BlockId id) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_EACH (region, (*instr)->regions)
        if (*region == id)
          return true;
  return false;
}

static bool remove_unused_parameters(Function *function) {
  const uint32_t *use_counts = function_use_counts(function_arena(function), function);
  bool removed = false;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const ValueIds *parameters = &function->blocks.items[id].parameters;
    for (uint32_t i = parameters->count; i-- > 0;) {
      if (use_counts[parameters->items[i]] ||
          (id ? block_starts_region(function, id)
              : module_mentions(function->module, function->name)))
        continue;
      remove_parameter(function, id, i);
      removed |= id != 0;
    }
  }
  return removed;
}

static bool passes_types_of(const Function *caller, const Instr *call, const Function *callee) {
  const ValueIds *parameters = function_parameters(callee);
  bool fits = !call->type && !callee->variadic && call->operands.count == parameters->count + 1 &&
              call->results.count - !!(call->op->traits & TRAIT_CATCHES) == callee->results.count;
  for (uint32_t i = 0; fits && i < parameters->count; i++)
    fits = operand_type(caller, call, i) == value_type(callee, parameters->items[i]);
  for (uint32_t i = 0; fits && i < callee->results.count; i++)
    fits = value_type(caller, call->results.items[i]) == callee->results.items[i];
  return fits;
}

// LLVM IR spells a call of a function's address as a direct call, which does not take that address.
static void name_callee(const Function *caller, Instr *call) {
  const Constant *address = value_of(caller, LIST_LAST(call->operands))->constant;
  if (!address || address->kind != CONSTANT_ADDRESS || address->offset)
    return;
  const Function *callee = module_function(caller->module, address->symbol);
  if (!callee || callee->unsupported || !passes_types_of(caller, call, callee))
    return;
  call->symbol = callee->name;
  call->operands.count--;
}

static void name_callees(const Function *caller) {
  LIST_EACH (block, caller->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op->form == FORM_CALL && !(*instr)->symbol)
        name_callee(caller, *instr);
}

void program_tidy(Module *program) {
  Function *subject = program_subject(program);
  if (!subject)
    return;
  if (program->language == LANGUAGE_LLVM)
    name_callees(subject);
  do
    function_erase_dead(subject);
  while (remove_unused_parameters(subject));
  function_compact(subject);
  uint32_t count = program->functions.count;
  for (uint32_t i = count; i-- > 0;) {
    const Function *function = program->functions.items[i];
    if (function_is_declaration(function) && !module_mentions(program, function->name))
      LIST_REMOVE(program->functions, i);
  }
  if (program->functions.count != count)
    module_reindex(program);
}
