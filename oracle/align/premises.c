// What follows from the source being defined, indexed by the values that each fact speaks of.
#include "oracle/align/aligner.h"
#include "oracle/term/paths.h"

#include <stdlib.h>

enum { MOST_KEYS = 24, MOST_PER_KEY = 400 };

static void index_by_keys(Aligner *aligner, Premise *premise) {
  Arena *arena = aligner->arena;
  TermList pending = {0};
  TermMap seen = {0};
  LIST_PUSH(arena, pending, premise->atom);
  for (uint32_t next = 0; next < pending.count && premise->keys.count < MOST_KEYS; next++) {
    Term term = pending.items[next];
    if (term_is_constant(term) || term_map_get(&seen, term))
      continue;
    term_map_put(arena, &seen, term, term);
    bool is_unknown = term->op == TERM_VARIABLE || term->op == TERM_APPLY;
    if (is_unknown || (term->width > 1 && term_map_get(&aligner->cuts, term)))
      LIST_PUSH(arena, premise->keys, term);
    else
      for (uint32_t i = 0; i < term->arity; i++)
        LIST_PUSH(arena, pending, term->args[i]);
  }
  // An offset also speaks of the pointer that it is counted from.
  for (uint32_t i = 0, count = premise->keys.count; i < count; i++) {
    Term key = premise->keys.items[i];
    if (key->op == TERM_ADD && term_is_constant(key->args[1]) && !term_map_get(&seen, key->args[0]))
      LIST_PUSH(arena, premise->keys, key->args[0]);
  }
  LIST_EACH (key, premise->keys) {
    Premises *premises = term_map_get(&aligner->premises_by_key, *key);
    if (!premises) {
      premises = ARENA_NEW(arena, Premises);
      term_map_put(arena, &aligner->premises_by_key, *key, premises);
    }
    LIST_PUSH(arena, *premises, premise);
  }
}

void add_premise(Aligner *aligner, Term guard, Term condition) {
  Arena *arena = aligner->arena;
  TermList pending = {0};
  LIST_PUSH(arena, pending, condition);
  while (pending.count) {
    Term atom = pending.items[--pending.count];
    Premise *premise = term_map_get(&aligner->premise_of_atom, atom);
    if (premise && path_implies(guard, premise->guard))
      continue;
    if (premise) {
      premise->guard = term_or(premise->guard, guard);
    } else {
      premise =
          ARENA_COPY(arena, (&(Premise){atom, guard, .is_general = aligner->adds_general}), 1);
      term_map_put(arena, &aligner->premise_of_atom, atom, premise);
      if (atom->op != TERM_OR)
        index_by_keys(aligner, premise);
      index_bound(aligner, premise);
    }
    for (uint32_t i = 0; atom->op == TERM_OR && i < atom->arity; i++)
      LIST_PUSH(arena, pending, atom->args[i]);
  }
}

void index_premises(Aligner *aligner) {
  const Run *source = aligner->source;
  const TermList *assumptions = &source->encoding->assumptions;
  while (aligner->assumptions_indexed < assumptions->count)
    add_premise(aligner, term_bool(aligner->terms, true),
                term_not(assumptions->items[aligner->assumptions_indexed++]));
  while (aligner->notes_indexed < source->notes.count) {
    const Note *note = &source->notes.items[aligner->notes_indexed++];
    // What is never reached is told by its guard alone.
    if (note->kind == NOTE_UB && term_is_true(note->condition))
      add_premise(aligner, note->condition, note->reach);
    else if (note->kind == NOTE_UB)
      add_premise(aligner, note->reach, note->condition);
  }
}

bool is_premise(Aligner *aligner, Term context, Term atom) {
  const Premise *premise = term_map_get(&aligner->premise_of_atom, atom);
  return premise && path_implies(context, premise->guard);
}

// After the general ones, those that bring in the fewest new values come first.
static int compare_relevance(const void *a, const void *b) {
  const Premise *first = *(Premise *const *)a, *second = *(Premise *const *)b;
  int order = second->is_general - first->is_general;
  order =
      order ? order
            : (int)(first->keys.count - first->shared) - (int)(second->keys.count - second->shared);
  order = order ? order : (int)second->shared - (int)first->shared;
  return order ? order : (int)first->atom->id - (int)second->atom->id;
}

TermList premises_about(Aligner *aligner, Term context, TermList cone, uint32_t most) {
  Arena *arena = aligner->arena;
  Premises found = {0};
  aligner->queries++;
  LIST_EACH (term, cone) {
    const Premises *premises = term_map_get(&aligner->premises_by_key, *term);
    for (uint32_t i = 0; premises && i < premises->count; i++) {
      Premise *premise = premises->items[i];
      if (premise->query != aligner->queries && i < MOST_PER_KEY) {
        premise->query = aligner->queries;
        premise->shared = 0;
        LIST_PUSH(arena, found, premise);
      }
      premise->shared++;
    }
  }
  if (found.count)
    qsort(found.items, found.count, sizeof *found.items, compare_relevance);
  TermList facts = {0};
  for (uint32_t i = 0; i < found.count && facts.count < most; i++) {
    Term guard = path_given(context, found.items[i]->guard);
    if (!term_is_false(guard))
      LIST_PUSH(arena, facts, term_not(term_and(guard, found.items[i]->atom)));
  }
  return facts;
}
