// Runs both sides on drawn inputs. Memory is made on first touch, and what callees do is drawn too.
// Each value is a hash of the run's number and of what is asked, so a run can be repeated.
#include "oracle/check/sampler.h"

#include "oracle/eval/sample.h"
#include "oracle/support/clock.h"

enum {
  MOST_STEPS = 40000,
  HASTY_STEPS = 2000,
  STEPS_PER_VALUE = 100,
  MOST_LANDMARKS = 64,
  MOST_OBJECTS = 4000,
  SMALL_LIMIT = 6,
  SPOT_PERCENT = 20
};
enum { MOST_LONG_STEPS = 4000000, LONGEST_USUAL_COUNT = 72, LARGEST_USUAL_LANDMARK = 1000 };

// A long run is undefined at the first wild index, so most runs are tame in some ways.
typedef struct {
  uint32_t wild_percent; // of the integers that are not small
  bool has_rarities;     // poison, null, and callees that free or do not return
  bool has_aliases;
  uint64_t room;
  bool has_counts; // arguments are large enough to reach the body of a vector loop
  bool is_spotty;  // memory often holds poison or a constant of the code, and pointers are null
} Temper;
static const Temper tempers[] = {
    {0, false, false, 1 << 16},
    {100, false, false, 1 << 16},
    {10, false, true, 1 << 12},
    {30, false, false, 1 << 20},
    {0, true, false, 1 << 12},
    {100, false, true, 1 << 16},
    {3, false, false, 1 << 12},
    {50, true, true, 256},
    {0, false, false, 1 << 20, true},
    {0, false, false, 256, true},
    {0, false, true, 1 << 20, true},
    {20, false, false, 1 << 20, true},
    {0, false, false, 1 << 20, false, true},
    {0, false, false, 1 << 20, true, true},
};
static const Temper for_long_runs = {0, false, false, 1 << 28};

static size_t temper_of(const Sampler *sampler, uint64_t seed) {
  enum { SPOTTY_TEMPERS = 2 }; // the last
  return sampler->seeks_poison ? COUNT_OF(tempers) - 1 - seed % SPOTTY_TEMPERS
                               : seed % COUNT_OF(tempers);
}

typedef struct {
  Arena *arena;
  const Temper *temper;
  const Landmarks *landmarks;
  Trial trial;
  uint32_t arguments; // the integers among them that have been drawn
  Map counts;         // of the variables drawn under each name
} Draws;

