// The search at one typing.
#include "rewrites/prove/search.h"

#include "oracle/support/clock.h"

// The ladder reads 0 as no limit.
static const double LEAST_SECONDS = 0.001;

double search_seconds(const Search *search, double share) {
  double left = search->deadline - clock_seconds();
  return MAX(MIN(left, share * search->options.seconds), LEAST_SECONDS);
}

RuleQuery search_query(const Search *search, Terms *terms, const Family *family, Widths widths,
                       uint32_t mode) {
  return rule_query_as(terms, search->rule, family_typing(terms->arena, family, widths),
                       &search->options,
                       mode | (search->goal == GOAL_CERTAIN_FAULT ? QUERY_CERTAIN : 0));
}

static Term wrong_condition(const RuleQuery *query) {
  return term_and(term_and_not(query->fires, query->traps), query->fault);
}

Term goal_condition(Goal goal, const RuleQuery *query) {
  return goal == GOAL_USE ? term_and_not(query->fires, query->source_ub)
                          : term_or(query->traps, wrong_condition(query));
}

static Witness *read_witness(Arena *arena, const Rule *rule, const RuleQuery *query,
                             const Assignment *model) {
  Evaluator evaluator = {arena, model};
  Witness *witness = ARENA_NEW(arena, Witness);
  witness->traps = evaluate_holds(&evaluator, query->traps);
  witness->constants = ARENA_ARRAY(arena, Bits, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++)
    witness->constants[i] = bits_copy(arena, evaluate(&evaluator, query->constants[i]));
  witness->inputs = ARENA_ARRAY(arena, WitnessInput, rule->inputs.count);
  for (uint32_t i = 0; i < rule->inputs.count; i++)
    witness->inputs[i] = (WitnessInput){
        bits_copy(arena, evaluate(&evaluator, query->inputs[i].bits)),
        evaluate_holds(&evaluator, query->inputs[i].poison),
        evaluate_holds(&evaluator, query->inputs[i].undef), query->inputs[i].has_fact};
  return witness;
}

// A wrong result says more than a trap, so it is looked for first.
static Answer decide(Ladder *ladder, Goal goal, const RuleQuery *query, Assignment **model) {
  if (goal == GOAL_USE)
    return ladder_exists(ladder, goal_condition(goal, query), model);
  Assignment *trapping = NULL;
  Answer traps = ladder_exists(ladder, query->traps, &trapping);
  Answer wrong = ladder_refute(ladder, wrong_condition(query), query->pairs, model);
  if (wrong == ANSWER_SAT || traps == ANSWER_UNSAT)
    return wrong;
  *model = trapping;
  return traps;
}

static Answer search_typing(Search *search, Arena *scratch, const Family *family, Widths widths,
                            Method method, double seconds) {
  Terms *terms = terms_new(scratch);
  RuleQuery query = search_query(search, terms, family, widths, 0);
  if (query.assumes)
    search->assumes = query.assumes;
  if (query.unsupported) {
    search->unsupported = arena_string(search->arena, query.unsupported);
    return ANSWER_UNKNOWN;
  }
  Ladder ladder = ladder_new(terms, method, seconds, search->options.resources);
  Assignment *model = NULL;
  Answer answer = decide(&ladder, search->goal, &query, &model);
  if (answer == ANSWER_SAT) {
    Witness *witness = read_witness(search->arena, search->rule, &query, model);
    witness->family = family;
    witness->widths = widths;
    search->witness = witness;
  }
  return answer;
}

Answer search_at(Search *search, const Family *family, Widths widths, Method method,
                 double seconds) {
  Arena scratch = {0};
  Answer answer = search_typing(search, &scratch, family, widths, method, seconds);
  arena_free(&scratch);
  return answer;
}
