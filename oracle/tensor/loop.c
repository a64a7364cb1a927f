#include "oracle/tensor/loop.h"

#include "oracle/tensor/scope.h"
#include "oracle/tensor/state.h"
#include "oracle/tensor/summary.h"
#include "oracle/term/facts.h"

const char counter_overflows[] = "a loop's counter that overflows";

Guarded guard_begin(Step *step, Term guard) {
  Guarded guarded = {step->reach, term_and(step->reach, guard)};
  step->reach = guarded.inside;
  return guarded;
}

void guard_end(Step *step, Guarded guarded) {
  step->reach = term_and_not(guarded.outside, term_and_not(guarded.inside, step->reach));
}

bool loop_goes_on(Step *step, Trips *trips, Term guard) {
  if (step_may_loop(step, trips, guard))
    return true;
  step_cut_off_if(step, guard, step->run->bound);
  return false;
}

// One pass over a nest.
typedef struct {
  const Nest *nest;
  Index counters;
  bool may_sum_up, goes_backwards;
  bool is_ordered; // the outcome may depend on the order of the trips
} Walk;

typedef struct {
  Walk *walk;
  uint32_t depth;
} Level;

static const Lanes *run_level(Step *step, Walk *walk, uint32_t depth, const Lanes *carried);

static Term is_below(const Nest *nest, Term a, Term b) {
  return nest->is_unsigned ? term_ult(a, b) : term_slt(a, b);
}

static Term trip_count(const Nest *nest, uint32_t depth) {
  Term lower = nest->lower.items[depth], upper = nest->upper.items[depth],
       stride = nest->strides.items[depth];
  Term one = term_like(lower, 1), span = index_tidy(term_sub(upper, lower));
  if (stride == one && term_is_zero(lower) && term_known_nonnegative(&(TermMap){0}, upper))
    return upper;
  Term trips = stride == one ? span : term_add(term_udiv(term_sub(span, one), stride), one);
  return term_ite(is_below(nest, lower, upper), trips, term_like(lower, 0));
}

// The loop should end here, but its lowering wraps and goes on.
static Term note_overflow(Step *step, const Nest *nest, Term guard, Term counter, Term stride) {
  Term wraps = stride == term_like(stride, 1)
                   ? term_bool(step->terms, false)
                   : term_overflows(TERM_ADD, !nest->is_unsigned, counter, stride);
  if (!term_is_false(term_and(guard, wraps)))
    step_ub_if(step, term_and(term_and(guard, wraps), step_strict_reading(step, counter_overflows)),
               counter_overflows);
  return wraps;
}

static const Lanes *run_numbered_trip(Step *step, void *level_pointer, Term trip,
                                      const Lanes *carried) {
  const Level *level = level_pointer;
  const Nest *nest = level->walk->nest;
  Term stride = nest->strides.items[level->depth];
  Term counter = index_tidy(term_add(nest->lower.items[level->depth], term_mul(trip, stride)));
  level->walk->counters.items[level->depth] = counter;
  note_overflow(step, nest, term_bool(step->terms, true), counter, stride);
  return run_level(step, level->walk, level->depth + 1, carried);
}

static const Lanes *follow_trips(Step *step, Walk *walk, uint32_t depth, const Lanes *carried) {
  const Nest *nest = walk->nest;
  Term counter = nest->lower.items[depth], upper = nest->upper.items[depth],
       stride = nest->strides.items[depth];
  Term guard = is_below(nest, counter, upper);
  Term mirror =
      !walk->goes_backwards
          ? NULL
          : term_add(term_add(counter, counter),
                     term_mul(term_sub(trip_count(nest, depth), term_like(counter, 1)), stride));
  Lanes *results = ARENA_COPY(step->arena, carried, nest->carried_count);
  Trips trips = {0};
  while (loop_goes_on(step, &trips, guard)) {
    walk->counters.items[depth] = mirror ? term_sub(mirror, counter) : counter;
    Guarded guarded = guard_begin(step, guard);
    carried = run_level(step, walk, depth + 1, carried);
    guard_end(step, guarded);
    if (!carried)
      break;
    for (uint32_t i = 0; i < nest->carried_count; i++)
      results[i] = lanes_select(step, guard, carried[i], results[i]);
    guard = term_and_not(guard, note_overflow(step, nest, guard, counter, stride));
    counter = term_add(counter, stride);
    guard = term_and(guard, is_below(nest, counter, upper));
  }
  walk->is_ordered |= trips.all > 1;
  return results;
}

static const Lanes *run_level(Step *step, Walk *walk, uint32_t depth, const Lanes *carried) {
  const Nest *nest = walk->nest;
  if (term_is_false(step->reach))
    return NULL;
  if (depth == nest->lower.count) {
    uint32_t scope = buffer_scope_begin(step);
    carried = nest->body(step, nest, walk->counters, carried);
    buffer_scope_end(step, scope);
    return carried;
  }
  Term stride = nest->strides.items[depth];
  if (walk->may_sum_up && term_is_constant(stride) && !term_is_zero(stride) &&
      stride->width == step->run->encoding->index_width) {
    Summary summary = {trip_count(nest, depth), depth, nest->carried_count, run_numbered_trip,
                       &(Level){walk, depth}};
    bool is_short =
        term_is_constant(summary.trips) && summary.trips->value.word <= (nest->is_parallel ? 1 : 2);
    const Lanes *results = is_short ? NULL : sum_up(step, &summary, carried);
    walk->is_ordered |= summary.is_ordered;
    if (results)
      return results;
  }
  return follow_trips(step, walk, depth, carried);
}

