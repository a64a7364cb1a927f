// Works from the leaves up. What an identity builds is normalised in turn, to a fixed depth, so it
// ends even if two identities were to undo each other.
#include "oracle/term/normalise.h"

#include "oracle/term/facts.h"
#include "oracle/term/forms.h"
#include "oracle/term/identities.h"

enum { DEEPEST_REWRITE = 24 };

struct Normaliser {
  Arena *arena;
  TermMap normal_forms;
  TermMap facts;
  Forms polynomials, bitwise_functions, chains;
  uint32_t depth;
};

Normaliser *normaliser_new(Terms *terms) {
  Normaliser *normaliser = ARENA_NEW(terms->arena, Normaliser);
  normaliser->arena = terms->arena;
  return normaliser;
}

// NULL unless the term can be seen to be a constant.
static Term known_value(Normaliser *normaliser, Term term) {
  if (term->width > 64)
    return NULL;
  Facts facts = term_facts(&normaliser->facts, term);
  if (facts.low == facts.high)
    return term_word(term->store, term->width, facts.low);
  uint64_t difference;
  if (term->op == TERM_EQ && polynomials_differ_by_constant(&normaliser->polynomials, term->args[0],
                                                            term->args[1], &difference))
    return term_bool(term->store, difference == 0);
  return NULL;
}

// The arguments are in normal form.
static Term normalise_top(Normaliser *normaliser, Term term) {
  Term value = known_value(normaliser, term);
  if (value)
    return value;
  Term simpler =
      normaliser->depth < DEEPEST_REWRITE ? apply_identity(&normaliser->facts, term) : NULL;
  if (!simpler)
    simpler = same_polynomial(&normaliser->polynomials, &normaliser->facts, term);
  if (simpler == term)
    simpler = same_bitwise_function(&normaliser->bitwise_functions, term);
  if (simpler == term)
    simpler = same_chain(&normaliser->chains, term);
  if (simpler == term || normaliser->depth >= DEEPEST_REWRITE)
    return simpler;
  normaliser->depth++;
  simpler = normalise(normaliser, simpler);
  normaliser->depth--;
  return simpler;
}

static const void *normalise_node(void *context, Term term) {
  Normaliser *normaliser = context;
  if (term->arity == 0)
    return term;
  Term args[3];
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = term_map_get(&normaliser->normal_forms, term->args[i]);
  Term rebuilt = term_rebuild(term, args);
  Term normal = rebuilt == term ? normalise_top(normaliser, term) : normalise(normaliser, rebuilt);
  if (!term_map_get(&normaliser->normal_forms, normal))
    term_map_put(normaliser->arena, &normaliser->normal_forms, normal, normal);
  return normal;
}

Term normalise(Normaliser *normaliser, Term term) {
  return term_fold(normaliser->arena, &normaliser->normal_forms, term, normalise_node, normaliser);
}
