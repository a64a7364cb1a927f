// From the verdicts on a rule's cases to its own.
#include "rewrites/prove/search.h"

#include "rewrites/rules/modifiers.h"

#include <stdlib.h>

// Widths are swept in one order, so of two bounds the one that ends lower lies within the other.
static unsigned long last_width(const char *widths) {
  const char *end = strchr(widths, 0);
  while (end > widths && !strchr(",-", end[-1]))
    end--;
  return strtoul(end, NULL, 10);
}

// Both hold at some widths.
static bool is_weaker(const Proof *a, const Proof *b) {
  if (a->result.verdict == VERDICT_BOUNDED)
    return b->result.verdict != VERDICT_BOUNDED || last_width(a->widths) < last_width(b->widths);
  return a->result.verdict == VERDICT_PROVED && b->result.verdict == VERDICT_VACUOUS;
}

static void add_assumptions(Arena *arena, Strings *all, const Strings *more) {
  LIST_EACH (assumption, *more) {
    bool is_new = true;
    LIST_EACH (known, *all)
      is_new &= strcmp(*known, *assumption) != 0;
    if (is_new)
      LIST_PUSH(arena, *all, *assumption);
  }
}

Proof test_rule(Arena *arena, const Rule *rule, const CheckOptions *options) {
  RuleCases cases = rule_cases(arena, rule);
  Proof proof = {{VERDICT_TESTED}};
  // The cases with few flags are last, and make the plainest examples.
  for (uint32_t i = cases.count; i-- > 0 && proof.result.verdict == VERDICT_TESTED;)
    proof = test_case(arena, rule_case(arena, rule, &cases.items[i]), options);
  return proof;
}

static Proof prove_cases(Arena *arena, const Rule *rule, const CheckOptions *options) {
  RuleCases cases = rule_cases(arena, rule);
  Proof weakest = test_rule(arena, rule, options);
  if (verdict_is_fault(weakest.result.verdict))
    return weakest;
  Strings assumes = {0};
  const char *unswept = NULL; // past these widths, a case that never fired yet might
  for (uint32_t i = cases.count; i-- > 0;) {
    Proof proof = prove_case(arena, rule_case(arena, rule, &cases.items[i]), options);
    if (!proof.widths)
      return proof;
    if (proof.result.verdict == VERDICT_VACUOUS && strcmp(proof.widths, "all") != 0 &&
        rule_has_free_width(rule))
      unswept = proof.widths;
    add_assumptions(arena, &assumes, &proof.result.assumes);
    if (!weakest.widths || is_weaker(&proof, &weakest))
      weakest = proof;
  }
  Proof bound = {{VERDICT_BOUNDED, unswept ? arena_format(arena, "widths %s", unswept) : NULL,
                  .why = WHY_SHAPE_BOUND},
                 unswept};
  if (unswept && weakest.result.verdict != VERDICT_VACUOUS && is_weaker(&bound, &weakest))
    weakest = bound;
  weakest.result.assumes = assumes;
  return weakest;
}

Proof prove_rule(Arena *arena, const Rule *rule, const CheckOptions *options) {
  Proof proof = (rule->variables.count ? prove_cases : prove_case)(arena, rule, options);
  if (!rule->matcher || verdict_is_fault(proof.result.verdict))
    return proof;
  Proof ill_typed = find_ill_typed_target(arena, rule->matcher, rule, options);
  return verdict_is_fault(ill_typed.result.verdict) ? ill_typed : proof;
}
