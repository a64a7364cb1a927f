// The exit status that a run's verdicts earn one by one.
#ifndef FOLDCHECK_CLI_GATE_H
#define FOLDCHECK_CLI_GATE_H

#include "cli/options.h"

typedef enum { STATUS_CLEAN, STATUS_FAULT, STATUS_ERROR, STATUS_UNDECIDED } ExitStatus;

// Whether one such verdict keeps the status from being STATUS_CLEAN.
bool gate_stops(const Options *options, Verdict verdict);
// `verdicts` has a count for each. Known faults are decided, and stop nothing.
double decided_share(const uint64_t *verdicts, uint64_t known_faults);
ExitStatus gate_status(const Options *options, const uint64_t *verdicts);

#endif
