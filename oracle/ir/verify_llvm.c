// What LLVM's verifier asks of exceptions, atomics and musttail beyond each instruction's row.
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

static const Instr *invoke_of(const Block *block) {
  const Instr *instr =
      block->instrs.count > 1 ? block->instrs.items[block->instrs.count - 2] : NULL;
  return instr_is(instr, "llvm.invoke") ? instr : NULL;
}

static bool is_pad(const Block *block) {
  return instr_is(block->instrs.items[0], "llvm.landingpad");
}

static bool block_uses(const Block *block, ValueId value) {
  LIST_EACH (instr, block->instrs)
    for (uint32_t use = 0, uses = instr_use_count(*instr); use < uses; use++)
      if (*instr_use(*instr, use) == value)
        return true;
  return false;
}

// Whether the result of the block's invoke is used on the way from its unwinding.
static bool uses_result_after_unwinding(Arena *arena, const Function *function, BlockId home) {
  const Block *blocks = function->blocks.items;
  ValueId result = instr_result(invoke_of(&blocks[home]));
  const Successor *unwinding = LIST_LAST(blocks[home].instrs)->successors.items;
  LIST_EACH (argument, unwinding->arguments)
    if (*argument == result)
      return true;
  bool *seen = ARENA_ARRAY(arena, bool, function->blocks.count);
  LIST(BlockId) pending = {0};
  LIST_PUSH(arena, pending, unwinding->block);
  seen[home] = true;
  while (pending.count) {
    BlockId id = pending.items[--pending.count];
    if (seen[id])
      continue;
    seen[id] = true;
    if (block_uses(&blocks[id], result))
      return true;
    LIST_EACH (successor, LIST_LAST(blocks[id].instrs)->successors)
      LIST_PUSH(arena, pending, successor->block);
  }
  return false;
}

static const char *verify_unwinding(Arena *arena, const Function *function) {
  const uint32_t *uses = function_use_counts(arena, function);
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    const Instr *invoke = invoke_of(block), *branch = LIST_LAST(block->instrs);
    for (uint32_t i = 0; i < branch->successors.count; i++)
      if (is_pad(&function->blocks.items[branch->successors.items[i].block]) != (invoke && !i))
        return "an edge must lead to a landing pad just if it unwinds";
    if (invoke && uses[LIST_LAST(invoke->results)] != 1)
      return "only its branch may ask whether an invoke unwound";
    if (invoke && invoke->results.count > 1 && uses_result_after_unwinding(arena, function, id))
      return "an invoke that unwound has no result";
  }
  return NULL;
}

// Only tailcc and swifttailcc let the parameters differ.
static bool can_be_tail_call(const Function *function, const Instr *call, const Instr *next) {
  enum { TAIL_CONVENTION = 18, SWIFT_TAIL_CONVENTION = 20 };
  uint32_t convention = function->attributes.convention;
  if (convention != call->attributes->convention ||
      call->results.count != function->results.count ||
      (call->results.count && result_type(function, call, 0) != function->results.items[0]) ||
      !(next->op->form == FORM_RETURN || instr_is(next, "llvm.bitcast")))
    return false;
  const Constant *constant = next->operands.count ? operand_constant(function, next, 0) : NULL;
  if (next->operands.count && next->operands.items[0] != instr_result(call) &&
      !(constant && (constant->kind == CONSTANT_POISON || constant->kind == CONSTANT_UNDEF)))
    return false;
  if (convention == TAIL_CONVENTION || convention == SWIFT_TAIL_CONVENTION)
    return true;
  const ValueIds *parameters = function_parameters(function);
  uint64_t count = call->type ? call->type->count : call->operands.count - !call->symbol;
  for (uint32_t i = 0; count == parameters->count && i < MIN(count, call->operands.count); i++)
    if (operand_type(function, call, i) != value_type(function, parameters->items[i]))
      return false;
  return count == parameters->count;
}

static bool is_sound_atomic(const Function *function, const Instr *instr) {
  bool loads = instr_is(instr, "llvm.load"), stores = instr_is(instr, "llvm.store");
  const Type *type =
      loads ? result_type(function, instr, 0) : operand_type(function, instr, !stores);
  uint64_t bits = type_lane_count(type, 1) * type_scalar(type)->width;
  return (instr->align || !(loads || stores)) &&
         (type_scalar(type)->kind == TYPE_POINTER || (bits >= 8 && !(bits & (bits - 1))));
}

static const char *verify_place(const Function *function, const Block *block, uint32_t position) {
  const Instr *instr = block->instrs.items[position];
  if (instr->atomicity.order && instr->operands.count && !is_sound_atomic(function, instr))
    return "an atomic access needs an alignment, and a size that is a power of two";
  if (instr->op->form == FORM_CALL && instr->attributes &&
      instr->attributes->flags & CALL_MUSTTAIL &&
      !can_be_tail_call(function, instr, block->instrs.items[position + 1]))
    return "a musttail call must be like its function, and be returned at once";
  if (instr->op->form == FORM_CUSTOM && instr_is(instr, "llvm.landingpad") &&
      (position || block == function->blocks.items || !function->personality))
    return "a landing pad must start a block of a function with a personality";
  if (instr_is(instr, "llvm.intr.threadlocal.address")) {
    const Global *global =
        module_global(function->module, operand_constant(function, instr, 0)->symbol);
    return global && global->symbol.is_thread_local
               ? NULL
               : "llvm.threadlocal.address needs a thread-local global";
  }
  return NULL;
}

const char *function_verify_llvm(Arena *arena, const Function *function) {
  LIST_EACH (block, function->blocks)
    for (uint32_t i = 0; i < block->instrs.count; i++) {
      const char *fault = verify_place(function, block, i);
      if (fault)
        return fault;
    }
  return function->personality ? verify_unwinding(arena, function) : NULL;
}
