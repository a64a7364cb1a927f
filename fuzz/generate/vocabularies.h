// The whole vocabulary of each dialect: all that its generators can say.
#ifndef FOLDCHECK_GENERATE_VOCABULARIES_H
#define FOLDCHECK_GENERATE_VOCABULARIES_H

#include "fuzz/generate/vocabulary.h"

// Takes the name of a generator, or of any dialect whose rows have signatures. Else returns NULL.
Vocabulary *vocabulary_new(Arena *arena, const char *name);
// The vocabulary whose operations `module` uses most.
Vocabulary *vocabulary_of_module(Arena *arena, const Module *module);
// The dialects that can be generated, with or without Vocabulary.read, separated by ", ".
const char *vocabulary_names(Arena *arena, bool can_read);
// Picks only these operations from now on. Does nothing, and returns false, if it has none of them.
bool vocabulary_keep(Vocabulary *vocabulary, const OpInfo *const *ops, uint32_t count);

#endif
