// How the trips of a loop are cut up so that they keep step with those of the other side. It is a
// guess from the look of the two functions. Any schedule makes the same trips in the same order, so
// a bad guess costs only the proof.
#ifndef FOLDCHECK_EXEC_SCHEDULE_H
#define FOLDCHECK_EXEC_SCHEDULE_H

#include "oracle/exec/order.h"
#include "oracle/step/run.h"

// A loop of the source's trips, `factor` at a time, that runs for as long as `partner` does.
typedef struct {
  uint32_t factor;
  const Block *partner; // the head of a loop of the target
} Stage;

// In the order in which they apply. The loop itself comes last.
typedef struct {
  bool is_alone;    // the target has no loop for it
  bool unrolls;     // it is peeled to its end, until that turns out to be too far
  uint32_t leading; // trips that the target makes before its loop
  LIST(Stage) stages;
  bool has_one_exit;
  bool is_one_stage; // that makes all of the trips
  uint32_t peeled;
  bool rotates;     // a trip starts after the head, and ends with it
  bool needs_facts; // the other side counts or stops in another way
  bool foresees;    // the target works out beforehand what all of the trips touch
  bool sweeps;      // the target makes the stores of the source's loop as `memset` or `memcpy`
  // The target's loop leaves stores until it has ended. The source's makes them on every trip,
  // until that turns out to be false.
  bool sinks, skips_stores;
} Schedule;

bool never_repeats(const Function *function, const Component *loop);

// It lasts as long as the plan.
Schedule *schedule_of(const Step *step, const Component *loop);

#endif
