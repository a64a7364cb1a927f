// Every accepted step lowers a value in a fixed order, and the tries are counted, so it ends.
#include "oracle/check/shrink.h"

enum { MOST_TRIES = 3000, MOST_TRIES_WITH_CHOICES = 200, SHRINK_RESOURCES = 2000000 };

// An unknown is a variable or an application. An application keeps its value when its arguments
// change, so the contents of an object go with a pointer that is moved.
typedef struct {
  Ladder ladder;
  Term fails;
  const Assignment *first;
  Assignment *model;
  TermList unknowns; // arguments before their users
  Bits *values;
  uint32_t tries_left;
} Shrinker;

static Assignment *assignment_of(const Shrinker *shrinker, const Bits *values) {
  Assignment *model = assignment_copy(shrinker->first);
  model->points.count = 0;
  Arena scratch = {0};
  Evaluator evaluator = {.arena = &scratch, .assignment = model};
  for (uint32_t i = 0; i < shrinker->unknowns.count; i++) {
    Term unknown = shrinker->unknowns.items[i];
    Point point = {.function = unknown->variable, .value = values[i]};
    for (uint32_t k = 0; k < unknown->arity; k++)
      point.args[k] = bits_copy(model->arena, evaluate(&evaluator, unknown->args[k]));
    if (unknown->arity)
      assignment_add_point(model, point);
    else
      assignment_set(model, unknown->variable, values[i]);
  }
  arena_free(&scratch);
  LIST_EACH (point, shrinker->first->points)
    assignment_add_point(model, *point);
  return model;
}

// Sets one unknown, or also all that are equal to it now.
static bool try_value(Shrinker *shrinker, uint32_t index, Bits value, bool with_equals) {
  if (!shrinker->tries_left)
    return false;
  Bits *values = ARENA_COPY(shrinker->first->arena, shrinker->values, shrinker->unknowns.count);
  uint32_t changes = 0;
  for (uint32_t i = 0; i < shrinker->unknowns.count; i++)
    if (i == index || (with_equals && bits_equal(values[i], shrinker->values[index]))) {
      values[i] = value;
      changes++;
    }
  if (with_equals && changes == 1)
    return false;
  shrinker->tries_left--;
  Assignment *candidate = assignment_of(shrinker, values);
  if (ladder_confirm(&shrinker->ladder, shrinker->fails, candidate, NULL) != ANSWER_SAT)
    return false;
  shrinker->model = candidate;
  shrinker->values = values;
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

// Returns whether its value changed.
static bool shrink_unknown(Shrinker *shrinker, uint32_t index) {
  Arena *arena = shrinker->model->arena;
  Term variable = shrinker->unknowns.items[index];
  Bits old = shrinker->values[index];
  bool is_count = variable->variable->sampling == SAMPLE_UP_TO;
  for (size_t rank = 0;; rank++) {
    Bits value = simple_value(arena, variable->variable, rank);
    if (!value.width)
      break;
    if (is_count && bits_is_negative(value) && variable->width > 8)
      continue;
    if (bits_equal(value, old))
      return false;
    if (try_value(shrinker, index, value, false) ||
        (variable->width > 1 && try_value(shrinker, index, value, true)))
      return true;
  }
  // Clears bits from the top; a negative value that must stay so has them set instead.
  Bits value = old;
  for (uint32_t position = MIN(variable->width, 128); position-- > 0;) {
    bool goal = position + 1 < variable->width && bits_is_negative(value) && !is_count &&
                variable->variable->sampling != SAMPLE_FLOAT &&
                bits_popcount(value) > variable->width / 2;
    Bits flipped =
        bits_binary(arena, TERM_XOR, value, bits_power_of_two(arena, variable->width, position));
    if (bits_test(value, position) != goal && try_value(shrinker, index, flipped, false))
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

static void list_unknowns(Shrinker *shrinker) {
  Arena *arena = shrinker->model->arena;
  shrinker->first = shrinker->model;
  shrinker->unknowns =
      term_variables(arena, shrinker->fails, VARIABLE_INPUT | VARIABLE_TARGET_CHOICE);
  TermList subterms = term_subterms(arena, shrinker->fails);
  LIST_EACH (term, subterms)
    if ((*term)->op == TERM_APPLY && !((*term)->mentions & VARIABLE_SOURCE_CHOICE))
      LIST_PUSH(arena, shrinker->unknowns, *term);
  Evaluator evaluator = {.arena = arena, .assignment = shrinker->model};
  shrinker->values = ARENA_ARRAY(arena, Bits, shrinker->unknowns.count);
  for (uint32_t i = 0; i < shrinker->unknowns.count; i++)
    shrinker->values[i] = evaluate(&evaluator, shrinker->unknowns.items[i]);
}

Assignment *shrink_counterexample(const Ladder *ladder, const Refinement *refinement,
                                  Assignment *model) {
  Term fails = refinement->surely_fails;
  Shrinker shrinker = {.ladder = ladder_new(ladder->terms, ladder->method,
                                            ladder->deadline > 0 ? 0.25 : 0, SHRINK_RESOURCES),
                       .fails = fails,
                       .model = model,

                       .tries_left = fails->mentions & VARIABLE_SOURCE_CHOICE
                                         ? MOST_TRIES_WITH_CHOICES
                                         : MOST_TRIES};
  shrinker.tries_left = MIN(shrinker.tries_left, 20 + 2000000 / ladder->terms->nodes.count);
  prefer_defined_inputs(&shrinker, refinement);
  list_unknowns(&shrinker);
  // Each try copies every unknown.
  shrinker.tries_left = MIN(shrinker.tries_left, 200000 / (shrinker.unknowns.count + 1));
  bool changed = true;
  for (int pass = 0; pass < 2 && changed; pass++) {
    changed = false;
    for (uint32_t i = 0; i < shrinker.unknowns.count; i++)
      changed |= shrink_unknown(&shrinker, i);
  }
  return shrinker.model;
}
