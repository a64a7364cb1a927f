// Which programs a campaign tries. They come in numbered batches, and each batch sees only what was
// learnt from the batches before its horizon. So the programs follow from the seed alone, however
// many batches run at once and in whatever order they end.
#ifndef FOLDCHECK_CAMPAIGN_PLAN_H
#define FOLDCHECK_CAMPAIGN_PLAN_H

#include "fuzz/campaign/dialects.h"
#include "fuzz/campaign/strategies.h"
#include "fuzz/coverage/coverage.h"
#include "fuzz/findings/cause.h"
#include "fuzz/mutate/pack.h"

enum { LARGEST_BATCH = 4096, LONGEST_LAG = 128 };

// A program that showed a new sign: a block of the tool, or past those a hash of novelty.h.
typedef struct {
  Bytes packed;
  uint64_t horizon; // the first from which it may be used
  uint64_t weight;  // its own and that of all before it
} Keeper;
typedef LIST(Keeper) Keepers;

// Some of a program's neighbours (mutate/neighbours.h).
typedef struct {
  Bytes packed;
  uint32_t first, end;
  uint64_t worth; // the greatest is taken first
} Survey;
typedef LIST(Survey) Surveys;

// What has been learnt on one ground.
typedef struct {
  Keepers keepers;
  uint32_t surveyed; // the keepers before this one have had their surveys planned
  Surveys waiting;
  Harvest recent;
} Lore;

typedef struct {
  Arena *arena;
  uint64_t seed;
  uint64_t count; // of programs
  Grounds grounds;
  const Coverage *coverage; // may be NULL
  // What has been learnt, in order of horizon.
  Lore *lore;             // for each ground
  uint32_t *signs;        // by a sign, one more than the horizon from which it is known
  uint32_t *regions;      // the same for the first block of each run of them
  uint64_t first_horizon; // from which any block is known
  uint32_t block_count, blocks_known;
  Harvest harvests[2 * LONGEST_LAG]; // of the latest batches
  uint64_t harvested;                // the batches before this one are in their Lore.recent
  Examples examples;
} Plan;

typedef struct {
  uint64_t number, horizon;
  uint64_t first; // the number of its first program
  uint32_t size;  // 0 once the count is reached
  uint32_t ground;
  // From plan_fill_batch.
  uint32_t weights[STRATEGY_COUNT];
  Chances chances;
  Surveys surveys;
  bool lacks_leads; // every keeper's neighbours have been tried
} Batch;

// Call once the grounds and the coverage are set.
void plan_begin(Plan *plan);
// NULL asks for the first batch.
Batch plan_next_batch(const Plan *plan, const Batch *previous);
// Call for each batch in turn, once those before its horizon are merged.
void plan_fill_batch(Arena *arena, Plan *plan, Batch *batch);
// Fills in the origin of each, which must be zeroed.
Module **plan_programs(Arena *arena, const Plan *plan, const Batch *batch, Origin *origins);

// Gives the commands the batch's own order of passes. It is for a worker's copy of the rewriter.
void plan_order_passes(const Plan *plan, const Batch *batch, Rewriter *rewriter);

uint64_t plan_sign_of_novelty(const Plan *plan, uint64_t hash);
bool plan_knows_sign(const Plan *plan, uint64_t sign, uint64_t horizon);
// Unless `everywhere`, only those near a known one.
Blocks plan_unknown_blocks(Arena *arena, const Plan *plan, uint64_t horizon, bool everywhere);
// Returns false if the sign was known.
bool plan_learn_sign(Plan *plan, uint64_t sign, uint64_t horizon);
// Copies the bytes. Returns false if there is no room for them.
bool plan_keep(Plan *plan, uint32_t ground, Bytes packed, uint64_t horizon);

static inline Harvest *plan_harvest(Plan *plan, uint64_t batch) {
  return &plan->harvests[batch % COUNT_OF(plan->harvests)];
}

#endif
