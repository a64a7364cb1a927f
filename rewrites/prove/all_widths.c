// The search at all widths at once. Each order of the free widths gets one formula, which holds
// from some least width up. Below that the narrowest are fixed in turn, and the rest searched
// alike.
#include "rewrites/prove/generalise.h"

#include "oracle/support/clock.h"
#include "oracle/support/limits.h"

// Z3 answers these queries at once or seldom at all, so each attempt gets a small share of the
// time.
static const struct {
  GenericMethod method;
  double share;
} attempts[] = {{GENERIC_LINEAR, 0.05}, {GENERIC_BIT_BY_BIT, 0.15}, {GENERIC_NONLINEAR, 0.1}};

static const double FIXED_WIDTH_SHARE = 0.2;

static bool is_case_refuted(Search *search, const Generic *generic, Term goal) {
  for (size_t i = 0; i < COUNT_OF(attempts); i++) {
    SolverLimits limits = {search_seconds(search, attempts[i].share), search->options.resources};
    uint32_t widths[GENERIC_MOST_SYMBOLS] = {0};
    if (solve_all_widths(generic, goal, attempts[i].method, limits, widths) == ANSWER_UNSAT)
      return true;
    for (uint32_t j = 0; j < GENERIC_MOST_SYMBOLS; j++)
      if (widths[j] && widths[j] <= LIMIT_INTEGER_WIDTH)
        LIST_PUSH(search->arena, search->suspects, widths[j]);
  }
  return false;
}

static bool is_refuted(Search *search, const GenericGoal *goal) {
  TermList cases = term_operands(goal->goal->store->arena, TERM_OR, goal->goal);
  LIST_EACH (each, cases)
    if (!term_is_false(*each) && !is_case_refuted(search, &goal->generic, *each))
      return false;
  return true;
}

static bool clear_ordering(Search *search, const WidthOrdering *ordering, uint32_t *least) {
  Arena arena = {0};
  GenericGoal goal;
  bool is_clear = clock_seconds() < search->deadline &&
                  generalise(&arena, search, ordering, &goal) &&
                  (!goal.goal || is_refuted(search, &goal));
  if (is_clear)
    *least = MAX(*least, goal.generic.least);
  arena_free(&arena);
  return is_clear;
}

// Gives the open dimensions, as a set of bits, the next symbols in every way.
static bool clear_orderings(Search *search, WidthOrdering ordering, uint32_t open,
                            uint32_t *least) {
  if (!open)
    return clear_ordering(search, &ordering, least);
  uint32_t symbol = ordering.symbols++;
  for (uint32_t chosen = open; chosen; chosen = (chosen - 1) & open) {
    for (uint32_t i = 0; i < ordering.family->dimensions; i++)
      if (chosen >> i & 1)
        ordering.symbol[i] = symbol;
    if (!clear_orderings(search, ordering, open & ~chosen, least))
      return false;
  }
  return true;
}

static bool fix_widths(WidthOrdering *ordering, uint32_t chosen, uint32_t width) {
  ordering->floor = width + 1;
  for (uint32_t i = 0; i < ordering->family->dimensions; i++)
    if (chosen >> i & 1) {
      ordering->fixed.of[i] = width;
      if (!family_takes(ordering->family, i, width))
        return false;
    }
  return true;
}

// Whether there is no witness with the open dimensions at the floor or above.
static bool clear_from_floor(Search *search, const WidthOrdering *ordering, uint32_t open) {
  if (!open)
    return family_status(ordering->family, ordering->fixed) != TYPING_REAL ||
           search_at(search, ordering->family, ordering->fixed, search->options.method,
                     search_seconds(search, FIXED_WIDTH_SHARE)) == ANSWER_UNSAT;
  uint32_t least = ordering->floor;
  if (!clear_orderings(search, *ordering, open, &least))
    return false;
  for (uint32_t width = ordering->floor; width < least; width++)
    for (uint32_t chosen = open; chosen; chosen = (chosen - 1) & open) {
      WidthOrdering narrower = *ordering;
      if (fix_widths(&narrower, chosen, width) &&
          !clear_from_floor(search, &narrower, open & ~chosen))
        return false;
    }
  return true;
}

static uint32_t narrowest_taken(const Family *family) {
  for (uint32_t width = 1; family->dimensions; width++)
    for (uint32_t i = 0; i < family->dimensions; i++)
      if (family_takes(family, i, width))
        return width;
  return 1;
}

bool search_all_widths(Search *search) {
  LIST_EACH (family, search->families) {
    WidthOrdering ordering = {family, .floor = narrowest_taken(family)};
    if (family->dimensions > GENERIC_MOST_SYMBOLS ||
        !clear_from_floor(search, &ordering, (1U << family->dimensions) - 1))
      return false;
  }
  return true;
}
