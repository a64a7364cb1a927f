// The verdict on one change of one function. It is for a worker of a hearing.
#ifndef FOLDCHECK_CLI_STEPS_DECIDE_H
#define FOLDCHECK_CLI_STEPS_DECIDE_H

#include "cli/steps/changes.h"
#include "oracle/check/strings.h"
#include "rewrites/tool/trial.h"

// For a fault, `trial` is left with the pair that shows it.
CheckResult decide_change(Arena *arena, const Change *change, const char *name,
                          const CheckOptions *checker, Trial *trial);

// Orders verdicts by how little they promise.
uint32_t result_weakness(const CheckResult *result);

#endif