static bool has_effects(const Function *function, const Instr *instr) {
  LIST_EACH (region, instr->regions)
    LIST_EACH (inner, function->blocks.items[*region].instrs)
      if ((*inner)->regions.count && strncmp((*inner)->op->name, "linalg.", strlen("linalg.")) != 0
              ? has_effects(function, *inner)
              : (*inner)->op->traits & TRAIT_EFFECTS)
        return true;
  return false;
}

// Trips that are not known to be independent are run forwards and backwards, which shows most
// races.
static const Lanes *run_in_two_orders(Step *step, Walk walk, const Lanes *initial) {
  Term never = term_bool(step->terms, false);
  Term goes_backwards = step_choice(step, 1, "order of a parallel loop", NULL, never);
  const Lanes *ends[2];
  walk.may_sum_up = walk.is_ordered = false;
  for (int backwards = 0; backwards < 2; backwards++) {
    walk.goes_backwards = backwards;
    Guarded guarded = guard_begin(step, backwards ? goes_backwards : term_not(goes_backwards));
    ends[backwards] = run_level(step, &walk, 0, initial);
    guard_end(step, guarded);
  }
  if (walk.is_ordered) {
    tensor_plan(step)->tried_two_orders |= step->run->side == VARIABLE_TARGET_CHOICE;
    if (step->run->side == VARIABLE_SOURCE_CHOICE)
      step_approximate(step, "the trips of a parallel loop may race");
  }
  Lanes *results = ARENA_COPY(step->arena, initial, walk.nest->carried_count);
  if (!ends[0] || !ends[1])
    return ends[0] ? ends[0] : ends[1] ? ends[1] : initial;
  for (uint32_t i = 0; i < walk.nest->carried_count; i++)
    results[i] = lanes_select(step, goes_backwards, ends[1][i], ends[0][i]);
  return results;
}

// Trips that write one element race, even if all but one put back what they found.
static const Lanes *run_marking_writes(Step *step, Walk *walk, const Lanes *initial) {
  Buffers *buffers = &side_of(step)->buffers;
  uint32_t first = 0;
  while (first < buffers->count && buffers->items[first].marks.lanes)
    first++;
  for (uint32_t i = first; i < buffers->count; i++)
    buffers->items[i].marks = marks_new(step, buffers->items[i].contents);
  const Lanes *results = run_level(step, walk, 0, initial);
  for (uint32_t i = first; i < buffers->count; i++)
    buffers->items[i].marks = (Lanes){0};
  return results;
}

const Lanes *run_nest(Step *step, const Nest *nest, const Lanes *initial) {
  const TensorPlan *plan = tensor_plan(step);
  Walk walk = {nest, index_new(step, nest->lower.count),
               plan->is_impossible && regions_are_quiet(step)};
  initial = nest->carried_count ? initial : ARENA_NEW(step->arena, Lanes);
  bool may_race = nest->is_parallel && has_effects(step->function, step->instr);
  if (nest->order_shows || (may_race && !walk.may_sum_up))
    return run_in_two_orders(step, walk, initial);
  Checkpoint start = may_race ? checkpoint_take(step) : (Checkpoint){0};
  const Lanes *results = may_race && step_is_target(step) ? run_marking_writes(step, &walk, initial)
                                                          : run_level(step, &walk, 0, initial);
  if (!may_race || !walk.is_ordered)
    return results ? results : initial;
  checkpoint_restore(step, &start);
  return run_in_two_orders(step, walk, initial);
}

Lanes *loop_arguments(Step *step, Index counters, const Lanes *more, uint32_t count) {
  const Block *entry = &step->function->blocks.items[step->instr->regions.items[0]];
  Lanes *arguments = ARENA_ARRAY(step->arena, Lanes, counters.count + count);
  for (uint32_t i = 0; i < counters.count; i++)
    arguments[i] = scalar_lanes(step, value_type(step->function, entry->parameters.items[i]),
                                lane_of(counters.items[i]));
  for (uint32_t i = 0; i < count; i++)
    arguments[counters.count + i] = more[i];
  return arguments;
}

const Lanes *run_loop_region(Step *step, const Nest *nest, Index counters, const Lanes *carried) {
  return run_enclosed(step, (Enclosing){0},
                      loop_arguments(step, counters, carried, nest->carried_count),
                      nest->carried_count);
}

Nest nest_over(Step *step, Index sizes) {
  Nest nest = {index_new(step, sizes.count), sizes, index_new(step, sizes.count)};
  for (uint32_t i = 0; i < sizes.count; i++) {
    nest.lower.items[i] = index_constant(step, 0);
    nest.strides.items[i] = index_constant(step, 1);
  }
  return nest;
}
