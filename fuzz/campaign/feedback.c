#include "fuzz/campaign/feedback.h"

#include "fuzz/coverage/discover.h"

enum { WIDE_SHARE = 6, SMALLEST_DIVIDED = 512 };

static Signs signs_of_blocks(Arena *arena, Blocks blocks) {
  Signs signs = {0};
  LIST_EACH (block, blocks)
    LIST_PUSH(arena, signs, *block);
  return signs;
}

// Most of a compiler is never near being reached, and to set its breakpoints takes a tenth of a
// second.
static bool watches_all(const Plan *plan, const Batch *batch) {
  return !plan->signs_known || plan->first_horizon > batch->horizon ||
         batch->number / plan->grounds.count % WIDE_SHARE == 0;
}

// To divide a batch takes several starts of the tool. So that is done for every other one, and not
// for a small one, unless it is the last.
static bool is_worth_tracing(const Plan *plan, const Batch *batch) {
  return plan->coverage->names_functions || batch->first + batch->size == plan->count ||
         (batch->size >= SMALLEST_DIVIDED && batch->number / plan->grounds.count % 2 == 0);
}

Feedback batch_feedback(Arena *arena, const Plan *plan, const Batch *batch, const Tool *tool,
                        Module *const *programs, const Trial *trials) {
  Feedback feedback = {ARENA_ARRAY(arena, Signs, batch->size)};
  if (plan->coverage && !is_worth_tracing(plan, batch))
    return feedback;
  if (plan->coverage) {
    Discoveries found =
        discover(arena, plan->coverage, tool,
                 plan_unknown_blocks(arena, plan, batch->horizon, watches_all(plan, batch)),
                 programs, batch->size);
    LIST_EACH (discovery, found.items)
      feedback.signs[discovery->program] = signs_of_blocks(arena, discovery->blocks);
    feedback.idle = signs_of_blocks(arena, found.unowned);
    return feedback;
  }
  Map met = {0};
  for (uint32_t i = 0; i < batch->size; i++) {
    Signs signs = programs[i] && trial_changed(arena, &trials[i]) ? trial_signs(arena, &trials[i])
                                                                  : (Signs){0};
    LIST_EACH (sign, signs)
      if (!plan_knows_sign(plan, *sign, batch->horizon) && !map_get(&met, sign, sizeof *sign)) {
        map_put(arena, &met, sign, sizeof *sign, plan);
        LIST_PUSH(arena, feedback.signs[i], *sign);
      }
  }
  return feedback;
}
