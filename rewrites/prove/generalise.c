#include "rewrites/prove/generalise.h"

#include "rewrites/prove/choices.h"

enum {
  MOST_LEAST = 66,     // a formula must hold from here up at the latest
  MOST_COMPARED = 130, // every w0 up to this is compared
};

// And these, on both sides of the powers of two at which something might stop fitting.
static const uint32_t far_widths[] = {255, 256, 257, 1000, 4095, 4096};

static Widths ordering_widths(const WidthOrdering *ordering, const uint32_t *symbols) {
  Widths widths = ordering->fixed;
  for (uint32_t i = 0; i < ordering->family->dimensions; i++)
    if (!widths.of[i])
      widths.of[i] = symbols[ordering->symbol[i]];
  return widths;
}

// The goal with guesses for the source's choices, which makes it no less likely to hold. NULL if
// the rule is unsupported.
static Term goal_at(Terms *terms, const Search *search, const WidthOrdering *ordering,
                    const uint32_t *symbols, RuleQuery *query) {
  *query = search_query(search, terms, ordering->family, ordering_widths(ordering, symbols),
                        QUERY_OPAQUE);
  if (query->unsupported)
    return NULL;
  Term goal = goal_condition(search->goal, query);
  return search->goal == GOAL_USE ? goal : guess_choices(goal, query->pairs);
}

static bool is_reproduced(const Search *search, const WidthOrdering *ordering,
                          const Generic *generic, Term goal, const uint32_t *symbols) {
  Arena arena = {0};
  TypingStatus status = family_status(ordering->family, ordering_widths(ordering, symbols));
  bool is_same = status == TYPING_EXCLUDED || status == TYPING_INVALID;
  if (!is_same) {
    Terms *terms = terms_new(&arena);
    Term real = goal_at(terms, search, ordering, symbols, &(RuleQuery){0});
    is_same = real && real == generic_instantiate(generic, goal, symbols, terms);
  }
  arena_free(&arena);
  return is_same;
}

// Compares at one w0, with the wider symbols next to it, at its double, and far off.
static bool is_reproduced_from(const Search *search, const WidthOrdering *ordering,
                               const Generic *generic, Term goal, uint32_t narrowest) {
  const uint32_t gaps[] = {1, narrowest, 2, MOST_COMPARED};
  uint32_t count = 1;
  for (uint32_t i = 1; i < ordering->symbols; i++)
    count *= COUNT_OF(gaps);
  for (uint32_t number = 0; number < count; number++) {
    uint32_t symbols[GENERIC_MOST_SYMBOLS] = {narrowest};
    for (uint32_t i = 1, rest = number; i < ordering->symbols; i++, rest /= COUNT_OF(gaps))
      symbols[i] = symbols[i - 1] + gaps[rest % COUNT_OF(gaps)];
    if (!is_reproduced(search, ordering, generic, goal, symbols))
      return false;
  }
  return true;
}

// Raises `least` past every width at which the goal is not the real one.
static bool compare_widths(const Search *search, const WidthOrdering *ordering, Generic *generic,
                           Term goal) {
  for (size_t i = 0; i < COUNT_OF(far_widths); i++)
    if (!is_reproduced_from(search, ordering, generic, goal, far_widths[i]))
      return false;
  uint32_t width = MOST_COMPARED;
  while (width >= generic->least && is_reproduced_from(search, ordering, generic, goal, width))
    width--;
  generic->least = MAX(generic->least, width + 1);
  return generic->least <= MOST_LEAST;
}

// A literal is simplest where it fits as a signed number, so narrower widths are left to be proved
// one by one. One of more than 64 bits stays undefined, and stands for any value.
static void define_leaf(Arena *arena, OpaqueLeaf leaf, Generic *generic) {
  int64_t number = bits_to_int(leaf.value);
  if (!bits_equal(leaf.value, bits_from_int(arena, leaf.value.width, number)))
    return;
  GenericValue value = {.offset = leaf.is_width ? generic_size(generic, number) : (Size){number}};
  term_map_put(arena, &generic->defined, leaf.variable, ARENA_COPY(arena, &value, 1));
  Size size = generic_size(generic, leaf.variable->width);
  int64_t needed = 64 - __builtin_clrsbll(number);
  if (!leaf.is_width)
    generic->least += (uint32_t)MAX(0, needed - generic_lower_bound(generic, size));
}

// Whether a cast is valid turns on the order of widths alone, which from here up is the probes'.
static uint32_t past_fixed_widths(const WidthOrdering *ordering) {
  const Family *family = ordering->family;
  uint32_t least = ordering->floor;
  LIST_EACH (link, family->rule->relations) {
    if (family->dimension[link->t] == NO_DIMENSION)
      least = MAX(least, family->kinds[link->t]->width + 1);
    if (family->dimension[link->u] == NO_DIMENSION)
      least = MAX(least, family->kinds[link->u]->width + 1);
  }
  return least;
}

bool generalise(Arena *arena, const Search *search, const WidthOrdering *ordering,
                GenericGoal *result) {
  uint32_t probes[GENERIC_MOST_SYMBOLS];
  for (uint32_t i = 0; i < GENERIC_MOST_SYMBOLS; i++)
    probes[i] = generic_probe(i);
  Widths widths = ordering_widths(ordering, probes);
  *result = (GenericGoal){{ordering->symbols, ordering->floor}};
  Generic *generic = &result->generic;
  TypingStatus status = family_status(ordering->family, widths);
  if (status == TYPING_EXCLUDED) {
    generic->least = past_fixed_widths(ordering);
    return generic->least < probes[0];
  }
  if (status == TYPING_INVALID)
    return false;
  RuleQuery query;
  result->goal = goal_at(terms_new(arena), search, ordering, probes, &query);
  LIST_EACH (leaf, query.opaque)
    define_leaf(arena, *leaf, generic);
  return result->goal && compare_widths(search, ordering, generic, result->goal);
}
