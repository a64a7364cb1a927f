#include "cli/gate.h"

bool gate_stops(const Options *options, Verdict verdict) {
  if (options->fail_on)
    return options->fail_on >> verdict & 1;
  return verdict_is_fault(verdict) || (verdict_is_undecided(verdict) && options->min_decided < 0);
}

double decided_share(const uint64_t *verdicts, uint64_t known_faults) {
  uint64_t decided = known_faults;
  uint64_t all = known_faults;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    all += verdicts[verdict];
    decided += verdict_is_undecided(verdict) ? 0 : verdicts[verdict];
  }
  return all ? (double)decided / (double)all : 1;
}

ExitStatus gate_status(const Options *options, const uint64_t *verdicts) {
  bool falls_short = false;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    if (!verdicts[verdict] || !gate_stops(options, verdict))
      continue;
    if (verdict_is_fault(verdict))
      return STATUS_FAULT;
    falls_short = true;
  }
  return falls_short ? STATUS_UNDECIDED : STATUS_CLEAN;
}
