// One delta-debugging loop. Each edit lists its sites, and the loop applies it to ever smaller
// groups of them. A candidate replaces the program only if it is valid, lighter and still fails.
#include "fuzz/reduce/reduce.h"

#include "fuzz/generate/tidy.h"
#include "fuzz/reduce/edits.h"
#include "fuzz/reduce/weight.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

// A stage runs only once the earlier ones have nothing left to do. New constants come last, since
// they can trade the fault at hand for another.
enum { STAGE_STRUCTURE, STAGE_FORM, STAGE_CONSTANTS, STAGE_COUNT };

typedef struct {
  void (*walk)(Sites *sites);
  uint32_t stage;
  bool in_groups; // otherwise its sites are alternatives
} Edit;

static void change_nothing(Sites *sites) { site_is_chosen(sites); }

static const Edit edits[] = {
    {change_nothing, STAGE_STRUCTURE},      {drop_symbols, STAGE_STRUCTURE, true},
    {drop_caller, STAGE_STRUCTURE},         {drop_definitions, STAGE_STRUCTURE, true},
    {drop_results, STAGE_STRUCTURE, true},  {drop_instructions, STAGE_STRUCTURE, true},
    {return_sooner, STAGE_STRUCTURE},       {decide_branches, STAGE_STRUCTURE},
    {drop_cases, STAGE_STRUCTURE, true},    {branch_for_switch, STAGE_STRUCTURE},
    {merge_blocks, STAGE_STRUCTURE},        {inline_regions, STAGE_STRUCTURE},
    {drop_region_results, STAGE_STRUCTURE}, {drop_parameters, STAGE_STRUCTURE, true},
    {forward_operands, STAGE_STRUCTURE},    {fold_instructions, STAGE_STRUCTURE},
    {simplify_maps, STAGE_STRUCTURE},       {free_uses, STAGE_FORM, true},
    {drop_promises, STAGE_FORM, true},      {drop_lanes, STAGE_FORM},
    {simplify_scalars, STAGE_FORM},         {simplify_constants, STAGE_CONSTANTS},
};

typedef struct {
  uint32_t edit, function;
  uint32_t group; // how many sites at once; 0 until they are counted
  uint32_t first;
} Place;

typedef struct {
  const Reduction *reduction;
  Arena kept, scratch, draft; // for the best program, a batch of candidates, and one
  Module *best;
  Weight weight;
  bool is_tidy; // if not, the fault may need what looks dead
  bool stopped;
} Reducer;

static void adopt(Reducer *reducer, const Module *program) {
  arena_reset(&reducer->kept);
  reducer->best = module_copy(&reducer->kept, program);
  reducer->weight = program_weight(reducer->best);
  Module *tidied = module_copy(&reducer->scratch, program);
  program_tidy(tidied);
  Weight weight = program_weight(tidied);
  reducer->is_tidy = !weight_is_less(&weight, &reducer->weight);
}

static uint32_t count_sites(Reducer *reducer, Place place) {
  Sites sites = {&reducer->scratch, reducer->best->functions.items[place.function]};
  if (!sites.function->unsupported && !function_is_declaration(sites.function))
    edits[place.edit].walk(&sites);
  return sites.count;
}

// Moves on to the next group of sites, unless it is at one. Returns false at the stage's end.
// `*count` is that of the place's sites, or 0 if they are to be counted.
static bool settle(Reducer *reducer, uint32_t stage, Place *place, uint32_t *count) {
  while (place->edit < COUNT_OF(edits)) {
    if (edits[place->edit].stage != stage || place->function >= reducer->best->functions.count) {
      *place = (Place){place->edit + 1};
      continue;
    }
    *count = *count ? *count : count_sites(reducer, *place);
    if (!place->group)
      place->group = edits[place->edit].in_groups ? *count : 1;
    if (place->first < *count)
      return true;
    if (place->group > 1) {
      *place = (Place){place->edit, place->function, (MIN(place->group, *count) + 1) / 2};
    } else {
      *place = (Place){place->edit, place->function + 1};
      *count = 0;
    }
  }
  return false;
}

// Returns NULL unless the result is valid and lighter.
static Module *attempt(Reducer *reducer, Place place, Weight *weight) {
  Arena *arena = &reducer->draft;
  arena_reset(arena);
  Module *program = module_copy(arena, reducer->best);
  Function *function = program->functions.items[place.function];
  edits[place.edit].walk(&(Sites){arena, function, place.first, place.first + place.group});
  function_drop_unreachable(function);
  if (reducer->is_tidy || edits[place.edit].walk == change_nothing)
    program_tidy(program);
  function_compact(function);
  *weight = program_weight(program);
  return weight_is_less(weight, &reducer->weight) && !module_verify(arena, program)
             ? module_copy(&reducer->scratch, program)
             : NULL;
}

// Tries the next candidates, lightest first, and adopts the first that fails. The place then stays,
// since other sites have taken those numbers. Returns false at the stage's end.
static bool try_next(Reducer *reducer, uint32_t stage, Place *place, bool *shrank) {
  const Reduction *reduction = reducer->reduction;
  Arena *arena = &reducer->scratch;
  arena_reset(arena);
  LIST(Module *) programs = {0};
  LIST(Weight) weights = {0};
  Place start = *place;
  for (uint32_t sites = 0;
       programs.count < reduction->batch && settle(reducer, stage, place, &sites);
       place->first += place->group) {
    Weight weight;
    Module *program = attempt(reducer, *place, &weight);
    start = programs.count ? start : *place;
    uint32_t rank = programs.count;
    while (program && rank && weight_is_less(&weight, &weights.items[rank - 1]))
      rank--;
    if (program) {
      LIST_INSERT(arena, programs, rank, program);
      LIST_INSERT(arena, weights, rank, weight);
    }
  }
  if (!programs.count)
    return false;
  bool *fails = ARENA_ARRAY(arena, bool, programs.count);
  reducer->stopped = !reduction->test(reduction->context, programs.items, programs.count, fails);
  const bool *first = memchr(fails, true, programs.count);
  if (first) {
    adopt(reducer, programs.items[first - fails]);
    *place = start;
    *shrank = true;
  }
  return !reducer->stopped;
}

Module *reduce_program(Arena *arena, const Module *program, const Reduction *reduction) {
  Reducer reducer = {reduction};
  adopt(&reducer, program);
  for (uint32_t stage = 0; stage < STAGE_COUNT && !reducer.stopped;) {
    bool shrank = false;
    for (Place place = {0}; try_next(&reducer, stage, &place, &shrank);)
      continue;
    stage = shrank ? 0 : stage + 1;
  }
  Module *reduced = module_copy(arena, reducer.best);
  arena_free(&reducer.kept);
  arena_free(&reducer.scratch);
  arena_free(&reducer.draft);
  return reduced;
}
