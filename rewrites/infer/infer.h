// Finds the weakest condition under which a rule is sound.
//
// Constants are sorted into good and bad at small widths, a short formula that tells them apart is
// searched for, and the prover is asked about it; each counterexample joins the bad constants. The
// search only guesses: nothing is reported that the prover has not passed.
#ifndef FOLDCHECK_REWRITES_INFER_INFER_H
#define FOLDCHECK_REWRITES_INFER_INFER_H

#include "rewrites/prove/prove.h"

// What became of the condition that the rule came with.
typedef enum {
  GIVEN_NONE,
  GIVEN_KEPT,     // it is sound, and nothing weaker was found
  GIVEN_STRONGER, // it is sound, but stronger than it needs to be
  GIVEN_UNSOUND,
  GIVEN_UNDECIDED,
} GivenCondition;

typedef struct {
  const Rule *rule; // with the condition found; NULL if none was
  // Of that rule. Without one, a fault if no constants at all are good, and else why not.
  Proof proof;
  // The condition leaves out no good constants that were tried: all of them at the widths up to
  // `exhausted_width`, and samples above. With no condition left, it is weakest outright.
  bool is_weakest;
  uint32_t exhausted_width;
  GivenCondition given;
  const char
      *given_example;   // constants that it wrongly takes or needlessly leaves out; may be NULL
  bool is_narrow;       // only widths of 1 and 2 bits have constants that meet the condition
  const Rule *premises; // the rule without what was inferred
  Strings flag_notes;
} InferredRule;

// `options->seconds` is for each proof. Calls Z3. All of the result is in `arena`.
InferredRule infer_condition(Arena *arena, const Rule *rule, const CheckOptions *options);
// Fills in `flag_notes`, which takes further proofs.
void infer_flags(Arena *arena, InferredRule *inferred, const CheckOptions *options);
// Whether a rule with open predicates or flags is sound with the condition that it has. If not,
// infer a condition for each case (rules/modifiers.h).
bool infer_needs_no_cases(Arena *arena, const Rule *rule, const CheckOptions *options);

#endif
