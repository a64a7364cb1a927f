// What a function whose body is not run does. All of it is an input, named by the call's key: its
// results, whether it returns, and which effects it has. An attribute that rules an effect out
// makes a call with that effect undefined, so a target may not promise more than the source does.
#include "oracle/memory/side.h"

// One input lists the effects of the call as a whole, after the bits of MemoryBan.
enum {
  EFFECT_UNDEFINED = 1 << 12,
  EFFECT_SYNCHRONISES = 1 << 13,
  EFFECT_CALLS_BACK = 1 << 14,
  EFFECT_RECURS = 1 << 15,
  EFFECT_MAKES_POISON = 1 << 16,
};
// Another lists what it does with each pointer, after the bits of Capture.
enum {
  USE_READS = 1 << 8,
  USE_WRITES = 1 << 9,
  USE_ALIASES = 1 << 10,
  USE_RETURNS_OTHER = 1 << 11
};
enum { EFFECTS_WIDTH = 17, FIRST_EXPOSURE_SLOT = 1 << 28 };

typedef struct {
  Step *step;
  const Call *call, *model;
  const Call *certain; // the call whose promises simply hold: else the source is undefined
} Effects;

static Term has_effect(const Effects *effects, uint32_t slot, uint32_t bits) {
  World *world = step_memory(effects->step)->world;
  if (!bits)
    return term_bool(world->terms, false);
  Variable all = {.width = EFFECTS_WIDTH, .name = "effects", .sampling = SAMPLE_RARE};
  Term drawn = world_unknown(world, all, effects->model->key, world_key(world, slot), NULL);
  Term any = term_bool(world->terms, false);
  for (; bits; bits &= bits - 1)
    any = term_or(any, term_bit(drawn, (uint32_t)__builtin_ctz(bits)));
  return any;
}

static uint32_t certain_flags(const Effects *effects) {
  return effects->certain ? effects->certain->attributes.flags : 0;
}

static void check_use(const Effects *effects, Step *using, Lane pointer, bool writes) {
  Memory *memory = step_memory(using);
  // What llvm.stacksave gives is opaque, and leads to no memory.
  LIST_EACH (target, *block_targets(memory, pointer.block))
    if (target->object && target->object->is_mark)
      using->reach = term_and_not(using->reach, target->when);
  if (term_is_false(using->reach))
    return;
  Term block = resolve_pointer(using, pointer).block;
  Term id = block_id(memory, block);
  step_ub_if(using, block_has_id(memory, id, ID_NONE), "the callee uses a null pointer");
  if (effects->call->attributes.flags & CALL_TAIL)
    step_ub_if(using, block_is_callers(memory, memory->frame, id),
               "a tail call uses the caller's stack");
  LIST_EACH (target, *block_targets(memory, id))
    if (target->object && target->object->is_released)
      step_ub_if(using, target->when, "the callee uses an object that is gone");
  if (writes) {
    step_ub_if(using, block_property(memory, id, target_is_constant, NULL),
               "the callee writes to constant memory");
    step_ub_if(using, block_property(memory, id, target_is_dead, NULL),
               "the callee writes to an object outside its lifetime");
  }
  check_permission(using, block, writes);
}

// Even one that only reads can tell of a pointer by whether it returns.
static bool may_tell(const Call *call) {
  return call->is_event || ~call->attributes.flags & (CALL_NOUNWIND | CALL_WILLRETURN);
}

// pointer_result follows only a pointer that is returned with its provenance.
static void check_telling_by_result(const Effects *effects, Term block, uint32_t allowed) {
  const Call *call = effects->call;
  uint32_t told = allowed / CAPTURE_BY_RESULT & ~allowed & CAPTURE_WHOLE;
  if (told && call->results.count &&
      !(told & CAPTURE_PROVENANCE && call->results.items[0].type->kind == TYPE_POINTER))
    check_possible_capture(effects->step, block, told);
}

