#include "rewrites/prove/choices.h"

#include "oracle/ladder/matching.h"

enum { MOST_SPLITS = 4, CHOICES = VARIABLE_SOURCE_CHOICE | VARIABLE_TARGET_CHOICE };

// A condition under which a choice takes the place of a value, or NULL.
static Term choosing_condition(Term condition) {
  TermList subterms = term_subterms(condition->store->arena, condition);
  LIST_EACH (each, subterms) {
    Term term = *each;
    if (term->op != TERM_ITE || term->args[0]->mentions & VARIABLE_SOURCE_CHOICE)
      continue;
    for (uint32_t arm = 1; arm <= 2; arm++)
      if (term->args[arm]->op == TERM_VARIABLE && term->args[arm]->mentions & CHOICES)
        return term->args[0];
  }
  return NULL;
}

static Term assuming(Term condition, Term part, bool truth) {
  Arena *arena = condition->store->arena;
  TermMap replacements = {0};
  term_map_put(arena, &replacements, part, term_bool(condition->store, truth));
  return term_and(truth ? part : term_not(part), term_substitute(arena, &replacements, condition));
}

// The source may follow the target's choices, or act as if it had none to make.
static Term with_guesses(Term condition, TermList pairs) {
  if (!(condition->mentions & VARIABLE_SOURCE_CHOICE))
    return condition;
  Strategy strategy =
      strategy_guess(normaliser_new(condition->store), condition, pairs, FULL_EFFORT);
  Term following = strategy_apply(&strategy);
  for (uint32_t i = 0; i < strategy.choices.count; i++) {
    Strategy so_far = strategy;
    so_far.condition = strategy.choices.items[i]->variable->fallback;
    if (so_far.condition)
      strategy.answers[i] = strategy_apply(&so_far);
  }
  return term_and(following, strategy_apply(&strategy));
}

// Within one case a value is plainly itself or plainly a choice, so that its form shows.
static Term guess_by_cases(Term condition, TermList pairs, uint32_t splits) {
  Term part = splits < MOST_SPLITS ? choosing_condition(condition) : NULL;
  if (!part)
    return with_guesses(condition, pairs);
  Term chosen = guess_by_cases(assuming(condition, part, true), pairs, splits + 1);
  return term_or(chosen, guess_by_cases(assuming(condition, part, false), pairs, splits + 1));
}

Term guess_choices(Term condition, TermList pairs) { return guess_by_cases(condition, pairs, 0); }
