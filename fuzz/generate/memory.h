#ifndef FOLDCHECK_GENERATE_MEMORY_H
#define FOLDCHECK_GENERATE_MEMORY_H

#include "fuzz/generate/vocabulary.h"

// LLVM IR that loads, stores, copies and compares through arguments, allocas and globals. A
// global's name tells all about it, so programs can share one file.
void generate_memory(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
// With loops over arrays.
void generate_loops(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
// With calls of a function that has a body.
void generate_calls(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
