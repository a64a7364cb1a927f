// How a program was rewritten, which guides a campaign where coverage is costly or not to be had.
#ifndef FOLDCHECK_CAMPAIGN_NOVELTY_H
#define FOLDCHECK_CAMPAIGN_NOVELTY_H

#include "rewrites/tool/rewriter.h"

typedef LIST(uint64_t) Signs;

// Hashes of what tells the target from the source, or from the baseline: the operations that went
// and came, if they are few; the same with their flags, predicates and types, if they are fewer;
// each pair of one that went and one that came; and each built-in rewrite that fired.
// The trial must have a target.
Signs trial_signs(Arena *arena, const Trial *trial);

#endif
