// Memory at the head of a loop, on any trip, in MODE_ALIGNED. The earlier trips are one event,
// which may have written whatever the plan says that a trip writes. The target's loop is matched
// with the source's as a call is, and must end each trip with the same memory.
//
// A private local is not made unknown as a whole. Each scalar in it that a trip reads from the
// trips before is carried, as if it were in a register.
#include "oracle/memory/trips.h"

// Adds an item that the plan lacks, byte for byte.
#define PLAN_NOTE(memory, list, ...)                                                               \
  do {                                                                                             \
    __typeof__(*(list).items) noted = (__VA_ARGS__);                                               \
    bool is_known = false;                                                                         \
    LIST_EACH (known, list)                                                                        \
      is_known |= memcmp(known, &noted, sizeof noted) == 0;                                        \
    if (!is_known) {                                                                               \
      LIST_PUSH((memory)->world->encoding->plan->arena, list, noted);                              \
      replan((memory)->world);                                                                     \
    }                                                                                              \
  } while (0)

static bool predates(const LoopMemory *loop, const Object *object) {
  return !object || !object->site || object->position < loop->first_local;
}

static void note_footprint(Memory *memory, const Target *target, const Aliasing *aliasing) {
  const Origin *origin = origin_in(memory, target->origin, memory->first_frame);
  LIST_EACH (loop, memory->loops) {
    // A scope of another frame is not the scope of that name here.
    const Aliasing *own =
        !aliasing || step_claims(&memory->step).frame == (*loop)->model->claims.frame
            ? aliasing
            : aliasing_intern((Aliasing){aliasing->tag});
    if (!is_target_side(memory) && target_id(target) >= FIRST_EXTERNAL &&
        predates(*loop, target->object))
      PLAN_NOTE(memory, (*loop)->plan->footprints,
                (Footprint){target_id(target), origin ? origin->id : 0, own});
  }
}

void note_loop_write(Step *step, const Target *target, const Write *write) {
  Memory *memory = step_memory(step);
  const Object *local = target->object;
  if (!local || !id_is_private(local->id)) {
    note_footprint(memory, target, write->claims.aliasing);
    return;
  }
  bool is_fixed =
      write->size && term_is_constant(write->size) && term_is_constant(write->to.offset);
  LIST_EACH (loop, memory->loops)
    if (predates(*loop, local))
      PLAN_NOTE(memory, (*loop)->plan->written,
                (Cell){local->site, is_fixed ? write->to.offset->value.word : 0,
                       is_fixed ? write->size->value.word : UINT32_MAX});
}

static void note_block(Memory *memory, Term block, const Aliasing *aliasing) {
  LIST_EACH (target, *block_targets(memory, block))
    note_footprint(memory, target, aliasing);
}

void note_loop_call(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  const Aliasing *aliasing = call->claims.aliasing;
  if (!memory->loops.count || !call->is_event)
    return;
  if (!(call->attributes.flags & CALL_NOFREE))
    note_loop_release(memory);
  bool writes_others = (call->attributes.bans & (NO_OTHER_WRITE | NO_ERRNO_WRITE)) !=
                       (NO_OTHER_WRITE | NO_ERRNO_WRITE);
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; argument_allows(call, i, true) && lane < call->arguments.items[i].count;
         lane++) {
      Term block = call->arguments.items[i].lanes[lane].block;
      if (block)
        note_block(memory, block, aliasing);
      writes_others |= block && !term_is_false(block_has_id(memory, block, ID_INTEGER));
    }
  if (!writes_others)
    return;
  note_block(memory, block_of_id(step->terms, FIRST_EXTERNAL), aliasing); // any of them
  LIST_EACH (global, *memory_globals(memory))
    if (!id_is_external((*global)->id))
      note_block(memory, block_of_id(step->terms, (*global)->id), aliasing);
  LIST_EACH (exposure, call->exposures)
    note_block(memory, exposure->block, aliasing);
}

void note_loop_release(Memory *memory) {
  LIST_EACH (loop, memory->loops)
    if (!(*loop)->plan->frees && !is_target_side(memory)) {
      (*loop)->plan->frees = true;
      replan(memory->world);
    }
}

