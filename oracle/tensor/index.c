#include "oracle/tensor/state.h"

enum { LINEAR_MOST_VISITS = 48 };

Index index_new(Step *step, uint32_t rank) {
  return (Index){ARENA_ARRAY(step->arena, Term, rank), rank, rank};
}

Term index_constant(Step *step, int64_t value) {
  uint32_t width = step_width(step, type_index());
  if (word_signed((uint64_t)value, width) != value)
    step_unsupported(step, "a size or offset that does not fit in an index");
  return term_int(step->terms, width, value);
}

Term index_within(Step *step, Index at, Index sizes) {
  Term within = term_bool(step->terms, true);
  for (uint32_t i = 0; i < at.count; i++)
    within = term_and(within, term_ult(at.items[i], sizes.items[i]));
  return within;
}

static Term tidy_equality(Term a, Term b) {
  Linear difference = linear_of(term_sub(a, b));
  return difference.count ? term_eq(a, b) : term_bool(a->store, !difference.constant);
}

Term index_equal(Step *step, Index a, Index b) {
  Term equal = term_bool(step->terms, true);
  for (uint32_t i = 0; i < a.count && !term_is_false(equal); i++)
    equal = term_and(equal, tidy_equality(a.items[i], b.items[i]));
  return equal;
}

static bool is_scaled(Term term) { return term->op == TERM_MUL && term_is_constant(term->args[1]); }

static bool add_part(Linear *sum, Term term, uint64_t factor) {
  uint32_t place = 0;
  while (place < sum->count && sum->parts[place].term->id < term->id)
    place++;
  if (place == sum->count || sum->parts[place].term != term) {
    if (sum->count == LINEAR_MOST_PARTS)
      return false;
    memmove(sum->parts + place + 1, sum->parts + place,
            (sum->count++ - place) * sizeof *sum->parts);
    sum->parts[place].term = term;
    sum->parts[place].factor = 0;
  }
  sum->parts[place].factor += factor;
  return true;
}

static bool add_multiple(Linear *sum, Term term, uint64_t factor, uint32_t *visits) {
  if (++*visits > LINEAR_MOST_VISITS)
    return false;
  if (term_is_constant(term)) {
    sum->constant += factor * term->value.word;
    return true;
  }
  if (is_scaled(term))
    return add_multiple(sum, term->args[0], factor * term->args[1]->value.word, visits);
  if (term->op != TERM_ADD && term->op != TERM_SUB)
    return add_part(sum, term, factor);
  return add_multiple(sum, term->args[0], factor, visits) &&
         add_multiple(sum, term->args[1], term->op == TERM_ADD ? factor : -factor, visits);
}

Linear linear_of(Term term) {
  Linear sum = {0}, kept = {0};
  if (!add_multiple(&sum, term, 1, &(uint32_t){0}))
    return (Linear){1, {{term, 1}}};
  for (uint32_t i = 0; i < sum.count; i++)
    if (sum.parts[i].factor & width_mask(term->width))
      add_part(&kept, sum.parts[i].term, sum.parts[i].factor & width_mask(term->width));
  kept.constant = sum.constant & width_mask(term->width);
  return kept;
}

int64_t linear_factor(Term term, Term part) {
  Linear sum = linear_of(term);
  for (uint32_t i = 0; i < sum.count; i++)
    if (sum.parts[i].term == part)
      return word_signed(sum.parts[i].factor, term->width);
  return 0;
}

Term index_tidy(Term term) {
  Linear sum = linear_of(term);
  Term total = term_like(term, 0);
  for (int subtracts = 0; subtracts < 2; subtracts++)
    for (uint32_t i = 0; i < sum.count; i++) {
      uint64_t factor = sum.parts[i].factor;
      if ((word_signed(factor, term->width) < 0) == subtracts)
        total = term_binary(
            subtracts ? TERM_SUB : TERM_ADD, total,
            term_mul(sum.parts[i].term, term_like(term, (int64_t)(subtracts ? -factor : factor))));
    }
  return term_add(total, term_like(term, (int64_t)sum.constant));
}

Term placeholder_new(Step *step, uint32_t width) {
  return term_variable(step->terms, (Variable){.kind = VARIABLE_INPUT | VARIABLE_BOUND,
                                               .width = width,
                                               .name = "index",
                                               .sampling = SAMPLE_UP_TO,
                                               .sample_parameter = 3});
}
