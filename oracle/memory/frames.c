// The calls under way. Entering one gives its pointer arguments origins, by which permissions.c
// holds each access to the promises of every frame. The checked function is the first frame; a
// callee whose body runs, a library function and an intrinsic are frames alike.
#include "oracle/memory/side.h"

enum {
  POINTER_PROMISES = VALUE_NOALIAS | VALUE_NOREAD | VALUE_NOWRITE | VALUE_NOFREE |
                     VALUE_DEAD_ON_RETURN | VALUE_DEAD_ON_UNWIND,
  ARGUMENT_BANS = NO_ARGUMENT_READ | NO_ARGUMENT_WRITE | NO_OTHER_READ | NO_OTHER_WRITE,
};

static uint64_t promised_bytes(const Step *step, const ValueAttributes *attributes) {
  const Type *type = attributes->sret ? attributes->sret : attributes->byref;
  return MAX(attributes->dereferenceable, type ? layout_store_size(memory_layout(step), type) : 0);
}

void memory_require_bytes(Step *step, Lane pointer, Term size, bool may_be_null) {
  step_memory(step)->world->relies_on_dereferenceable = true;
  Term valid = memory_is_dereferenceable(step, pointer, size);
  if (may_be_null)
    valid = term_or(valid, memory_is_null(step, pointer));
  step_ub_if(step, term_or(pointer.poison, term_not(valid)),
             "a pointer is not dereferenceable, as promised");
}

void memory_apply_attributes(Step *step, Lane *pointer, const ValueAttributes *attributes) {
  Memory *memory = step_memory(step);
  if (attributes->flags & VALUE_NONNULL)
    step_poison_lane_if(step, pointer, memory_is_null(step, *pointer), "null, despite nonnull");
  step_poison_lane_if(step, pointer, term_not(memory_is_aligned(step, *pointer, attributes->align)),
                      "a pointer is less aligned than promised");
  uint64_t bytes = promised_bytes(step, attributes);
  if (!bytes && !attributes->dereferenceable_or_null)
    return;
  *pointer = step_require_defined(step, *pointer, "a dereferenceable pointer is poison or undef");
  Term size = term_word(step->terms, 64, MAX(bytes, attributes->dereferenceable_or_null));
  memory_require_bytes(step, *pointer, size, !bytes);
  if (bytes && (attributes->flags & VALUE_WRITABLE || attributes->sret))
    step_ub_if(step,
               block_property(memory, block_id(memory, pointer->block), target_is_constant, NULL),
               "a writable pointer leads to constant memory");
}

// The caller makes the copy, so the callee's promises do not cover it.
Lane copy_by_value(Step *step, Lane pointer, const ValueAttributes *attributes) {
  Memory *memory = step_memory(step);
  Term size = term_word(step->terms, 64, layout_size(memory_layout(step), attributes->byval));
  uint64_t align =
      attributes->align ? attributes->align : layout_align(memory_layout(step), attributes->byval);
  Lane copy = memory_allocate(step, type_pointer(0), size, align);
  if (copy.bits->width != pointer.bits->width)
    step_unsupported(step, "byval in another address space");
  if (attributes->flags & VALUE_NOREAD)
    world_doubt(
        memory->world,
        term_and(step_live(step), read_is_ruled_out(step, resolve_pointer(step, pointer).block)),
        "it is unclear whether a byval copy that is never read counts as a read");
  memory->is_entering = true;
  if (!term_is_zero(size))
    copy_bytes(step, copy, pointer, size, true);
  memory->is_entering = false;
  return copy;
}

static bool makes_promises(const CallAttributes *attributes, uint32_t index) {
  const ValueAttributes *own = attributes_of_parameter(attributes, index);
  return own->flags & POINTER_PROMISES || own->uncaptured || own->initialised_count ||
         attributes->bans & ARGUMENT_BANS;
}

static Origin *new_origin(Step *step, uint32_t id, uint32_t parent, uint32_t index) {
  Memory *memory = step_memory(step);
  Frame *frame = memory->frame;
  Origin *origin = ARENA_NEW(step->arena, Origin);
  *origin = (Origin){id, parent, frame, index, attributes_of_parameter(frame->promises, index)};
  return origin;
}

// One that no pointer in memory has can serve the next call from the same place.
static Origin *inner_origin(Step *step, uint32_t index, const Origin *parent) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  uint64_t key[] = {memory->frame->chain, index, parent ? parent->id : 0};
  Origin *old = map_get(&memory->inner_origins, key, sizeof key);
  if (old && old->frame == memory->frame)
    return old;
  uint32_t id = world->parameter_count + world->origins.count + 1;
  if (old && old->frame->has_ended && !old->was_stored && !old->escape.reads) {
    *old = *new_origin(step, old->id, old->parent, index);
    return old;
  }
  if (id >> ORIGIN_WIDTH)
    step_past_limit(step, "more than %d pointers under promises", 1 << ORIGIN_WIDTH);
  LIST_PUSH(step->arena, world->origins, new_origin(step, id, (uint32_t)key[2], index));
  map_put(step->arena, &memory->inner_origins, key, sizeof key, LIST_LAST(world->origins));
  return LIST_LAST(world->origins);
}