void note_loop_escape(Memory *memory, uint32_t id, uint32_t origin) {
  LIST_EACH (loop, memory->loops) {
    const Origin *escaping = origin_with_id(memory, origin);
    bool is_older = id ? !id_is_private(id) && predates(*loop, object_with_id(memory, id))
                       : frame_is_within((*loop)->frame, escaping->frame);
    if (is_older)
      PLAN_NOTE(memory, (*loop)->plan->escapers, (Escaper){id, origin});
  }
}

void note_loop_scope(Memory *memory, const Scope *scope) {
  LIST_EACH (loop, memory->loops)
    PLAN_NOTE(memory, (*loop)->plan->scopes, scope);
}

// NULL unless the site has made a private local that is there before the loop.
static Object *local_of(const LoopMemory *loop, const Site *site) {
  for (uint32_t i = loop->first_local; i-- > 0;) {
    Object *local = loop->memory->locals.items[i];
    if (local->site == site)
      return id_is_private(local->id) && !local->is_released ? local : NULL;
  }
  return NULL;
}

static Loaded read_cell(Step *step, const LoopMemory *loop, uint32_t index) {
  Cell cell = loop->plan->carried.items[index];
  const Object *local = local_of(loop, cell.site);
  Term block = block_of_id(step->terms, local ? local->id : ID_NONE);
  Read read = {step,
               step_live(step),
               {block, block, term_word(step->terms, loop->memory->world->width, cell.offset)},
               (uint32_t)cell.size,
               1,
               cell.pointer_type};
  return local ? read_state(&read, current_state(step)) : read_blank(&read);
}

bool read_trips(const Read *read, const Write *write, Loaded *value) {
  const LoopMemory *loop = write->loop;
  Memory *memory = loop->memory;
  const Object *local = object_with_id(memory, (uint32_t)write->align);
  bool is_fixed = term_is_constant(read->place.offset);
  Cell cell = {local->site, is_fixed ? read->place.offset->value.word : 0, read->size,
               read->pointer_type};
  bool is_written = false;
  LIST_EACH (written, loop->plan->written)
    is_written |= written->site == cell.site &&
                  (!is_fixed || (written->offset < cell.offset + MAX(cell.size, 1) &&
                                 cell.offset < written->offset + written->size));
  if (!is_written)
    return false;
  for (uint32_t i = 0; i < loop->cell_count && is_fixed; i++)
    if (memcmp(&loop->plan->carried.items[i], &cell, sizeof cell) == 0) {
      *value = (Loaded){loop->cells[i].head, loop->cells[i].taint};
      return true;
    }
  if (read->size && is_fixed)
    PLAN_NOTE(memory, loop->plan->carried, cell);
  else
    make_visible(memory, block_of_id(read->step->terms, local->id));
  *value = read_blank(read);
  return true;
}

static void escape_early(Step *step, const LoopPlan *plan) {
  Memory *memory = step_memory(step);
  for (uint32_t i = 0; i < plan->escapers.count; i++) {
    Escaper escaper = plan->escapers.items[i];
    const Origin *origin =
        escaper.origin <= memory->world->parameter_count + memory->world->origins.count
            ? origin_with_id(memory, escaper.origin)
            : NULL;
    if (escaper.id && object_with_id(memory, escaper.id))
      escape_somehow(step, block_of_id(step->terms, escaper.id));
    else if (origin && origin->bound.bits)
      escape_somehow(step, origin->bound.block);
  }
}

static const Call *join_source(Step *step, const Call *call) {
  World *world = step_memory(step)->world;
  Matches matches = match_event(step, call);
  if (matches.count != 1) {
    aligner_stop(world->encoding->aligner, "a loop that is not one of the source's");
    return NULL;
  }
  const Call *model = matches.items[0].partner;
  if (model->loop->sweeps != call->loop->sweeps)
    aligner_stop(world->encoding->aligner, "a loop that is not one of the source's");
  else if (!model->loop->sweeps)
    fail_if(step,
            histories_differ(step, (Side){model->memory, model->before},
                             (Side){call->memory, call->before}, (Viewer){0}),
            &world->mismatched, "memory at the start of a loop");
  return model;
}

