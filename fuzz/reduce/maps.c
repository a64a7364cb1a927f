// Simplifies affine maps, which are code of their own inside an instruction
// (dialects/common/affine_map.h).
#include "fuzz/reduce/edits.h"
#include "oracle/dialects/common/affine_map.h"

static void cut(Instr *instr, uint32_t first, uint32_t end) {
  while (end-- > first)
    LIST_REMOVE(instr->immediates, first);
}

// Replaces an operator by one of its operands, or drops a result. Returns true if it has.
static bool prune(Sites *sites, Instr *instr) {
  LIST(uint32_t) starts = {0}; // of the expressions on the stack
  for (uint32_t i = 1; i < instr->immediates.count; i++) {
    if (affine_is_leaf(instr->immediates.items[i])) {
      LIST_PUSH(sites->arena, starts, i);
      i++;
      continue;
    }
    uint32_t right = starts.items[--starts.count];
    if (site_is_chosen(sites)) {
      cut(instr, right, i + 1);
      return true;
    }
    if (site_is_chosen(sites)) {
      cut(instr, i, i + 1);
      cut(instr, LIST_LAST(starts), right);
      return true;
    }
  }
  for (uint32_t i = 0; starts.count > 1 && i < starts.count; i++)
    if (site_is_chosen(sites)) {
      cut(instr, starts.items[i],
          i + 1 < starts.count ? starts.items[i + 1] : instr->immediates.count);
      instr->op = starts.count == 2 ? op_named("affine.apply") : instr->op;
      return true;
    }
  if (starts.count == 1 && instr->op->variant && site_is_chosen(sites))
    instr->op = op_named("affine.apply");
  return false;
}

static void drop_operand_if_unused(Sites *sites, Instr *instr, uint32_t operand) {
  int64_t *code = instr->immediates.items;
  for (uint32_t i = 1; i < instr->immediates.count; i += affine_is_leaf(code[i]) ? 2 : 1)
    if (code[i] == AFFINE_OPERAND && code[i + 1] == operand)
      return;
  if (!site_is_chosen(sites))
    return;
  for (uint32_t i = 1; i < instr->immediates.count; i += affine_is_leaf(code[i]) ? 2 : 1)
    if (code[i] == AFFINE_OPERAND && code[i + 1] > operand)
      code[i + 1]--;
  code[0] -= operand < code[0];
  LIST_REMOVE(instr->operands, operand);
}

void simplify_maps(Sites *sites) {
  Instrs instrs = function_instrs(sites->arena, sites->function);
  LIST_EACH (instr, instrs) {
    if (!has_affine_map((*instr)->op))
      continue;
    if (prune(sites, *instr))
      return;
    for (uint32_t i = 0; i < (*instr)->operands.count; i++)
      drop_operand_if_unused(sites, *instr, i);
  }
}
