#include "fuzz/campaign/plan.h"

#include "fuzz/campaign/pipelines.h"
#include "fuzz/mutate/mutate.h"
#include "fuzz/mutate/neighbours.h"

// The last two keep memory flat in a long campaign.
enum {
  SMALLEST_BATCH = 64,
  BATCHES_PER_LAG = 8,
  REGION_BLOCKS = 2048,
  MOST_NEIGHBOURS = 200,
  ENOUGH_KEEPERS = 32,    // the mutants of fewer are much alike
  EARLY_PROGRAMS = 20000, // at first, new programs find more
  RECENT_KEEPERS = 256,
  MOST_KEEPERS = 50000,
  NOVELTY_SLOTS = 1 << 21, // signs that share a slot pass for one
};

static void plan_survey(Plan *plan, Lore *lore, Bytes packed, uint64_t worth) {
  LIST_PUSH(plan->arena, lore->waiting, (Survey){packed, .worth = worth});
}

void plan_begin(Plan *plan) {
  plan->block_count = plan->coverage ? plan->coverage->places.count : 0;
  plan->signs = ARENA_ARRAY(plan->arena, uint32_t, plan->block_count + NOVELTY_SLOTS);
  plan->regions = ARENA_ARRAY(plan->arena, uint32_t, plan->block_count / REGION_BLOCKS + 1);
  plan->lore = ARENA_ARRAY(plan->arena, Lore, plan->grounds.count);
  for (uint32_t i = 0; i < plan->grounds.count; i++)
    LIST_EACH (seed, plan->grounds.items[i].seeds)
      plan_survey(plan, &plan->lore[i], pack_program(plan->arena, *seed), UINT64_MAX);
}

// Batches start small and close behind their horizons, so that a slow tool soon shows results and
// common faults are soon known. The lag then grows until it lets many cores work.
Batch plan_next_batch(const Plan *plan, const Batch *previous) {
  Batch batch = {0};
  if (previous)
    batch = (Batch){.number = previous->number + 1, .first = previous->first + previous->size};
  uint64_t lag = MIN(plan->grounds.count + batch.number / BATCHES_PER_LAG, LONGEST_LAG);
  batch.horizon = batch.number > lag ? batch.number - lag : 0;
  uint64_t turn = batch.number / plan->grounds.count;
  uint64_t size = MIN((uint64_t)SMALLEST_BATCH << MIN(turn / 2, 16), LARGEST_BATCH);
  batch.size = (uint32_t)MIN(size, plan->count - batch.first);
  batch.ground = (uint32_t)(batch.number % plan->grounds.count);
  return batch;
}

static Keepers keepers_within(const Plan *plan, const Batch *batch) {
  Keepers keepers = plan->lore[batch->ground].keepers;
  while (keepers.count && LIST_LAST(keepers).horizon > batch->horizon)
    keepers.count--;
  return keepers;
}

// The program is NULL, and there are no moves, if it cannot be unpacked.
static Moves survey_moves(Arena *arena, const Ground *ground, Bytes packed,
                          const Module **program) {
  *program = unpack_program(arena, packed.items, packed.count);
  return *program ? program_moves(arena, *program, ground->vocabulary, MOST_NEIGHBOURS)
                  : (Moves){0};
}

static void take_surveys(Arena *arena, const Ground *ground, Lore *lore, Batch *batch,
                         uint32_t wanted) {
  Arena scratch = {0};
  for (; wanted && lore->waiting.count; arena_reset(&scratch)) {
    Survey *top = lore->waiting.items;
    LIST_EACH (survey, lore->waiting)
      top = survey->worth > top->worth ? survey : top;
    if (!top->end)
      top->end = survey_moves(&scratch, ground, top->packed, &(const Module *){0}).count;
    uint32_t taken = MIN(wanted, top->end - top->first);
    LIST_PUSH(arena, batch->surveys, (Survey){top->packed, top->first, top->first + taken});
    wanted -= taken;
    top->first += taken;
    if (top->first == top->end)
      *top = lore->waiting.items[--lore->waiting.count];
  }
  arena_free(&scratch);
}

// In percent.
static uint32_t strategy_use(const Ground *ground, const Batch *batch, Keepers keepers,
                             Strategy strategy) {
  bool derives = strategy == STRATEGY_MUTANT || strategy == STRATEGY_NEIGHBOUR;
  if (ground->seeds.count)
    return derives ? 100 : 0;
  if (derives || strategy == STRATEGY_COUSIN)
    return (uint32_t)MIN(MIN(100 * keepers.count / ENOUGH_KEEPERS, 100),
                         25 + 100 * batch->first / EARLY_PROGRAMS);
  return vocabulary_suits(ground->vocabulary, strategy) ? 100 : 0;
}