LoopMemory *memory_enter_loop(Step *step, uint64_t key, void *owner, bool sweeps,
                              CarriedValues *carried) {
  Memory *memory = step_memory(step);
  Plan *plan = memory->world->encoding->plan;
  LoopMemory *loop = ARENA_NEW(step->arena, LoopMemory);
  *loop = (LoopMemory){plan_record(plan, (uint64_t[]){key, step_is_target(step), 0}, 3 * sizeof key,
                                   sizeof(LoopPlan)),
                       owner,
                       .first_local = memory->locals.count,
                       .first_cell = carried->count,
                       .frame = memory->frame,
                       .memory = memory,
                       .first_call = memory->calls.count,
                       .sweeps = sweeps,
                       .on_entry = memory->state->shared,
                       .first_term = step->terms->nodes.count,
                       .last_term = UINT32_MAX,
                       .first_time = memory->declared_scopes,
                       .invariant = term_bool(step->terms, true)};
  escape_early(step, loop->plan);
  for (; loop->cell_count < loop->plan->carried.count; loop->cell_count++) {
    Loaded entry = read_cell(step, loop, loop->cell_count);
    const Type *type = loop->plan->carried.items[loop->cell_count].pointer_type;
    LIST_PUSH(step->arena, *carried,
              (Carried){type ? type : type_int(entry.lane.bits->width), entry.lane,
                        .taint = entry.taint});
  }
  loop->alive = ARENA_ARRAY(step->arena, Term, loop->first_local);
  for (uint32_t i = 0; i < loop->first_local; i++)
    loop->alive[i] = path_given(step->reach, memory->locals.items[i]->alive);
  Call *call = ARENA_NEW(step->arena, Call);
  *call = (Call){CALL_OF_TRIPS,
                 "the earlier trips of a loop",
                 step->instr,
                 .is_event = owner,
                 .attributes = {loop->plan->frees ? 0 : CALL_NOFREE, NO_WRITE},
                 .footprints = loop->plan->footprints,
                 .loop = loop,
                 .exposures = current_exposures(step, NULL),
                 .writes = loop->plan->footprints.count};
  begin_call(step, call);
  call->claims.aliasing = NULL;
  loop->model = step_is_target(step) ? join_source(step, call) : NULL;
  if (!loop->model) {
    give_key(step, call);
    loop->model = call;
  }
  if (!sweeps)
    set_shared_history(step, loop->model->after);
  if (owner)
    set_trace(step, loop->model->key);
  LIST_PUSH(step->arena, memory->loops, loop);
  for (uint32_t i = 0; i < loop->plan->scopes.count; i++)
    assume_scope_declared(step, loop->plan->scopes.items[i]);
  return loop;
}

void memory_note_invariant(LoopMemory *loop, Term fact) {
  loop->invariant = term_and(loop->invariant, fact);
}

Term another_trip_of(const LoopMemory *loop, OtherTrip *trip, uint32_t *time) {
  const LoopMemory *source = loop->model->loop;
  *trip = (OtherTrip){source->first_term, source->last_term, loop->first_term};
  *time = loop->first_time;
  return on_other_trip(trip, term_and(loop->invariant, source->invariant));
}

void *memory_loop_partner(const LoopMemory *loop) {
  return loop->model->loop == loop ? NULL : loop->model->loop->owner;
}

Lane memory_any_pointer(Step *step, const Type *type, const CarriedValues *carried) {
  World *world = step_memory(step)->world;
  Term name = world_key(world, world->unknown_pointers++);
  Lane any = unknown_pointer(step, type, current_exposures(step, NULL), name, NULL, NULL);
  LIST_EACH (other, *carried) {
    if (other->type != type)
      continue;
    Term position = world_key(world, (uint64_t)(other - carried->items));
    Term offset =
        world_unknown(world, (Variable){0, any.bits->width, "carried offset"}, name, NULL, NULL);
    any = lane_select(world_rarely(world, "is as on entry", name, position, NULL),
                      (Lane){offset, any.poison, other->entry.block}, any);
  }
  return any;
}

