// Clearing away what building, mutating and reducing leave unused.
#ifndef FOLDCHECK_GENERATE_TIDY_H
#define FOLDCHECK_GENERATE_TIDY_H

#include "oracle/ir/module.h"

// Erases the subject's dead instructions, and the parameters and declarations that nothing uses.
// A call of a function's address becomes a direct one. ValueIds change.
void program_tidy(Module *program);

// Whether any function, global or annotation refers to the symbol.
bool module_mentions(const Module *module, const char *symbol);
bool block_starts_region(const Function *function, BlockId id);
// Removes a parameter of a block, with its attributes and the arguments that branches pass to it.
void remove_parameter(Function *function, BlockId id, uint32_t index);
// Makes it a declaration.
void function_drop_body(Function *function);

#endif