void plan_fill_batch(Arena *arena, Plan *plan, Batch *batch) {
  for (; plan->harvested < batch->horizon; plan->harvested++) {
    Harvest *recent = &plan->lore[plan->harvested % plan->grounds.count].recent;
    harvest_fade(recent);
    harvest_add(recent, plan_harvest(plan, plan->harvested));
  }
  *plan_harvest(plan, batch->number) = (Harvest){0};
  const Ground *ground = &plan->grounds.items[batch->ground];
  Lore *lore = &plan->lore[batch->ground];
  Keepers keepers = keepers_within(plan, batch);
  // A run that stored a keeper has tried its neighbours.
  for (; lore->surveyed < keepers.count; lore->surveyed++) {
    const Keeper *keeper = &keepers.items[lore->surveyed];
    if (keeper->horizon)
      plan_survey(plan, lore, keeper->packed,
                  keeper->weight - (lore->surveyed ? keeper[-1].weight : 0));
  }
  batch->chances = adapted_chances(&lore->recent);
  uint64_t total = 1;
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++)
    total += batch->weights[strategy] = strategy_weight(&lore->recent, strategy) / 10 *
                                        strategy_use(ground, batch, keepers, strategy) / 10;
  take_surveys(arena, ground, lore, batch,
               (uint32_t)((uint64_t)batch->size * batch->weights[STRATEGY_NEIGHBOUR] / total));
  batch->weights[STRATEGY_NEIGHBOUR] = 0;
  batch->lacks_leads = keepers.count >= ENOUGH_KEEPERS && !lore->waiting.count;
}

// By weight. The newest keepers have been explored least. Returns NULL if it cannot be unpacked.
static const Module *pick_keeper(Arena *arena, Keepers keepers, Decisions *decisions) {
  uint32_t low =
      decide_chance(decisions, 25) ? keepers.count - MIN(keepers.count, RECENT_KEEPERS) : 0;
  uint64_t before = low ? keepers.items[low - 1].weight : 0;
  uint64_t ticket = before + decide_word(decisions) % (LIST_LAST(keepers).weight - before);
  for (uint32_t high = keepers.count - 1; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (keepers.items[middle].weight > ticket)
      high = middle;
    else
      low = middle + 1;
  }
  return unpack_program(arena, keepers.items[low].packed.items, keepers.items[low].packed.count);
}

// What a batch draws on.
typedef struct {
  const Ground *ground;
  const Vocabulary *vocabulary;
  Keepers keepers;
} Stock;

static const Module *pick_parent(Arena *arena, const Stock *stock, Decisions *decisions) {
  const Modules *seeds = &stock->ground->seeds;
  const Module *keeper = stock->keepers.count && (!seeds->count || decide_chance(decisions, 50))
                             ? pick_keeper(arena, stock->keepers, decisions)
                             : NULL;
  return keeper || !seeds->count ? keeper : DECIDE_ITEM(decisions, *seeds);
}

static Module *make_program(Arena *arena, const Stock *stock, Strategy strategy,
                            Decisions *decisions) {
  const Ground *ground = stock->ground;
  const Module *parent = strategy == STRATEGY_MUTANT || strategy == STRATEGY_COUSIN
                             ? pick_parent(arena, stock, decisions)
                             : NULL;
  if (parent && strategy == STRATEGY_MUTANT)
    return mutate_program(arena, parent, pick_parent(arena, stock, decisions), ground->vocabulary,
                          decisions);
  if (parent) {
    Vocabulary *favoured = vocabulary_copy(arena, ground->vocabulary);
    vocabulary_favour(favoured, program_subject(parent));
    return generate_program(arena, favoured, decisions);
  }
  if (ground->narrowed.count && decide_chance(decisions, 75))
    return generate_program(arena, DECIDE_ITEM(decisions, ground->narrowed), decisions);
  return generate_by(arena, strategy, stock->vocabulary, decisions);
}

static Strategy pick_strategy(const Batch *batch, Decisions *decisions) {
  Strategy picked = STRATEGY_FRESH;
  uint32_t total = 0;
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
    total += batch->weights[strategy];
    if (decide_below(decisions, total) < batch->weights[strategy])
      picked = strategy;
  }
  return picked;
}