// What this trip has allocated is, on the next, just one more of the caller's objects.
bool memory_block_is_among(Step *step, Term block, Term any) {
  Memory *memory = step_memory(step);
  LIST_EACH (target, *block_targets(memory, block)) {
    const Origin *origin = target->origin;
    while (origin && origin->frame->has_ended)
      origin = origin_with_id(memory, origin->parent);
    const Object *object = target->object;
    bool is_among = target_id(target) == ID_NONE || paths_exclude(step->reach, target->when) ||
                    (!origin && id_is_external(target_id(target))) ||
                    (object && object->is_heap && !predates(LIST_LAST(memory->loops), object));
    LIST_EACH (other, *block_targets(memory, any))
      is_among |= other->block == target->block &&
                  (other->origin == origin || other->origin == target->origin);
    if (!is_among)
      return false;
  }
  return true;
}

void memory_start_trip(Step *step, LoopMemory *loop, const CarriedValues *carried) {
  Memory *memory = step_memory(step);
  loop->cells = carried->items ? carried->items + loop->first_cell : NULL;
  LIST_EACH (written, loop->plan->written) {
    const Object *local = local_of(loop, written->site);
    Term history = local ? own_history(memory->state, local) : NULL;
    const Write *last =
        history && term_is_constant(history) ? write_numbered(memory->world, history) : NULL;
    if (local && !(last && last->loop == loop))
      set_own_history(step, local,
                      append_write(memory->world, history,
                                   (Write){WRITE_TRIPS, .align = local->id, .loop = loop}));
  }
}

bool memory_trip_interacts(const LoopMemory *loop) {
  const Calls *calls = &loop->memory->calls;
  for (uint32_t i = loop->first_call; i < calls->count; i++)
    if (calls->items[i]->kind == CALL_OF_HARDWARE ||
        (calls->items[i]->kind == CALL_OF_FUNCTION && calls->items[i]->is_event))
      return true;
  return false;
}

bool memory_trip_is_plain(const LoopMemory *loop) {
  return loop->memory->calls.count == loop->first_call + 1;
}

// Only whether it goes round again is compared.
static void repeat_sweeping(Step *step, const LoopMemory *loop) {
  Memory *memory = step_memory(step);
  if (!memory_trip_is_plain(loop) || loop->plan->frees ||
      (is_target_side(memory) && memory->state->shared != loop->on_entry))
    aligner_stop(memory->world->encoding->aligner, "a loop that does more than fill or copy");
  MemoryState *state = ARENA_COPY(step->arena, memory_save(step), 1);
  state->shared = world_key(memory->world, HISTORY_START);
  if (loop->owner)
    take_exit(step, EXIT_REPEAT, loop->model, state);
}

void memory_repeat_loop(Step *step, LoopMemory *loop, CarriedValues *carried) {
  Memory *memory = step_memory(step);
  for (uint32_t i = 0; i < loop->cell_count; i++) {
    Loaded back = read_cell(step, loop, i);
    carried->items[loop->first_cell + i].back = back.lane;
    carried->items[loop->first_cell + i].taint |= back.taint;
  }
  for (uint32_t i = 0; i < loop->first_local; i++) {
    const Object *local = memory->locals.items[i];
    if (local->has_lifetime && !local->is_released)
      fail_if(step, term_xor(loop->alive[i], path_given(step->reach, local->alive)),
              &memory->world->mismatched, "a lifetime that spans the end of a trip");
  }
  if (loop->sweeps)
    repeat_sweeping(step, loop);
  else if (loop->owner)
    take_exit(step, EXIT_REPEAT, loop->model, memory_save(step));
  else if (loop->plan->footprints.count || loop->plan->frees || memory_trip_interacts(loop) ||
           memory->state->trace != loop->model->trace)
    aligner_stop(memory->world->encoding->aligner, "a loop with effects that the target lacks");
}

void memory_leave_loop(Step *step) {
  Memory *memory = step_memory(step);
  memory->loops.items[--memory->loops.count]->last_term = step->terms->nodes.count;
}

bool memory_is_unchanged(const MemoryState *before, const MemoryState *after) {
  bool is_same = before->shared == after->shared && before->trace == after->trace &&
                 before->count == after->count;
  for (uint32_t i = 0; is_same && i < before->count; i++)
    is_same = before->own[i] == after->own[i];
  return is_same;
}

void memory_hang(Step *step, const MemoryState *state) { take_exit(step, EXIT_HANG, NULL, state); }
