#include "oracle/term/normalise.h"

#include "oracle/term/walk.h"

struct Normaliser {
  Terms *terms;
  TermMap normal_forms;
};

Normaliser *normaliser_new(Terms *terms) {
  Normaliser *normaliser = ARENA_NEW(terms->arena, Normaliser);
  normaliser->terms = terms;
  return normaliser;
}

Term normalise(Normaliser *normaliser, Term term) {
  return term_substitute(normaliser->terms->arena, &normaliser->normal_forms, term);
}
