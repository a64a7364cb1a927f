// Finds the programs that show one fold and nothing else. Most programs that are rewritten in a new
// way only put known folds side by side, and their mutants teach nothing.
#ifndef FOLDCHECK_CAMPAIGN_CORES_H
#define FOLDCHECK_CAMPAIGN_CORES_H

#include "fuzz/campaign/novelty.h"

typedef LIST(Module *) Pieces;

// The program less one operation, for each that it has, and less all that follows one.
Pieces program_pieces(Arena *arena, const Module *program);
// Whether the rewriter did something to the whole that it did to none of its pieces. It must have
// rewritten them all.
bool is_core(Arena *arena, const Trial *whole, const Trial *pieces, uint32_t count);

#endif
