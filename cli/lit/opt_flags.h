// Fits the command of a RUN line to the tools that are installed.
#ifndef FOLDCHECK_CLI_LIT_OPT_FLAGS_H
#define FOLDCHECK_CLI_LIT_OPT_FLAGS_H

#include "oracle/check/check.h"

// What the program prints when given these options, and no input.
const char *program_answer(Arena *arena, const char *program, const char *options);
// The name as it is if PATH has it. Else Debian's, such as mlir-opt-22, if PATH has that.
const char *installed_program(Arena *arena, const char *name);
// The other way round: that of the version of LLVM in use comes first.
const char *matching_program(Arena *arena, const char *name);
// Turns `opt -instcombine -dce`, which LLVM 16 and later reject, into `opt
// -passes=instcombine,dce`.
Strings with_pass_list(Arena *arena, Strings words);

#endif
