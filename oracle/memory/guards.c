// Settles one path condition from another by their shapes. Missing a case costs only larger terms.
#include "oracle/memory/state.h"

enum { MOST_STEPS = 400 };

static bool implies(Term known, Term wanted, uint32_t *steps) {
  if (known == wanted)
    return true;
  if (++*steps > MOST_STEPS)
    return false;
  if (known->op == TERM_AND)
    return implies(known->args[0], wanted, steps) || implies(known->args[1], wanted, steps);
  return known->op == TERM_OR && implies(known->args[0], wanted, steps) &&
         implies(known->args[1], wanted, steps);
}

static bool excludes(Term known, Term guard, uint32_t *steps) {
  if (guard->op == TERM_AND)
    return ++*steps <= MOST_STEPS &&
           (excludes(known, guard->args[1], steps) || excludes(known, guard->args[0], steps));
  return implies(known, term_not(guard), steps);
}

Term guard_given(Term known, Term guard) {
  if (term_is_constant(known) || term_is_constant(guard))
    return guard;
  if (implies(known, guard, &(uint32_t){0}))
    return term_like(guard, 1);
  return excludes(known, guard, &(uint32_t){0}) ? term_like(guard, 0) : guard;
}
