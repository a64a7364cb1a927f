// Polynomials modulo 2^width, for widths up to 64 (forms.h).
#include "oracle/term/facts.h"
#include "oracle/term/forms.h"

// A product that is left whole takes one place in a sum, so that long sums of products still fit.
enum { HIGHEST_DEGREE = 6, MOST_MONOMIALS = 64, MOST_IN_PRODUCT = 16, MOST_RESPELT = 6 };

typedef struct {
  uint32_t factors[HIGHEST_DEGREE]; // term ids plus one, falling; then zeros
  uint64_t coefficient;
} Monomial;

// In the order of their factors, with no zero coefficient. Its bytes are its key.
typedef struct {
  uint32_t width, count;
  Monomial monomials[MOST_MONOMIALS];
} Polynomial;

static size_t size_of(const Polynomial *p) {
  return offsetof(Polynomial, monomials) + p->count * sizeof(Monomial);
}

// This and its callers return false if the result is too large to hold.
static bool add_monomial(Polynomial *p, Monomial monomial) {
  uint32_t i = 0;
  int order = 1;
  while (i < p->count &&
         (order = memcmp(p->monomials[i].factors, monomial.factors, sizeof monomial.factors)) < 0)
    i++;
  Monomial *place = &p->monomials[i];
  if (order == 0) {
    monomial.coefficient += place->coefficient;
    p->count--;
    memmove(place, place + 1, (p->count - i) * sizeof *place);
  }
  monomial.coefficient &= width_mask(p->width);
  if (monomial.coefficient == 0)
    return true;
  if (p->count == MOST_MONOMIALS)
    return false;
  memmove(place + 1, place, (p->count - i) * sizeof *place);
  *place = monomial;
  p->count++;
  return true;
}

static bool add_multiple(Polynomial *sum, const Polynomial *p, Monomial factor) {
  for (uint32_t i = 0; i < p->count; i++) {
    const uint32_t *own = p->monomials[i].factors;
    Monomial product = {.coefficient = p->monomials[i].coefficient * factor.coefficient};
    uint32_t a = 0;
    uint32_t b = 0;
    while (a + b < HIGHEST_DEGREE && (own[a] || factor.factors[b])) {
      bool takes_own = own[a] >= factor.factors[b];
      product.factors[a + b] = takes_own ? own[a] : factor.factors[b];
      a += takes_own;
      b += !takes_own;
    }
    if ((a < HIGHEST_DEGREE && own[a]) || (b < HIGHEST_DEGREE && factor.factors[b]) ||
        !add_monomial(sum, product))
      return false;
  }
  return true;
}

static Monomial number(uint64_t value) { return (Monomial){.coefficient = value}; }

// The term's polynomial, which is put in `atom` if the term is no more than itself.
static const Polynomial *polynomial_of(const Forms *forms, Term term, Polynomial *atom) {
  const Polynomial *known = term_map_get(&forms->form_of_term, term);
  if (known)
    return known;
  atom->width = term->width;
  atom->count = 0;
  add_monomial(atom,
               term_is_constant(term) ? number(term->value.word) : (Monomial){{term->id + 1}, 1});
  return atom;
}

static bool expand(const Forms *forms, TermMap *facts, Term term, Polynomial *result) {
  Polynomial atoms[2];
  const Polynomial *a = polynomial_of(forms, term->args[0], &atoms[0]);
  if (term->op == TERM_NOT)
    return add_multiple(result, a, number(UINT64_MAX)) && add_monomial(result, number(UINT64_MAX));
  Term second = term->args[1];
  const Polynomial *b = polynomial_of(forms, second, &atoms[1]);
  if (term->op == TERM_SHL)
    return term_is_constant(second) && second->value.word < term->width &&
           add_multiple(result, a, number(UINT64_C(1) << second->value.word));
  if (term->op == TERM_MUL) {
    if (a->count > 1 && b->count > 1 && a->count * b->count > MOST_IN_PRODUCT)
      return false;
    for (uint32_t i = 0; i < b->count; i++)
      if (!add_multiple(result, a, b->monomials[i]))
        return false;
    return true;
  }
  bool adds = term->op == TERM_ADD || term->op == TERM_SUB ||
              term_known_disjoint(facts, term->args[0], second) ||
              (term->op == TERM_XOR && second == term_signed_min(second));
  return adds && add_multiple(result, a, number(1)) &&
         add_multiple(result, b, number(term->op == TERM_SUB ? UINT64_MAX : 1));
}

