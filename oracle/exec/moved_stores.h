// Loops whose stores the target makes elsewhere, for reshape.c. Each guess is checked by the
// induction, so a bad one costs only the proof.
#ifndef FOLDCHECK_EXEC_MOVED_STORES_H
#define FOLDCHECK_EXEC_MOVED_STORES_H

#include "oracle/exec/induction.h"
#include "oracle/exec/order.h"

// What the stores of a loop of one block have covered when its parameters, which began as `entry`,
// have come to `now`. Stops the proof if a store is no fill or copy.
Sweeps sweeps_until(Step *step, const Block *body, const Slot *entry, const Slot *now);
// Fails unless they cover the same.
void check_same_sweeps(Step *step, Sweeps first, Sweeps second);
// Tells memory what they cover on the last trip.
void note_final_sweeps(const Step *step, Sweeps sweeps, LastTrip last);

// A store that follows the loop, to a place that is known before it.
typedef struct {
  const Instr *store;
  ValueId value;  // that the loop hands to it
  uint32_t carry; // the parameter of the head that holds it; UINT32_MAX for none
} SunkStore;
typedef LIST(SunkStore) SunkStores;

// `loads` is as in LoopShape.
SunkStores sunk_stores(Step *step, const Component *loop, const Instr **loads);
// At the head of the target's loop, those places need not hold what the source's do.
void forget_sunk_stores(Step *step, SunkStores stores, bool are_made);
// At the edge back to the head, it makes the stores after all, so that both sides have one memory.
// `kept` has the loop's `live_out`. Returns whether the source has made each of them on this trip.
bool make_sunk_stores(Step *step, SunkStores stores, const Component *loop, Slot *const *kept,
                      const Slot *back);

#endif
