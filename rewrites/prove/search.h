// Looking for widths, constants and inputs at which something is true of a rule. A proof is a
// search for a fault that comes back empty.
#ifndef FOLDCHECK_REWRITES_PROVE_SEARCH_H
#define FOLDCHECK_REWRITES_PROVE_SEARCH_H

#include "rewrites/prove/prove.h"
#include "rewrites/prove/query.h"
#include "rewrites/prove/typings.h"

typedef enum {
  GOAL_FAULT,         // it traps, or is wrong under some reading of the unclear points
  GOAL_CERTAIN_FAULT, // it traps, or is wrong under every reading
  GOAL_USE,           // it fires on a source that is defined
} Goal;

typedef struct {
  Bits bits;
  bool poison, undef, has_fact; // as in RuleInput
} WitnessInput;

typedef struct {
  const Family *family;
  Widths widths;
  Bits *constants;
  WitnessInput *inputs;
  bool traps;
} Witness;

typedef LIST(uint32_t) WidthList;

typedef struct {
  Arena *arena;
  const Rule *rule;
  Families families;
  CheckOptions options;
  Goal goal;
  double deadline; // on clock_seconds

  // Either of these ends the search.
  const Witness *witness;
  const char *unsupported;
  WidthList suspects;  // widths at which the solver could not rule the goal out
  const char *assumes; // as in RuleQuery
} Search;

static inline bool search_is_over(const Search *search) {
  return search->witness || search->unsupported;
}

// search.c
// What is left of the search's time, but at most `share` of all that it had.
double search_seconds(const Search *search, double share);
// `mode` is QUERY_OPAQUE or 0.
RuleQuery search_query(const Search *search, Terms *terms, const Family *family, Widths widths,
                       uint32_t mode);
Term goal_condition(Goal goal, const RuleQuery *query);
// At one typing, which must be TYPING_REAL.
Answer search_at(Search *search, const Family *family, Widths widths, Method method,
                 double seconds);

// all_widths.c. True if there is no witness at any width.
bool search_all_widths(Search *search);

// each_width.c
// Without a solver, at a spread of widths.
void search_briefly(Search *search);
// Width by width up to 64, and then at some larger ones. Returns the widths that have no witness,
// or NULL if it decided none; `*is_complete` says that time did not cut it short.
const char *search_each_width(Search *search, bool *is_complete);

// case.c. As prove_rule and test_rule, for a rule that leaves no predicate or flag open.
Proof prove_case(Arena *arena, const Rule *rule, const CheckOptions *options);
Proof test_case(Arena *arena, const Rule *rule, const CheckOptions *options);

// example.c. The fault that a witness shows, replayed; `unknown` if it does not hold up.
Proof replay_witness(Arena *arena, const Witness *witness, const CheckOptions *options);

#endif
