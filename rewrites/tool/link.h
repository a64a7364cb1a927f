// Puts many programs in one module, so that one run of a tool rewrites them all.
#ifndef FOLDCHECK_TOOL_LINK_H
#define FOLDCHECK_TOOL_LINK_H

#include "oracle/ir/module.h"

// Whether the two have the same language and target.
bool link_compatible(const Module *a, const Module *b);
// Copies a program into `batch` and returns the copy of its subject. Its symbols get `number` as
// a suffix, but for declarations that the batch can share.
const Function *link_program(Module *batch, const Module *program, uint32_t number);

#endif
