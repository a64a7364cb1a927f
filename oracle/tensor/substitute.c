// Puts indexes in the place of placeholders (index.h).
#include "oracle/tensor/state.h"

const Instance *instance_of(const Step *step, Term variable) {
  const Instance *instance = term_map_get(&tensors_of(step)->instances, variable);
  return instance && instance->family ? instance : NULL;
}

static bool index_is_open(Index at) {
  LIST_EACH (term, at)
    if (term_is_open(*term))
      return true;
  return false;
}

// Two choices of one family are the same choice where their indexes are equal.
static Term add_instance(Step *step, Family *family, Variable description, Index at) {
  bool is_open = family->is_state || index_is_open(at);
  description.kind =
      (description.kind & ~(uint32_t)VARIABLE_BOUND) | (is_open ? VARIABLE_BOUND : 0);
  Instance *instance = ARENA_NEW(step->arena, Instance);
  *instance = (Instance){family, at, term_variable(step->terms, description)};
  term_map_put(step->arena, &tensors_of(step)->instances, instance->variable, instance);
  Term value = instance->variable;
  for (uint32_t i = is_open ? 0 : family->closed.count; i-- > 0;)
    value = term_ite(index_equal(step, at, family->closed.items[i]->at),
                     family->closed.items[i]->variable, value);
  if (!is_open)
    LIST_PUSH(step->arena, family->closed, instance);
  if (at.count)
    map_put(step->arena, &family->by_index, at.items, at.count * sizeof *at.items, value);
  return value;
}

Term instance_new(Step *step, Variable description, bool is_state, Index at) {
  LIST_UNSHARE(step->arena, at);
  return add_instance(step, ARENA_COPY(step->arena, &(Family){is_state}, 1), description, at);
}

static Term substitute_variable(Substitution *substitution, Term variable) {
  const Instance *instance = instance_of(substitution->step, variable);
  if (!instance || !instance->at.count)
    return variable;
  Index at = substitute_index(substitution, instance->at);
  Term known = map_get(&instance->family->by_index, at.items, at.count * sizeof *at.items);
  if (known)
    return known;
  Variable description = *variable->variable;
  if (description.subject)
    description.subject = substitute(substitution, description.subject);
  if (description.fallback)
    description.fallback = substitute(substitution, description.fallback);
  return add_instance(substitution->step, instance->family, description, at);
}

static Term rebuild(Step *step, Term original, const Term *args) {
  Term term = term_rebuild(original, args);
  uint32_t index_width = step->run->encoding->index_width;
  if (term == original || !term->arity || term->args[0]->width != index_width)
    return term;
  if (term->op == TERM_EQ)
    return index_equal(step, (Index){(Term[]){term->args[0]}, 1},
                       (Index){(Term[]){term->args[1]}, 1});
  return term->op == TERM_ADD || term->op == TERM_SUB || term->op == TERM_MUL ? index_tidy(term)
                                                                              : term;
}

static Term image_of(const Substitution *substitution, Term term) {
  return term_is_open(term) ? term_map_get(&substitution->images, term) : term;
}

// The arm that is not taken is never built.
static Term first_missing(const Substitution *substitution, Term term, Term *args) {
  for (uint32_t i = 0; i < term->arity; i++) {
    bool is_skipped =
        i && term->op == TERM_ITE && term_is_constant(args[0]) && term_is_true(args[0]) != (i == 1);
    args[i] = is_skipped ? term->args[i] : image_of(substitution, term->args[i]);
    if (!args[i])
      return term->args[i];
  }
  return NULL;
}

Term substitute(Substitution *substitution, Term term) {
  Step *step = substitution->step;
  if (image_of(substitution, term))
    return image_of(substitution, term);
  TermList pending = {0};
  LIST_PUSH(step->arena, pending, term);
  while (pending.count) {
    Term top = LIST_LAST(pending), args[3];
    Term missing = first_missing(substitution, top, args);
    if (missing) {
      LIST_PUSH(step->arena, pending, missing);
      continue;
    }
    substitution_set(substitution, top,
                     top->arity ? rebuild(step, top, args)
                                : substitute_variable(substitution, top));
    pending.count--;
  }
  return image_of(substitution, term);
}

void substitution_set(Substitution *substitution, Term placeholder, Term value) {
  term_map_put(substitution->step->arena, &substitution->images, placeholder, value);
}

Substitution substitution_of(Step *step, Index placeholders, Index values) {
  Substitution substitution = {step};
  for (uint32_t i = 0; i < placeholders.count; i++)
    substitution_set(&substitution, placeholders.items[i], index_tidy(values.items[i]));
  return substitution;
}

Lane substitute_lane(Substitution *substitution, Lane lane) {
  return (Lane){substitute(substitution, lane.bits), substitute(substitution, lane.poison)};
}

Index substitute_index(Substitution *substitution, Index index) {
  LIST_UNSHARE(substitution->step->arena, index);
  LIST_EACH (term, index)
    *term = substitute(substitution, *term);
  return index;
}

bool depends_on(Step *step, Term term, Term placeholder) {
  TermList variables = term_variables(step->arena, term, VARIABLE_BOUND);
  LIST_EACH (variable, variables) {
    const Instance *instance = instance_of(step, *variable);
    if (*variable == placeholder)
      return true;
    for (uint32_t i = 0; instance && i < instance->at.count; i++)
      if (depends_on(step, instance->at.items[i], placeholder))
        return true;
  }
  return false;
}
