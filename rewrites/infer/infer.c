#include "rewrites/infer/infer.h"

#include "rewrites/infer/formula.h"
#include "rewrites/infer/variant.h"
#include "rewrites/rules/functions.h"

enum { MOST_GUESSES = 8 };

typedef struct {
  Arena *arena;
  const CheckOptions *options;
  const Rule *base; // with only the premises: the conjuncts that speak of inputs or of uses
  Cases cases;
  InferredRule result;
} Inferrer;

static bool is_fault(const Proof *proof) { return verdict_is_fault(proof->result.verdict); }

static Proof judge(Arena *arena, const Rule *rule, const CheckOptions *options) {
  Proof proof = test_rule(arena, rule, options);
  return is_fault(&proof) ? proof : prove_rule(arena, rule, options);
}

static const Rule *with_formula(const Inferrer *inferrer, const char *formula) {
  if (!formula)
    return inferrer->base;
  return rule_with_condition(inferrer->arena, inferrer->base, formula,
                             rule_conjuncts(inferrer->arena, inferrer->base));
}

static bool fails_only_with_undef(const Inferrer *inferrer, const Rule *rule) {
  CheckOptions defined = *inferrer->options;
  defined.undef_inputs = false;
  return rule->is_llvm && inferrer->options->undef_inputs &&
         !verdict_is_fault(test_rule(inferrer->arena, rule, &defined).result.verdict);
}

static const Rule *with_defined_inputs(Arena *arena, const Rule *rule) {
  const char *premises = NULL;
  LIST_EACH (input, rule->inputs)
    premises = arena_format(arena, "%s%snoundef(%s)", premises ? premises : "",
                            premises ? " && " : "", (*input)->name);
  return rule_with_condition(arena, rule, premises, rule_conjuncts(arena, rule));
}

// Makes it the result if it is sound. Either way the proof is left there.
static bool try_rule(Inferrer *inferrer, const Rule *rule) {
  InferredRule *result = &inferrer->result;
  if (!rule) {
    result->proof = (Proof){{VERDICT_UNKNOWN, "the condition found is too long for the rule"}};
    return false;
  }
  result->proof = judge(inferrer->arena, rule, inferrer->options);
  if (is_fault(&result->proof) && fails_only_with_undef(inferrer, rule)) {
    const Rule *guarded = with_defined_inputs(inferrer->arena, rule);
    rule = guarded ? guarded : rule;
    result->proof = judge(inferrer->arena, rule, inferrer->options);
  }
  result->rule = proof_is_sound(&result->proof) ? rule : NULL;
  return result->rule != NULL;
}

static void guess_until_proved(Inferrer *inferrer) {
  InferredRule *result = &inferrer->result;
  for (uint32_t guess = 0; guess < MOST_GUESSES; guess++) {
    Formula formula = find_formula(&inferrer->cases);
    if (!formula.text)
      return;
    if (try_rule(inferrer, with_formula(inferrer, formula.text))) {
      result->is_weakest = formula.is_exact && !inferrer->cases.is_partial;
      return;
    }
    bool learned = cases_add_fault(&inferrer->cases, &result->proof);
    if (learned && guess + 1 < MOST_GUESSES)
      continue;
    if (formula.simplest)
      try_rule(inferrer, with_formula(inferrer, formula.simplest));
    return;
  }
}

static bool has_good_case(const Cases *cases) {
  LIST_EACH (sample, cases->cases)
    if (sample->is_good)
      return true;
  return false;
}

// Facts about inputs are the second resort, since a compiler can seldom establish them.
static void search(Inferrer *inferrer) {
  InferredRule *result = &inferrer->result;
  Proof fault = result->proof;
  Cases *cases = &inferrer->cases;
  *cases = cases_survey(inferrer->arena, inferrer->base, false);
  if (!cases->has_wide_good_case && inferrer->base->inputs.count && !cases->unsupported) {
    if (try_rule(inferrer, with_defined_inputs(inferrer->arena, inferrer->base)))
      return;
    result->proof = fault;
    Cases with_inputs = cases_survey(inferrer->arena, inferrer->base, true);
    if (with_inputs.has_wide_good_case)
      *cases = with_inputs;
  }
  if (cases->unsupported) {
    result->proof = (Proof){{VERDICT_UNSUPPORTED, cases->unsupported}};
    return;
  }
  cases_add_fault(cases, &fault);
  result->exhausted_width = cases->exhausted_width;
  result->is_narrow = !cases->has_wide_good_case;
  guess_until_proved(inferrer);
  if (!result->rule && has_good_case(cases) && !verdict_is_undecided(result->proof.result.verdict))
    result->proof = (Proof){{VERDICT_UNKNOWN, "no short condition that makes it sound was found"}};
}

static bool counts_uses(const RuleNode *node) {
  return node_is_function(node, FUNCTION_ONE_USE) ||
         (node_is_function(node, FUNCTION_NOT) && counts_uses(node->args.items[0]));
}

