#include "fuzz/campaign/plan.h"

#include "fuzz/campaign/pipelines.h"
#include "fuzz/mutate/mutate.h"

// The last two keep memory flat in a long campaign.
enum {
  SMALLEST_BATCH = 64,
  SHORTEST_LAG = 2,
  MUTANT_PERCENT = 40,
  COUSIN_PERCENT = 20, // new programs, mostly of a keeper's operations
  ENOUGH_KEEPERS = 32,
  EARLY_PROGRAMS = 40000,
  RECENT_KEEPERS = 256,
  FIRST_WEIGHT = 1000,
  HALVING_MEMBERS = 3,
  MOST_KEEPERS = 50000,
  SIGN_SLOTS = 1 << 21, // signs that share a slot pass for one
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

// By weight, among those from `low` on.
static Bytes draw_keeper(Keepers keepers, uint32_t low, Decisions *decisions) {
  uint32_t ticket = decide_between(decisions, low ? keepers.items[low - 1].weight : 0,
                                   LIST_LAST(keepers).weight - 1);
  for (uint32_t high = keepers.count - 1; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (keepers.items[middle].weight > ticket)
      high = middle;
    else
      low = middle + 1;
  }
  return keepers.items[low].packed;
}

// Returns NULL if it cannot be unpacked. The newest keepers have been explored least, and the folds
// of large ones are the hardest to meet by chance.
static const Module *pick_keeper(Arena *arena, Keepers keepers, Decisions *decisions) {
  uint32_t oldest =
      decide_chance(decisions, 25) ? keepers.count - MIN(keepers.count, RECENT_KEEPERS) : 0;
  Bytes packed = draw_keeper(keepers, oldest, decisions);
  Bytes rival = draw_keeper(keepers, oldest, decisions);
  if (rival.count > packed.count && decide_chance(decisions, 50))
    packed = rival;
  return unpack_program(arena, packed.items, packed.count);
}

// What a batch draws on.
typedef struct {
  const Ground *ground;
  const Vocabulary *vocabulary;
  Keepers keepers;
  uint32_t trust; // how often, in percent, the keepers are drawn on at all
} Stock;

static const Module *pick_parent(Arena *arena, const Stock *stock, Decisions *decisions) {
  const Modules *seeds = &stock->ground->seeds;
  const Module *keeper = stock->keepers.count && (!seeds->count || decide_chance(decisions, 50))
                             ? pick_keeper(arena, stock->keepers, decisions)
                             : NULL;
  return keeper || !seeds->count ? keeper : DECIDE_ITEM(decisions, *seeds);
}

static Module *make_program(Arena *arena, const Stock *stock, Decisions *decisions) {
  const Ground *ground = stock->ground;
  uint32_t way = ground->seeds.count ? 0 : decide_below(decisions, 100);
  bool learnt = ground->seeds.count || decide_chance(decisions, stock->trust);
  const Module *parent =
      learnt && way < MUTANT_PERCENT + COUSIN_PERCENT ? pick_parent(arena, stock, decisions) : NULL;
  if (parent && way < MUTANT_PERCENT)
    return mutate_program(arena, parent, pick_parent(arena, stock, decisions), ground->vocabulary,
                          decisions);
  if (parent) {
    Vocabulary *favoured = vocabulary_copy(arena, ground->vocabulary);
    vocabulary_favour(favoured, program_subject(parent));
    return generate_program(arena, favoured, decisions);
  }
  bool narrow = ground->narrowed.count && decide_chance(decisions, 75);
  return generate_program(
      arena, narrow ? DECIDE_ITEM(decisions, ground->narrowed) : stock->vocabulary, decisions);
}

// Those of a batch as a whole, apart from the streams of its programs.
static Decisions batch_decisions(const Plan *plan, const Batch *batch) {
  return decisions_from_seed(~plan->seed, batch->number);
}

Module **plan_programs(Arena *arena, const Plan *plan, const Batch *batch) {
  const Ground *ground = &plan->grounds.items[batch->ground];
  Vocabulary *vocabulary = vocabulary_copy(arena, ground->vocabulary);
  Decisions swarm = batch_decisions(plan, batch);
  if (decide_chance(&swarm, 50))
    vocabulary_thin(vocabulary, &swarm);
  Stock stock = {ground, vocabulary, plan->keepers[batch->ground]};
  while (stock.keepers.count && LIST_LAST(stock.keepers).horizon > batch->horizon)
    stock.keepers.count--;
  // The mutants of a few keepers are much alike, and early on new programs find more.
  stock.trust = (uint32_t)MIN(100 * stock.keepers.count / ENOUGH_KEEPERS,
                              25 + batch->first / (EARLY_PROGRAMS / 100));
  stock.trust = MIN(stock.trust, 100);
  Module **programs = ARENA_ARRAY(arena, Module *, batch->size);
  Arena scratch = {0};
  for (uint32_t i = 0; i < batch->size; i++) {
    Decisions decisions = decisions_from_seed(plan->seed, batch->first + i);
    programs[i] = module_copy(arena, make_program(&scratch, &stock, &decisions));
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return programs;
}

void plan_order_passes(const Plan *plan, const Batch *batch, Rewriter *rewriter) {
  Tool *tools[] = {&rewriter->tool, &rewriter->baseline};
  for (uint32_t i = 0; i < COUNT_OF(tools); i++)
    if (tools[i]->command)
      tools[i]->command =
          pipeline_shuffled(plan->arena, tools[i]->command, batch_decisions(plan, batch));
}

bool plan_knows_sign(const Plan *plan, uint64_t sign, uint64_t horizon) {
  uint32_t since = plan->signs ? plan->signs[sign % SIGN_SLOTS] : 0;
  return since && since - 1 <= horizon;
}

bool plan_learn_sign(Plan *plan, uint64_t sign, uint64_t horizon) {
  if (plan_knows_sign(plan, sign, UINT64_MAX))
    return false;
  if (!plan->signs)
    plan->signs = ARENA_ARRAY(plan->arena, uint32_t, SIGN_SLOTS);
  plan->signs[sign % SIGN_SLOTS] = (uint32_t)horizon + 1;
  return true;
}

// Each keeper weighs less than the last of its family, or a fold that applies to every operation
// would take most of the mutants.
static uint32_t next_weight(Plan *plan, uint64_t family) {
  uint32_t *members = map_get(&plan->families, &family, sizeof family);
  if (!members) {
    members = ARENA_NEW(plan->arena, uint32_t);
    map_put(plan->arena, &plan->families, &family, sizeof family, members);
  }
  return 1 + FIRST_WEIGHT * HALVING_MEMBERS / (HALVING_MEMBERS + (*members)++);
}

bool plan_keep(Plan *plan, uint32_t ground, Bytes packed, uint64_t family, uint64_t horizon) {
  Keepers *keepers = &plan->keepers[ground];
  if (keepers->count >= MOST_KEEPERS)
    return false;
  uint32_t weight = next_weight(plan, family) + (keepers->count ? LIST_LAST(*keepers).weight : 0);
  LIST_UNSHARE(plan->arena, packed);
  LIST_PUSH(plan->arena, *keepers, (Keeper){packed, horizon, weight});
  return true;
}
