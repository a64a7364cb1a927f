// The neighbourhood of a claim. A query holds the claim down to some depth, with a free variable
// for each value below that, and the premises and lemmas that speak of what it holds. Leaving
// things out only adds solutions, so `unsat` stands.
#ifndef FOLDCHECK_ALIGN_QUERY_H
#define FOLDCHECK_ALIGN_QUERY_H

#include "oracle/align/aligner.h"

typedef struct {
  ProofEffort effort;         // the least at which it is tried
  uint32_t depth, most_terms; // the depth counts cuts
  uint32_t premises, rounds;  // of taking in premises and lemmas
  uint32_t reach, resources;  // into definitions; of the solver
  bool opens_conditions;      // a condition within the claim counts as no cut
  bool climbs;                // it goes up the whole ladder
} Level;

typedef struct {
  Aligner *aligner;
  const Level *level;
  Arena arena;
  TermMap inside, met, facts;
  TermList cone; // what was met, nearest first
  TermList roots;
  TermList branches; // the nearest that select among the claim's values
  Terms *copy;
  TermMap images;
  Map functions;
} Query;

// Fills in a query that has its aligner and level. Returns the goal, which is made of `copy`.
Term build_query(Query *query, Term context, Term claim);

#endif
