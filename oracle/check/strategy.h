// Decides a pair at one width of `index` and one vscale, by the three modes of step/run.h.
#ifndef FOLDCHECK_CHECK_STRATEGY_H
#define FOLDCHECK_CHECK_STRATEGY_H

#include "oracle/check/attempt.h"
#include "oracle/eval/sample.h"

CheckResult check_by_strategy(Check *check);

// proof.c
typedef struct {
  bool is_found;
  Taint open_undef;   // the places whose undef it does not cover
  const char *reason; // what stood in the way
  Strings invariants;
  bool has_loops;              // found or not
  bool is_past_limit, is_late; // the reason is a limit on size, or the clock
} Proof;
// With `cutoffs`, it covers only the trips within `check->loop_bound`, and notes there how many
// those are.
Proof prove_by_alignment(Check *check, Plan *cutoffs, double share);

// sampler.c
typedef struct {
  Plan plan;
  Landmarks landmarks;
  double deadline;
  Plan *cutoffs;     // of a proof, if the runs are to stay within those
  bool seeks_poison; // every run has some in memory
  uint32_t runs, agreed;
} Sampler;
// Runs both sides on up to `count` more inputs. Returns `wrong`, or else `tested`.
CheckResult sample_pair(Check *check, Sampler *sampler, uint32_t count, double share);
// A few runs whose counts reach the body of a vector loop.
CheckResult sample_counts(Check *check);
// long_runs.c. The same, for runs of up to 130,000 trips.
CheckResult sample_long_runs(Check *check, Sampler *sampler, double share);

// When `share` of the time that is left will have passed; 0 for never.
double check_deadline(const Check *check, double share);

#endif
