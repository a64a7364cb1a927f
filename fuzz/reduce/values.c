// Edits that take out instructions and values, or loosen what feeds what.
#include "fuzz/generate/tidy.h"
#include "fuzz/reduce/edits.h"
#include "oracle/ir/edit.h"

Instrs function_instrs(Arena *arena, const Function *function) {
  Instrs instrs = {0};
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_PUSH(arena, instrs, *instr);
  return instrs;
}

static bool has_fixed_type(const Function *function) {
  return module_mentions(function->module, function->name);
}

static ValueId zero_of(Function *function, const Type *type) {
  return function_add_constant(function, constant_zero(function_arena(function), type));
}

ValueId stand_in(Function *function, const Type *type) {
  return has_fixed_type(function) ? zero_of(function, type)
                                  : function_add_parameter(function, 0, type, NULL);
}

static bool leaves_function(const Function *function, const Instr *instr) {
  return instr->op->form == FORM_RETURN && op_dialect(instr->op) == function->dialect;
}

// Cuts the block short before `position`. The other returns give zero.
static void return_at(Function *function, BlockId block, uint32_t position, ValueId value) {
  Arena *arena = function_arena(function);
  const Type *type = value_type(function, value);
  const OpInfo *op = NULL;
  Instrs instrs = function_instrs(arena, function);
  LIST_EACH (instr, instrs)
    if (leaves_function(function, *instr)) {
      op = (*instr)->op;
      (*instr)->operands.count = 0;
      LIST_PUSH(arena, (*instr)->operands, zero_of(function, type));
    }
  if (!op)
    return;
  function->results.count = 0;
  LIST_PUSH(arena, function->results, type);
  function->attributes.result = (ValueAttributes){0};
  for (uint32_t i = 0; i < function->attributes.parameter_count; i++)
    function->attributes.parameters[i].flags &= ~(uint32_t)VALUE_RETURNED;
  function->blocks.items[block].instrs.count = position;
  cursor_insert(&(Cursor){function, block, position}, instr_new(function, op, &value, 1));
}

void return_sooner(Sites *sites) {
  Function *function = sites->function;
  if (has_fixed_type(function))
    return;
  for (BlockId id = 0; id < function->blocks.count; id++)
    for (uint32_t i = 0; i < function->blocks.items[id].instrs.count; i++)
      LIST_EACH (result, function->blocks.items[id].instrs.items[i]->results)
        if (site_is_chosen(sites)) {
          return_at(function, id, i + 1, *result);
          return;
        }
}

void drop_results(Sites *sites) {
  Function *function = sites->function;
  Instrs instrs = function_instrs(sites->arena, function);
  for (uint32_t i = has_fixed_type(function) ? 0 : function->results.count; i-- > 0;) {
    if (!site_is_chosen(sites))
      continue;
    LIST_REMOVE(function->results, i);
    function->attributes.result = (ValueAttributes){0};
    LIST_EACH (instr, instrs)
      if (leaves_function(function, *instr))
        LIST_REMOVE((*instr)->operands, i);
  }
}

// Last first, so that no stand-in is made for a value whose users go too.
void drop_instructions(Sites *sites) {
  Function *function = sites->function;
  Instrs instrs = function_instrs(sites->arena, function);
  uint32_t *use_counts = function_use_counts(sites->arena, function);
  uint32_t counted = function->values.count;
  for (uint32_t i = instrs.count; i-- > 0;) {
    const Instr *instr = instrs.items[i];
    if (op_is_terminator(instr->op) || !site_is_chosen(sites))
      continue;
    function_erase(function, instr);
    LIST_EACH (operand, instr->operands)
      if (*operand < counted)
        use_counts[*operand]--;
    LIST_EACH (result, instr->results)
      if (use_counts[*result])
        function_replace_uses(function, *result, stand_in(function, value_type(function, *result)));
  }
}

// Those of the function that are unused, and any of a block that is branched to.
void drop_parameters(Sites *sites) {
  Function *function = sites->function;
  const uint32_t *use_counts = function_use_counts(sites->arena, function);
  bool *is_target = ARENA_ARRAY(sites->arena, bool, function->blocks.count);
  LIST_EACH (block, function->blocks)
    LIST_EACH (successor, LIST_LAST(block->instrs)->successors)
      is_target[successor->block] = true;
  bool is_free = !has_fixed_type(function);
  for (BlockId id = 0; id < function->blocks.count; id++)
    for (uint32_t i = function->blocks.items[id].parameters.count; i-- > 0;) {
      ValueId parameter = function->blocks.items[id].parameters.items[i];
      if (!(id ? is_target[id] : is_free && !use_counts[parameter]) || !site_is_chosen(sites))
        continue;
      remove_parameter(function, id, i);
      if (use_counts[parameter])
        function_replace_uses(function, parameter,
                              stand_in(function, value_type(function, parameter)));
    }
}

// An instruction gives way to one of its operands, or to an operand of one, which gets past a pair
// such as an insertion and an extraction.
static bool forward(Sites *sites, const Instr *instr, const Instr *from, bool goes_deeper) {
  Function *function = sites->function;
  LIST_EACH (operand, from->operands) {
    const Value *value = value_of(function, *operand);
    if (value->type == result_type(function, instr, 0) && site_is_chosen(sites)) {
      function_replace_uses(function, instr_result(instr), *operand);
      function_erase(function, instr);
      return true;
    }
    if (goes_deeper && value->instr && forward(sites, instr, value->instr, false))
      return true;
  }
  return false;
}

void forward_operands(Sites *sites) {
  Instrs instrs = function_instrs(sites->arena, sites->function);
  LIST_EACH (instr, instrs)
    if ((*instr)->results.count == 1 && forward(sites, *instr, *instr, true))
      return;
}

// A use of a constant, or of a parameter that has others, gets a parameter of its own.
void free_uses(Sites *sites) {
  Function *function = sites->function;
  if (has_fixed_type(function))
    return;
  uint32_t *uses_left = ARENA_ARRAY(sites->arena, uint32_t, function->values.count);
  const uint32_t *use_counts = function_use_counts(sites->arena, function);
  LIST_EACH (parameter, *function_parameters(function))
    uses_left[*parameter] = use_counts[*parameter];
  Instrs instrs = function_instrs(sites->arena, function);
  LIST_EACH (instr, instrs)
    for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++) {
      ValueId *use = instr_use(*instr, i);
      if ((value_of(function, *use)->constant || uses_left[*use] > 1) && site_is_chosen(sites)) {
        uses_left[*use]--;
        *use = stand_in(function, value_type(function, *use));
      }
    }
}