static bool is_constant(const Polynomial *p, uint64_t *value) {
  *value = p->count ? p->monomials[0].coefficient : 0;
  return p->count == 0 || (p->count == 1 && !p->monomials[0].factors[0]);
}

static uint32_t count_unknowns(const Polynomial *p) {
  return p->count - (p->count && !p->monomials[0].factors[0]);
}

// Whether a sum of two has lost some of their unknowns, and is short and linear.
static bool has_cancelled(const Forms *forms, Term term, const Polynomial *p) {
  Polynomial atom;
  bool is_linear = (term->op == TERM_ADD || term->op == TERM_SUB) && p->count <= MOST_RESPELT;
  for (uint32_t i = 0; is_linear && i < p->count; i++)
    is_linear = !p->monomials[i].factors[1];
  return is_linear &&
         count_unknowns(p) + 2 <= count_unknowns(polynomial_of(forms, term->args[0], &atom)) +
                                      count_unknowns(polynomial_of(forms, term->args[1], &atom));
}

// What is added comes before what is subtracted, and the constant last.
static Term spell(Terms *terms, const Polynomial *p) {
  Term sum = term_word(terms, p->width, 0);
  for (int subtracts = 0; subtracts < 2; subtracts++)
    for (uint32_t i = p->count - count_unknowns(p); i < p->count; i++) {
      Term atom = terms->nodes.items[p->monomials[i].factors[0] - 1];
      Term factor = term_word(terms, p->width, p->monomials[i].coefficient);
      if (bits_is_negative(factor->value) == subtracts)
        sum = subtracts ? term_sub(sum, term_mul(atom, term_neg(factor)))
                        : term_add(sum, term_mul(atom, factor));
    }
  return count_unknowns(p) < p->count
             ? term_add(sum, term_word(terms, p->width, p->monomials[0].coefficient))
             : sum;
}

Term same_polynomial(Forms *forms, TermMap *facts, Term term) {
  TermOperator op = term->op;
  bool is_arithmetic = op == TERM_NOT || (op >= TERM_OR && op <= TERM_MUL) || op == TERM_SHL;
  Polynomial p;
  p.width = term->width;
  p.count = 0;
  if (!is_arithmetic || term->width == 1 || term->width > 64 || !expand(forms, facts, term, &p))
    return term;
  uint64_t value;
  if (is_constant(&p, &value))
    return term_word(term->store, term->width, value);
  if (p.count == 1 && value == 1 && !p.monomials[0].factors[1])
    return term->store->nodes.items[p.monomials[0].factors[0] - 1];
  Term earlier = map_get(&forms->term_of_form, &p, size_of(&p));
  if (earlier)
    return earlier;
  Term shorter = has_cancelled(forms, term, &p) ? spell(term->store, &p) : term;
  if (shorter != term)
    return shorter;
  Arena *arena = term->store->arena;
  map_put(arena, &forms->term_of_form, &p, size_of(&p), term);
  term_map_put(arena, &forms->form_of_term, term, arena_copy(arena, &p, size_of(&p)));
  return term;
}

bool polynomials_differ_by_constant(const Forms *forms, Term a, Term b, uint64_t *difference) {
  if (a->width == 1 || a->width > 64)
    return false;
  Polynomial atom;
  Polynomial p = {.width = a->width};
  return add_multiple(&p, polynomial_of(forms, a, &atom), number(1)) &&
         add_multiple(&p, polynomial_of(forms, b, &atom), number(UINT64_MAX)) &&
         is_constant(&p, difference);
}
