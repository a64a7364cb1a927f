// Structure-aware mutation and crossover.
#ifndef FOLDCHECK_MUTATE_MUTATE_H
#define FOLDCHECK_MUTATE_MUTATE_H

#include "fuzz/generate/generate.h"

// Returns a valid copy of `program` with a few small changes to its subject, which may be a user's
// own function. What it adds comes from the vocabulary, or from `donor`, a program of the same
// vocabulary that may be NULL. Where no change works it returns a newly generated program.
Module *mutate_program(Arena *arena, const Module *program, const Module *donor,
                       const Vocabulary *vocabulary, Decisions *decisions);

#endif
