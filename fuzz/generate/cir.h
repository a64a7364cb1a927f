// Generates ClangIR: one function, with the globals, callees and annotations that it needs.
#ifndef FOLDCHECK_GENERATE_CIR_H
#define FOLDCHECK_GENERATE_CIR_H

#include "fuzz/generate/vocabulary.h"

void generate_cir(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
