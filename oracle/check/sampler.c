// Runs both sides on drawn inputs. Memory is made on first touch, and what callees do is drawn too.
// Each value is a hash of the run's number and of what is asked, so a run can be repeated.
#include "oracle/check/strategy.h"
#include "oracle/eval/sample.h"
#include "oracle/support/clock.h"

#include <stdlib.h>

enum { MOST_STEPS = 200000, MOST_LANDMARKS = 64, MOST_OBJECTS = 4000, SMALL_LIMIT = 6 };

// A long run is undefined at the first wild index, so most runs are tame in some ways.
typedef struct {
  uint32_t wild_percent; // of the integers that are not small
  bool has_rarities;     // poison, null, and callees that free or do not return
  bool has_aliases;
  uint64_t room;
} Temper;
static const Temper tempers[] = {
    {0, false, false, 1 << 16},  {100, false, false, 1 << 16}, {10, false, true, 1 << 12},
    {30, false, false, 1 << 20}, {0, true, false, 1 << 12},    {100, false, true, 1 << 16},
    {3, false, false, 1 << 12},  {50, true, true, 256},
};

typedef struct {
  Arena *arena;
  const Temper *temper;
  const Landmarks *landmarks;
  uint64_t seed;
  Map counts; // of the variables drawn under each name
} Draws;

static uint64_t identity_of(Draws *draws, const Variable *input, const Term *args) {
  uint64_t hash = hash_bytes(input->name, strlen(input->name), draws->seed + input->width);
  for (int i = 0; i < 3 && args[i]; i++)
    for (uint32_t word = 0; word < bits_word_count(args[i]->width); word++)
      hash = hash_bytes(&(uint64_t){bits_words(&args[i]->value)[word]}, sizeof hash, hash);
  if (args[0])
    return hash;
  uint64_t *count = map_get(&draws->counts, &hash, sizeof hash);
  if (!count) {
    count = ARENA_NEW(draws->arena, uint64_t);
    map_put(draws->arena, &draws->counts, &hash, sizeof hash, count);
  }
  ++*count;
  return hash_bytes(count, sizeof *count, hash);
}

static Bits draw(void *context, const Variable *input, const Term *args) {
  Draws *draws = context;
  const Temper *temper = draws->temper;
  Random random = {identity_of(draws, input, args)};
  uint64_t parameter = input->sample_parameter;
  uint64_t word = 0;
  bool is_wild = input->sampling == SAMPLE_INTEGER
                     ? input->width <= 3 || random_chance(&random, temper->wild_percent)
                     : temper->has_rarities && random_chance(&random, 50);
  if (is_wild || input->sampling == SAMPLE_FLOAT)
    return sample_bits(draws->arena, &random, input, draws->landmarks);
  if (input->sampling == SAMPLE_INTEGER)
    word = random_below(&random, SMALL_LIMIT);
  else if (input->sampling == SAMPLE_OBJECT && !temper->has_aliases)
    word = random_below(&random, MOST_OBJECTS);
  else if (input->sampling == SAMPLE_ALIGNED)
    word = parameter * random_below(&random, 3);
  else if (input->sampling != SAMPLE_RARE)
    word = random_next(&random) % (MIN(parameter, UINT64_MAX - 1) + 1);
  return bits_from_word(draws->arena, input->width, word & width_mask(MIN(input->width, 64)));
}

static void add_landmarks(Arena *arena, const Function *function, Landmarks *landmarks) {
  LIST_EACH (value, function->values)
    if (value->constant && value->constant->kind == CONSTANT_BITS &&
        value->constant->bits.width <= 64 && landmarks->count < MOST_LANDMARKS)
      LIST_PUSH(arena, *landmarks, (uint64_t)bits_to_int(value->constant->bits));
}

// Returns whether the encoding can be used. Either way the attempt must be ended.
static bool run_once(Check *check, Sampler *sampler, Draws draws, bool screens, Attempt *attempt) {
  for (;;) {
    attempt_prepare(check, attempt, MODE_CONCRETE, &sampler->plan);
    Refinement *refinement = &attempt->refinement;
    Encoding *encoding = &refinement->encoding;
    draws.arena = &attempt->arena;
    encoding->terms->draw = draw;
    encoding->terms->draw_context = ARENA_COPY(draws.arena, &draws, 1);
    encoding->terms->limit = MAX(MOST_STEPS, 100 * check->source->values.count);
    encoding->is_screening = screens;
    encoding->room = draws.temper->room;
    refinement->source.reading = READING_STRICT;
    refinement->target.reading = READING_LENIENT;
    const char *unsupported = attempt_encode(check, attempt);
    if (getenv("FC_TRACE")) {
      const char *ub = NULL;
      LIST_EACH (note, refinement->source.notes) if (!ub && note->kind == NOTE_UB) ub = note->reason;
      fprintf(stderr, "run %u: %u steps, %s; ub %s; assumed %d fails %d surely %d\n", sampler->runs, encoding->steps, unsupported, ub, unsupported ? 0 : !term_is_false(refinement->assumed),unsupported ? 0 : !term_is_false(refinement->fails),unsupported ? 0 : !term_is_false(refinement->surely_fails));
    }
    if (!plan_revise(&sampler->plan))
      return !unsupported && !encoding->terms->left_undrawn && !encoding->unknown_constants.count;
    attempt_end(check, attempt);
  }
}

// The screening run gave each choice of the source one value. Now it may have any.
static CheckResult confirm(Check *check, Sampler *sampler, Draws draws) {
  Attempt attempt;
  Assignment *model;
  CheckResult result = {.verdict = VERDICT_TESTED};
  if (run_once(check, sampler, draws, false, &attempt)) {
    attempt.ladder.deadline = check_deadline(check, 0.2);
    if (ladder_refute(&attempt.ladder, attempt.refinement.surely_fails, attempt.refinement.pairs,
                      &model) == ANSWER_SAT)
      result = attempt_report_wrong(check, &attempt, model);
  }
  attempt.ladder.tested = 0;
  attempt_end(check, &attempt);
  return result;
}

CheckResult sample_pair(Check *check, Sampler *sampler, uint32_t count, double share) {
  double deadline = check_deadline(check, share);
  Landmarks landmarks = {0};
  add_landmarks(check->arena, check->source, &landmarks);
  add_landmarks(check->arena, check->target, &landmarks);
  check->undef_inputs = 0;
  for (; count && (deadline <= 0 || clock_seconds() < deadline); count--, sampler->runs++) {
    Draws draws = {NULL, &tempers[sampler->runs % COUNT_OF(tempers)], &landmarks,
                   (uint64_t)sampler->runs << 32};
    Attempt attempt;
    const Refinement *refinement = &attempt.refinement;
    bool is_usable = run_once(check, sampler, draws, true, &attempt);
    bool differs = is_usable && !term_is_false(refinement->surely_fails);
    if (is_usable && term_is_true(refinement->source_defined) &&
        term_is_false(term_or(refinement->fails, refinement->past_bound))) {
      sampler->agreed++;
      check->tested++;
      check->is_defined = true;
    }
    attempt_end(check, &attempt);
    CheckResult result = differs ? confirm(check, sampler, draws) : (CheckResult){0};
    if (result.verdict == VERDICT_WRONG)
      return result;
  }
  return (CheckResult){.verdict = VERDICT_TESTED};
}
