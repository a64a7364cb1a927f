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
  Term variable;
  Bits value;    // signed, and wide enough not to wrap
  bool is_width; // of a free type; that of a fixed one is a number like any other
} OpaqueLeaf;

typedef struct {
  const char *unsupported; // if not NULL, the rest means nothing
  Term *constants;         // by Rule.constants
  RuleInput *inputs;       // by Rule.inputs
  Term fires, traps;       // as in rule_evaluate_firing
  // The target does not refine the source, whatever the rule's condition. It is for ladder_refute,
  // with `pairs`.
  Term fault;
  TermList pairs;
  Term source_ub, source_poison; // the latter: every result is poison
  TermList readings; // for each unclear point, whether it is read in the least defined way
  LIST(OpaqueLeaf) opaque;
  const char *assumes; // what a proof from these terms rests on; may be NULL
} RuleQuery;

typedef enum {
  // A fault must be one under every reading of the unclear points, not just under some.
  QUERY_CERTAIN = 1 << 0,
  // Each literal and `width` that varies with a width is a variable, listed in `opaque`. Nothing
  // that the rule's author wrote can then fold away.
  QUERY_OPAQUE = 1 << 1,
} QueryMode;

// The typing need not be one that real tools take. `mode` has QueryMode bits.
RuleQuery rule_query_as(Terms *terms, const Rule *rule, Typing typing, const CheckOptions *options,
                        uint32_t mode);
static inline RuleQuery rule_query(Terms *terms, const Rule *rule, Typing typing,
                                   const CheckOptions *options) {
  return rule_query_as(terms, rule, typing, options, 0);
}

#endif
