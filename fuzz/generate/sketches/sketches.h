// Programs of the forms that LLVM's passes look for, and that chance seldom builds.
#ifndef FOLDCHECK_GENERATE_SKETCHES_SKETCHES_H
#define FOLDCHECK_GENERATE_SKETCHES_SKETCHES_H

#include "fuzz/generate/vocabulary.h"

uint32_t sketch_count(void);
// One of the modules that a sketch stands for. Its first line is a comment with the sketch's title.
const char *sketch_text(Arena *arena, uint32_t number, Decisions *decisions);
void generate_from_sketch(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
