#include "fuzz/campaign/feedback.h"

#include "fuzz/coverage/discover.h"
#include "oracle/ir/edit.h"

enum { WIDE_SHARE = 6, DIVIDED_SHARE = 4, FIRST_DIVIDED = 6 };
// In operations and constants. A larger program is mostly new only as known folds side by side.
enum { LARGEST_NOVELTY = 5 };

// Most of a compiler is never near being reached, and to set its breakpoints takes a tenth of a
// second.
static bool watches_all(const Plan *plan, const Batch *batch) {
  return !plan->blocks_known || plan->first_horizon > batch->horizon ||
         batch->number / plan->grounds.count % WIDE_SHARE == 0;
}

// To find a program that the tool does not name costs several times what the batch did. So only
// some batches are divided, and the last.
static bool is_worth_dividing(const Plan *plan, const Batch *batch) {
  uint64_t turn = batch->number / plan->grounds.count;
  return batch->first + batch->size == plan->count ||
         (turn >= FIRST_DIVIDED && (turn - FIRST_DIVIDED) % DIVIDED_SHARE == 0);
}

static Signs signs_of_blocks(Arena *arena, Blocks blocks) {
  Signs signs = {0};
  LIST_EACH (block, blocks)
    LIST_PUSH(arena, signs, *block);
  return signs;
}

static void add_novelty(Arena *arena, const Plan *plan, const Batch *batch, Module *const *programs,
                        const Trial *trials, Feedback *feedback) {
  Map met = {0};
  for (uint32_t i = 0; i < batch->size; i++) {
    if (!programs[i] || function_operation_count(trials[i].source) > LARGEST_NOVELTY ||
        !trial_changed(arena, &trials[i]))
      continue;
    Signs hashes = trial_signs(arena, &trials[i]);
    LIST_EACH (hash, hashes) {
      uint64_t sign = plan_sign_of_novelty(plan, *hash);
      if (!plan_knows_sign(plan, sign, batch->horizon) && !map_get(&met, &sign, sizeof sign)) {
        map_put(arena, &met, &sign, sizeof sign, plan);
        LIST_PUSH(arena, feedback->signs[i], sign);
      }
    }
  }
}

Feedback batch_feedback(Arena *arena, const Plan *plan, const Batch *batch, const Tool *tool,
                        Module *const *programs, const Trial *trials) {
  Feedback feedback = {ARENA_ARRAY(arena, Signs, batch->size)};
  bool divides = is_worth_dividing(plan, batch);
  if (plan->coverage && (plan->coverage->names_functions || divides)) {
    Blocks unknown = plan_unknown_blocks(arena, plan, batch->horizon, watches_all(plan, batch));
    Discoveries found =
        discover(arena, plan->coverage, tool, unknown, programs, batch->size, divides);
    LIST_EACH (discovery, found.items)
      feedback.signs[discovery->program] = signs_of_blocks(arena, discovery->blocks);
    feedback.idle = signs_of_blocks(arena, found.unowned);
  }
  // A small pass soon has no blocks left, but one block serves many operations and types.
  if (!plan->coverage || !plan->coverage->names_functions || batch->lacks_leads)
    add_novelty(arena, plan, batch, programs, trials, &feedback);
  return feedback;
}
