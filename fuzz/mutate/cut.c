#include "fuzz/mutate/cut.h"

#include "fuzz/generate/vocabularies.h"
#include "fuzz/mutate/mutations.h"
#include "oracle/dialects/dialects.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

enum { FEWEST_INSTRS = 3, MOST_INSTRS = 30, MOST_RESULTS = 3, MOST_IN_CALLEES = 60 };

typedef struct {
  Arena *arena;
  const Function *from;
  Function *to;
  ValueId *values; // by the original's, plus one
  BlockId *blocks; // by the original's; 0 for those left out
} Cut;

// Takes the blocks that follow `first` and that it dominates, while they fit. Returns them in an
// order in which each comes after those that dominate it.
static ValueIds choose_blocks(const Cut *cut, BlockId first, uint32_t room) {
  bool **dominators = function_dominators(cut->arena, cut->from);
  ValueIds chosen = {0};
  LIST_PUSH(cut->arena, chosen, first);
  cut->blocks[first] = function_add_block(cut->to, NULL);
  for (uint32_t i = 0; i < chosen.count; i++)
    LIST_EACH (edge, LIST_LAST(cut->from->blocks.items[chosen.items[i]].instrs)->successors) {
      uint32_t size = cut->from->blocks.items[edge->block].instrs.count;
      if (cut->blocks[edge->block] || size > room || !dominators[edge->block] ||
          !dominators[edge->block][first])
        continue;
      room -= size;
      cut->blocks[edge->block] = function_add_block(cut->to, NULL);
      LIST_PUSH(cut->arena, chosen, edge->block);
    }
  return chosen;
}

static ValueId carried_over(const Cut *cut, ValueId id) {
  const Value *value = value_of(cut->from, id);
  if (!cut->values[id])
    cut->values[id] = 1 + (value->constant ? function_add_constant(cut->to, value->constant)
                                           : function_add_parameter(cut->to, 0, value->type, NULL));
  return cut->values[id] - 1;
}

static ValueIds all_carried_over(const Cut *cut, ValueIds values) {
  LIST_UNSHARE(cut->arena, values);
  LIST_EACH (value, values)
    *value = carried_over(cut, *value);
  return values;
}

// Each way out is a return, which is given its value later.
static void copy_instr(const Cut *cut, Cursor *at, const Instr *original) {
  if (original->op->form == FORM_RETURN) {
    add_return(at, NULL, 0);
    return;
  }
  Instr *copy = ARENA_COPY(cut->arena, original, 1);
  copy->operands = all_carried_over(cut, original->operands);
  copy->results = (ValueIds){0};
  LIST_EACH (result, original->results)
    cut->values[*result] =
        1 + instr_add_result(cut->to, copy, value_type(cut->from, *result), NULL);
  LIST_UNSHARE(cut->arena, copy->successors);
  LIST_EACH (edge, copy->successors) {
    if (cut->blocks[edge->block]) {
      *edge = (Successor){cut->blocks[edge->block], all_carried_over(cut, edge->arguments)};
      continue;
    }
    Cursor exit = cursor_at_end(cut->to, function_add_block(cut->to, NULL));
    add_return(&exit, NULL, 0);
    *edge = (Successor){exit.block};
  }
  cursor_insert(at, copy);
}

// In LLVM IR, values that the cut has left with no use go to an unknown function.
static void keep_values_alive(const Cut *cut, Decisions *decisions) {
  Function *function = cut->to;
  const uint32_t *uses = function_use_counts(cut->arena, function);
  const Vocabulary *vocabulary = vocabulary_of_module(cut->arena, cut->from->module);
  for (ValueId value = function->values.count, kept = 0; value-- > 0 && kept < MOST_RESULTS;) {
    const Instr *instr = value_of(function, value)->instr;
    if (!instr || uses[value] || instr->op->traits & TRAIT_EFFECTS)
      continue;
    Instr *end = LIST_LAST(function->blocks.items[cursor_before(function, instr).block].instrs);
    if (function->blocks.count == 1 && (!kept || function->dialect == &func_dialect)) {
      LIST_PUSH(cut->arena, function->results, value_type(function, value));
      LIST_PUSH(cut->arena, end->operands, value);
    } else {
      add_use(&(Site){function, end, NULL, vocabulary, decisions}, value);
    }
    kept++;
  }
}

