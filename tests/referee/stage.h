// Runs a function of a real program, cut off from the rest of it. Its arguments and memory are
// drawn from a seed, and each function that it only declares becomes a stand-in that records its
// calls.
#ifndef FOLDCHECK_TESTS_REFEREE_STAGE_H
#define FOLDCHECK_TESTS_REFEREE_STAGE_H

#include "tests/referee/native.h"

typedef void Staged(void);

// Changes the module, and keeps its code for as long as the process lasts.
Staged *stage_function(Arena *arena, LLVMModuleRef module, const char *name);

// Makes the input of this seed the current one. Memory that `staged` loads as a pointer gets one.
// Returns a digest of the run, or 0 if that fails or depends on uninitialised memory.
uint64_t stage_input(Staged *staged, uint64_t seed);
// The digest of a run on the current input, or 0 if it fails.
uint64_t stage_run(Staged *staged);

#endif
