// How a program was rewritten, which stands in for coverage of the compiler.
#ifndef FOLDCHECK_CAMPAIGN_NOVELTY_H
#define FOLDCHECK_CAMPAIGN_NOVELTY_H

#include "fuzz/tool/rewriter.h"

typedef LIST(uint64_t) Signs;

// Hashes of what tells the target from the source, or from the baseline: each pair of an operation
// and one that feeds it which came or went, each built-in rewrite that fired, and the whole change
// if it is small.
Signs trial_signs(Arena *arena, const Trial *trial);

#endif
