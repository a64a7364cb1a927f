#include "oracle/ladder/matching.h"

#include "oracle/ladder/goals.h"

enum { DEEPEST_INVERSION = 12 };

static bool same_purpose(Term a, Term b) {
  return a->width == b->width && a->variable->name && b->variable->name &&
         strcmp(a->variable->name, b->variable->name) == 0;
}

// Choices that have no answer yet count as zero.
static Term with_answers(const Strategy *strategy, Term term) {
  if (!(term->mentions & VARIABLE_SOURCE_CHOICE))
    return term;
  TermMap answers = {0};
  TermList mentioned = term_variables(strategy->arena, term, VARIABLE_SOURCE_CHOICE);
  uint32_t i = 0;
  LIST_EACH (choice, mentioned) {
    while (i < strategy->choices.count && strategy->choices.items[i]->id < (*choice)->id)
      i++;
    bool answered = i < strategy->choices.count && strategy->choices.items[i] == *choice &&
                    strategy->answers[i];
    term_map_put(strategy->arena, &answers, *choice,
                 answered ? strategy->answers[i] : term_like(*choice, 0));
  }
  return term_substitute_variables(strategy->arena, &answers, VARIABLE_SOURCE_CHOICE, term);
}

Term strategy_apply(const Strategy *strategy) {
  return with_answers(strategy, strategy->condition);
}

// The target's choice of the same purpose and subject, else the next of the same purpose.
static Term guess_answer(const Strategy *strategy, Normaliser *normaliser, Term choice,
                         TermMap *taken) {
  const Variable *variable = choice->variable;
  Term subject =
      variable->subject ? normalise(normaliser, with_answers(strategy, variable->subject)) : NULL;
  Term next = NULL;
  Term last = NULL;
  LIST_EACH (other, strategy->target_choices) {
    if (!same_purpose(choice, *other))
      continue;
    Term other_subject = (*other)->variable->subject;
    bool is_free = !term_map_get(taken, *other);
    if (subject && other_subject && normalise(normaliser, other_subject) == subject) {
      last = next = *other;
      if (is_free)
        break;
    } else if (!next && is_free) {
      next = *other;
    }
    last = *other;
  }
  if (next || last)
    return next ? next : last;
  return variable->fallback ? with_answers(strategy, variable->fallback) : term_like(choice, 0);
}

Strategy strategy_guess(Normaliser *normaliser, Term condition, TermList pairs, uint64_t effort) {
  Arena *arena = condition->store->arena;
  Strategy strategy = {.arena = arena,
                       .condition = condition,
                       .pairs = pairs,
                       .effort = effort,
                       .choices = term_variables(arena, condition, VARIABLE_SOURCE_CHOICE),
                       .target_choices = term_variables(arena, condition, VARIABLE_TARGET_CHOICE)};
  strategy.answers = ARENA_ARRAY(arena, Term, strategy.choices.count);
  TermMap taken = {0};
  for (uint32_t i = 0; i < strategy.choices.count; i++) {
    strategy.answers[i] = guess_answer(&strategy, normaliser, strategy.choices.items[i], &taken);
    term_map_put(arena, &taken, strategy.answers[i], strategy.answers[i]);
  }
  return strategy;
}

// A value for one argument of `term` that is likely to make it equal `wanted`.
static Term invert(const Strategy *strategy, Term term, uint32_t argument, Term wanted) {
  Term other = term->arity == 2 ? with_answers(strategy, term->args[1 - argument]) : NULL;
  uint32_t width = term->args[argument]->width;
  switch (term->op) {
  case TERM_NOT:
  case TERM_REVERSE:
    return term_unary(term->op, wanted);
  case TERM_XOR:
    return term_xor(wanted, other);
  case TERM_ADD:
    return term_sub(wanted, other);
  case TERM_SUB:
    return argument == 0 ? term_add(wanted, other) : term_sub(other, wanted);
  case TERM_SHL:
    return argument == 0 ? term_lshr(wanted, other) : NULL;
  case TERM_LSHR:
  case TERM_ASHR:
    return argument == 0 ? term_shl(wanted, other) : NULL;
  case TERM_UDIV:
  case TERM_SDIV:
    return argument == 0 ? term_mul(wanted, other) : NULL;
  case TERM_EQ:
    return term_ite(wanted, other, term_not(other));
  case TERM_EXTRACT: { // the other bits stay, since they may serve another lane
    Term whole = with_answers(strategy, term->args[0]);
    Term change = term_xor(wanted, term_extract(whole, term->parameter, term->width));
    return term_xor(whole, term_shl(term_zext(change, width), term_like(whole, term->parameter)));
  }
  case TERM_CONCAT:
    return term_extract(wanted, argument == 0 ? other->width : 0, width);
  default:
    return width <= wanted->width ? term_trunc(wanted, width) : NULL;
  }
}

