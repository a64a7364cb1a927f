// The state of a proof by alignment, for the files of this folder.
#ifndef FOLDCHECK_ALIGN_ALIGNER_H
#define FOLDCHECK_ALIGN_ALIGNER_H

#include "oracle/align/align.h"

// Where `guard` holds, the source is undefined if `atom` does.
typedef struct {
  Term atom, guard;
  TermList keys;          // the values that it speaks of
  uint32_t query, shared; // how many of them the cone of that query has
  bool is_general;        // it speaks of all trips of a loop
} Premise;
typedef LIST(Premise *) Premises;

struct Aligner {
  Terms *terms;
  Arena *arena;
  const Run *source;
  Ladder budget;
  Answers *answers;
  uint32_t tactics;
  const char *failure;
  LemmaSource lemmas;
  void *lemma_context;
  TermMap cuts;

  // values.c and simulate.c
  Normaliser *normaliser;
  TermMap samples, values_by_bits, values_by_operand, branches_by_reach, branches;
  Map values_by_signature, hidden;
  uint32_t values, position; // how many the source has, and the last that was matched
  uint32_t failed_guesses;
  bool is_guessing; // that two values are one, by their samples alone

  // choices.c
  Map choices, undefs;
  TermMap choice_of_term, undef_bits, without_undef;

  // premises.c
  bool adds_general, has_general;
  uint32_t notes_indexed, assumptions_indexed, queries;
  TermMap premise_of_atom, premises_by_key;
  Map bounds; // arithmetic.c
};

// simulate.c
enum { SAMPLE_COUNT = 4 };
// The term's values on a few inputs that are small, so that little overflows.
const Bits *simulate(Aligner *aligner, Term term);
uint64_t signature_of(Aligner *aligner, Term term);

// premises.c
void add_premise(Aligner *aligner, Term guard, Term condition);
// Takes in what the source has done since it was last called.
void index_premises(Aligner *aligner);
// The `most` that have most to do with the cone, as facts that hold within `context`.
TermList premises_about(Aligner *aligner, Term context, TermList cone, uint32_t most);
// Whether the source is undefined, by logic alone, where both hold.
bool is_premise(Aligner *aligner, Term context, Term atom);

// arithmetic.c
void index_bound(Aligner *aligner, Premise *premise);
void add_arithmetic_lemmas(Aligner *aligner, Term context, TermList cone, TermList *lemmas);

// prover.c
bool aligner_refutes(Aligner *aligner, Term context, Term claim, ProofEffort effort);

#endif
