// Memory at the head of a loop whose stores the target makes elsewhere: all at once, as a `memset`
// or `memcpy`, or after the loop.
#include "oracle/memory/trips.h"

// A scope may be declared afresh on each trip, so only the type is kept.
static Claims claims_across_trips(const Instr *store, bool is_checked) {
  const Aliasing *aliasing = store->attributes ? store->attributes->aliasing : NULL;
  return (Claims){aliasing ? aliasing_intern((Aliasing){aliasing->tag}) : NULL,
                  .is_checked = is_checked};
}

static Place shared_place(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  make_visible(memory, pointer.block);
  if (!term_is_false(block_has_id(memory, pointer.block, ID_INTEGER)))
    aligner_stop(memory->world->encoding->aligner, "a loop through a pointer made from an integer");
  return place_of(memory, pointer);
}

static Term with_write(Step *step, Term history, Write write) {
  Exposures exposures = current_exposures(step, NULL);
  write.exposures = ARENA_COPY(step->arena, &exposures, 1);
  write.align = 1;
  return append_write(step_memory(step)->world, history, write);
}

static Term after_sweeps(Step *step, const LoopMemory *loop, Sweeps sweeps) {
  World *world = step_memory(step)->world;
  Term history = loop->on_entry;
  LIST_EACH (sweep, sweeps) {
    Write write = {WRITE_FILL, shared_place(step, sweep->to),
                   .size = term_zext(sweep->size, world->width),
                   .claims = claims_across_trips(sweep->store, true)};
    if (sweep->from.block) {
      write.kind = WRITE_COPY;
      write.from = shared_place(step, sweep->from);
      write.from_history = loop->on_entry;
    } else {
      write.value = sweep->from;
      world->stored_taint |= write.taint = step->run->taint;
    }
    history = with_write(step, history, write);
  }
  return history;
}

void memory_start_sweeps(Step *step, LoopMemory *loop, Sweeps sweeps) {
  set_shared_history(step, after_sweeps(step, loop, sweeps));
}

void memory_check_sweeps(Step *step, const LoopMemory *loop, Sweeps sweeps) {
  Memory *memory = step_memory(step);
  Side made = {memory, memory->state->shared}, swept = {memory, after_sweeps(step, loop, sweeps)};
  fail_if(step, histories_differ(step, made, swept, (Viewer){0}), &memory->world->mismatched,
          "a loop that does more than fill or copy");
}

// Whatever really lies there refines poison.
void memory_forget(Step *step, const Instr *store, Lane pointer, const Type *type, bool is_made) {
  Place place = shared_place(step, pointer);
  Write poison = {WRITE_FILL, place,
                  .size = term_like(place.offset, (int64_t)stored_size(step, type)),
                  .value = {term_word(step->terms, 8, 0), term_bool(step->terms, true)},
                  .claims = claims_across_trips(store, is_made)};
  set_shared_history(step, with_write(step, current_state(step)->shared, poison));
}

uint32_t memory_unjustified_accesses(const Step *step) {
  return step_memory(step)->unjustified.count;
}
