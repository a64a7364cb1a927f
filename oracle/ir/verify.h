// Checks that IR is well formed, as the real verifiers would.
#ifndef FOLDCHECK_IR_VERIFY_H
#define FOLDCHECK_IR_VERIFY_H

#include "oracle/ir/module.h"

// Each returns NULL, or what is wrong.

// The types, flags and immediates of one instruction.
const char *instr_verify(const Function *function, const Instr *instr);
// Every instruction, the terminators, and that definitions dominate their uses.
const char *function_verify(Arena *arena, const Function *function);
const char *module_verify(Arena *arena, const Module *module);
// The last part of function_verify, for LLVM IR and the llvm dialect.
const char *function_verify_llvm(Arena *arena, const Function *function);

// Whether every path from the entry to block b passes block a, as result[b][a]. A block that is
// never reached has a NULL row. A region's entry follows the block of its instruction.
bool **function_dominators(Arena *arena, const Function *function);

#endif
