// A program is a valid module whose first function with a body is its subject.
#ifndef FOLDCHECK_GENERATE_PROGRAM_H
#define FOLDCHECK_GENERATE_PROGRAM_H

#include "oracle/ir/module.h"
#include "oracle/ir/program.h"

// Adds the function `f` to an empty module.
Function *add_subject(Module *module);
// Also gives the function those results.
void add_return(Cursor *at, const ValueId *values, uint32_t count);

#endif
