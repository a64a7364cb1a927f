// Telling a tool's failures apart by where they happened.
#ifndef FOLDCHECK_TOOL_STACK_H
#define FOLDCHECK_TOOL_STACK_H

#include "oracle/support/list.h"

#include <stdbool.h>

// A hash of the innermost frames of the stack dump in a tool's errors, which may be NULL; else of
// what its verifier says of an operation; else 0. It holds for one build of the tool, wherever that
// is loaded.
uint64_t stack_hash(const char *errors);

typedef LIST(uint64_t) Stacks;
bool stacks_hold(Stacks stacks, uint64_t stack);

#endif
