// Which programs a campaign tries. They come in numbered batches, and each batch sees only what was
// learnt from the batches before its horizon. So the programs follow from the seed alone, however
// many batches run at once and in whatever order they end.
#ifndef FOLDCHECK_CAMPAIGN_PLAN_H
#define FOLDCHECK_CAMPAIGN_PLAN_H

#include "fuzz/campaign/dialects.h"
#include "fuzz/findings/cause.h"
#include "fuzz/mutate/pack.h"

enum { LARGEST_BATCH = 4096, LONGEST_LAG = 128 };

// A program that shows one new way of being rewritten (cores.h).
typedef struct {
  Bytes packed;
  uint64_t horizon; // the first from which it may be used
  uint32_t weight;  // its own and that of all before it
} Keeper;
typedef LIST(Keeper) Keepers;

typedef struct {
  Arena *arena;
  uint64_t seed;
  uint64_t count; // of programs
  Grounds grounds;
  // What has been learnt, in order of horizon.
  Keepers *keepers; // for each ground
  Map families;     // from a family of novelty.h to its number of keepers
  uint32_t *signs;  // by a sign of novelty.h, one more than the horizon from which it is known
  Examples examples;
} Plan;

typedef struct {
  uint64_t number, horizon;
  uint64_t first; // the number of its first program
  uint32_t size;  // 0 once the count is reached
  uint32_t ground;
} Batch;

// NULL asks for the first batch.
Batch plan_next_batch(const Plan *plan, const Batch *previous);
Module **plan_programs(Arena *arena, const Plan *plan, const Batch *batch);

// Gives the commands the batch's own order of passes. It is for a worker's copy of the rewriter.
void plan_order_passes(const Plan *plan, const Batch *batch, Rewriter *rewriter);

bool plan_knows_sign(const Plan *plan, uint64_t sign, uint64_t horizon);
// Returns false if the sign was known.
bool plan_learn_sign(Plan *plan, uint64_t sign, uint64_t horizon);
// Copies the bytes. Returns false if there is no room for them.
bool plan_keep(Plan *plan, uint32_t ground, Bytes packed, uint64_t family, uint64_t horizon);

#endif
