// The exit status that a run's verdicts earn one by one.
#ifndef FOLDCHECK_CLI_GATE_H
#define FOLDCHECK_CLI_GATE_H

#include "cli/options.h"

typedef enum { STATUS_CLEAN, STATUS_FAULT, STATUS_ERROR, STATUS_UNDECIDED } ExitStatus;

// What a verdict is counted as: itself, or one of these. The first is in step with
// FAIL_ON_DISPUTED.
enum { COUNTED_DISPUTED = VERDICT_COUNT, COUNTED_KNOWN, COUNTED_KINDS };

// Whether one such verdict keeps the status from being STATUS_CLEAN.
bool gate_stops(const Options *options, uint32_t counted);
// `counts` has one for each of COUNTED_KINDS.
double decided_share(const uint64_t *counts);
ExitStatus gate_status(const Options *options, const uint64_t *counts);

#endif
