// A program is a valid module whose first function with a body is its subject.
#ifndef FOLDCHECK_GENERATE_PROGRAM_H
#define FOLDCHECK_GENERATE_PROGRAM_H

#include "oracle/ir/module.h"

// Returns NULL if no function has a body with semantics.
Function *program_subject(const Module *program);
// Adds the function `f` to an empty module.
Function *add_subject(Module *module);
// Also gives the function those results.
void add_return(Cursor *at, const ValueId *values, uint32_t count);

#endif