static Term with_origins(Step *step, Term block, uint32_t index, Lane pointer) {
  Memory *memory = step_memory(step);
  Frame *frame = memory->frame;
  if (block->op == TERM_ITE)
    return term_ite(block->args[0], with_origins(step, block->args[1], index, pointer),
                    with_origins(step, block->args[2], index, pointer));
  const Target *target = block_targets(memory, block)->items;
  if (target_id(target) == ID_NONE && frame->parent)
    return block;
  Origin *origin =
      frame->parent ? inner_origin(step, index, target->origin) : memory->parameters.items[index];
  if (!origin->bound.bits)
    LIST_PUSH(step->arena, frame->origins, origin);
  origin->bound = pointer;
  return block_with_origin(block, origin);
}

static void bind_pointer(Step *step, uint32_t index, Lane *pointer) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Frame *frame = memory->frame;
  const ValueAttributes *promises = attributes_of_parameter(frame->promises, index);
  if (promises->byval) {
    // Within the first frame, the copy is read from what the checked function's caller has.
    memory->frame = frame->parent;
    *pointer = copy_by_value(step, *pointer, promises);
    memory->frame = frame;
    LIST_LAST(memory->locals)->frame = frame;
  }
  bool is_followed = makes_promises(frame->promises, index);
  for (int side = 0; !frame->parent && side < 2 && world->functions[side]; side++)
    is_followed |= makes_promises(&world->functions[side]->attributes, index);
  if (!is_followed)
    return;
  uint32_t first = frame->origins.count;
  pointer->block = with_origins(step, pointer->block, index, *pointer);
  memory->makes_claims |= (promises->flags & VALUE_NOALIAS) != 0;
  for (uint32_t i = first; i < frame->origins.count; i++) {
    Origin *origin = frame->origins.items[i];
    origin->bound = *pointer;
    origin->is_initialised = term_bool(step->terms, false);
    Variable probe = {0, world->width, "probe", SAMPLE_UP_TO, 32};
    if (promises->initialised_count)
      origin->probe = world_unknown(world, probe, world_key(world, index), NULL, NULL);
  }
  uint32_t dead = promises->flags & (VALUE_DEAD_ON_RETURN | VALUE_DEAD_ON_UNWIND);
  for (uint32_t rest = dead; rest; rest &= rest - 1)
    perhaps_undefined_if(step, term_bool(step->terms, true),
                         frame_subject(frame, (uint64_t)index << 12 | (rest & -rest)),
                         "memory that is said to be dead after a call may be read");
  if (dead && frame->parent)
    world_doubt(world, step_live(step), "memory that is dead after a call is still compared");
}

uint64_t frame_subject(const Frame *frame, uint64_t detail) {
  return hash_bytes(&detail, sizeof detail, frame->identity) & width_mask(KEY_WIDTH);
}

static uint64_t identify_frame(Step *step, const Function *function) {
  Memory *memory = step_memory(step);
  if (!memory->frame)
    return 0;
  const char *name = function              ? function->name
                     : step->instr->symbol ? step->instr->symbol
                                           : step->instr->op->name;
  uint64_t *entries = map_get_name(&memory->entries_by_callee, name);
  if (!entries)
    map_put_name(step->arena, &memory->entries_by_callee, name,
                 entries = ARENA_NEW(step->arena, uint64_t));
  return hash_bytes(name, strlen(name), ++*entries);
}

void memory_enter(Step *step, Entry entry) {
  Memory *memory = step_memory(step);
  Frame *frame = ARENA_NEW(step->arena, Frame);
  *frame = (Frame){memory->frame,
                   entry.promises,
                   entry.function,
                   step->instr,
                   step->instr ? memory_key(step, step->instr) : 0,
                   identify_frame(step, entry.function),
                   .serial = entry.function ? memory->frames++ : 0,
                   .first_local = memory->locals.count,
                   .first_slot = memory->slots,
                   .first_access = memory->accesses.count,
                   .first_call = memory->calls.count,
                   .catches = entry.catches};
  if (entry.function)
    note_known_calls(memory, entry.function);
  if (entry.function && entry.function->attributes.flags & CALL_NULL_IS_VALID)
    memory->world->has_valid_null = true;
  memory->frame = frame;
  if (!frame->parent) {
    memory->first_frame = frame;
    for (uint32_t i = 0; i < entry.count; i++)
      LIST_PUSH(step->arena, memory->parameters, new_origin(step, i + 1, 0, i));
    if (entry.count >> (ORIGIN_WIDTH - 1))
      step_past_limit(step, "more than %d parameters", 1 << (ORIGIN_WIDTH - 1));
  }
  for (uint32_t i = 0; i < entry.count; i++) {
    Lanes *argument = &entry.arguments[i];
    for (uint32_t lane = 0; lane < argument->count; lane++) {
      if (!argument->lanes[lane].block)
        continue;
      argument->lanes = ARENA_COPY(step->arena, argument->lanes, argument->count);
      bind_pointer(step, i, &argument->lanes[lane]);
    }
  }
}