// Counts of uses stay: they are there for profit, not for soundness. Returns the last one dropped.
static const char *drop_needless_facts(Inferrer *inferrer) {
  InferredRule *result = &inferrer->result;
  const char *dropped = NULL;
  for (uint32_t i = rule_conjuncts(inferrer->arena, result->rule).count; i-- > 0;) {
    RuleNodes conjuncts = rule_conjuncts(inferrer->arena, result->rule);
    const RuleNode *fact = conjuncts.items[i];
    if (fact->is_constant || counts_uses(fact))
      continue;
    LIST_REMOVE(conjuncts, i);
    const Rule *rule = rule_with_condition(inferrer->arena, result->rule, NULL, conjuncts);
    Proof proof =
        rule ? judge(inferrer->arena, rule, inferrer->options) : (Proof){{VERDICT_UNKNOWN}};
    if (!proof_is_sound(&proof))
      continue;
    result->rule = rule;
    result->proof = proof;
    const char *text = rule_node_text(inferrer->arena, inferrer->base, fact);
    const Rule *base = inferrer->base;
    if (base->condition && strstr(rule_node_text(inferrer->arena, base, base->condition), text))
      dropped = text;
  }
  return dropped;
}

static RuleNodes conjuncts_of_kind(Arena *arena, const Rule *rule, bool on_constants) {
  RuleNodes conjuncts = rule_conjuncts(arena, rule);
  for (uint32_t i = conjuncts.count; i-- > 0;)
    if (conjuncts.items[i]->is_constant != on_constants)
      LIST_REMOVE(conjuncts, i);
  return conjuncts;
}

static const uint64_t *truths_of(const Inferrer *inferrer, const Rule *rule) {
  RuleNodes conjuncts = conjuncts_of_kind(inferrer->arena, rule, true);
  return cases_evaluate(&inferrer->cases,
                        rule_with_condition(inferrer->arena, rule, NULL, conjuncts), NULL);
}

// A sound condition gives way only to one that takes all of its good cases, and more.
static void compare_with_sound(Inferrer *inferrer, const Rule *given, const Proof *proof) {
  InferredRule *result = &inferrer->result;
  const Cases *cases = &inferrer->cases;
  const uint64_t *old = truths_of(inferrer, given);
  const uint64_t *new = result->rule ? truths_of(inferrer, result->rule) : NULL;
  const Case *gained = NULL;
  bool loses = !new, is_exact = old && cases->cases.count && !cases->is_partial;
  for (uint32_t i = 0; old && i < cases->cases.count; i++) {
    const Case *sample = &cases->cases.items[i];
    is_exact &= old[i] || !sample->is_good;
    if (new && sample->is_good) {
      loses |= old[i] && !new[i];
      gained = new[i] && !old[i] ? sample : gained;
    }
  }
  if (result->rule == inferrer->base || (gained && !loses)) {
    result->given = GIVEN_STRONGER;
    result->given_example = gained ? case_text(cases, gained) : NULL;
  } else {
    *result = (InferredRule){given, *proof, is_exact, cases->exhausted_width, GIVEN_KEPT};
  }
}

static void judge_given(Inferrer *inferrer, const Rule *given) {
  InferredRule *result = &inferrer->result;
  if (!conjuncts_of_kind(inferrer->arena, given, true).count) {
    result->given = result->rule == inferrer->base ? GIVEN_KEPT : GIVEN_UNSOUND;
    return;
  }
  Proof proof = judge(inferrer->arena, given, inferrer->options);
  if (proof_is_sound(&proof) || (proof.result.verdict == VERDICT_VACUOUS && result->rule)) {
    compare_with_sound(inferrer, given, &proof);
    return;
  }
  result->given = is_fault(&proof) ? GIVEN_UNSOUND : GIVEN_UNDECIDED;
  Cases *cases = &inferrer->cases;
  if (is_fault(&proof) && cases->rule && given->types.count >= cases->rule->types.count &&
      truths_of(inferrer, given) && cases_add_fault(cases, &proof))
    result->given_example = case_text(cases, &LIST_LAST(cases->cases));
}

InferredRule infer_condition(Arena *arena, const Rule *rule, const CheckOptions *options) {
  // In a copy, the constants and types are in the order in which every other copy has them.
  const Rule *given = rule_with_condition(arena, rule, NULL, rule_conjuncts(arena, rule));
  const Rule *base =
      given ? rule_with_condition(arena, given, NULL, conjuncts_of_kind(arena, given, false))
            : NULL;
  if (!base)
    return (InferredRule){.proof = {{VERDICT_UNSUPPORTED, "a type that only the condition gives"}}};
  Inferrer inferrer = {arena, options, base, {arena, base}};
  InferredRule *result = &inferrer.result;
  if (try_rule(&inferrer, base))
    result->is_weakest = result->rule == base;
  else if (result->proof.typing) // it has a counterexample, if only under one reading
    search(&inferrer);
  if (given->condition)
    judge_given(&inferrer, given);
  if (!result->rule)
    return *result;
  bool needs_condition = result->rule != base;
  const char *dropped = drop_needless_facts(&inferrer);
  if (dropped && result->given == GIVEN_KEPT) {
    result->given = GIVEN_STRONGER;
    result->given_example = arena_format(arena, "where %s does not hold", dropped);
  }
  result->premises = needs_condition ? base : result->rule;
  return *result;
}

void infer_flags(Arena *arena, InferredRule *inferred, const CheckOptions *options) {
  if (inferred->rule)
    inferred->flag_notes = describe_flags(arena, inferred->rule, inferred->premises, options);
}

bool infer_needs_no_cases(Arena *arena, const Rule *rule, const CheckOptions *options) {
  Proof proof = judge(arena, rule, options);
  return proof_is_sound(&proof);
}
