// Small programs out of a function that is too large to mutate or to check quickly.
#ifndef FOLDCHECK_MUTATE_CUT_H
#define FOLDCHECK_MUTATE_CUT_H

#include "fuzz/generate/generate.h"

// The function, exported so that no pass deletes it, with what it refers to. Only its first few
// callees keep their bodies.
Module *program_of_function(Arena *arena, const Function *function);

// A run of instructions, or a few blocks that only the first is entered by, such as a loop. What
// they take from the rest become parameters, and some of what they give it is returned. Returns
// NULL if the place that it picks gives no valid program.
Module *cut_program(Arena *arena, const Module *program, Decisions *decisions);

#endif