bool memory_is_running(const Step *step, const Function *function) {
  for (const Frame *frame = step_memory(step)->frame; frame; frame = frame->parent)
    if (frame->function == function)
      return true;
  return false;
}

Term block_is_callers(Memory *memory, const Frame *frame, Term block) {
  const Frame *caller = frame;
  while (caller && !caller->function)
    caller = caller->parent;
  Term inside = term_bool(block->store, false);
  LIST_EACH (target, *block_targets(memory, block)) {
    const Object *local = target->object;
    if (caller && local && local->site && !local->is_heap && local->frame == caller)
      inside = term_or(inside, target->when);
  }
  return inside;
}

static Term without_origins(Memory *memory, const Frame *frame, Term block) {
  if (block->op == TERM_ITE)
    return term_ite(block->args[0], without_origins(memory, frame, block->args[1]),
                    without_origins(memory, frame, block->args[2]));
  Origin *origin = origin_in(memory, block_targets(memory, block)->items->origin, frame);
  return origin ? block_with_origin(block, origin_with_id(memory, origin->parent)) : block;
}

// A pointer that was stored is captured if it still lies there, where others can find it.
static void check_kept_pointers(Step *step, const Frame *frame, const Origin *origin) {
  Memory *memory = step_memory(step);
  LIST_EACH (place, origin->kept_at) {
    Read read = {step, step_live(step), *place, .align = 1, .compares = true, .reach = UINT16_MAX};
    Term held = read_state(&read, current_state(step)).lane.block;
    Term is_kept = term_bool(step->terms, false);
    LIST_EACH (target, *block_targets(memory, held))
      if (origin_in(memory, target->origin, frame) == origin)
        is_kept = term_or(is_kept, target->when);
    step_ub_if(step, term_and_not(is_kept, block_is_callers(memory, frame, place->block)),
               "a parameter is left in memory, though its attributes rule capture out");
  }
}

static void check_result(Step *step, const Frame *frame, Lane result) {
  Memory *memory = step_memory(step);
  Step defined = step_where(step, term_not(result.poison));
  const ValueAttributes *promised = &frame->promises->result;
  LIST_EACH (each, frame->origins) {
    const Origin *origin = *each;
    uint32_t uncaptured = origin->promises->uncaptured / CAPTURE_BY_RESULT;
    if (!result.block && uncaptured & CAPTURE_ADDRESS && origin->escape.by_address &&
        !term_is_zero(result.bits) && result.bits == plain_address(memory, origin->bound))
      step_ub_if(&defined, term_bool(step->terms, true),
                 "a parameter's address is returned, though its attributes rule capture out");
    LIST_EACH (target,
               *(result.block && uncaptured ? block_targets(memory, result.block) : &(Targets){0}))
      if (origin_in(memory, target->origin, frame) == origin && target_id(target) != ID_NONE) {
        // The caller may then do with it only what the attribute allows, which is not followed.
        if (uncaptured == CAPTURE_WHOLE)
          step_ub_if(&defined, target->when,
                     "a parameter is returned, though its attributes rule capture out");
        else
          perhaps_undefined_if(&defined, target->when,
                               frame_subject(frame, origin->index << 4 | uncaptured),
                               "the caller may use more of a result than `captures` allows");
      }
  }
  if (!result.block || !frame->function)
    return;
  LIST_EACH (target, *block_targets(memory, result.block)) {
    const Object *local = target_is_local(target) ? target->object : NULL;
    if (local && !local->is_heap && local->frame == frame &&
        (promised->dereferenceable || promised->dereferenceable_or_null))
      step_ub_if(&defined, target->when, "a dereferenceable result points to a dead local");
    bool is_fresh = local && local->is_heap && !local->escape.reads && !target->origin;
    if (promised->flags & VALUE_NOALIAS && !is_fresh && target_id(target) != ID_NONE)
      perhaps_undefined_if(&defined, target->when, frame_subject(frame, 0),
                           "a noalias result may be no new object");
  }
}

