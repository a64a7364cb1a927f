// Has workers decide questions, and brings back each answer without printing it. So a caller can
// join several verdicts and then choose what to report.
#ifndef FOLDCHECK_CLI_HEARING_H
#define FOLDCHECK_CLI_HEARING_H

#include "cli/cache.h"
#include "cli/report.h"

typedef struct {
  CheckResult result; // without a counterexample
  Messages report;    // of a fault, for report_forward
} Ruling;

typedef struct {
  uint32_t count;
  double seconds; // after which a worker is killed
  void *context;
  // In a worker. It reports a fault itself, since only it has the counterexample.
  CheckResult (*decide)(void *context, Arena *arena, uint32_t index);
  // In the caller, in order.
  void (*take)(void *context, uint32_t index, const Ruling *ruling);
} Hearing;

// The rulings' contents are in `arena`.
void hold_hearing(Arena *arena, const Options *options, const Hearing *hearing);
// For `decide`. If the cache has no answer, the task's own will be kept under the last key that it
// asks for, even if that is to run out of time.
bool recall_result(Arena *arena, CacheKey key, CheckResult *result);
// Keeps the task's answer out of the cache after all.
void forget_key(void);

#endif
