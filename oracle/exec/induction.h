// Proves a loop for every number of trips, in MODE_ALIGNED.
//
// The source makes one trip, from values that stand for those of any trip. The target's loop must
// keep step with it: each value that it carries is guessed to follow from one that the source
// carries, which is checked on entry and again at the end of the trip, and it must go round again
// just where the source does. So it ends if the source's does, and otherwise makes the same calls.
// A guess that fails is struck from the plan, and the pair is encoded again.
#ifndef FOLDCHECK_EXEC_INDUCTION_H
#define FOLDCHECK_EXEC_INDUCTION_H

#include "oracle/align/align.h"
#include "oracle/exec/slot.h"
#include "oracle/memory/model.h"

typedef struct Loop Loop;

typedef struct {
  uint32_t counter; // among the lanes of all slots
  Term bits;
} Limit;

typedef struct {
  const void *subject; // with `stage`, it names the loop
  uint32_t stage;
  ValueIds names;     // what a report calls each slot
  LIST(Limit) limits; // what its counters are compared with, where that is known beforehand
  // For each slot, NULL or a load that has just given its value. The array may be NULL.
  const Instr **loads;
  uint32_t factor; // in the target, how many of the source's trips one makes; 0 for one
  bool must_progress, needs_facts;
  bool sweeps;    // memory at its head is given by memory_start_sweeps
  bool is_led;    // the target says when it ends, so the ranges of its counters come from there
  bool is_silent; // no loop of the target keeps step with it, so it must end and leave no trace
} LoopShape;

// Changes the values on entry, one for each name, to those of any trip.
Loop *induction_begin(Step *step, LoopShape shape, Slot *slots);
LoopMemory *induction_memory(const Loop *loop);
// With the step on the edge back to the head, if there is one.
void induction_repeat(Step *step, Loop *loop, const Slot *slots);
// For the source, at the end of a first trip, with the values for the next: takes it to be defined
// on its first and last trips. `gate` is NULL, or a choice in the step's reach that changes no
// trip.
typedef struct {
  Term is_made; // NULL if it is not known
  OtherTrip trip;
} LastTrip;
LastTrip induction_foresee(Step *step, Loop *loop, const Slot *slots, Term gate);
void induction_end(Step *step, Loop *loop);

#endif