// LangRef makes the bytes undef. That surely shows only where the target's caller gets them.
static void check_is_initialised(Step *step, const Frame *frame, const Origin *origin) {
  const char *reason = "bytes that `initializes` names are not written";
  Term is_left =
      term_and_not(in_initialised_range(origin->promises, origin->probe), origin->is_initialised);
  if (step_is_target(step) && !frame->parent)
    step_ub_if(step, is_left, reason);
  else
    perhaps_undefined_if(step, is_left, frame_subject(frame, origin->index), reason);
}

static void check_promises_kept(Step *step, const Frame *frame, Lanes *results, uint32_t count) {
  if (frame->promises->flags & CALL_NORETURN)
    step_ub_if(step, term_bool(step->terms, true), "a noreturn function returns");
  for (const Lanes *result = results; result < results + count; result++)
    for (uint32_t i = 0; i < result->count; i++)
      check_result(step, frame, result->lanes[i]);
  LIST_EACH (each, frame->origins) {
    const Origin *origin = *each;
    check_kept_pointers(step, frame, origin);
    // Nobody sees the copy that a byval parameter points to after the return.
    if (origin->probe && !origin->promises->byval)
      check_is_initialised(step, frame, origin);
  }
}

static Term catch_exceptions(Step *step, const Frame *frame) {
  Term caught = term_bool(step->terms, false);
  LIST_EACH (exit, frame->unwindings)
    caught = term_or(caught, exit->live);
  if (term_is_false(caught))
    return caught;
  const MemoryState *state = memory_save(step);
  step->reach = path_canonical(term_or(step->reach, caught));
  LIST_EACH (exit, frame->unwindings)
    state = memory_select(step, path_given(step->reach, exit->live), exit->state, state);
  memory_resume(step, state);
  return path_given(step->reach, caught);
}

Term memory_leave(Step *step, Lanes *results, uint32_t count) {
  Memory *memory = step_memory(step);
  Frame *frame = memory->frame;
  check_promises_kept(step, frame, results, count);
  for (Lanes *result = results; result < results + count; result++) {
    result->lanes = ARENA_COPY(step->arena, result->lanes, result->count);
    for (Lane *lane = result->lanes; lane < result->lanes + result->count; lane++)
      if (lane->block && !frame->parent)
        escape_through_return(step, lane->block);
      else if (lane->block && frame->origins.count)
        lane->block = without_origins(memory, frame, lane->block);
  }
  if (!frame->parent)
    return term_bool(step->terms, false);
  for (uint32_t i = frame->first_local; i < memory->locals.count; i++)
    memory->locals.items[i]->is_released |= !memory->locals.items[i]->is_heap;
  memory->slots = frame->first_slot;
  frame->has_ended = true;
  frame->last_access = memory->accesses.count;
  memory->frame = frame->parent;
  return catch_exceptions(step, frame);
}

void memory_return(Step *step) { take_exit(step, EXIT_RETURN, NULL, memory_save(step)); }

bool unwind(Step *step, Term exception) {
  MemoryState *state = ARENA_COPY(step->arena, memory_save(step), 1);
  state->exception = exception;
  for (Frame *frame = step_memory(step)->frame; frame; frame = frame->parent) {
    if (frame->promises->flags & CALL_NOUNWIND) {
      step_ub_if(step, term_bool(step->terms, true), "an exception gets out, despite nounwind");
      return false;
    }
    LIST_EACH (origin, frame->origins)
      check_kept_pointers(step, frame, *origin);
    if (frame->catches) {
      LIST_PUSH(step->arena, frame->unwindings, (Exit){EXIT_UNWIND, NULL, step->reach, state});
      return true;
    }
  }
  take_exit(step, EXIT_UNWIND, NULL, state);
  return false;
}

Lane memory_exception(Step *step, const Type *pointer_type) {
  World *world = step_memory(step)->world;
  Lane exception = memory_null(step, pointer_type);
  exception.bits = term_resize(current_state(step)->exception, exception.bits->width, false);
  Variable number = {0, INDEX_WIDTH, "exception object", SAMPLE_OBJECT, 1};
  exception.block = external_block(world_unknown(world, number, exception.bits, NULL, NULL));
  term_map_put(step->arena, &world->exceptions, exception.block, exception.block);
  return exception;
}

static Term target_was_caught(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return term_bool(memory->world->terms, term_map_get(&memory->world->exceptions, target->block));
}

// An exception is known by a number, which for one that was caught is its offset.
void memory_unwind(Step *step, Lane exception) {
  Memory *memory = step_memory(step);
  exception = step_require_defined(step, exception, "an exception that is poison or undef");
  Term was_caught = block_property(memory, exception.block, target_was_caught, NULL);
  Term number = exception.bits;
  if (!term_is_true(was_caught)) {
    Step throwing = step_where(step, term_not(was_caught));
    number = term_ite(was_caught, number, memory_expose(&throwing, exception));
  }
  unwind(step, term_resize(number, memory->world->width, false));
  step->reach = term_bool(step->terms, false);
}
