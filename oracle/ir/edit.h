// Questions about a function's uses, and changes to it.
#ifndef FOLDCHECK_IR_EDIT_H
#define FOLDCHECK_IR_EDIT_H

#include "oracle/ir/module.h"

// An instruction's uses are its operands, then its successors' arguments.
uint32_t instr_use_count(const Instr *instr);
ValueId *instr_use(const Instr *instr, uint32_t index);

// How often each value is used, by ValueId.
uint32_t *function_use_counts(Arena *arena, const Function *function);
// Those by that name.
uint32_t function_count_calls(const Function *function, const char *name);
void function_replace_uses(Function *function, ValueId old, ValueId replacement);
// The place just before an instruction, which must be in a block.
Cursor cursor_before(Function *function, const Instr *instr);
void function_erase(Function *function, const Instr *instr);
// Erases instructions that have no effects and no used result. Says whether there were any.
bool function_erase_dead(Function *function);
// Drops the blocks that the entry does not reach. BlockIds change.
void function_drop_unreachable(Function *function);
// Drops the values that nothing defines or uses, and numbers the others in order. ValueIds change.
void function_compact(Function *function);

// Instructions other than returns, and the distinct constants that they use.
uint32_t function_operation_count(const Function *function);
// True only if the two have the same attributes and instructions, whatever their values' names.
// It does not look into callees or globals.
bool function_equal(Arena *arena, const Function *a, const Function *b);

#endif
