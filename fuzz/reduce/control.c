// Edits that take out branches, blocks and regions.
#include "fuzz/reduce/edits.h"
#include "oracle/ir/edit.h"

static const OpInfo *op_of_form(const Dialect *dialect, OpForm form) {
  for (const OpTable *const *table = dialect->tables; *table; table++)
    for (const OpInfo *op = (*table)->rows; op < (*table)->rows + (*table)->count; op++)
      if (op->form == form)
        return op;
  return NULL;
}

void decide_branches(Sites *sites) {
  LIST_EACH (block, sites->function->blocks) {
    Instr *last = LIST_LAST(block->instrs);
    const OpInfo *branch =
        last->successors.count > 1 ? op_of_form(op_dialect(last->op), FORM_BRANCH) : NULL;
    for (uint32_t i = 0; branch && i < last->successors.count; i++)
      if (site_is_chosen(sites))
        *last = (Instr){branch, .successors = {&last->successors.items[i], 1, 1}};
  }
}

void drop_cases(Sites *sites) {
  LIST_EACH (block, sites->function->blocks) {
    Instr *last = LIST_LAST(block->instrs);
    for (uint32_t i = last->op->form == FORM_SWITCH ? last->operands.count : 0; i-- > 1;)
      if (site_is_chosen(sites)) {
        LIST_REMOVE(last->operands, i);
        LIST_REMOVE(last->successors, i);
      }
  }
}

// A fault in a phi should reduce to one program, whichever way control came there.
void branch_for_switch(Sites *sites) {
  LIST_EACH (block, sites->function->blocks) {
    Instr *last = LIST_LAST(block->instrs);
    const OpInfo *branch = last->op->form == FORM_SWITCH && last->successors.count == 2
                               ? op_of_form(op_dialect(last->op), FORM_CONDITIONAL)
                               : NULL;
    if (branch && site_is_chosen(sites)) {
      last->op = branch;
      last->operands.count = 1;
      last->operands.items[0] = stand_in(sites->function, type_int(1));
    }
  }
}

// Moves all of a block but its terminator to the cursor. What is left is no longer reached.
static void move_body(Cursor *at, const Block *block) {
  for (uint32_t i = 0; i + 1 < block->instrs.count; i++)
    cursor_insert(at, block->instrs.items[i]);
}

static void absorb(Function *function, Instr *branch) {
  Successor next = branch->successors.items[0];
  const Block *block = &function->blocks.items[next.block];
  for (uint32_t i = 0; i < block->parameters.count; i++)
    function_replace_uses(function, block->parameters.items[i], next.arguments.items[i]);
  Cursor at = cursor_before(function, branch);
  move_body(&at, block);
  function->blocks.items[at.block].instrs.items[at.position] = LIST_LAST(block->instrs);
}

// A block joins the only one that leads to it, or an edge goes past a block that only branches.
void merge_blocks(Sites *sites) {
  Function *function = sites->function;
  uint32_t *entries = ARENA_ARRAY(sites->arena, uint32_t, function->blocks.count);
  LIST_EACH (block, function->blocks)
    LIST_EACH (successor, LIST_LAST(block->instrs)->successors)
      entries[successor->block]++;
  LIST_EACH (block, function->blocks) {
    Instr *last = LIST_LAST(block->instrs);
    LIST_EACH (successor, last->successors) {
      const Block *next = &function->blocks.items[successor->block];
      const Instr *first = next->instrs.items[0];
      if (next == block || entries[successor->block] > 1)
        continue;
      if (last->op->form == FORM_BRANCH && site_is_chosen(sites)) {
        absorb(function, last);
        return;
      }
      if (first->op->form == FORM_BRANCH && !next->parameters.count && site_is_chosen(sites)) {
        *successor = first->successors.items[0];
        return;
      }
    }
  }
}

// In a loop, the values that are carried come last in each list.
static void replace_from_end(Function *function, ValueIds old, ValueIds replacements) {
  for (uint32_t i = 1; i <= old.count; i++) {
    ValueId value = old.items[old.count - i];
    const Type *type = value_type(function, value);
    bool fits = i <= replacements.count &&
                value_type(function, replacements.items[replacements.count - i]) == type;
    function_replace_uses(function, value,
                          fits ? replacements.items[replacements.count - i]
                               : stand_in(function, type));
  }
}

// One region runs once, in place of its instruction.
void inline_regions(Sites *sites) {
  Function *function = sites->function;
  Instrs instrs = function_instrs(sites->arena, function);
  LIST_EACH (instr, instrs)
    LIST_EACH (region, (*instr)->regions) {
      const Block *block = &function->blocks.items[*region];
      if (LIST_LAST(block->instrs)->op->form != FORM_RETURN || !site_is_chosen(sites))
        continue;
      replace_from_end(function, block->parameters, (*instr)->operands);
      replace_from_end(function, (*instr)->results, LIST_LAST(block->instrs)->operands);
      Cursor at = cursor_before(function, *instr);
      move_body(&at, block);
      function_erase(function, *instr);
      return;
    }
}

static void remove_from_end(ValueIds *values, uint32_t distance) {
  if (distance <= values->count)
    LIST_REMOVE(*values, values->count - distance);
}

static void undefine_from_end(Function *function, ValueIds *values, uint32_t distance) {
  if (distance > values->count)
    return;
  ValueId value = values->items[values->count - distance];
  function_replace_uses(function, value, stand_in(function, value_type(function, value)));
  remove_from_end(values, distance);
}

static void drop_carried(Function *function, Instr *instr, uint32_t distance) {
  undefine_from_end(function, &instr->results, distance);
  if (function->blocks.items[instr->regions.items[0]].parameters.count)
    remove_from_end(&instr->operands, distance);
  LIST_EACH (region, instr->regions) {
    Block *block = &function->blocks.items[*region];
    undefine_from_end(function, &block->parameters, distance);
    remove_from_end(&LIST_LAST(block->instrs)->operands, distance);
  }
}

void drop_region_results(Sites *sites) {
  Instrs instrs = function_instrs(sites->arena, sites->function);
  LIST_EACH (instr, instrs)
    for (uint32_t distance = (*instr)->regions.count ? (*instr)->results.count : 0; distance;
         distance--)
      if (site_is_chosen(sites))
        drop_carried(sites->function, *instr, distance);
}
