// Conditions that must hold for all choices of the source (ladder.h). Strategies for the source
// are refined against counterexamples; Z3's own quantifiers are the last resort.
#include "oracle/ladder/ladder.h"
#include "oracle/ladder/matching.h"

enum { MOST_ROUNDS = 24, HASTY_ROUNDS = 4, HASTY_EFFORT = 3000 };

typedef struct {
  Evaluator evaluator;
  TermMap images;
} Fixing;

static Term fix_application(const Assignment *model, Term term, const Term *args) {
  Term value = term_like(term, 0);
  LIST_EACH (point, model->points) {
    if (point->function != term->variable)
      continue;
    Term matches = term_bool(term->store, true);
    for (uint32_t i = 0; i < term->arity; i++)
      matches = term_and(matches, term_eq(args[i], term_constant(term->store, point->args[i])));
    value = term_ite(matches, term_constant(term->store, point->value), value);
  }
  return value;
}

static const void *fix_all_but_source(void *context, Term term) {
  Fixing *fixing = context;
  if (!(term->mentions & VARIABLE_SOURCE_CHOICE))
    return term_constant(term->store, evaluate(&fixing->evaluator, term));
  Term args[3];
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&fixing->images, term->args[i]);
  return term->op == TERM_APPLY ? fix_application(fixing->evaluator.assignment, term, args)
                                : term_rebuild(term, args);
}

Answer ladder_confirm(Ladder *ladder, Term condition, const Assignment *model,
                      Assignment **witness) {
  Arena *arena = ladder->terms->arena;
  if (!witness && !assignment_satisfies(model, condition))
    return ANSWER_UNSAT;
  if (!witness && !(condition->mentions & VARIABLE_SOURCE_CHOICE))
    return ANSWER_SAT;
  Fixing fixing = {.evaluator = {.arena = arena, .assignment = model}};
  Term fixed = term_fold(arena, &fixing.images, condition, fix_all_but_source, &fixing);
  uint64_t tested = ladder->tested;
  Assignment *choices;
  Answer matches = ladder_exists(ladder, term_not(fixed), &choices);
  ladder->tested = tested;
  if (witness)
    *witness = choices;
  return matches == ANSWER_SAT     ? ANSWER_UNSAT
         : matches == ANSWER_UNSAT ? ANSWER_SAT
                                   : ANSWER_UNKNOWN;
}

static Answer refine_strategies(Ladder *ladder, Term condition, TermList pairs,
                                Assignment **model) {
  Strategy strategy = strategy_guess(ladder->normaliser, condition, pairs,
                                     ladder->hasty ? HASTY_EFFORT : FULL_EFFORT);
  Assignments models = {0};
  Term beats_all = strategy_apply(&strategy);
  for (int round = 0; round < MOST_ROUNDS; round++) {
    Answer answer = ladder_exists(ladder, beats_all, model);
    if (answer != ANSWER_SAT)
      return answer;
    Assignment *witness;
    answer = ladder_confirm(ladder, condition, *model, &witness);
    if (answer == ANSWER_SAT)
      return answer;
    if (ladder_is_spent(ladder) ||
        (ladder->hasty && (round == HASTY_ROUNDS || strategy.spent > HASTY_EFFORT)))
      break;
    LIST_PUSH(strategy.arena, models, *model);
    if (strategy_improve(&strategy, models)) {
      beats_all = round < MOST_ROUNDS / 3 ? strategy_apply(&strategy)
                                          : term_and(beats_all, strategy_apply(&strategy));
      continue;
    }
    // No one strategy serves every input, so the source may pick among several.
    beats_all = term_and(beats_all, strategy_apply(&strategy));
    models = (Assignments){0};
    LIST_PUSH(strategy.arena, models, *model);
    if (!strategy_improve(&strategy, models)) {
      if (answer == ANSWER_UNKNOWN)
        break;
      strategy_follow(&strategy, *model, witness);
    }
    beats_all = term_and(beats_all, strategy_apply(&strategy));
    models.count = 0;
  }
  ladder->doubted = true;
  return ANSWER_UNKNOWN;
}

Answer ladder_refute(Ladder *ladder, Term condition, TermList pairs, Assignment **model) {
  if (!(condition->mentions & VARIABLE_SOURCE_CHOICE))
    return ladder_exists(ladder, condition, model);
  Answer answer = ladder->method == METHOD_SOLVER_ONLY
                      ? ANSWER_UNKNOWN
                      : refine_strategies(ladder, condition, pairs, model);
  if (answer != ANSWER_UNKNOWN || ladder->method == METHOD_NO_SOLVER || ladder_is_spent(ladder))
    return answer;
  *model = assignment_new(ladder->terms->arena);
  Term query =
      ladder->method == METHOD_SOLVER_ONLY ? condition : normalise(ladder->normaliser, condition);
  answer = solve_quantified(query, ladder_limits(ladder, 0.9), *model);
  if (answer == ANSWER_SAT && ladder_confirm(ladder, condition, *model, NULL) != ANSWER_SAT)
    return ANSWER_UNKNOWN;
  return answer;
}
