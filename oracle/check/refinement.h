// States as one term that a target fails to refine a source.
#ifndef FOLDCHECK_CHECK_REFINEMENT_H
#define FOLDCHECK_CHECK_REFINEMENT_H

#include "oracle/memory/model.h"

// One lane of a parameter, as variables. The flags are false where the lane cannot be so.
typedef struct {
  Term bits, poison, undef;
  Term block; // of a pointer
} InputLane;

// Fill in `encoding` as run.h says, each run's `function` and `reading`, and the first group.
// It must not move once it is encoded.
typedef struct {
  Encoding encoding;
  Run source, target;
  Taint may_be_undef; // the places from which undef may come at all
  Taint undef_inputs; // those of them that may be so in this encoding

  World *world;
  LIST(InputLane) inputs; // the lanes of the source's parameters, end to end
  const Lanes *source_arguments;
  Term assumed;        // what valid inputs satisfy
  Term source_defined; // the input is valid, and the source has no undefined behaviour
  Term past_bound;     // the source is defined, but one side goes past a bound
  // Ways in which the target differs. They count only where `source_defined` holds.
  Term more_poisonous, other_value, other_memory;
  Term fails;     // it counts only if it holds for all the source's choices
  TermList pairs; // for ladder_refute
  // Where the model of memory and calls allows more than can happen. Only a counterexample to
  // `surely_fails` may be reported.
  Term doubt, surely_fails;
} Refinement;

// Returns NULL, or why the functions are `unsupported`.
const char *refinement_encode(Refinement *refinement);

// Why `doubt` holds in the model.
const char *refinement_doubt(const Refinement *refinement, const Assignment *model);

// The places for which a proof without undef does not carry over to undef. For any other, each
// value that the target shows comes from one draw, and the source may draw the same at every use. A
// freeze on either side ties uses together, and spoils that.
Taint refinement_needs_undef(const Refinement *refinement);
// The places from which LLVM's rules allow undef to come into the function.
Taint sources_of_undef(const Function *source);

#endif
