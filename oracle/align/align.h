// Proof by alignment. The source runs first. Each value of the target is then replaced, as soon as
// it is made, by a value of the source that it provably refines, so that whatever follows is again
// one term on both sides. The solver sees only the neighbourhood of each difference.
//
// Every claim is proved only where the source is defined, which is all that refinement asks.
#ifndef FOLDCHECK_ALIGN_ALIGN_H
#define FOLDCHECK_ALIGN_ALIGN_H

#include "oracle/ladder/ladder.h"
#include "oracle/step/run.h"

typedef struct Aligner Aligner;

typedef enum {
  PROOF_GLANCE, // a guess that may well be false
  PROOF_LIKELY, // failure costs only time later
  PROOF_NEEDED,
} ProofEffort;

// What is given up in exchange for a stronger or a likelier proof.
typedef enum {
  // The source takes each undef that a phi or select may pass on to be the other arm.
  TACTIC_DROP_UNDEF = 1 << 0,
  // An operation in which two draws of one undef may meet is an unknown function.
  TACTIC_HIDE_REPEATS = 1 << 1,
  // Loops are given invariants beyond the equality of the two sides.
  TACTIC_INVARIANTS = 1 << 2,
  // Loops are taken trip for trip, however unlike they look.
  TACTIC_LOCKSTEP = 1 << 3,
} Tactic;

// What the solvers have said, which lasts from one encoding of a pair to the next.
typedef struct {
  Arena *arena;
  Map by_goal;
  uint32_t
      wasted[2]; // terms in deep queries since one last held: for other claims, and for guesses
} Answers;

Aligner *aligner_new(Terms *terms, const Run *source, const Ladder *budget, Answers *answers,
                     uint32_t tactics);
uint32_t aligner_tactics(const Aligner *aligner);
bool aligner_has_met_undef(const Aligner *aligner);

// Adds facts about the terms in `cone`, looking `reach` steps into their definitions.
typedef void (*LemmaSource)(void *context, TermList cone, uint32_t reach, TermList *lemmas);
void aligner_use_lemmas(Aligner *aligner, LemmaSource source, void *context);

// From here on it proves nothing, since the run is to be repeated or has failed. The first reason
// is kept.
void aligner_stop(Aligner *aligner, const char *reason);
// NULL while all has been proved.
const char *aligner_failure(const Aligner *aligner);

// These are the identity outside MODE_ALIGNED. They note a value of the source, and replace one of
// the target.
Lanes align_value(Step *step, Lanes value);
Term align_branch(Step *step, Term condition);
// Keeps the solver from looking into a term until it has to.
Term align_cut(const Step *step, Term term);
// Whether the two agree on a few samples.
bool align_looks_equal(const Step *step, Term a, Term b);
// One term for all that are plainly equal.
Term align_normal(const Step *step, Term term);
// The results of the step's instruction, as unknown functions of its operands.
void align_hide_results(Step *step);

// Whether `claim` is false wherever the step is live. In other modes, whether that is plain.
bool step_refutes(const Step *step, Term claim, ProofEffort effort);
// Where the bits of `target` are not some that `source` may have.
Term aligned_bits_differ(const Step *step, Term source, Term target);
// For an invariant: later claims may rely on `fact` where the step is live.
void align_assume(const Step *step, Term fact);

// The ids of the terms of one trip of a loop: the source's from `first` to `source_end`, and the
// target's from `target_first` on. `images` may say beforehand what some of them become.
typedef struct {
  uint32_t first, source_end, target_first;
  TermMap images;
} OtherTrip;
// The term with a new unknown in place of each that may differ from trip to trip.
Term on_other_trip(OtherTrip *trip, Term term);
// The source makes that trip where `is_made` holds, so what it has noted from `first_note` on is no
// undefined behaviour there either.
void assume_trip_is_defined(Aligner *aligner, OtherTrip *trip, uint32_t first_note, Term is_made);

// Fails unless the target is defined wherever the source is.
void align_undefined_behaviour(Aligner *aligner, const Run *target);

#endif
