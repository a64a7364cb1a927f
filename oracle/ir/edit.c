#include "oracle/ir/edit.h"

#include <stdlib.h>

uint32_t instr_use_count(const Instr *instr) {
  uint32_t count = instr->operands.count;
  LIST_EACH (successor, instr->successors)
    count += successor->arguments.count;
  return count;
}

ValueId *instr_use(const Instr *instr, uint32_t index) {
  const ValueIds *ids = &instr->operands;
  for (uint32_t successor = 0; index >= ids->count; successor++) {
    index -= ids->count;
    ids = &instr->successors.items[successor].arguments;
  }
  return &ids->items[index];
}

uint32_t *function_use_counts(Arena *arena, const Function *function) {
  uint32_t *counts = ARENA_ARRAY(arena, uint32_t, function->values.count);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++)
        counts[*instr_use(*instr, i)]++;
  return counts;
}

void function_replace_uses(Function *function, ValueId old, ValueId replacement) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++)
        if (*instr_use(*instr, i) == old)
          *instr_use(*instr, i) = replacement;
}

Cursor cursor_before(Function *function, const Instr *instr) {
  for (BlockId block = 0; block < function->blocks.count; block++)
    for (uint32_t i = 0; i < function->blocks.items[block].instrs.count; i++)
      if (function->blocks.items[block].instrs.items[i] == instr)
        return (Cursor){function, block, i};
  abort();
}

void function_erase(Function *function, const Instr *instr) {
  Cursor place = cursor_before(function, instr);
  LIST_REMOVE(function->blocks.items[place.block].instrs, place.position);
}

static bool is_dead(const Instr *instr, const uint32_t *use_counts) {
  if (op_is_terminator(instr->op) || instr->op->traits & TRAIT_EFFECTS || instr->regions.count)
    return false;
  LIST_EACH (result, instr->results)
    if (use_counts[*result])
      return false;
  return true;
}

bool function_erase_dead(Function *function) {
  uint32_t *use_counts = function_use_counts(function_arena(function), function);
  bool erased_any = false;
  for (bool erased = true; erased;) {
    erased = false;
    LIST_EACH (block, function->blocks)
      for (uint32_t i = block->instrs.count; i-- > 0;) {
        const Instr *instr = block->instrs.items[i];
        if (!is_dead(instr, use_counts))
          continue;
        LIST_EACH (operand, instr->operands)
          use_counts[*operand]--;
        LIST_REMOVE(block->instrs, i);
        erased = erased_any = true;
      }
  }
  return erased_any;
}

// Calls `visit` on every mention of a block by an instruction of `block`.
static void visit_block_mentions(const Block *block, void (*visit)(BlockId *, void *),
                                 void *context) {
  LIST_EACH (instr, block->instrs) {
    LIST_EACH (successor, (*instr)->successors)
      visit(&successor->block, context);
    LIST_EACH (region, (*instr)->regions)
      visit(region, context);
  }
}

typedef struct {
  bool *reached;
  BlockId *queue, *new_ids;
  uint32_t count;
} Reach;

// NOLINTNEXTLINE(readability-non-const-parameter): its type is that of a visitor
static void mark_reached(BlockId *block, void *context) {
  Reach *reach = context;
  if (!reach->reached[*block])
    reach->queue[reach->count++] = *block;
  reach->reached[*block] = true;
}

static void renumber_block(BlockId *block, void *context) {
  *block = ((Reach *)context)->new_ids[*block];
}

void function_drop_unreachable(Function *function) {
  Arena *arena = function_arena(function);
  uint32_t count = function->blocks.count;
  Reach reach = {ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, BlockId, count),
                 ARENA_ARRAY(arena, BlockId, count), 0};
  mark_reached(&(BlockId){0}, &reach);
  for (uint32_t i = 0; i < reach.count; i++)
    visit_block_mentions(&function->blocks.items[reach.queue[i]], mark_reached, &reach);
  function->blocks.count = 0;
  for (BlockId block = 0; block < count; block++)
    if (reach.reached[block]) {
      reach.new_ids[block] = function->blocks.count;
      function->blocks.items[function->blocks.count++] = function->blocks.items[block];
    }
  LIST_EACH (block, function->blocks)
    visit_block_mentions(block, renumber_block, &reach);
}

typedef struct {
  Function *function;
  const Value *old_values;
  ValueId *new_ids; // plus one; 0 for a value not met yet
} Renumbering;

static void renumber_value(Renumbering *renumbering, ValueId *value) {
  Function *function = renumbering->function;
  if (!renumbering->new_ids[*value]) {
    function->values.items[function->values.count++] = renumbering->old_values[*value];
    renumbering->new_ids[*value] = function->values.count;
  }
  *value = renumbering->new_ids[*value] - 1;
}

void function_compact(Function *function) {
  Arena *arena = function_arena(function);
  Renumbering renumbering = {function,
                             ARENA_COPY(arena, function->values.items, function->values.count),
                             ARENA_ARRAY(arena, ValueId, function->values.count)};
  function->values.count = 0;
  LIST_EACH (block, function->blocks) {
    LIST_EACH (parameter, block->parameters)
      renumber_value(&renumbering, parameter);
    LIST_EACH (instr, block->instrs) {
      for (uint32_t i = 0, uses = instr_use_count(*instr); i < uses; i++)
        renumber_value(&renumbering, instr_use(*instr, i));
      LIST_EACH (result, (*instr)->results)
        renumber_value(&renumbering, result);
    }
  }
}

uint32_t function_operation_count(const Function *function) {
  const uint32_t *use_counts = function_use_counts(function_arena(function), function);
  uint32_t count = 0;
  for (ValueId value = 0; value < function->values.count; value++)
    count += value_of(function, value)->constant && use_counts[value];
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      count += (*instr)->op->form != FORM_RETURN;
  return count;
}

uint32_t function_count_calls(const Function *function, const char *name) {
  uint32_t count = 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      count += (*instr)->op->form == FORM_CALL && texts_equal((*instr)->symbol, name);
  return count;
}