// `allowed` has the Capture bits that the callee may have.
static void check_keeping(const Effects *effects, uint32_t slot, Term block, uint32_t allowed) {
  Step *step = effects->step;
  Memory *memory = step_memory(step);
  const Call *call = effects->call;
  if (!may_tell(call) && !call->results.count)
    return;
  check_telling_by_result(effects, block, allowed);
  for (uint32_t rest = allowed & CAPTURE_WHOLE; rest; rest &= rest - 1) {
    Term is_ruled_out = block_is_uncaptured(memory, block, rest & -rest);
    if (!term_is_false(is_ruled_out))
      step_ub_if(step, term_and(is_ruled_out, has_effect(effects, slot, rest & -rest)),
                 "the callee captures a parameter, though attributes rule that out");
  }
  bool has_origin = block != block_id(memory, block);
  if (!has_origin || !call->is_event)
    return;
  Step freeing = step_where(step, call_frees(step, effects->model, block));
  check_release(&freeing, block);
}

static Term may_be_aliased(const Effects *effects, uint32_t index, Term block) {
  Memory *memory = step_memory(effects->step);
  return term_or(call_reaches_otherwise(memory, effects->call, index, block, true),
                 call_reaches_otherwise(memory, effects->call, index, block, false));
}

static uint64_t digest_of_ranges(const ValueAttributes *promises) {
  uint64_t digest = 0;
  for (uint32_t i = 0; i < promises->initialised_count; i++)
    digest = hash_bytes((int64_t[]){bits_to_int(promises->initialised[i].low),
                                    bits_to_int(promises->initialised[i].high)},
                        2 * sizeof(int64_t), digest);
  return digest;
}

static void check_new_promises(const Effects *effects, uint32_t index, uint32_t slot,
                               Lane pointer) {
  Step *step = effects->step;
  const ValueAttributes *own = attributes_of_parameter(&effects->call->attributes, index);
  const ValueAttributes *certain =
      attributes_of_parameter(effects->certain ? &effects->certain->attributes : NULL, index);
  uint32_t added = own->flags & ~certain->flags;
  Term always = term_bool(step->terms, true);
  uint32_t captures = own->uncaptured & ~certain->uncaptured;
  if (!effects->call->results.count)
    captures &= may_tell(effects->call) ? CAPTURE_WHOLE : 0;
  step_ub_if(step, has_effect(effects, slot, captures),
             "the callee captures an argument, despite its attributes");
  if (added & VALUE_NOFREE && effects->call->is_event)
    step_ub_if(step, call_frees(step, effects->model, pointer.block),
               "the callee frees a nofree argument");
  if (added & VALUE_NOALIAS && effects->call->is_event)
    step_ub_if(step,
               term_and(has_effect(effects, slot, USE_ALIASES),
                        may_be_aliased(effects, index, pointer.block)),
               "the callee reaches a noalias argument's memory by another way");
  if (added & (VALUE_DEAD_ON_RETURN | VALUE_DEAD_ON_UNWIND))
    suspect_if(step, always, "only the target says that memory is dead after a call");
  if (own->initialised_count && digest_of_ranges(own) != digest_of_ranges(certain))
    suspect_if(step, always, "only the target says that a callee initialises its argument");
}

static void check_argument(const Effects *effects, uint32_t index, uint32_t slot, Lane pointer) {
  Step *step = effects->step;
  Memory *memory = step_memory(step);
  const ValueAttributes *own = attributes_of_parameter(&effects->call->attributes, index);
  if (own->byval)
    return;
  Place place = place_of(memory, pointer);
  for (uint32_t i = 0; i < own->initialised_count; i++) {
    int64_t low = bits_to_int(own->initialised[i].low),
            high = bits_to_int(own->initialised[i].high);
    check_initialisation(step, place_after(place, (uint64_t)low),
                         term_like(place.offset, high - low), true);
  }
  for (int writes = 0; writes < 2; writes++) {
    if (effects->certain && !argument_allows(effects->certain, index, writes))
      continue;
    Step using = step_where(step, has_effect(effects, slot, writes ? USE_WRITES : USE_READS));
    if (!argument_allows(effects->call, index, writes)) {
      step_ub_if(&using, term_bool(step->terms, true),
                 "the callee uses an argument in a way that its attributes rule out");
      continue;
    }
    if (!is_target_side(memory))
      world_doubt(memory->world, term_and(step_live(&using), pointer.poison),
                  "a callee may not use a pointer that is poison");
    check_use(effects, &using, pointer, writes);
    if (!writes)
      check_initialisation(&using, place, NULL, false);
  }
  uint32_t uncaptured = attributes_of_parameter(&effects->model->attributes, index)->uncaptured;
  check_keeping(effects, slot, pointer.block, ~(own->uncaptured | uncaptured));
  check_new_promises(effects, index, slot, pointer);
}