static uint64_t identity_of(Draws *draws, const Variable *input, const Term *args) {
  uint64_t hash = hash_bytes(input->name, strlen(input->name),
                             ((uint64_t)draws->trial.seed << 32) + input->width);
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

static uint64_t any_landmark(const Draws *draws, Random *random) {
  const Landmarks *landmarks = draws->landmarks;
  return landmarks->count ? landmarks->items[random_below(random, landmarks->count)] : 0;
}

static bool is_spot(const Variable *input) {
  if (!input->is_deferred)
    return strcmp(input->name, "null") == 0;
  return input->sampling == SAMPLE_INTEGER || strstr(input->name, "poison");
}

// A number of trips: just below, at or past a multiple of the lanes, or a constant of either side.
static uint64_t usual_count(const Draws *draws, Random *random) {
  uint64_t landmark = any_landmark(draws, random);
  if (landmark > SMALL_LIMIT && landmark < LARGEST_USUAL_LANDMARK && random_chance(random, 30))
    return landmark + random_below(random, 4) - 1;
  return random_chance(random, 50) ? (4U << random_below(random, 5)) + random_below(random, 3) - 1
                                   : random_below(random, LONGEST_USUAL_COUNT);
}

// For an integer that is not wild.
static uint64_t tame_integer(Draws *draws, Random *random, const Variable *input,
                             bool is_argument) {
  Trial trial = draws->trial;
  bool is_subject =
      is_argument ? draws->arguments == trial.subject
                  : trial.subject == SUBJECT_MEMORY && input->width >= 32 && input->is_deferred;
  if (is_subject)
    return MIN(trial.count, width_mask(MIN(input->width, 64)));
  if (is_argument && draws->temper->has_counts && random_chance(random, 70))
    return usual_count(draws, random);
  // A size or a stride of 0 leaves most loops out.
  bool is_positive = is_argument && (trial.subject || random_chance(random, 70));
  return is_positive + random_below(random, SMALL_LIMIT - is_positive);
}

static Bits draw(void *context, const Variable *input, const Term *args) {
  Draws *draws = context;
  const Temper *temper = draws->temper;
  Random random = {identity_of(draws, input, args)};
  uint64_t parameter = input->sample_parameter;
  uint64_t word = 0;
  bool is_argument =
      !args[0] && input->sampling == SAMPLE_INTEGER && strcmp(input->name, "input") == 0;
  draws->arguments += is_argument;
  if (temper->is_spotty && is_spot(input) &&
      random_chance(&random, input->width == 1 ? SPOT_PERCENT : 4 * SPOT_PERCENT))
    return bits_from_word(
        draws->arena, input->width,
        input->width == 1 ? 1 : any_landmark(draws, &random) & width_mask(MIN(input->width, 64)));
  bool is_wild = input->sampling == SAMPLE_INTEGER
                     ? input->width <= 3 || random_chance(&random, temper->wild_percent)
                     : temper->has_rarities && random_chance(&random, 50);
  if (is_wild || input->sampling == SAMPLE_FLOAT)
    return sample_bits(draws->arena, &random, input, draws->landmarks);
  if (input->sampling == SAMPLE_INTEGER)
    word = tame_integer(draws, &random, input, is_argument);
  else if (input->sampling == SAMPLE_OBJECT && !temper->has_aliases)
    word = random_below(&random, MOST_OBJECTS);
  else if (input->sampling == SAMPLE_ALIGNED)
    word = parameter * random_below(&random, 3);
  else if (input->sampling != SAMPLE_RARE)
    word = random_next(&random) % (MIN(parameter, UINT64_MAX - 1) + 1);
  return bits_from_word(draws->arena, input->width, word & width_mask(MIN(input->width, 64)));
}

static void add_landmarks(Arena *arena, const Function *function, Landmarks *landmarks) {
  LIST_EACH (value, function->values) {
    if (!value->constant || value->constant->kind != CONSTANT_BITS ||
        value->constant->bits.width > 64)
      continue;
    uint64_t number = (uint64_t)bits_to_int(value->constant->bits);
    bool is_new = landmarks->count < MOST_LANDMARKS;
    LIST_EACH (known, *landmarks)
      is_new &= *known != number;
    if (is_new)
      LIST_PUSH(arena, *landmarks, number);
  }
}

// Returns whether the encoding can be used. Either way the attempt must be ended.
static bool run_once(Check *check, Sampler *sampler, Trial trial, bool screens, Attempt *attempt) {
  if (!sampler->landmarks.count) {
    add_landmarks(check->arena, check->source, &sampler->landmarks);
    add_landmarks(check->arena, check->target, &sampler->landmarks);
  }
  Draws draws = {NULL, trial.subject ? &for_long_runs : &tempers[temper_of(sampler, trial.seed)],
                 &sampler->landmarks, trial};
  check->undef_inputs = 0;
  for (;;) {
    attempt_prepare(check, attempt, MODE_CONCRETE, &sampler->plan);
    Refinement *refinement = &attempt->refinement;
    Encoding *encoding = &refinement->encoding;
    draws.arena = &attempt->arena;
    encoding->terms->draw = draw;
    encoding->terms->draw_context = ARENA_COPY(draws.arena, &draws, 1);
    uint32_t usual = (check->options->hasty ? HASTY_STEPS : MOST_STEPS) +
                     STEPS_PER_VALUE * check->source->values.count;
    // A run that has shown a fault may take all the time that is left to confirm it.
    encoding->terms->limit =
        screens ? MIN(MOST_LONG_STEPS, usual + 200 * trial.count) : 2 * MOST_LONG_STEPS;
    encoding->deadline = screens && sampler->deadline > 0 ? sampler->deadline : encoding->deadline;
    encoding->certain_trips = trial.subject ? UINT32_MAX : encoding->certain_trips;
    encoding->cutoffs = sampler->cutoffs;
    encoding->is_screening = screens;
    encoding->room = draws.temper->room;
    refinement->source.reading = READING_STRICT;
    refinement->target.reading = READING_LENIENT;
    const char *unsupported = attempt_encode(check, attempt);
    if (!plan_revise(&sampler->plan))
      return !unsupported && !encoding->terms->left_undrawn && !encoding->unknown_constants.count;
    attempt_end(check, attempt);
  }
}

CheckResult confirm_trial(Check *check, Sampler *sampler, Trial trial) {
  Attempt attempt;
  Assignment *model;
  CheckResult result = {.verdict = VERDICT_TESTED};
  if (run_once(check, sampler, trial, false, &attempt)) {
    attempt.ladder.deadline = check_deadline(check, 0.2);
    if (ladder_refute(&attempt.ladder, attempt.refinement.surely_fails, attempt.refinement.pairs,
                      &model) == ANSWER_SAT)
      result = attempt_report_wrong(check, &attempt, model);
  }
  attempt.ladder.tested = 0;
  attempt_end(check, &attempt);
  return result;
}

Screening screen_trial(Check *check, Sampler *sampler, Trial trial) {
  Attempt attempt;
  const Refinement *refinement = &attempt.refinement;
  Screening screening = {run_once(check, sampler, trial, true, &attempt)};
  screening.steps = refinement->encoding.steps;
  screening.differs = screening.is_usable && !term_is_false(refinement->surely_fails);
  screening.agrees = screening.is_usable && term_is_true(refinement->source_defined) &&
                     term_is_false(term_or(refinement->fails, refinement->past_bound));
  sampler->agreed += screening.agrees;
  check->tested += screening.agrees;
  check->is_defined |= screening.agrees;
  attempt_end(check, &attempt);
  return screening;
}

CheckResult sample_pair(Check *check, Sampler *sampler, uint32_t count, double share) {
  double deadline = sampler->deadline = check_deadline(check, share);
  CheckResult result = {.verdict = VERDICT_TESTED};
  for (; count && result.verdict != VERDICT_WRONG && (deadline <= 0 || clock_seconds() < deadline);
       count--) {
    Trial trial = {sampler->runs++};
    if (screen_trial(check, sampler, trial).differs)
      result = confirm_trial(check, sampler, trial);
  }
  return result;
}

CheckResult sample_counts(Check *check) {
  Sampler sampler = {.plan.arena = check->arena};
  while (!tempers[sampler.runs].has_counts)
    sampler.runs++;
  return sample_pair(check, &sampler, (uint32_t)COUNT_OF(tempers) - sampler.runs, 0.5);
}
