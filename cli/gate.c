#include "cli/gate.h"

static bool is_fault(uint32_t counted) {
  return counted == COUNTED_DISPUTED || verdict_is_fault(counted);
}

bool gate_stops(const Options *options, uint32_t counted) {
  if (options->fail_on)
    return options->fail_on >> counted & 1;
  return is_fault(counted) || (verdict_is_undecided(counted) && options->min_decided < 0);
}

double decided_share(const uint64_t *counts) {
  uint64_t all = 0;
  for (uint32_t counted = 0; counted < COUNTED_KINDS; counted++)
    all += counts[counted];
  return all ? (double)(all - counts[VERDICT_UNKNOWN] - counts[VERDICT_UNSUPPORTED]) / (double)all
             : 1;
}

ExitStatus gate_status(const Options *options, const uint64_t *counts) {
  bool falls_short = false;
  for (uint32_t counted = 0; counted < COUNTED_KINDS; counted++) {
    if (!counts[counted] || !gate_stops(options, counted))
      continue;
    if (is_fault(counted))
      return STATUS_FAULT;
    falls_short = true;
  }
  return falls_short ? STATUS_UNDECIDED : STATUS_CLEAN;
}