// An integer that is no longer a cast of the pointer gives a callee no right to the local.
static void check_lost_escape(Step *step, const Object *local) {
  const Object *own = object_with_id(step_memory(step)->world->sides[0], local->id);
  const char *reason = "only the source lets a local escape";
  if (own && own->escape.by_address && !own->is_seen && local->address_is_used)
    undefined_if_gained(step, term_bool(step->terms, true), local->id, reason);
  else
    suspect_if(step, term_bool(step->terms, true), reason);
}

// A local can break only a `tail`, or its own lifetime.
static void check_exposure(const Effects *effects, const Exposure *exposure) {
  Step there = step_where(effects->step, exposure->when);
  Memory *memory = step_memory(&there);
  const Object *local = exposure->id ? object_with_id(memory, exposure->id) : NULL;
  const Origin *origin = origin_with_id(memory, exposure->origin);
  if (exposure->id ? !local : !origin || !origin->bound.bits || origin->frame->has_ended)
    return;
  if (local && effects->call != effects->model && !local->escape.reads)
    check_lost_escape(&there, local);
  const Origin *own = origin ? origin_with_id(memory->world->sides[0], exposure->origin) : NULL;
  if (own && own != origin && own->escape.by_address &&
      (!origin->escape.reads || origin->promises->uncaptured))
    memory_doubt(&there, "the source casts a parameter to an integer, which the target may not");
  if (local && !((effects->call->attributes.flags | frames_promise(memory)) & CALL_TAIL) &&
      !local->has_lifetime && !local->is_released && memory->frame == memory->first_frame)
    return;
  Lane pointer = origin ? origin->bound : start_of(&there, local, type_pointer(0));
  uint32_t slot = FIRST_EXPOSURE_SLOT | exposure->id << ORIGIN_WIDTH | exposure->origin;
  Effects within = *effects;
  within.step = &there;
  uint32_t bans = effects->model->attributes.bans;
  for (int writes = 0; writes < 1 + exposure->may_write; writes++) {
    if (bans & (writes ? NO_OTHER_WRITE : NO_OTHER_READ))
      continue;
    Step using = step_where(&there, has_effect(effects, slot, writes ? USE_WRITES : USE_READS));
    check_use(&within, &using, pointer, writes);
  }
  if (origin && (!(bans & NO_OTHER_READ) || some_argument_allows(effects->model, false)))
    check_keeping(&within, slot, pointer.block, CAPTURE_WHOLE);
}

// A function's own `nofree` does not cover what it has allocated.
static Term may_free_anything(Step *step, const Call *call, bool spares_own) {
  Memory *memory = step_memory(step);
  uint32_t outside = NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE;
  Term may = term_bool(step->terms, (call->attributes.bans & outside) != outside);
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; argument_allows(call, i, true) && lane < call->arguments.items[i].count;
         lane++) {
      Term block = call->arguments.items[i].lanes[lane].block;
      LIST_EACH (target, *(block ? block_targets(memory, block) : &(Targets){0}))
        if (target->object ? target->object->is_heap && !spares_own : target_id(target) != ID_NONE)
          may = term_or(may, target->when);
    }
  return may;
}

static const char NARROWED_CALLEE[] = "the caller's attributes limit what a callee may do";

