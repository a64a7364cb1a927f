// Every accepted step lowers a value in a fixed order, and the tries are counted, so it ends.
#include "oracle/check/shrink.h"

enum { MOST_TRIES = 3000, MOST_TRIES_WITH_CHOICES = 200, SHRINK_RESOURCES = 2000000 };

typedef struct {
  Ladder ladder;
  Term fails;
  Assignment *model;
  TermList variables;
  uint32_t tries_left;
} Shrinker;

// Sets one variable, or also all that are equal to it now.
static bool try_value(Shrinker *shrinker, Term variable, Bits value, bool with_equals) {
  if (!shrinker->tries_left)
    return false;
  Bits old = assignment_get(shrinker->model, variable->variable);
  Assignment *candidate = assignment_copy(shrinker->model);
  uint32_t changes = 0;
  LIST_EACH (other, shrinker->variables)
    if (*other == variable ||
        (with_equals && bits_equal(assignment_get(candidate, (*other)->variable), old))) {
      assignment_set(candidate, (*other)->variable, value);
      changes++;
    }
  if (with_equals && changes == 1)
    return false;
  shrinker->tries_left--;
  if (ladder_confirm(&shrinker->ladder, shrinker->fails, candidate, NULL) != ANSWER_SAT)
    return false;
  shrinker->model = candidate;
  return true;
}

static Bits simple_value(Arena *arena, const Variable *variable, size_t rank) {
  static const int8_t order[] = {0, 1, 2, -1, 3, 4, 5, 6, 7, 8, -2, 16};
  if (rank >= COUNT_OF(order))
    return (Bits){0};
  if (variable->sampling == SAMPLE_FLOAT)
    return bits_from_word(arena, variable->width,
                          float_from_double((FloatFormat)variable->sample_parameter, order[rank]));
  return bits_from_int(arena, variable->width, order[rank]);
}

// Returns whether the variable changed.
static bool shrink_variable(Shrinker *shrinker, Term variable) {
  Arena *arena = shrinker->model->arena;
  Bits old = assignment_get(shrinker->model, variable->variable);
  for (size_t rank = 0;; rank++) {
    Bits value = simple_value(arena, variable->variable, rank);
    if (!value.width)
      break;
    if (bits_equal(value, old))
      return false;
    if (try_value(shrinker, variable, value, false) ||
        (variable->width > 1 && try_value(shrinker, variable, value, true)))
      return true;
  }
  // Clears bits from the top; a negative value that must stay so has them set instead.
  Bits value = old;
  for (uint32_t position = MIN(variable->width, 128); position-- > 0;) {
    bool goal = position + 1 < variable->width && bits_is_negative(value) &&
                variable->variable->sampling != SAMPLE_FLOAT &&
                bits_popcount(value) > variable->width / 2;
    Bits flipped =
        bits_binary(arena, TERM_XOR, value, bits_power_of_two(arena, variable->width, position));
    if (bits_test(value, position) != goal && try_value(shrinker, variable, flipped, false))
      value = flipped;
  }
  return !bits_equal(value, old);
}

static void prefer_defined_inputs(Shrinker *shrinker, const Refinement *refinement) {
  Term special = term_bool(shrinker->ladder.terms, false);
  LIST_EACH (input, refinement->inputs)
    special = term_or(special, term_or(input->poison, input->undef));
  Assignment *model;
  if (assignment_satisfies(shrinker->model, special) &&
      ladder_refute(&shrinker->ladder, term_and(term_not(special), refinement->surely_fails),
                    refinement->pairs, &model) == ANSWER_SAT)
    shrinker->model = model;
}

Assignment *shrink_counterexample(const Ladder *ladder, const Refinement *refinement,
                                  Assignment *model) {
  Term fails = refinement->surely_fails;
  Shrinker shrinker = {
      .ladder = ladder_new(ladder->terms, ladder->method, ladder->deadline > 0 ? 0.25 : 0,
                           SHRINK_RESOURCES),
      .fails = fails,
      .model = model,
      .variables = term_variables(model->arena, fails, VARIABLE_INPUT | VARIABLE_TARGET_CHOICE),
      .tries_left =
          fails->mentions & VARIABLE_SOURCE_CHOICE ? MOST_TRIES_WITH_CHOICES : MOST_TRIES};
  shrinker.tries_left = MIN(shrinker.tries_left, 20 + 2000000 / ladder->terms->nodes.count);
  prefer_defined_inputs(&shrinker, refinement);
  bool changed = true;
  for (int pass = 0; pass < 2 && changed; pass++) {
    changed = false;
    LIST_EACH (variable, shrinker.variables)
      changed |= shrink_variable(&shrinker, *variable);
  }
  return shrinker.model;
}
