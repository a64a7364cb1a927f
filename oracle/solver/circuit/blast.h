// Terms as circuits. The factors of a condition are required one by one, oldest first. A subterm
// that the patterns cannot tell from an earlier one, and that small queries show equal to it where
// the factors so far hold, takes that one's wires. What the two feed is then one circuit, where a
// plain solver would have to compare two.
#ifndef FOLDCHECK_SOLVER_CIRCUIT_BLAST_H
#define FOLDCHECK_SOLVER_CIRCUIT_BLAST_H

#include "oracle/solver/circuit/opaque.h"

typedef struct {
  Word word;
  Term term; // with merged subterms replaced; NULL for a word that is no term's
} Blasted;

// Fill in nothing. It must not move between blaster_begin and blaster_end.
typedef struct {
  Arena arena;
  Circuit circuit;
  Opaques opaques;
  Landmarks landmarks;
  TermMap blasted;
  TermList variables;
  LIST(Blasted) distinct;
  uint32_t failed_merges;
  bool rebuilds_terms;
} Blaster;

void blaster_begin(Blaster *blaster, SolverLimits limits);
void blaster_end(Blaster *blaster);

// Requires the condition. With `rebuilds_terms`, returns an equivalent one with merged subterms
// replaced.
Term blaster_require(Blaster *blaster, Term condition);
// What the circuit's latest model gives the variables and unknown functions.
Assignment *blaster_model(const Blaster *blaster, Arena *arena);

#endif