// The model lets a callee write whatever its own attributes allow, whatever the caller's say.
void doubt_narrowed_effect(const Call *call, Term when) {
  if (call->is_narrowed)
    world_doubt(call->memory->world, term_and(call->live, when), NARROWED_CALLEE);
}

void doubt_noalias(Step *step, const Origin *origin, Term when) {
  const CallAttributes *source = &step_memory(step)->world->functions[0]->attributes;
  if (!(origin->promises->flags & VALUE_NOALIAS))
    return;
  if (origin->frame->parent)
    perhaps_undefined_if(step, when, frame_subject(origin->frame, origin->index),
                         "a callee may reach the memory of a noalias argument");
  else if (!(attributes_of_parameter(source, origin->index)->flags & VALUE_NOALIAS))
    suspect_if(step, when,
               "a callee may reach the memory of a parameter that only the target says is noalias");
}

static void doubt_narrowed_callee(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  bool spares_stack = false;
  LIST_EACH (exposure, call->exposures)
    spares_stack |= call->attributes.flags & CALL_TAIL && exposure->id &&
                    term_is_true(block_is_callers(memory, memory->frame, exposure->block));
  if (spares_stack && call->is_event && !is_target_side(memory))
    world_doubt(memory->world, step_live(step), NARROWED_CALLEE);
  bool touches_memory = call->is_event || call_may(call, false);
  for (const Frame *frame = memory->frame; frame && touches_memory; frame = frame->parent)
    LIST_EACH (origin, frame->origins) {
      doubt_noalias(step, *origin, term_bool(step->terms, true));
      if ((*origin)->promises->flags & VALUE_NOALIAS && frame->parent && call->is_event &&
          !is_target_side(memory))
        world_doubt(memory->world, step_live(step),
                    "a callee is taken to reach the memory of a noalias argument");
    }
}

static void check_whole_call(const Effects *effects) {
  Step *step = effects->step;
  Memory *memory = step_memory(step);
  World *world = memory->world;
  const Call *call = effects->call;
  uint32_t bans =
      (call->attributes.bans | frames_ban(memory)) &
      ~(effects->certain ? effects->certain->attributes.bans : call->attributes.bans & NO_WRITE) &
      ~(uint32_t)(NO_ARGUMENT_READ | NO_ARGUMENT_WRITE);
  step_ub_if(step, has_effect(effects, 0, bans),
             "the callee touches memory that attributes rule out");
  uint32_t flags = (call->attributes.flags | frames_promise(memory)) & ~certain_flags(effects);
  if (!call->is_event && !(call->attributes.flags & CALL_SPECULATABLE))
    step_ub_if(step, has_effect(effects, 0, EFFECT_UNDEFINED),
               "the callee is undefined for these arguments");
  if (call->is_event && flags & CALL_NOFREE)
    step_ub_if(step,
               term_and(world_rarely(world, "frees", effects->model->key, NULL, NULL),
                        may_free_anything(step, effects->model,
                                          !(call->attributes.flags & CALL_NOFREE) &&
                                              !memory->frame->parent)),
               "the callee frees memory, despite nofree");
  // Where no memory but locals may be touched, there is nothing to synchronise through.
  if ((frames_ban(memory) & (NO_READ | NO_WRITE)) == (NO_READ | NO_WRITE))
    flags &= ~(uint32_t)CALL_NOSYNC;
  if (flags & CALL_NOSYNC && (call->is_event || call_may(call, false)))
    step_ub_if(step, has_effect(effects, 0, EFFECT_SYNCHRONISES),
               "the callee synchronises, despite nosync");
  if (flags & CALL_NOSYNC && !call->is_event && call_may(call, false))
    world_doubt(world, term_and(step_live(step), has_effect(effects, 0, EFFECT_SYNCHRONISES)),
                "it is unclear whether a callee that only reads may synchronise");
  bool is_leaf = (certain_flags(effects) | (call->is_event ? 0 : call->attributes.flags)) &
                 (CALL_NOCALLBACK | CALL_NORECURSE);
  if (flags & CALL_NORECURSE && !is_leaf)
    step_ub_if(step, has_effect(effects, 0, EFFECT_RECURS), "the callee recurs, despite norecurse");
  if (flags & CALL_NORECURSE && linkage_is_local(step->function->symbol.linkage))
    world_doubt(world, term_and(step_live(step), has_effect(effects, 0, EFFECT_RECURS)),
                "whether a local function recurs depends on its callers");
  if (flags & CALL_NOCALLBACK)
    step_ub_if(step, has_effect(effects, 0, EFFECT_CALLS_BACK),
               "the callee calls back, despite nocallback");
  if (flags & call->attributes.flags & CALL_NO_NEW_POISON)
    step_ub_if(step, has_effect(effects, 0, EFFECT_MAKES_POISON),
               "the callee makes poison, despite nocreateundeforpoison");
  uint32_t known = effects->model == call ? 0 : effects->model->attributes.result.flags;
  if (call->attributes.result.flags & ~known & VALUE_NOALIAS &&
      (effects->model != call || !call->is_event))
    suspect_if(step, term_bool(step->terms, true), "only the target says that a result is noalias");
}

