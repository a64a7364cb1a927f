// Values of a rule's constants, sorted by whether the rule is sound with them.
#ifndef FOLDCHECK_REWRITES_INFER_CASES_H
#define FOLDCHECK_REWRITES_INFER_CASES_H

#include "rewrites/prove/prove.h"

enum { MOST_SUBJECTS = 8 };

typedef struct {
  Typing typing;
  uint64_t values[MOST_SUBJECTS];
  bool is_good;
} Case;

// Values with which the source is always undefined or poison are neither good nor bad, and are
// left out.
typedef struct {
  Arena *arena;
  const Rule *rule;
  RuleNodes subjects; // what a condition may speak of: constants, and perhaps inputs
  LIST(Case) cases;
  uint32_t exhausted_width; // up to which every value of the subjects was tried
  bool is_partial;          // the solver could not sort some
  bool has_wide_good_case;  // at more than the 2 bits at which nearly anything is true
  const char *unsupported;
} Cases;

Cases cases_survey(Arena *arena, const Rule *rule, bool with_inputs);
// Adds the values of a fault of a variant of the rule. Returns false if they are too wide.
bool cases_add_fault(Cases *cases, const Proof *fault);
// Such as "A = 3, B = -1 at i4".
const char *case_text(const Cases *cases, const Case *sample);

// The value in each case of a node of a variant of the rule, or of its condition if `node` is NULL.
// Returns NULL if the variant ties together types that are apart in the rule.
uint64_t *cases_evaluate(const Cases *cases, const Rule *variant, const RuleNode *node);

#endif
