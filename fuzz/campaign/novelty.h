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

// What tells one operation from another.
typedef enum {
  GRAIN_KIND, // the types that it takes and gives
  GRAIN_NAME,
  GRAIN_DETAIL, // also its flags, predicate, kind of type and constants
} Grain;

// The trial must have a target.
Change trial_change(Arena *arena, const Trial *trial, Grain grain);
// A hash that the instances of one fold share, whichever operation of a kind they apply it to.
uint64_t trial_family(Arena *arena, const Trial *trial);

// Hashes of what tells the target from the source, or from the baseline: the operations that went
// and came, if they are few; the same with their flags, predicates and types, if they are fewer;
// each pair of one that went and one that came; and each built-in rewrite that fired.
Signs trial_signs(Arena *arena, const Trial *trial);

#endif
