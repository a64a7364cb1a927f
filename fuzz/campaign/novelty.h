// How a program was rewritten, which stands in for coverage of the compiler.
#ifndef FOLDCHECK_CAMPAIGN_NOVELTY_H
#define FOLDCHECK_CAMPAIGN_NOVELTY_H

#include "fuzz/tool/rewriter.h"

typedef LIST(uint64_t) Signs;

// The operations that tell the target from the source, or from the baseline.
typedef struct {
  Signs went, came;
  Signs before; // all that there were
} Change;

// How many instructions do more than pass control on.
uint32_t operations_at_work(const Function *function);
// In detail, an operation also differs by its flags, predicate, kind of type and constants. The
// trial must have a target.
Change trial_change(Arena *arena, const Trial *trial, bool in_detail);

// Hashes of what tells the target from the source, or from the baseline: the operations that went
// and came, if they are few; the same with their flags, predicates and types, if they are fewer;
// each pair of one that went and one that came; and each built-in rewrite that fired.
Signs trial_signs(Arena *arena, const Trial *trial);

#endif
