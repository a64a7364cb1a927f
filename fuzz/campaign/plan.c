#include "fuzz/campaign/plan.h"

#include "fuzz/mutate/mutate.h"

// The last two keep memory flat in a long campaign.
enum {
  SMALLEST_BATCH = 64,
  SHORTEST_LAG = 2,
  MUTATION_PERCENT = 50,
  RECENT_KEEPERS = 64,
  MOST_KEEPERS = 50000,
  MOST_SIGNS = 250000,
};

// Batches start small and close behind their horizons, so that a slow tool soon shows results and
// common faults are soon known. The lag then grows until it lets many cores work.
Batch plan_next_batch(const Plan *plan, const Batch *previous) {
  Batch batch = {0};
  if (previous)
    batch = (Batch){.number = previous->number + 1, .first = previous->first + previous->size};
  uint64_t lag = MIN(SHORTEST_LAG + batch.number / 4, LONGEST_LAG);
  batch.horizon = batch.number > lag ? batch.number - lag : 0;
  uint64_t turn = batch.number / plan->grounds.count;
  uint64_t size = MIN((uint64_t)SMALLEST_BATCH << MIN(turn / 2, 16), LARGEST_BATCH);
  batch.size = (uint32_t)MIN(size, plan->count - batch.first);
  batch.ground = (uint32_t)(batch.number % plan->grounds.count);
  return batch;
}

// Returns NULL if it cannot be unpacked. The newest keepers have been explored least.
static Module *pick_keeper(Arena *arena, Keepers keepers, Decisions *decisions) {
  uint32_t among =
      decide_chance(decisions, 25) ? MIN(keepers.count, RECENT_KEEPERS) : keepers.count;
  Bytes packed = keepers.items[keepers.count - 1 - decide_below(decisions, among)].packed;
  return unpack_program(arena, packed.items, packed.count);
}

static Module *make_program(Arena *arena, const Ground *ground, Keepers keepers,
                            Decisions *decisions) {
  if (keepers.count && decide_chance(decisions, MUTATION_PERCENT)) {
    const Module *parent = pick_keeper(arena, keepers, decisions);
    const Module *donor = pick_keeper(arena, keepers, decisions);
    if (parent)
      return mutate_program(arena, parent, donor, ground->vocabulary, decisions);
  }
  bool narrow = ground->narrowed.count && decide_chance(decisions, 75);
  return generate_program(
      arena, narrow ? DECIDE_ITEM(decisions, ground->narrowed) : ground->vocabulary, decisions);
}

Module **plan_programs(Arena *arena, const Plan *plan, const Batch *batch) {
  Keepers keepers = plan->keepers[batch->ground];
  while (keepers.count && LIST_LAST(keepers).horizon > batch->horizon)
    keepers.count--;
  Module **programs = ARENA_ARRAY(arena, Module *, batch->size);
  Arena scratch = {0};
  for (uint32_t i = 0; i < batch->size; i++) {
    Decisions decisions = decisions_from_seed(plan->seed, batch->first + i);
    programs[i] = module_copy(
        arena, make_program(&scratch, &plan->grounds.items[batch->ground], keepers, &decisions));
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return programs;
}

bool plan_knows_sign(const Plan *plan, uint64_t sign, uint64_t horizon) {
  const uint64_t *since = map_get(&plan->signs, &sign, sizeof sign);
  return since && *since <= horizon;
}

bool plan_learn_sign(Plan *plan, uint64_t sign, uint64_t horizon) {
  if (plan->signs.count >= MOST_SIGNS || plan_knows_sign(plan, sign, UINT64_MAX))
    return false;
  map_put(plan->arena, &plan->signs, &sign, sizeof sign, ARENA_COPY(plan->arena, &horizon, 1));
  return true;
}

bool plan_keep(Plan *plan, uint32_t ground, const void *packed, size_t size, uint64_t horizon) {
  if (plan->keepers[ground].count >= MOST_KEEPERS)
    return false;
  Bytes copy = {arena_copy(plan->arena, packed, size), (uint32_t)size, (uint32_t)size};
  LIST_PUSH(plan->arena, plan->keepers[ground], (Keeper){copy, horizon});
  return true;
}
