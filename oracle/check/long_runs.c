// Looks for faults that show only after many trips. It makes one argument, or all that is loaded,
// ever larger, for as long as the runs grow with it. It then finds the least count that shows the
// fault, so that the last trip in the report is the first that differs.
#include "oracle/check/sampler.h"
#include "oracle/support/clock.h"

enum { MOST_SUBJECTS = 8, MOST_BISECTIONS = 20, MOST_CONSTANTS = 3, UNTIMED_COUNT = 1100 };

// Each is past a power of two, and leaves a remainder after any number of lanes.
static const uint32_t counts[] = {39, 127, 295, 1063, 4135, 16423, 65575, 131111};

// With no limit on time, as in a campaign, a check must still be quick.
static uint32_t largest_count(double deadline) {
  return deadline > 0 ? counts[COUNT_OF(counts) - 1] : UNTIMED_COUNT;
}

static bool has_time(double deadline) { return deadline <= 0 || clock_seconds() < deadline; }

static CheckResult report_earliest(Check *check, Sampler *sampler, Trial trial, uint32_t agrees,
                                   double seconds) {
  double deadline = sampler->deadline = check_deadline(check, 0.4);
  // Faults gather at the powers of two, so it tries just past the last of those first.
  uint32_t power = 1U << (31 - __builtin_clz(trial.count));
  const uint32_t likely[] = {power + 1, power, power - 1};
  for (uint32_t i = 0; i < MOST_BISECTIONS && trial.count - agrees > 1 &&
                       has_time(deadline - 3 * seconds * (deadline > 0));
       i++) {
    Trial shorter = trial;
    bool is_likely = i < COUNT_OF(likely) && likely[i] > agrees && likely[i] < trial.count;
    shorter.count = is_likely ? likely[i] : agrees + (trial.count - agrees) / 2;
    Screening screening = screen_trial(check, sampler, shorter);
    if (!screening.is_usable)
      break;
    if (screening.differs)
      trial = shorter;
    else
      agrees = shorter.count;
  }
  return confirm_trial(check, sampler, trial);
}

static bool has_constant(const Function *function, uint64_t word) {
  LIST_EACH (value, function->values)
    if (value->constant && value->constant->kind == CONSTANT_BITS &&
        value->constant->bits.width <= 64 && value->constant->bits.word == word)
      return true;
  return false;
}

// A constant that only one side has may be the very count, or the trip, that goes wrong.
static CheckResult try_constants(Check *check, Sampler *sampler, uint32_t subject,
                                 double deadline) {
  uint32_t tried = 0;
  LIST_EACH (word, sampler->landmarks) {
    if (*word < counts[0] || *word > largest_count(deadline) || tried == MOST_CONSTANTS ||
        has_constant(check->source, *word) == has_constant(check->target, *word))
      continue;
    tried++;
    for (uint32_t past = 0; past < 2 && has_time(deadline); past++) {
      Trial trial = {.seed = 1, .subject = subject, .count = (uint32_t)*word + 1 - past};
      if (screen_trial(check, sampler, trial).differs)
        return confirm_trial(check, sampler, trial);
    }
  }
  return (CheckResult){.verdict = VERDICT_TESTED};
}

static CheckResult lengthen(Check *check, Sampler *sampler, uint32_t subject, double deadline) {
  Trial trial = {.seed = 1, .subject = subject, .count = 1};
  Screening last = screen_trial(check, sampler, trial);
  for (size_t i = 0; i < COUNT_OF(counts) && counts[i] <= largest_count(deadline) &&
                     last.is_usable && has_time(deadline);
       i++) {
    uint32_t agrees = trial.count;
    double started = clock_seconds();
    trial.count = counts[i];
    Screening next = screen_trial(check, sampler, trial);
    double seconds = clock_seconds() - started;
    if (next.differs)
      return report_earliest(check, sampler, trial, agrees, seconds);
    if (!next.agrees || next.steps < last.steps + (trial.count - agrees) / 4)
      break;
    CheckResult result = i ? (CheckResult){0} : try_constants(check, sampler, subject, deadline);
    if (result.verdict == VERDICT_WRONG)
      return result;
    last = next;
  }
  return (CheckResult){.verdict = VERDICT_TESTED};
}

CheckResult sample_long_runs(Check *check, Sampler *sampler, double share) {
  double deadline = sampler->deadline = check_deadline(check, share);
  CheckResult result = {.verdict = VERDICT_TESTED};
  uint32_t subjects = 0;
  LIST_EACH (parameter, *function_parameters(check->source)) {
    TypeKind kind = value_type(check->source, *parameter)->kind;
    subjects += kind == TYPE_INT || kind == TYPE_INDEX;
  }
  subjects = MIN(subjects, MOST_SUBJECTS);
  for (uint32_t i = 1; i <= subjects + 1 && result.verdict != VERDICT_WRONG && has_time(deadline);
       i++)
    result = lengthen(check, sampler, i <= subjects ? i : SUBJECT_MEMORY, deadline);
  return result;
}