// Other threads, and devices, then see the pointers that were stored, and may use any memory.
static void check_signal(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  bool orders = !(call->attributes.bans & NO_OTHER_READ);
  LIST_EACH (origin, memory->escaped_origins)
    if ((*origin)->kept_at.count && (orders || step_has_flag(step, FLAG_VOLATILE)))
      check_possible_capture(step,
                             block_with_origin(block_id(memory, (*origin)->bound.block), *origin),
                             CAPTURE_WHOLE);
  if (orders)
    doubt_narrowed_callee(step, call);
}

static void check_arguments(const Effects *effects, bool those_that_initialise) {
  const Call *call = effects->call;
  for (uint32_t i = 0, slot = 1; i + !call->name < call->arguments.count; i++) {
    const ValueAttributes *own = attributes_of_parameter(&call->attributes, i);
    const Lanes *argument = &call->arguments.items[i];
    uint32_t first = slot;
    slot += argument->count;
    if ((own->initialised_count > 0) != those_that_initialise)
      continue;
    uint32_t returned = own->flags & VALUE_RETURNED;
    if (effects->certain)
      returned &= ~attributes_of_parameter(&effects->certain->attributes, i)->flags;
    if (returned)
      step_ub_if(effects->step, has_effect(effects, first, USE_RETURNS_OTHER),
                 "the callee does not return its `returned` argument");
    for (uint32_t lane = 0; lane < argument->count; lane++)
      if (argument->lanes[lane].block)
        check_argument(effects, i, first + lane, argument->lanes[lane]);
  }
}

void check_effects(Step *step, const Call *call, const Call *model) {
  Effects effects = {step, call, model, call->is_event ? model : NULL};
  if (call->kind == CALL_OF_HARDWARE)
    check_signal(step, call);
  if (call->kind != CALL_OF_FUNCTION)
    return;
  check_whole_call(&effects);
  // The callee may read through one argument before it initialises through another.
  check_arguments(&effects, false);
  check_arguments(&effects, true);
  LIST_EACH (exposure, model->exposures)
    check_exposure(&effects, exposure);
  LIST_EACH (exposure, call->exposures)
    if (call != model && exposure->origin > step_memory(step)->world->parameter_count)
      check_exposure(&effects, exposure);
  doubt_narrowed_callee(step, call);
}

