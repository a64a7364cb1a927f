// The generators of one expression. Any function that they add besides the subject is a declaration
// whose name tells its type, so programs can share one file.
#ifndef FOLDCHECK_GENERATE_EXPRESSIONS_H
#define FOLDCHECK_GENERATE_EXPRESSIONS_H

#include "fuzz/generate/vocabulary.h"

// It works from the table of operations alone.
void generate_from_table(Module *module, const Vocabulary *vocabulary, Decisions *decisions);
// It starts from one of idioms.h.
void generate_from_idiom(Module *module, const Vocabulary *vocabulary, Decisions *decisions);

#endif
