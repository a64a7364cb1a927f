// One concrete run of both sides, for sampler.c and long_runs.c.
#ifndef FOLDCHECK_CHECK_SAMPLER_H
#define FOLDCHECK_CHECK_SAMPLER_H

#include "oracle/check/strategy.h"

enum { SUBJECT_MEMORY = 1000 };

// It names all of the inputs.
typedef struct {
  uint32_t seed;
  // In a long run, the integer argument with this number, from 1, is `count`, and the others are
  // small. Else it is 0.
  uint32_t subject, count;
} Trial;

typedef struct {
  bool is_usable, agrees, differs; // it may do neither, as when the source is undefined
  uint32_t steps;
} Screening;

// A quick run, which gives each choice of the source one value.
Screening screen_trial(Check *check, Sampler *sampler, Trial trial);
// Returns `wrong` if the sides differ whatever the source chooses, or else `tested`.
CheckResult confirm_trial(Check *check, Sampler *sampler, Trial trial);

#endif