typedef struct {
  Strategy *strategy;
  Assignments models;
  TermList goals;
  TermMap proposals; // from a choice to a TermList
  Arena scratch;
  uint64_t work;
} Search;

static void propose(Search *search, Term choice, Term answer) {
  Arena *arena = search->strategy->arena;
  TermList *answers = term_map_get(&search->proposals, choice);
  if (!answers) {
    answers = ARENA_NEW(arena, TermList);
    term_map_put(arena, &search->proposals, choice, answers);
  }
  LIST_EACH (earlier, *answers)
    if (*earlier == answer)
      return;
  LIST_PUSH(arena, *answers, answer);
}

static void propose_inverses(Search *search, Term term, Term wanted, uint32_t depth) {
  search->work += 10;
  if (term->op == TERM_VARIABLE)
    propose(search, term, wanted);
  for (uint32_t i = 0; i < term->arity && depth < DEEPEST_INVERSION &&
                       search->work < MAX(search->strategy->effort / 50, 300);
       i++) {
    Term inverse = term->args[i]->mentions & VARIABLE_SOURCE_CHOICE
                       ? invert(search->strategy, term, i, wanted)
                       : NULL;
    if (inverse)
      propose_inverses(search, term->args[i], inverse, depth + 1);
  }
}

// Setting a choice to what it is combined or compared with often settles an operation.
static void propose_neighbours(Search *search, Term term) {
  for (uint32_t i = 0; term->arity == 2 && i < 2; i++) {
    Term choice = term->args[i]->op == TERM_ITE ? term->args[i]->args[1] : term->args[i];
    if (choice->op == TERM_VARIABLE && choice->mentions & VARIABLE_SOURCE_CHOICE &&
        choice->width == term->args[1 - i]->width)
      propose(search, choice, with_answers(search->strategy, term->args[1 - i]));
  }
}

static void gather_proposals(Search *search, const TermList *subterms) {
  const Strategy *strategy = search->strategy;
  search->proposals = (TermMap){0};
  LIST_EACH (choice, strategy->choices) {
    LIST_EACH (other, strategy->target_choices)
      if (same_purpose(*choice, *other))
        propose(search, *choice, *other);
    // Rewrites move a negation onto undef, which is its own.
    Term answer = with_answers(strategy, *choice);
    if ((*choice)->mentions & VARIABLE_UNDEF && !term_is_constant(answer)) {
      propose(search, *choice, term_xor(answer, term_signed_min(answer)));
      propose(search, *choice, term_neg(answer));
    }
    if ((*choice)->variable->fallback)
      propose(search, *choice, with_answers(strategy, (*choice)->variable->fallback));
  }
  uint64_t work = search->work;
  search->work = 0;
  for (uint32_t i = 0; i + 1 < strategy->pairs.count; i += 2)
    if (strategy->pairs.items[i]->mentions & VARIABLE_SOURCE_CHOICE)
      propose_inverses(search, strategy->pairs.items[i], strategy->pairs.items[i + 1], 0);
  search->work += work;
  LIST_EACH (term, *subterms)
    propose_neighbours(search, *term);
  LIST_EACH (choice, strategy->choices) {
    Term extremes[] = {term_like(*choice, 0), term_like(*choice, -1), term_like(*choice, 1),
                       term_signed_min(*choice), term_signed_max(*choice)};
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
      propose(search, *choice, extremes[i]);
  }
}

