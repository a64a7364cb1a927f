// Decides conditions, cheapest method first: normalising, sampled inputs, all inputs where they
// are few, then circuits, and Z3 on integers and on floats.
#ifndef FOLDCHECK_LADDER_LADDER_H
#define FOLDCHECK_LADDER_LADDER_H

#include "oracle/solver/solver.h"
#include "oracle/support/map.h"
#include "oracle/term/normalise.h"

typedef enum {
  METHOD_LADDER,
  METHOD_NO_SOLVER,   // every rung below the solvers
  METHOD_SOLVER_ONLY, // straight to Z3: the baseline that the ladder is measured and tested against
} Method;

typedef struct {
  Terms *terms;
  Normaliser *normaliser;
  Method method;
  double deadline;    // on clock_seconds; 0 for none
  uint32_t resources; // for each query; 0 for no limit
  bool hasty;         // every rung gives up early, since other programs wait
  uint64_t tested;    // how many inputs it has tried
  uint32_t undecided_queries;
  bool doubted; // it met an input that it could neither confirm nor clear
  Map refuted_goals;
} Ladder;

// `seconds` is for all its queries together; 0 is no limit.
Ladder ladder_new(Terms *terms, Method method, double seconds, uint32_t resources);

bool ladder_is_spent(const Ladder *ladder);
// For a query that may take this share of the time that is left.
SolverLimits ladder_limits(const Ladder *ladder, double share);

// Is `condition` true for some values of its variables? ANSWER_SAT sets `*model`, which the
// reference interpreter has confirmed.
Answer ladder_exists(Ladder *ladder, Term condition, Assignment **model);
// Is it true for some inputs and choices of the target, whatever the source chooses? `pairs` may
// list terms two by two, one of the source and one of the target, that a match would make equal.
Answer ladder_refute(Ladder *ladder, Term condition, TermList pairs, Assignment **model);
// Does it hold at these inputs and choices of the target, whatever the source chooses? If not,
// the answer is ANSWER_UNSAT and `*witness`, unless NULL, has choices that falsify it.
Answer ladder_confirm(Ladder *ladder, Term condition, const Assignment *model,
                      Assignment **witness);

#endif
