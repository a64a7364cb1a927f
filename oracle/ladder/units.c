#include "oracle/ladder/units.h"

#include "oracle/term/walk.h"

enum { MOST_ROUNDS = 5 };

static void add_factors(Arena *arena, Term goal, TermList *factors) {
  TermList pending = term_operands(arena, TERM_AND, goal);
  while (pending.count) {
    Term factor = pending.items[--pending.count];
    if (factor->op != TERM_NOT || factor->args[0]->op != TERM_OR) {
      LIST_PUSH(arena, *factors, factor);
      continue;
    }
    TermList parts = term_operands(arena, TERM_OR, factor->args[0]);
    LIST_EACH (part, parts) {
      TermList inner = term_operands(arena, TERM_AND, term_not(*part));
      LIST_EACH (each, inner)
        LIST_PUSH(arena, pending, *each);
    }
  }
  term_list_sort(factors);
}

static Term atom_of(Term factor) { return factor->op == TERM_NOT ? factor->args[0] : factor; }

// No variable is both replaced and a replacement, so one substitution settles them all.
static void note_equation(Arena *arena, Term factor, TermMap *known, TermMap *replacements) {
  if (factor->op != TERM_EQ || factor->args[0]->arity || factor->args[1]->arity)
    return;
  int side = factor->args[0]->op != TERM_VARIABLE;
  Term variable = factor->args[side], other = factor->args[!side];
  if (term_map_get(known, variable) || term_map_get(replacements, variable) ||
      term_map_get(known, other))
    return;
  term_map_put(arena, known, variable, other);
  term_map_put(arena, replacements, other, other);
}

static bool occurs(Arena *arena, Term variable, Term term) {
  TermList variables = term_variables(arena, term, variable->mentions);
  LIST_EACH (other, variables)
    if (*other == variable)
      return true;
  return false;
}

// Puts its definition in place of the first variable that a factor defines.
static Term with_definition(Arena *arena, Term goal) {
  TermList factors = {0};
  add_factors(arena, goal, &factors);
  LIST_EACH (factor, factors)
    for (int side = 0; (*factor)->op == TERM_EQ && side < 2; side++) {
      Term variable = (*factor)->args[side], other = (*factor)->args[!side];
      if (variable->op != TERM_VARIABLE || !other->arity || occurs(arena, variable, other))
        continue;
      TermMap known = {0};
      term_map_put(arena, &known, variable, other);
      return term_substitute(arena, &known, goal);
    }
  return goal;
}

static Term propagate_once(Arena *arena, Term goal) {
  TermList factors = {0};
  TermMap known = {0}, replacements = {0};
  add_factors(arena, goal, &factors);
  LIST_EACH (factor, factors)
    if (!term_is_constant(*factor))
      term_map_put(arena, &known, atom_of(*factor), term_like(goal, atom_of(*factor) == *factor));
  LIST_EACH (factor, factors)
    note_equation(arena, *factor, &known, &replacements);
  Term all = term_like(goal, 1);
  LIST_EACH (factor, factors) {
    Term atom = atom_of(*factor), args[3] = {0};
    for (uint32_t i = 0; i < atom->arity; i++)
      args[i] = term_substitute(arena, &known, atom->args[i]);
    Term simpler = atom->arity ? term_rebuild(atom, args) : atom;
    all = term_and(all, atom == *factor ? simpler : term_not(simpler));
  }
  return all;
}

Term propagate_units(Normaliser *normaliser, Term goal) {
  Term before = NULL;
  for (int round = 0; round < MOST_ROUNDS && goal != before && !term_is_constant(goal); round++) {
    before = goal;
    goal = normalise(normaliser, propagate_once(goal->store->arena, goal));
    goal = normalise(normaliser, with_definition(goal->store->arena, goal));
  }
  return goal;
}