// LLVM moves loads past a call that writes only inaccessible memory, yet lets it free.
Term call_frees(Step *step, const Call *call, Term block) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term never = term_bool(step->terms, false);
  Term may_be_heap = never;
  LIST_EACH (target, *block_targets(memory, block))
    if (target->object ? target->object->is_heap : id_is_external(target_id(target)))
      may_be_heap = term_or(may_be_heap, target->when);
  if (call->attributes.flags & CALL_NOFREE || !call->is_event || term_is_false(may_be_heap))
    return never;
  Call freeing = *call;
  freeing.attributes = call_attributes_copy(step->arena, &call->attributes);
  for (uint32_t i = 0; i < freeing.attributes.parameter_count; i++)
    if (freeing.attributes.parameters[i].flags & VALUE_NOFREE)
      freeing.attributes.parameters[i].flags |= VALUE_NOWRITE;
  Term reached = call_reaches(memory, &freeing, block, true);
  if (call->kind != CALL_OF_TRIPS &&
      (call->attributes.bans & (NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE)) == NO_OTHER_WRITE)
    reached = term_or(
        reached, term_and_not(step_strict_reading(
                                  step, "whether a callee may free memory that it may not write"),
                              block_is_local(memory, block)));
  if (term_is_false(reached))
    return reached;
  Term frees = term_and(world_rarely(world, "frees", call->key, NULL, NULL),
                        world_rarely(world, "freed", call->key, block_id(memory, block), NULL));
  frees = term_and(frees, term_and(reached, may_be_heap));
  doubt_narrowed_effect(call, frees);
  return frees;
}

// A call that does not return either unwinds, which lets the caller see memory, or never ends.
void return_or_stop(Step *step, Call *call, const Call *model) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  uint32_t certain = call->is_event ? model->attributes.flags : 0;
  uint32_t flags = call->attributes.flags | (frames_promise(memory) & CALL_WILLRETURN);
  Term never = term_bool(step->terms, false);
  Term unwinds =
      certain & CALL_NOUNWIND ? never : world_rarely(world, "unwinds", model->key, NULL, NULL);
  Term hangs = certain & CALL_WILLRETURN ? never
               : certain & CALL_NORETURN
                   ? term_not(unwinds)
                   : term_and_not(world_rarely(world, "hangs", model->key, NULL, NULL), unwinds);
  if (flags & CALL_NORETURN)
    step_ub_if(step, term_not(term_or(unwinds, hangs)), "the callee returns, despite noreturn");
  if (flags & CALL_NOUNWIND)
    step_ub_if(step, unwinds, "the callee unwinds, despite nounwind");
  if (flags & CALL_WILLRETURN)
    step_ub_if(step, hangs, "the callee never returns, despite willreturn");
  unwinds = flags & CALL_NOUNWIND ? never : unwinds;
  hangs = flags & CALL_WILLRETURN ? never : hangs;
  if (!call->is_event || (flags & CALL_NORETURN && flags & CALL_WILLRETURN))
    world_doubt(world, term_and(step_live(step), unwinds),
                "it is unclear whether such a callee can unwind");
  call->unwinds = term_or(call->unwinds, term_and(step->reach, unwinds));
  call->stops = term_or(call->stops, term_and(step->reach, term_or(unwinds, hangs)));
  Step hanging = step_where(step, hangs), unwinding = step_where(step, unwinds);
  if (!call->is_event)
    take_exit(&hanging, EXIT_HANG, NULL, memory_save(step));
  Variable exception = {0, world->width, "exception", SAMPLE_ALIGNED, 16};
  bool is_caught = !term_is_false(unwinding.reach) &&
                   unwind(&unwinding, world_unknown(world, exception, model->key, NULL, NULL));
  Term stops = is_caught ? hangs : term_or(hangs, unwinds);
  step->run->running = term_and_not(step->run->running, term_and(step->reach, stops));
  step->reach = (flags | certain) & CALL_NORETURN ? never
                : is_caught                       ? term_and_not(step->reach, unwinds)
                                                  : step->reach;
}

// NULL unless `allocsize` gives one.
static Term asked_size(const Call *call, uint32_t width) {
  Allocator allocator = call->attributes.allocator;
  if (!allocator.size || MAX(allocator.size, allocator.count) > call->arguments.count)
    return NULL;
  const Lanes *arguments = call->arguments.items;
  Term size = term_resize(arguments[allocator.size - 1].lanes->bits, width, false);
  return allocator.count
             ? term_mul(size, term_resize(arguments[allocator.count - 1].lanes->bits, width, false))
             : size;
}