static void copy_run(const Cut *cut, const Block *block, uint32_t size, Decisions *decisions) {
  uint32_t count = block->instrs.count - 1;
  uint32_t first = decide_below(decisions, count - MIN(count, size) + 1);
  Cursor at = cursor_at_end(cut->to, 0);
  for (uint32_t i = first; i < MIN(first + size, count); i++)
    if (!block->instrs.items[i]->regions.count)
      copy_instr(cut, &at, block->instrs.items[i]);
  add_return(&at, NULL, 0);
}

static void copy_blocks(const Cut *cut, BlockId first, uint32_t room) {
  const Block *blocks = cut->from->blocks.items;
  ValueIds chosen = choose_blocks(cut, first, room);
  ValueIds arguments = {0};
  LIST_EACH (parameter, blocks[first].parameters)
    LIST_PUSH(cut->arena, arguments,
              function_add_parameter(cut->to, 0, value_type(cut->from, *parameter), NULL));
  Cursor at = cursor_at_end(cut->to, 0);
  instr_add_successor(cut->to, cursor_emit(&at, "llvm.br", NULL, NULL, 0), cut->blocks[first],
                      arguments.items, arguments.count);
  LIST_EACH (id, chosen) {
    at = cursor_at_end(cut->to, cut->blocks[*id]);
    LIST_EACH (parameter, blocks[*id].parameters)
      cut->values[*parameter] =
          1 + function_add_parameter(cut->to, at.block, value_type(cut->from, *parameter), NULL);
    LIST_EACH (instr, blocks[*id].instrs)
      copy_instr(cut, &at, *instr);
  }
}

Module *program_of_function(Arena *arena, const Function *function) {
  Arena scratch = {0};
  Module *whole = module_extract(&scratch, function);
  uint32_t room = MOST_IN_CALLEES;
  for (uint32_t i = 1; i < whole->functions.count; i++) {
    Function *callee = whole->functions.items[i];
    uint32_t size = callee->unsupported ? 0 : function_operation_count(callee);
    if (size > room)
      function_drop_body(callee);
    else
      room -= size;
  }
  Module *program = module_extract(arena, whole->functions.items[0]);
  if (program->language == LANGUAGE_LLVM)
    program->functions.items[0]->symbol.linkage = LINKAGE_EXTERNAL;
  arena_free(&scratch);
  return program;
}

Module *cut_program(Arena *arena, const Module *program, Decisions *decisions) {
  Arena scratch = {0};
  Module *whole = module_copy(&scratch, program);
  Function *from = program_subject(whole);
  Cut cut = {&scratch, from, module_add_function(whole, "cut", from->dialect),
             ARENA_ARRAY(&scratch, ValueId, from->values.count),
             ARENA_ARRAY(&scratch, BlockId, from->blocks.count)};
  BlockId first = cursor_before(from, pick_instr(from, decisions)).block;
  uint32_t size = decide_between(decisions, FEWEST_INSTRS, MOST_INSTRS);
  uint32_t own = from->blocks.items[first].instrs.count;
  if (whole->language == LANGUAGE_LLVM && own < size && decide(decisions, CHANCE_CUT_TAKES_BLOCKS))
    copy_blocks(&cut, first, size - own);
  else
    copy_run(&cut, &from->blocks.items[first], size / 2 + 1, decisions);
  Module *part = NULL;
  if (!function_verify(&scratch, cut.to)) {
    keep_values_alive(&cut, decisions);
    part = program_of_function(arena, cut.to);
    program_tidy(part);
  }
  arena_free(&scratch);
  bool serves = part && function_operation_count(program_subject(part)) > 1;
  return serves && !module_verify(arena, part) ? part : NULL;
}
