#include "oracle/ladder/contradiction.h"

#include "oracle/term/walk.h"

typedef struct {
  Arena *arena;
  TermMap stated;  // to the constant that the condition needs each to be
  TermMap implied; // to a constant, or to the term itself where nothing follows
  TermList open;   // stated, but not by way of their arguments
} Facts;

static bool is_connective(Term term) {
  return term->width == 1 && (term->op == TERM_AND || term->op == TERM_OR || term->op == TERM_NOT);
}

// Returns false if one term is needed both ways.
static bool state(Facts *facts, Term condition) {
  LIST(Term) work = {0};
  LIST_PUSH(facts->arena, work, condition);
  term_map_put(facts->arena, &facts->stated, condition, term_bool(condition->store, true));
  while (work.count) {
    Term term = work.items[--work.count];
    Term value = term_map_get(&facts->stated, term);
    if (!is_connective(term))
      continue;
    if (term->op != TERM_NOT && (term->op == TERM_AND) != term_is_true(value)) {
      LIST_PUSH(facts->arena, facts->open, term);
      continue;
    }
    Term needed = term->op == TERM_NOT ? term_not(value) : value;
    for (uint32_t i = 0; i < term->arity; i++) {
      Term earlier = term_map_get(&facts->stated, term->args[i]);
      if (earlier && earlier != needed)
        return false;
      if (!earlier)
        LIST_PUSH(facts->arena, work, term->args[i]);
      term_map_put(facts->arena, &facts->stated, term->args[i], needed);
    }
  }
  return true;
}

static Term by_arguments(const Facts *facts, Term term) {
  Term first = term_map_get(&facts->implied, term->args[0]);
  if (term->op == TERM_NOT)
    return term_is_constant(first) ? term_not(first) : term;
  Term second = term_map_get(&facts->implied, term->args[1]);
  Term decisive = term_bool(term->store, term->op == TERM_OR);
  if (first == decisive || second == decisive)
    return decisive;
  return term_is_constant(first) && first == second ? first : term;
}

static const void *imply(void *context, Term term) {
  const Facts *facts = context;
  Term stated = term_map_get(&facts->stated, term);
  return stated ? stated : is_connective(term) ? by_arguments(facts, term) : term;
}

bool contradicts_itself(Arena *arena, Term condition) {
  Facts facts = {arena};
  if (!state(&facts, condition))
    return true;
  term_fold(arena, &facts.implied, condition, imply, &facts);
  LIST_EACH (term, facts.open)
    if (by_arguments(&facts, *term) == term_not(term_map_get(&facts.stated, *term)))
      return true;
  return false;
}
