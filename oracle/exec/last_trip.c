// A loop whose one test counts up to a fixed limit surely makes its last trip, so the source may be
// taken to be defined there. Passes rely on that when they work out beforehand all that a loop
// touches, as for a `memset` or a check that two arrays do not overlap.
#include "oracle/exec/loop.h"
#include "oracle/term/normalise.h"
#include "oracle/term/paths.h"

// The loop goes round again until `counted`, which moves by `stride`, comes to `limit`.
typedef struct {
  Term counted, limit;
  Term has_limit; // where that is not past the last number
  TermOperator order;
  int64_t stride;
} Countdown;

static bool constant_distance(Step *step, Term to, Term from, int64_t *distance) {
  if (to->width != from->width || to->width > 64)
    return false;
  Term difference = normalise(normaliser_new(step->terms), term_sub(to, from));
  *distance = term_is_constant(difference) ? bits_to_int(difference->value) : 0;
  return term_is_constant(difference);
}

static bool read_test(Step *step, const Loop *loop, Term test, Countdown *countdown) {
  bool is_negated = test->op == TERM_NOT;
  test = is_negated ? test->args[0] : test;
  if (test->op != TERM_ULT && test->op != TERM_SLT && !(test->op == TERM_EQ && is_negated))
    return false;
  int side = is_rigid(step, loop, test->args[0]);
  Term limit = test->args[!side];
  *countdown =
      (Countdown){test->args[side], limit, term_like(test, 1), test->op, countdown->stride};
  if (test->op != TERM_EQ && is_negated) {
    countdown->limit = term_add(limit, term_like(limit, countdown->stride));
    countdown->has_limit = countdown->stride > 0 ? term_binary(test->op, limit, countdown->limit)
                                                 : term_binary(test->op, countdown->limit, limit);
  }
  return is_rigid(step, loop, limit) &&
         (test->op == TERM_EQ || countdown->stride == (side == is_negated ? 1 : -1));
}

// Where the count comes to the limit, and no sooner than after `trips`, which is 0 or 1.
static Term comes_to_limit(Countdown countdown, Term start, uint32_t trips) {
  if (countdown.order == TERM_EQ)
    return trips ? term_ne(start, countdown.limit) : term_bool(start->store, true);
  Term low = countdown.stride > 0 ? start : countdown.limit;
  Term high = countdown.stride > 0 ? countdown.limit : start;
  return term_and(countdown.has_limit, trips ? term_binary(countdown.order, low, high)
                                             : term_not(term_binary(countdown.order, high, low)));
}

// The other counters that are as wide have gone as many strides.
static LastTrip assume_trip(Step *step, const Loop *loop, const Lane *next, Term gate, Term trips,
                            Term is_made) {
  OtherTrip trip = {loop->first_term, UINT32_MAX, UINT32_MAX};
  if (gate)
    term_map_put(step->arena, &trip.images, gate, term_like(gate, 1));
  for (uint32_t i = 0; next[i].bits; i++) {
    const Carried *value = &loop->carried.items[i];
    Term head = value->head.bits;
    int64_t stride;
    if (head->op != TERM_VARIABLE || head->id < loop->first_term ||
        !constant_distance(step, next[i].bits, head, &stride))
      continue;
    Term gone = term_mul(term_resize(trips, head->width, false), term_like(head, stride));
    term_map_put(step->arena, &trip.images, head,
                 normalise(normaliser_new(step->terms), term_add(value->entry.bits, gone)));
  }
  assume_trip_is_defined(step_aligner(step), &trip, loop->first_note, is_made);
  return (LastTrip){term_and(is_made, on_other_trip(&trip, loop->entry_reach)), trip};
}

LastTrip induction_foresee(Step *step, Loop *loop, const Slot *slots, Term gate) {
  if (step_is_target(step) || step->run->running != loop->entry_running ||
      !memory_trip_is_plain(loop->memory))
    return (LastTrip){0};
  LIST(Lane) next = {0};
  for (const Slot *slot = slots; slot < slots + loop->shape.names.count; slot++)
    for (uint32_t i = 0; i < slot->value.count; i++)
      LIST_PUSH(step->arena, next, slot->value.lanes[i]);
  LIST_PUSH(step->arena, next, (Lane){0});
  Term test = path_given(loop->entry_reach, step->reach), always = term_like(test, 1);
  for (uint32_t i = 0; next.items[i].bits; i++) {
    const Carried *counter = &loop->carried.items[i];
    Countdown countdown;
    int64_t lead;
    if (counter->head.bits->op != TERM_VARIABLE || counter->head.bits->id < loop->first_term ||
        !constant_distance(step, next.items[i].bits, counter->head.bits, &countdown.stride) ||
        (countdown.stride != 1 && countdown.stride != -1) ||
        !read_test(step, loop, test, &countdown) ||
        !constant_distance(step, countdown.counted, counter->head.bits, &lead))
      continue;
    Term start = term_add(counter->entry.bits, term_like(counter->entry.bits, lead));
    Term trips =
        countdown.stride > 0 ? term_sub(countdown.limit, start) : term_sub(start, countdown.limit);
    assume_trip(step, loop, next.items, gate, term_like(trips, 0), always);
    // An index that has gone half way round is out of bounds, though the last may be back within.
    if (trips->width == 64) {
      Term half = term_like(trips, INT64_MIN);
      assume_trip(step, loop, next.items, gate, half,
                  term_and(comes_to_limit(countdown, start, 0), term_ult(half, trips)));
    }
    // A loop that tests its head has all its accesses on the trip before.
    if (!lead)
      assume_trip(step, loop, next.items, gate, term_add(trips, term_like(trips, -1)),
                  comes_to_limit(countdown, start, 1));
    return assume_trip(step, loop, next.items, gate, trips, comes_to_limit(countdown, start, 0));
  }
  return (LastTrip){0};
}
