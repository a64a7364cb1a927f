// Memory at the head of a loop whose stores the target makes elsewhere: all at once, as a `memset`
// or `memcpy`, or after the loop.
#include "oracle/memory/trips.h"

// A scope may be declared afresh on each trip, so only the type is kept.
static Claims claims_across_trips(const Instr *access, bool is_checked) {
  const Aliasing *aliasing = access->attributes ? access->attributes->aliasing : NULL;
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

static Term after_sweeps(Step *step, const LoopMemory *loop, Term history, Sweeps sweeps) {
  World *world = step_memory(step)->world;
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
  set_shared_history(step, after_sweeps(step, loop, loop->on_entry, sweeps));
}

static void move_sweep(Sweep *sweep, Term bytes) {
  sweep->to.bits = offset_plus(sweep->to.bits, bytes);
  if (sweep->from.block)
    sweep->from.bits = offset_plus(sweep->from.bits, bytes);
}

// Returns the part that it has gained.
static Sweep grow(Step *step, Sweep *sweep) {
  const Type *type = operand_type(step->function, sweep->store, 0);
  Term bytes = term_like(sweep->size, (int64_t)stored_size(step, type));
  if (sweep->is_falling)
    move_sweep(sweep, term_neg(bytes));
  Sweep gained = *sweep;
  if (!sweep->is_falling)
    move_sweep(&gained, sweep->size);
  gained.size = bytes;
  sweep->size = offset_plus(sweep->size, bytes);
  return gained;
}

// A sweep and the part next to it are one sweep. Of several, that depends on their not meeting.
const MemoryState *memory_grow_sweeps(Step *step, const LoopMemory *loop, Sweeps sweeps) {
  Memory *memory = step_memory(step);
  Term before = after_sweeps(step, loop, loop->on_entry, sweeps);
  Sweeps gained = {0};
  LIST_EACH (sweep, sweeps)
    LIST_PUSH(step->arena, gained, grow(step, sweep));
  Term after = after_sweeps(step, loop, loop->on_entry, sweeps);
  Side expected = {memory, sweeps.count == 1 ? after_sweeps(step, loop, before, gained) : after};
  fail_if(step,
          histories_differ(step, (Side){memory, memory->state->shared}, expected, (Viewer){0}),
          &memory->world->mismatched, "a loop that does more than fill or copy");
  set_shared_history(step, after);
  return memory_save(step);
}

void memory_note_sweeps(Step *step, Sweeps sweeps) {
  LIST_EACH (sweep, sweeps) {
    Term size = term_zext(sweep->size, step_memory(step)->world->width);
    if (sweep->load)
      note_swept_range(step, shared_place(step, sweep->from), size, false,
                       claims_across_trips(sweep->load, true));
    note_swept_range(step, shared_place(step, sweep->to), size, true,
                     claims_across_trips(sweep->store, true));
  }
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
