#include "oracle/align/query.h"

#include "oracle/align/choices.h"

enum { FACT_DEPTH = 2, MOST_BRANCHES = 2 };

static bool is_cut(const Aligner *aligner, Term term) {
  return term->op == TERM_APPLY || term_map_get(&aligner->cuts, term);
}

static void take_in(Query *query, Term root, uint32_t depth) {
  Arena *arena = &query->arena;
  if (term_map_get(&query->facts, root))
    return;
  term_map_put(arena, &query->facts, root, root);
  LIST_PUSH(arena, query->roots, root);
  TermList pending = {0}, deeper = {0};
  LIST_PUSH(arena, pending, root);
  for (uint32_t level = 0; pending.count; level++) {
    uint32_t admitted = level ? pending.count : 0;
    for (uint32_t next = 0; next < pending.count; next++) {
      Term term = pending.items[next];
      if (term_is_constant(term) || term_map_get(&query->inside, term))
        continue;
      if (!term_map_get(&query->met, term)) {
        term_map_put(arena, &query->met, term, term);
        LIST_PUSH(arena, query->cone, term);
      }
      bool is_opened = query->level->opens_conditions && depth && term->width == 1 &&
                       query->inside.count < query->level->most_terms;
      if (next >= admitted && !is_opened && is_cut(query->aligner, term)) {
        if (level < depth && query->inside.count < query->level->most_terms)
          LIST_PUSH(arena, deeper, term);
        continue;
      }
      term_map_put(arena, &query->inside, term, term);
      for (uint32_t i = 0; i < term->arity; i++)
        LIST_PUSH(arena, pending, term->args[i]);
    }
    pending = deeper;
    deeper = (TermList){0};
  }
}

static void take_in_facts(Query *query, Term context) {
  Aligner *aligner = query->aligner;
  const Level *level = query->level;
  for (uint32_t round = 0; round < level->rounds; round++) {
    TermList facts = premises_about(aligner, context, query->cone, level->premises * (round + 1));
    if (level->reach && aligner->lemmas && query->inside.count < level->most_terms)
      aligner->lemmas(aligner->lemma_context, query->cone, level->reach, &facts);
    LIST_EACH (term, query->cone) {
      Term fact = level->reach ? settle_choice(aligner, *term) : NULL;
      if (fact)
        LIST_PUSH(aligner->arena, facts, fact);
    }
    LIST_EACH (fact, facts)
      take_in(query, *fact, MAX(FACT_DEPTH, level->depth / 2));
  }
}

static void take_in_arithmetic(Query *query, Term context) {
  TermList lemmas = {0};
  add_arithmetic_lemmas(query->aligner, context, query->cone, &lemmas);
  LIST_EACH (lemma, lemmas)
    take_in(query, *lemma, 0);
}

static const void *copy_node(void *context, Term term) {
  Query *query = context;
  if (term_is_constant(term))
    return term_constant(query->copy, term->value);
  Variable unknown = {VARIABLE_INPUT, term->width, "value"};
  if (term->op == TERM_VARIABLE || term->op == TERM_APPLY) {
    unknown.sampling = term->variable->sampling;
    unknown.sample_parameter = term->variable->sample_parameter;
  }
  if (term->op == TERM_VARIABLE || !term_map_get(&query->inside, term))
    return term_variable(query->copy, unknown);
  TermNode shape = *term;
  for (uint32_t i = 0; i < term->arity; i++)
    shape.args[i] = term_map_get(&query->images, term->args[i]);
  if (term->op == TERM_APPLY) {
    shape.variable = map_get(&query->functions, &term->variable->index, sizeof(uint32_t));
    if (!shape.variable)
      shape.variable = term_function(query->copy, unknown);
    map_put(&query->arena, &query->functions, &term->variable->index, sizeof(uint32_t),
            shape.variable);
  }
  return term_build(&shape);
}

// The claim comes last, which is where the ladder looks for it.
static Term copy_query(Query *query) {
  query->copy = terms_new(&query->arena);
  LIST_EACH (term, query->cone)
    if (!term_map_get(&query->inside, *term))
      term_map_put(&query->arena, &query->images, *term, copy_node(query, *term));
  Term all = term_bool(query->copy, true);
  for (uint32_t i = query->roots.count; i-- > 0;)
    all = term_and(
        all, term_fold(&query->arena, &query->images, query->roots.items[i], copy_node, query));
  return all;
}

static void find_branches(Query *query) {
  TermMap seen = {0};
  LIST_EACH (term, query->cone) {
    if ((*term)->op != TERM_ITE || !term_map_get(&query->inside, *term))
      continue;
    Term test = (*term)->args[0];
    if (query->branches.count < MOST_BRANCHES && !term_map_get(&seen, test) &&
        term_map_get(&query->aligner->branches, test))
      LIST_PUSH(&query->arena, query->branches, test);
    term_map_put(&query->arena, &seen, test, test);
  }
}

Term build_query(Query *query, Term context, Term claim) {
  const Level *level = query->level;
  take_in(query, claim, level->depth);
  if (level->reach)
    find_branches(query);
  take_in_arithmetic(query, context);
  // The branches that lead here matter mostly for what they say of the claim's own values.
  if (level->rounds)
    take_in_facts(query, context);
  take_in(query, context, level->rounds ? MAX(FACT_DEPTH, level->depth / 2) : 0);
  if (level->effort == PROOF_NEEDED)
    take_in_facts(query, context);
  if (level->rounds)
    take_in_arithmetic(query, context);
  return copy_query(query);
}