// Those of a batch as a whole, apart from the streams of its programs.
static Decisions batch_decisions(const Plan *plan, const Batch *batch) {
  return decisions_from_seed(~plan->seed, batch->number);
}

// Returns how many it made.
static uint32_t make_neighbours(Arena *arena, const Ground *ground, Surveys surveys,
                                Module **programs) {
  uint32_t count = 0;
  Arena scratch = {0};
  LIST_EACH (survey, surveys) {
    const Module *program;
    Moves moves = survey_moves(&scratch, ground, survey->packed, &program);
    for (uint32_t i = survey->first; i < MIN(survey->end, moves.count); i++) {
      const Module *near = program_neighbour(&scratch, program, ground->vocabulary, moves.items[i]);
      if (near)
        programs[count++] = module_copy(arena, near);
    }
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return count;
}

Module **plan_programs(Arena *arena, const Plan *plan, const Batch *batch, Origin *origins) {
  const Ground *ground = &plan->grounds.items[batch->ground];
  Vocabulary *vocabulary = vocabulary_copy(arena, ground->vocabulary);
  Decisions swarm = batch_decisions(plan, batch);
  if (decide_chance(&swarm, 50))
    vocabulary_thin(vocabulary, &swarm);
  Stock stock = {ground, vocabulary, keepers_within(plan, batch)};
  Module **programs = ARENA_ARRAY(arena, Module *, batch->size);
  uint32_t neighbours = make_neighbours(arena, ground, batch->surveys, programs);
  for (uint32_t i = 0; i < neighbours; i++)
    origins[i].strategy = STRATEGY_NEIGHBOUR;
  Arena scratch = {0};
  for (uint32_t i = neighbours; i < batch->size; i++) {
    Decisions decisions = decisions_from_seed(plan->seed, batch->first + i);
    decisions.chances = &batch->chances;
    decisions.answers = &origins[i].answers;
    origins[i].strategy = pick_strategy(batch, &decisions);
    programs[i] =
        module_copy(arena, make_program(&scratch, &stock, origins[i].strategy, &decisions));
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

uint64_t plan_sign_of_novelty(const Plan *plan, uint64_t hash) {
  return plan->block_count + hash % NOVELTY_SLOTS;
}

static bool is_within(uint32_t since, uint64_t horizon) { return since && since - 1 <= horizon; }

bool plan_knows_sign(const Plan *plan, uint64_t sign, uint64_t horizon) {
  return is_within(plan->signs[sign], horizon);
}

Blocks plan_unknown_blocks(Arena *arena, const Plan *plan, uint64_t horizon, bool everywhere) {
  Blocks unknown = {arena_reserve(arena, plan->block_count * sizeof(uint32_t))};
  for (uint32_t first = 0; first < plan->block_count; first += REGION_BLOCKS) {
    if (!everywhere && !is_within(plan->regions[first / REGION_BLOCKS], horizon))
      continue;
    for (uint32_t block = first; block < MIN(first + REGION_BLOCKS, plan->block_count); block++)
      if (!is_within(plan->signs[block], horizon))
        unknown.items[unknown.count++] = block;
  }
  return unknown;
}

bool plan_learn_sign(Plan *plan, uint64_t sign, uint64_t horizon) {
  if (plan_knows_sign(plan, sign, UINT64_MAX))
    return false;
  plan->signs[sign] = (uint32_t)horizon + 1;
  if (sign >= plan->block_count)
    return true;
  if (!plan->blocks_known++)
    plan->first_horizon = horizon;
  uint32_t *region = &plan->regions[sign / REGION_BLOCKS];
  *region = *region ? *region : (uint32_t)horizon + 1;
  return true;
}

// Code that was reached late is rarely reached, and a small program's mutants keep to the point.
// One that the tool left alone counts no less, since it may be one step from a fold.
bool plan_keep(Plan *plan, uint32_t ground, Bytes packed, uint64_t horizon) {
  Keepers *keepers = &plan->lore[ground].keepers;
  if (keepers->count >= MOST_KEEPERS)
    return false;
  Arena scratch = {0};
  const Module *program = unpack_program(&scratch, packed.items, packed.count);
  uint64_t weight = 1 + (program ? (horizon + 20) * 1000 / (program_cost(program) + 4) : 0);
  arena_free(&scratch);
  LIST_UNSHARE(plan->arena, packed);
  LIST_PUSH(plan->arena, *keepers,
            (Keeper){packed, horizon, weight + (keepers->count ? LIST_LAST(*keepers).weight : 0)});
  return true;
}
