// A rule at one typing, as terms. They come from the table of operations and from the rewriter's
// own evaluation of constants, so what is proved is what runs.
#ifndef FOLDCHECK_REWRITES_PROVE_QUERY_H
#define FOLDCHECK_REWRITES_PROVE_QUERY_H

#include "oracle/check/check.h"
#include "rewrites/rules/rule.h"

typedef struct {
  Term bits, poison;
  Term undef;    // it is undef in whole or in part
  bool has_fact; // the condition speaks of its bits, or of its being noundef
} RuleInput;

// A literal or a `width`, and the variable that stands for it.
typedef struct {
  const RuleNode *node;
  Term variable;
} OpaqueLeaf;

typedef struct {
  const char *unsupported; // if not NULL, the rest means nothing
  Term *constants;         // by Rule.constants
  RuleInput *inputs;       // by Rule.inputs
  Term fires, traps;       // as in rule_evaluate_firing
  // The target does not refine the source, whatever the rule's condition: under some reading of the
  // unclear points, and under all of them. Both are for ladder_refute, with `pairs`.
  Term fault, certain_fault;
  TermList pairs;
  Term source_ub, source_poison; // the latter: every result is poison
  LIST(OpaqueLeaf) opaque;
} RuleQuery;

// The typing need not be one that real tools take.
RuleQuery rule_query(Terms *terms, const Rule *rule, Typing typing, const CheckOptions *options);
// The same, but each literal and `width` of a free integer type is a variable, listed in `opaque`.
// Nothing that the rule's author wrote can then fold away in a manner that depends on the width.
RuleQuery rule_query_opaque(Terms *terms, const Rule *rule, Typing typing,
                            const CheckOptions *options);

#endif
