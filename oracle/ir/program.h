// A program is a module that stands for one function, its subject.
#ifndef FOLDCHECK_IR_PROGRAM_H
#define FOLDCHECK_IR_PROGRAM_H

#include "oracle/ir/module.h"

// The first function that has a body with semantics, or NULL.
Function *program_subject(const Module *program);

#endif
