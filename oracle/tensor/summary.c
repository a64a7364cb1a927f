#include "oracle/tensor/summary.h"

#include "oracle/tensor/backing.h"
#include "oracle/tensor/scope.h"
#include "oracle/tensor/state.h"
#include "oracle/tensor/update.h"

// What earlier tries have shown of a loop. A nest runs its inner loops again and again.
typedef struct {
  bool has_failed;
  LIST(uint32_t) written; // buffers
} Record;

// A carried tensor or scalar, or a buffer that the loop writes.
typedef struct {
  Lanes *value; // where it is kept
  Lanes initial;
  Update update;
  Term version; // of a buffer, after the loop
} State;
typedef LIST(State) States;

static Record *record_of(Step *step, const Summary *summary) {
  const uintptr_t key[] = {(uintptr_t)step->instr, summary->depth, step->run->side};
  Map *loops = &tensors_of(step)->loops;
  if (!map_get(loops, key, sizeof key))
    map_put(step->arena, loops, key, sizeof key, ARENA_NEW(step->arena, Record));
  return map_get(loops, key, sizeof key);
}

static void add_state(Step *step, States *states, Lanes *value) {
  State state = {value, *value};
  Lane initial = *tensor_element(*value);
  state.update.initial = initial;
  state.update.before = accumulator_new(step, initial.bits->width, value->count - 1);
  state.update.sizes = value->type->kind == TYPE_TENSOR ? shaped_sizes(step, *value) : (Index){0};
  value->lanes = ARENA_COPY(step->arena, value->lanes, value->count);
  *tensor_element(*value) = state.update.before;
  backing_share(step, state.initial, *value);
  LIST_PUSH(step->arena, *states, state);
}

static bool is_state(const Type *type) { return type->kind == TYPE_TENSOR || type->width; }

static bool same_lanes(Lanes a, Lanes b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (a.lanes[i].bits != b.lanes[i].bits || a.lanes[i].block != b.lanes[i].block)
      return false;
  return true;
}

// Says whether the trip wrote a buffer that was taken to be left alone, and notes each.
static bool finds_more_writes(Step *step, Record *record, const Checkpoint *start) {
  uint32_t known = record->written.count;
  for (uint32_t i = 0; i < start->buffers.count; i++) {
    const Buffer *was = &start->buffers.items[i], *is = &side_of(step)->buffers.items[i];
    bool is_known = false;
    LIST_EACH (written, record->written)
      is_known |= *written == i;
    record->has_failed |= is->alive != was->alive || is->lent != was->lent;
    // The next trip may read what this one has computed in place.
    record->has_failed |=
        is->is_updated != was->is_updated && is->reads != was->reads && !term_is_false(is->lent);
    if (!is_known && is->contents.lanes != was->contents.lanes)
      LIST_PUSH(step->arena, record->written, i);
  }
  return record->written.count > known;
}

static bool keeps_shapes(Step *step, const Summary *summary, const Lanes *before,
                         const Lanes *after) {
  for (uint32_t i = 0; after && i < summary->carried_count; i++) {
    bool changes = is_state(before[i].type);
    if (!same_lanes(before[i], after[i], before[i].count - changes) ||
        !backing_is_among(step, after[i], before[i]))
      return false;
    for (uint32_t k = 0; k + changes < before[i].count; k++)
      if (before[i].lanes[k].poison != after[i].lanes[k].poison)
        return false;
  }
  return after;
}

static bool finish_states(Step *step, Summary *summary, const IndexScope *scope, States states) {
  Lane *next = ARENA_ARRAY(step->arena, Lane, states.count);
  for (uint32_t i = 0; i < states.count; i++)
    next[i] = *tensor_element(*states.items[i].value);
  if (scope_close(step, scope, next, states.count))
    return false;
  for (uint32_t i = 0; i < states.count; i++) {
    State *state = &states.items[i];
    state->update.trip = scope->at.items[0];
    state->update.trips = summary->trips;
    state->update.after = next[i];
    for (uint32_t k = 0; k < states.count; k++)
      if (k != i && update_reads(step, &state->update, states.items[k].update.before))
        return false;
    bool stays_in_place = is_backed(step, *state->value);
    *state->value = state->initial;
    state->value->lanes = ARENA_COPY(step->arena, state->initial.lanes, state->initial.count);
    if (!state->update.is_buffer)
      (stays_in_place ? backing_share : backing_update)(step, state->initial, *state->value);
    bool is_fold;
    if (!update_solve(step, &state->update, tensor_element(*state->value), &is_fold))
      return false;
    summary->is_ordered |= is_fold && state->initial.type->kind == TYPE_TENSOR;
  }
  return true;
}

// Buffers that a trip makes last only as long as the trip.
static const Lanes *try_once(Step *step, Summary *summary, Record *record, const Checkpoint *start,
                             const Lanes *initial) {
  Side *side = side_of(step);
  Lanes *carried = ARENA_COPY(step->arena, initial, MAX(1, summary->carried_count));
  States states = {0};
  for (uint32_t i = 0; i < summary->carried_count; i++)
    if (is_state(carried[i].type))
      add_state(step, &states, &carried[i]);
  uint32_t first_buffer = states.count;
  LIST(uint32_t) buffers = {0};
  LIST_EACH (written, record->written)
    if (*written < start->buffers.count) {
      LIST_PUSH(step->arena, buffers, *written);
      Buffer *buffer = &side->buffers.items[*written];
      // Which trips write is not known, so the target is taken to have, and the source not.
      if (step_is_target(step))
        buffer_outdate(buffer, step->reach);
      add_state(step, &states, &buffer->contents);
      LIST_LAST(states).update.is_buffer = true;
      LIST_LAST(states).version = buffer->version;
      if (buffer->marks.lanes) {
        add_state(step, &states, &buffer->marks);
        LIST_LAST(states).update.is_buffer = true;
      }
    }
  IndexScope scope = scope_open(step, (Index){&summary->trips, 1});
  const Lanes *after = summary->run_trip(step, summary->context, scope.at.items[0], carried);
  bool must_retry = finds_more_writes(step, record, start);
  record->has_failed |= !keeps_shapes(step, summary, carried, after);
  if (must_retry || record->has_failed) {
    scope_abandon(step, &scope);
    return NULL;
  }
  for (uint32_t i = 0; i < summary->carried_count; i++)
    carried[i] = after[i];
  side->buffers.count = start->buffers.count;
  side->windows.count = start->windows;
  for (uint32_t i = 0, next = first_buffer; i < buffers.count; i++) {
    Buffer *buffer = &side->buffers.items[buffers.items[i]];
    buffer->version = states.items[next].version;
    states.items[next++].value = &buffer->contents;
    if (buffer->marks.lanes)
      states.items[next++].value = &buffer->marks;
  }
  record->has_failed = !finish_states(step, summary, &scope, states);
  return record->has_failed ? NULL : carried;
}

const Lanes *sum_up(Step *step, Summary *summary, const Lanes *initial) {
  Record *record = record_of(step, summary);
  while (!record->has_failed) {
    Checkpoint start = checkpoint_take(step);
    const Lanes *results = try_once(step, summary, record, &start, initial);
    if (results)
      return results;
    checkpoint_restore(step, &start);
  }
  return NULL;
}
