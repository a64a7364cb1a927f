// What is new in the programs of a batch.
#ifndef FOLDCHECK_CAMPAIGN_FEEDBACK_H
#define FOLDCHECK_CAMPAIGN_FEEDBACK_H

#include "fuzz/campaign/novelty.h"
#include "fuzz/campaign/plan.h"

typedef struct {
  Signs *signs; // of each program; no two share one
  Signs idle;   // of none in particular
} Feedback;

// Programs that are NULL are left out, and each of the others must have been rewritten.
Feedback batch_feedback(Arena *arena, const Plan *plan, const Batch *batch, const Tool *tool,
                        Module *const *programs, const Trial *trials);

#endif
