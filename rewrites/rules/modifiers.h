// Predicates and flags that a rule leaves open, as in llvm.icmp<P> and llvm.add<F>.
//
// Giving each variable a value makes a case: a rule with nothing open, and the same nodes. The
// rewriter fires the case that it matched, and the prover proves every case.
#ifndef FOLDCHECK_REWRITES_RULES_MODIFIERS_H
#define FOLDCHECK_REWRITES_RULES_MODIFIERS_H

#include "rewrites/rules/rule.h"

enum { LIMIT_RULE_VARIABLES = 8, LIMIT_RULE_CASES = 1024 };

// By Rule.variables: a predicate, or a set of flags.
typedef struct {
  uint32_t of[LIMIT_RULE_VARIABLES];
} ModifierValues;
typedef LIST(ModifierValues) RuleCases;

// The predicate that gives the same answer with the operands exchanged.
uint32_t predicate_swapped(const Predicates *predicates, uint32_t predicate);
// The variable that an open predicate is made from.
uint32_t modifier_variable(const Modifier *modifier);
// The node's predicate if its variable is `value`. It is its own inverse.
uint32_t open_predicate_for(const RuleNode *node, uint32_t value);

// The cases that a proof needs, those with more flags first; none if they are past the limit. A
// case is left out if one with fewer flags in the source has the same target.
RuleCases rule_cases(Arena *arena, const Rule *rule);
// Returns the rule itself if nothing in it is open.
const Rule *rule_case(Arena *arena, const Rule *rule, const ModifierValues *values);
// Such as "eq.nuw+nsw", to go in a rule's name.
const char *rule_case_name(Arena *arena, const Rule *rule, const ModifierValues *values);

#endif
