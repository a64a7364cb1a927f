// A loop under induction (induction.h), for the files of this folder.
#ifndef FOLDCHECK_EXEC_LOOP_H
#define FOLDCHECK_EXEC_LOOP_H

#include "oracle/align/align.h"
#include "oracle/exec/induction.h"
#include "oracle/memory/model.h"
#include "oracle/memory/plan.h"

// What earlier encodings have shown of one carried value.
typedef struct {
  enum { CHANGES_MAYBE, CHANGES_NEVER, CHANGES_SURELY } changes;
  bool changes_object;
  bool leaves_memory; // it is not always what lies where it was loaded from
  Taint taint;
  uint32_t failed; // how many relations to the source it has turned out not to keep
  // From the first trip that was made.
  uint64_t shape;       // of the way in which it is updated; 0 until then
  int64_t stride;       // what a trip adds, if that is a constant; else 0
  TermOperator gathers; // the operator that takes it in
} Knowledge;

typedef struct Relation Relation;

// Something that holds at the head on every trip, as a condition on the `head` of carried values.
typedef struct {
  Term holds;
  const char *text;
  bool *is_struck; // in the plan
} Fact;
typedef LIST(Fact) Facts;

struct Loop {
  LoopShape shape;
  uint64_t key;
  LoopMemory *memory;
  const Function *function;
  const Loop *outer;  // the one around it, or NULL
  const Loop *source; // that a loop of the target keeps step with, or NULL
  CarriedValues carried;
  // For each of those:
  LIST(const char *) names;
  LIST(Knowledge *) knowledge;
  LIST(const Relation *) relations; // NULL for a value that follows from none of the source's
  LIST(const Instr *) loads;        // NULL unless it is taken to be what that load would give
  Taint *head_taints;

  Term entry_reach, entry_running;
  Term repeats, back_reach;       // where it goes round again; NULL for nowhere
  uint32_t first_term, last_term; // the ids of those that were made in the trip
  uint32_t first_note;
  uint32_t promise; // how strongly it is promised to end
  Facts facts;
};

static inline Aligner *step_aligner(const Step *step) { return step->run->encoding->aligner; }

// induction.c

// Whether the term is the same on every trip. That of a target's loop is asked with its source's.
bool is_rigid(const Step *step, const Loop *loop, Term term);
// For the report of a proof.
void note_invariant(const Step *step, const char *text);

// relations.c

// Fills in the head of a value of the target, and of any that go with it. False if it finds none.
bool relate_value(Step *step, Loop *loop, uint32_t index);
// Whether the value keeps its relation at the end of the trip.
bool keeps_relation(Step *step, const Loop *loop, uint32_t index);

// invariants.c

// For the source, at the end of the trip: finds the facts that hold, and assumes them.
void find_facts(Step *step, Loop *loop);
// For the target, at the head: assumes the facts that may hold.
void guess_facts(Step *step, Loop *loop);
// Strikes those from the plan that the trip has not kept.
void check_facts(Step *step, const Loop *loop);
// Whether a counter of the source surely brings its loop to an end.
bool surely_ends(Step *step, const Loop *loop);

#endif
