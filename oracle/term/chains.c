// Long chains of one bitwise operator, in any order (forms.h). A reduction that is split into lanes
// is such a chain, and a solver is slow to reorder one of `xor`.
#include "oracle/term/forms.h"

enum { MOST_LINKS = 64 };

// Its bytes are its key.
typedef struct {
  uint32_t op, count;
  uint32_t links[MOST_LINKS]; // term ids, rising
} Chain;

static bool add_link(Chain *chain, uint32_t id) {
  uint32_t i = 0;
  while (i < chain->count && chain->links[i] < id)
    i++;
  uint32_t *place = &chain->links[i];
  if (i < chain->count && *place == id) {
    if (chain->op == TERM_XOR)
      memmove(place, place + 1, (--chain->count - i) * sizeof *place);
    return true;
  }
  if (chain->count == MOST_LINKS)
    return false;
  memmove(place + 1, place, (chain->count++ - i) * sizeof *place);
  *place = id;
  return true;
}

static bool add_operand(const Forms *forms, Chain *chain, Term operand) {
  const Chain *inner =
      operand->op == chain->op ? term_map_get(&forms->form_of_term, operand) : NULL;
  bool fits = inner || add_link(chain, operand->id);
  for (uint32_t i = 0; inner && fits && i < inner->count; i++)
    fits = add_link(chain, inner->links[i]);
  return fits;
}

Term same_chain(Forms *forms, Term term) {
  if (term->op < TERM_AND || term->op > TERM_XOR || term->width == 1)
    return term;
  Chain chain = {term->op};
  if (!add_operand(forms, &chain, term->args[0]) || !add_operand(forms, &chain, term->args[1]))
    return term;
  if (chain.count < 2)
    return chain.count ? term->store->nodes.items[chain.links[0]] : term_like(term, 0);
  size_t size = offsetof(Chain, links) + chain.count * sizeof *chain.links;
  Term earlier = map_get(&forms->term_of_form, &chain, size);
  if (earlier)
    return earlier;
  Arena *arena = term->store->arena;
  map_put(arena, &forms->term_of_form, &chain, size, term);
  term_map_put(arena, &forms->form_of_term, term, arena_copy(arena, &chain, size));
  return term;
}
