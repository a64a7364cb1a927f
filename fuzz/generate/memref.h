#ifndef FOLDCHECK_GENERATE_MEMREF_H
#define FOLDCHECK_GENERATE_MEMREF_H

#include "fuzz/generate/vocabulary.h"

// Loads and stores on one or two memref arguments, of any rank and strided layout.
void generate_memref(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