// One that the callee has just allocated, of a size and with contents that it picks.
static Lane new_object(Step *step, Call *call, const Type *type) {
  World *world = step_memory(step)->world;
  uint32_t width = step_width(step, type);
  Variable size = {0, width - 1, "size of result", SAMPLE_UP_TO, 64};
  Term drawn = term_zext(world_unknown(world, size, call->key, NULL, NULL), width);
  Term usual = term_like(drawn, is_aligning(world) ? 0 : (int64_t)MAX(world->encoding->room, 256));
  Object *object = new_foreign(step, 0, term_xor(drawn, usual));
  object->asked_size = asked_size(call, width);
  reuse_released_addresses(step);
  call->made = object->id;
  return lane_select(world_rarely(world, "out of memory", call->key, NULL, NULL),
                     memory_null(step, type), start_of(step, object, type));
}

static Lane pointer_result(Step *step, Call *call, const Type *type, Term position) {
  World *world = step_memory(step)->world;
  if (call->attributes.result.flags & VALUE_NOALIAS && call->is_event &&
      call->results.items[0].count == 1)
    return new_object(step, call, type);
  Lane result = unknown_pointer(step, type, call->exposures, call->key, position, NULL);
  for (uint32_t i = 0; i + !call->name < call->arguments.count; i++) {
    const ValueAttributes *promises = attributes_of_parameter(&call->attributes, i);
    const Lanes *argument = &call->arguments.items[i];
    if (promises->byval || !(~promises->uncaptured & CAPTURE_PROVENANCE * CAPTURE_BY_RESULT))
      continue;
    for (const Lane *lane = argument->lanes; lane < argument->lanes + argument->count; lane++) {
      Memory *memory = step_memory(step);
      if (!lane->block || lane->bits->width != result.bits->width ||
          (lane->block == block_id(memory, lane->block) &&
           term_is_false(block_is_local(memory, lane->block))))
        continue;
      Term which = world_key(world, (uint64_t)i << 12 | (uint64_t)(lane - argument->lanes));
      Variable moved = {0, result.bits->width, "offset of result", SAMPLE_ALIGNED, 4};
      Lane based = {term_add(lane->bits, world_unknown(world, moved, call->key, position, NULL)),
                    result.poison, lane->block};
      result = lane_select(world_rarely(world, "returns argument", call->key, position, which),
                           based, result);
    }
  }
  return result;
}

static Lane result_lane(Step *step, Call *call, const Type *scalar, uint32_t index) {
  World *world = step_memory(step)->world;
  Term position = world_key(world, index);
  // Else the source could choose an argument with the result in hand.
  LIST_EACH (argument, call->arguments)
    for (uint32_t i = 0; !call->is_event && i < argument->count; i++)
      if ((argument->lanes[i].bits->mentions & (VARIABLE_SOURCE_CHOICE | VARIABLE_UNDEF)) ==
          VARIABLE_SOURCE_CHOICE)
        position = world_unknown(world, (Variable){0, KEY_WIDTH, "variant"}, position,
                                 argument->lanes[i].bits, NULL);
  Variable bits = {.width = step_width(step, scalar), .name = "result"};
  if (scalar->kind == TYPE_FLOAT)
    bits = (Variable){0, bits.width, "float result", SAMPLE_FLOAT, scalar->format};
  Lane lane = scalar->kind == TYPE_POINTER
                  ? pointer_result(step, call, scalar, position)
                  : lane_of(world_unknown(world, bits, call->key, position, NULL));
  lane.poison = world_rarely(world, "poison result", call->key, position, NULL);
  return lane;
}

void draw_results(Step *step, Call *call) {
  uint32_t drawn = 0;
  LIST_EACH (result, call->results) {
    *result = step_new_lanes(step, result->type);
    uint32_t vscale = type_is_scalable(result->type) ? step_vscale(step) : 1;
    for (uint32_t i = 0; i < result->count; i++)
      result->lanes[i] = result_lane(step, call, type_of_lane(result->type, i, vscale), drawn++);
  }
}