// How many goals hold, over all the models. Stops counting at `enough`.
static uint32_t count_failures(Search *search, uint32_t enough) {
  const Strategy *strategy = search->strategy;
  uint32_t failures = 0;
  for (uint32_t model = search->models.count; model-- > 0 && failures < enough;) {
    arena_reset(&search->scratch);
    Evaluator evaluator = {.arena = &search->scratch, .assignment = search->models.items[model]};
    for (uint32_t i = 0; i < strategy->choices.count; i++) {
      Bits value = evaluate(&evaluator, strategy->answers[i]);
      term_map_put(evaluator.arena, &evaluator.values, strategy->choices.items[i],
                   ARENA_COPY(evaluator.arena, &value, 1));
    }
    LIST_EACH (goal, search->goals)
      failures += evaluate_holds(&evaluator, *goal);
    search->work += evaluator.values.count;
  }
  return failures;
}

// Tries the answer for one choice, or for all of its purpose. Keeps it if that lowers `*failures`.
static void try_answer(Search *search, uint32_t index, Term answer, bool for_all,
                       uint32_t *failures) {
  Strategy *strategy = search->strategy;
  Term *before = strategy->answers;
  strategy->answers = ARENA_COPY(strategy->arena, before, strategy->choices.count);
  uint32_t changes = 0;
  for (uint32_t i = 0; i < strategy->choices.count; i++)
    if (i == index ||
        (for_all && same_purpose(strategy->choices.items[i], strategy->choices.items[index]))) {
      changes += strategy->answers[i] != answer;
      strategy->answers[i] = answer;
    }
  uint32_t now = changes > (uint32_t)for_all ? count_failures(search, *failures) : *failures;
  if (now < *failures)
    *failures = now;
  else
    strategy->answers = before;
}

// Exchanges the answers of two choices of one purpose, as when operands were commuted.
static void try_exchanges(Search *search, uint32_t index, uint32_t *failures) {
  Strategy *strategy = search->strategy;
  for (uint32_t other = 0; other < index && *failures && search->work < strategy->effort; other++) {
    Term *before = strategy->answers;
    if (before[other] == before[index] ||
        !same_purpose(strategy->choices.items[other], strategy->choices.items[index]))
      continue;
    strategy->answers = ARENA_COPY(strategy->arena, before, strategy->choices.count);
    strategy->answers[other] = before[index];
    strategy->answers[index] = before[other];
    uint32_t now = count_failures(search, *failures);
    if (now < *failures)
      *failures = now;
    else
      strategy->answers = before;
  }
}

bool strategy_improve(Strategy *strategy, Assignments models) {
  Search search = {.strategy = strategy,
                   .models = models,
                   .goals = split_goals(strategy->arena, strategy->condition)};
  TermList subterms = term_subterms(strategy->arena, strategy->condition);
  uint32_t failures = count_failures(&search, UINT32_MAX);
  for (uint32_t before = UINT32_MAX;
       failures && failures < before && search.work < strategy->effort;) {
    before = failures;
    gather_proposals(&search, &subterms);
    for (uint32_t i = strategy->choices.count; i-- > 0;) {
      const TermList *answers = term_map_get(&search.proposals, strategy->choices.items[i]);
      try_exchanges(&search, i, &failures);
      for (uint32_t k = 0; k < 2 * answers->count && failures && search.work < strategy->effort;
           k++)
        try_answer(&search, i, answers->items[k / 2], k % 2, &failures);
    }
  }
  strategy->spent += search.work;
  arena_free(&search.scratch);
  return failures == 0;
}

void strategy_follow(Strategy *strategy, const Assignment *model, const Assignment *witness) {
  Evaluator evaluator = {.arena = strategy->arena, .assignment = model};
  strategy->answers = ARENA_COPY(strategy->arena, strategy->answers, strategy->choices.count);
  for (uint32_t i = 0; i < strategy->choices.count; i++) {
    Term choice = strategy->choices.items[i];
    Bits value = assignment_get(witness, choice->variable);
    if (!bits_equal(evaluate(&evaluator, strategy->answers[i]), value))
      strategy->answers[i] = term_constant(choice->store, value);
  }
}
