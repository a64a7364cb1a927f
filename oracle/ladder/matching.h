// Strategies for the source: a term over the inputs and the target's choices for each choice of
// the source. Any strategy under which refinement cannot fail is a proof of it.
#ifndef FOLDCHECK_LADDER_MATCHING_H
#define FOLDCHECK_LADDER_MATCHING_H

#include "oracle/term/normalise.h"
#include "oracle/term/reference.h"

typedef struct {
  Arena *arena;
  Term condition;
  TermList pairs;   // as for ladder_refute
  TermList choices; // of the source, oldest first
  Term *answers;    // one for each
  TermList target_choices;
  uint64_t effort; // evaluations of a subterm that one call of strategy_improve may make
  uint64_t spent;  // by all calls
} Strategy;

enum { FULL_EFFORT = 1500000 };

// The first guess, from the choices' hints.
Strategy strategy_guess(Normaliser *normaliser, Term condition, TermList pairs, uint64_t effort);
// The condition with the answers in place of the source's choices.
Term strategy_apply(const Strategy *strategy);

typedef LIST(const Assignment *) Assignments;
// Changes answers one at a time while the condition then holds in fewer ways on `models`. Returns
// true if it ends up false on all of them.
bool strategy_improve(Strategy *strategy, Assignments models);
// Makes the answers equal `witness` on `model`, keeping those that already are.
void strategy_follow(Strategy *strategy, const Assignment *model, const Assignment *witness);

#endif
