// Changed copies of a rule. They are printed and parsed again, so what is proved of one holds of
// the text that the user is shown.
#ifndef FOLDCHECK_REWRITES_INFER_VARIANT_H
#define FOLDCHECK_REWRITES_INFER_VARIANT_H

#include "rewrites/prove/prove.h"

// The parts of the condition that && joins.
RuleNodes rule_conjuncts(Arena *arena, const Rule *rule);

// The rule with these conjuncts of its own, and `more` before them, which may be NULL. Returns NULL
// if that does not parse. The copy's nodes are the caller's to change.
const Rule *rule_with_condition(Arena *arena, const Rule *rule, const char *more, RuleNodes kept);

static inline bool proof_is_sound(const Proof *proof) {
  return proof->result.verdict == VERDICT_PROVED || proof->result.verdict == VERDICT_BOUNDED;
}

// What the target may carry beyond its flags, and which of them the condition is there for.
// `premises` is the rule without the part of its condition that was inferred.
Strings describe_flags(Arena *arena, const Rule *rule, const Rule *premises,
                       const CheckOptions *options);

#endif
