#include "oracle/tensor/fold.h"

#include "oracle/tensor/loop.h"
#include "oracle/tensor/named_fold.h"
#include "oracle/tensor/state.h"
#include "oracle/term/float.h"

#include <math.h>

enum { LONGEST_UNNAMED = 4, MOST_STATIC_TRIPS = 8192, LARGEST_TILE = 128, DEEPEST_MINIMUM = 4 };

Lane accumulator_new(Step *step, uint32_t width, uint32_t rank) {
  Variable description = {.kind = VARIABLE_INPUT, .width = width, .name = "carried"};
  Term bits = instance_new(step, description, true, tensor_position(step, rank));
  description.width = 1;
  return (Lane){bits, instance_new(step, description, true, tensor_position(step, rank))};
}

static Lane *next_at(Step *step, const Fold *fold, Term counter, const Lane *values) {
  Substitution substitution = {step};
  substitution_set(&substitution, fold->counter, counter);
  for (uint32_t i = 0; i < fold->count; i++) {
    substitution_set(&substitution, fold->accumulators[i].bits, values[i].bits);
    substitution_set(&substitution, fold->accumulators[i].poison, values[i].poison);
  }
  Lane *next = ARENA_ARRAY(step->arena, Lane, fold->count);
  for (uint32_t i = 0; i < fold->count; i++)
    next[i] = substitute_lane(&substitution, fold->next[i]);
  return next;
}

static Lane *where(const Fold *fold, Term condition, Lane *then, const Lane *otherwise) {
  for (uint32_t i = 0; i < fold->count; i++)
    then[i] = (Lane){term_ite(condition, then[i].bits, otherwise[i].bits),
                     term_ite(condition, then[i].poison, otherwise[i].poison)};
  return then;
}

static bool accumulates(Step *step, const Fold *fold) {
  for (uint32_t i = 0; i < fold->count; i++)
    for (uint32_t k = 0; k < fold->count; k++) {
      Term both = term_concat(fold->next[i].poison, fold->next[i].bits);
      if (depends_on(step, both, fold->accumulators[k].bits) ||
          depends_on(step, both, fold->accumulators[k].poison))
        return true;
    }
  return false;
}

// The size of a tile is the lesser of a constant and what is left.
static uint64_t largest_arm(Term term, uint32_t depth) {
  if (term->op == TERM_ITE && depth)
    return MAX(largest_arm(term->args[1], depth - 1), largest_arm(term->args[2], depth - 1));
  return term_is_constant(term) ? term->value.word : 0;
}

// UINT64_MAX if no modest number is known.
static uint64_t most_trips(Step *step, Term trips) {
  uint64_t most = largest_arm(trips, DEEPEST_MINIMUM);
  if (term_is_constant(trips) && most > MOST_STATIC_TRIPS)
    step_unsupported(step, "a reduction of more than %d steps, which is the limit",
                     MOST_STATIC_TRIPS);
  bool is_known =
      term_is_constant(trips) ||
      (most && most <= LARGEST_TILE && never_holds(step, term_not(term_below(trips, most + 1))));
  return is_known ? most : UINT64_MAX;
}

Lane *fold_run(Step *step, const Fold *fold, const Lane *initial) {
  Term trips = fold->trips;
  if (!accumulates(step, fold))
    return where(fold, term_not(term_equals(trips, 0)),
                 next_at(step, fold, index_tidy(term_sub(trips, term_like(trips, 1))), initial),
                 initial);
  Lane *values = ARENA_COPY(step->arena, initial, fold->count);
  bool is_short = term_is_constant(trips) && trips->value.word <= LONGEST_UNNAMED;
  if (tensor_plan(step)->names_folds && fold->count == 1 && !is_short &&
      fold_by_name(step, fold, values))
    return values;
  uint64_t most = most_trips(step, trips);
  Trips made = {0};
  for (uint64_t trip = 0; trip < most; trip++) {
    Term counter = term_like(trips, (int64_t)trip), goes_on = term_ult(counter, trips);
    if (most == UINT64_MAX && !loop_goes_on(step, &made, goes_on))
      break;
    values = where(fold, goes_on, next_at(step, fold, counter, values), values);
  }
  return values;
}

// Whole numbers this small add up exactly in any order.
static Term is_small_integer(FloatFormat format, Term value, uint64_t count) {
  double limit = ldexp(1, (int)float_fraction_width(format)) / (double)(count + 1);
  Term most = term_word(value->store, value->width, float_from_double(format, floor(limit)));
  return term_and(term_ule(float_abs(value), most),
                  term_eq(float_round(format, ROUND_TO_ZERO, value), value));
}

static bool rounds(Step *step, Term next, Term accumulator) {
  TermList subterms = term_subterms(step->arena, next);
  LIST_EACH (term, subterms)
    if ((*term)->op >= TERM_FADD && (*term)->op <= TERM_FMA)
      for (uint32_t i = 0; i < (*term)->arity; i++)
        if ((*term)->args[i] == accumulator ||
            (term_is_open(accumulator) && depends_on(step, (*term)->args[i], accumulator)))
          return true;
  return false;
}

Term reduction_doubt(Step *step, const Type *type, Term accumulator, Term next, uint64_t count) {
  Term never = term_bool(step->terms, false);
  if (count < 2 || type->kind != TYPE_FLOAT || !rounds(step, next, accumulator))
    return never;
  TensorPlan *plan = tensor_plan(step);
  *(step->run->side == VARIABLE_SOURCE_CHOICE ? &plan->source_reorders : &plan->target_reorders) =
      true;
  // `run` takes the order as it comes.
  if (plan->is_replay ||
      !term_is_true(step_strict_reading(step, "the order in which a reduction rounds floats")))
    return never;
  next = next->op == TERM_FPAYLOAD ? next->args[0] : next;
  if (next->op != TERM_FADD || (next->args[0] != accumulator && next->args[1] != accumulator))
    return term_not(never);
  Term summand = next->args[next->args[0] == accumulator];
  // The sign of a zero may depend on where the sum starts.
  return term_or(term_eq(next, term_signed_min(next)),
                 term_not(term_and(is_small_integer(type->format, summand, count),
                                   is_small_integer(type->format, accumulator, 1))));
}
