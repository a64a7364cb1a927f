// What a function whose body is not run does. All of it is an input, named by the call's key: its
// results, whether it returns, what it leaves in memory, and which effects it has. An attribute
// that rules an effect out makes a call with that effect undefined, so a target may not promise
// more than the source does.
#include "oracle/memory/state.h"

// The bits of the input that lists a call's effects: those of MemoryBan, then three an argument.
enum { EFFECTS_WIDTH = 64, FIRST_ARGUMENT_EFFECT = 7, ARGUMENT_SLOTS = 19 };
enum { EFFECT_UNDEFINED = 6 };
typedef enum { USE_READS, USE_WRITES, USE_CAPTURES, USE_COUNT } ArgumentUse;

static Term has_effect(World *world, const Call *call, uint64_t effects) {
  Variable all = {.width = EFFECTS_WIDTH, .name = "effects", .sampling = SAMPLE_RARE};
  Term drawn = world_unknown(world, all, call->key, NULL, NULL);
  return term_not(term_equals(term_and(drawn, term_word(world->terms, EFFECTS_WIDTH, effects)), 0));
}

static Step using_argument(Step *step, const Call *call, uint32_t index, ArgumentUse use) {
  uint32_t position = FIRST_ARGUMENT_EFFECT + index % ARGUMENT_SLOTS * USE_COUNT + use;
  return step_where(step, has_effect(step_memory(step)->world, call, UINT64_C(1) << position));
}

static void check_argument(Step *step, const Call *call, uint32_t index, Lane pointer) {
  Memory *memory = step_memory(step);
  const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, index);
  if (attributes->byval)
    return;
  Term always = term_bool(step->terms, true);
  Term is_local = block_is_in_frame(memory, pointer.block);
  for (int writes = 0; writes < 2; writes++) {
    Step using = using_argument(step, call, index, writes ? USE_WRITES : USE_READS);
    step_ub_if(&using, term_bool(step->terms, !argument_allows(call, index, writes)),
               "the callee uses an argument in a way that its attributes rule out");
    if (call->attributes.flags & CALL_TAIL)
      step_ub_if(&using, is_local, "a tail call uses the caller's stack");
    if (writes)
      step_ub_if(&using, block_property(memory, pointer.block, target_is_constant, NULL),
                 "the callee writes to constant memory");
    check_permission(&using, pointer.block, writes);
  }
  Step capturing = using_argument(step, call, index, USE_CAPTURES);
  if (capture_promises(attributes))
    step_ub_if(&capturing, always, "the callee captures an argument, despite its attributes");
  else
    doubt_capture(step, pointer.block);
  check_capture(&capturing, pointer.block);
  if (attributes->flags & VALUE_NOFREE && call->is_event)
    step_ub_if(step, call_frees(step, call, pointer.block), "the callee frees a nofree argument");
}

// The model lets a callee write whatever its own attributes allow, whatever the caller's say.
static void doubt_narrowed_callee(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  bool narrowed = memory->step.function->attributes.bans & ~call->attributes.bans;
  LIST_EACH (exposure, call->exposures) {
    const Object *object = exposure->object;
    if (call->attributes.flags & CALL_TAIL && object->shared_id &&
        term_is_true(block_is_in_frame(memory, block_of_id(step->terms, object->id)))) {
      Step using =
          step_where(step, has_effect(memory->world, call, NO_OTHER_READ | NO_OTHER_WRITE));
      step_ub_if(&using, exposure->escaped, "a tail call uses the caller's stack");
      narrowed = true;
    }
  }
  LIST_EACH (parameter, memory->parameters) {
    narrowed |= (*parameter)->promises & (VALUE_NOREAD | VALUE_NOWRITE);
    suspect_if(step, term_bool(step->terms, (*parameter)->promises & NEWLY_UNALIASED),
               "a callee may reach the memory of a parameter that only the target says is noalias");
  }
  if (narrowed && !is_target_side(memory))
    world_doubt(memory->world, step->reach, "the caller's attributes limit what a callee may do");
}

static void check_effects(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  const CallAttributes *caller = &memory->step.function->attributes;
  uint32_t bans =
      (call->attributes.bans | caller->bans) & ~(uint32_t)(NO_ARGUMENT_READ | NO_ARGUMENT_WRITE);
  step_ub_if(step, has_effect(memory->world, call, bans),
             "the callee touches memory that attributes rule out");
  if (!call->is_event && !(call->attributes.flags & CALL_SPECULATABLE))
    step_ub_if(step, has_effect(memory->world, call, 1U << EFFECT_UNDEFINED),
               "the callee is undefined for these arguments");
  if (call->is_event && (call->attributes.flags | caller->flags) & CALL_NOFREE)
    step_ub_if(step, world_rarely(memory->world, "frees", call->key, NULL, NULL),
               "the callee frees memory, despite nofree");
  for (uint32_t i = 0; i < call->arguments.count; i++)
    if (attributes_of_parameter(&call->attributes, i)->flags & VALUE_RETURNED)
      step_ub_if(step,
                 world_rarely(memory->world, "returns another", call->key,
                              term_word(step->terms, KEY_WIDTH, i), NULL),
                 "the callee does not return its `returned` argument");
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; lane < call->arguments.items[i].count; lane++)
      if (call->arguments.items[i].lanes[lane].block)
        check_argument(step, call, i, call->arguments.items[i].lanes[lane]);
  doubt_narrowed_callee(step, call);
}

// LLVM moves loads past a call that writes only inaccessible memory, yet lets it free.
Term call_frees(Step *step, const Call *call, Term block) {
  Memory *memory = step_memory(step);
  Term reached = call_reaches(memory, call, block, true);
  if ((call->attributes.bans & (NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE)) == NO_OTHER_WRITE)
    reached = term_or(
        reached, term_and_not(step_strict_reading(
                                  step, "whether a callee may free memory that it may not write"),
                              block_is_local(memory, block)));
  if (term_is_false(reached))
    return reached;
  Term frees =
      term_and(world_rarely(memory->world, "frees", call->key, NULL, NULL),
               world_rarely(memory->world, "freed", call->key, shared_block(memory, block), NULL));
  return term_and(frees, reached);
}

// A call that does not return either unwinds, which lets the caller see memory, or never ends.
static void return_or_stop(Step *step, Call *call) {
  Memory *memory = step_memory(step);
  uint32_t flags =
      call->attributes.flags | (memory->step.function->attributes.flags & ~(uint32_t)CALL_NORETURN);
  Term never = term_bool(step->terms, false);
  Term unwinds = world_rarely(memory->world, "unwinds", call->key, NULL, NULL);
  Term hangs = term_and_not(world_rarely(memory->world, "hangs", call->key, NULL, NULL), unwinds);
  if (flags & CALL_NORETURN)
    step_ub_if(step, term_not(term_or(unwinds, hangs)), "the callee returns, despite noreturn");
  if (flags & CALL_NOUNWIND)
    step_ub_if(step, unwinds, "the callee unwinds, despite nounwind");
  if (flags & CALL_WILLRETURN)
    step_ub_if(step, hangs, "the callee never returns, despite willreturn");
  call->unwinds = flags & CALL_NOUNWIND ? never : unwinds;
  if (!call->is_event || (flags & CALL_NORETURN && flags & CALL_WILLRETURN))
    world_doubt(memory->world, term_and(step->reach, call->unwinds),
                "it is unclear whether such a callee can unwind");
  call->stops = term_or(call->unwinds, flags & CALL_WILLRETURN ? never : hangs);
  memory->unwound = term_or(memory->unwound, term_and(step->reach, call->unwinds));
  memory->stopped = term_or(memory->stopped, term_and(step->reach, call->stops));
  step->reach = flags & CALL_NORETURN ? never : term_and_not(step->reach, call->stops);
}

static Lane result_lane(Step *step, const Call *call, const Type *scalar, uint32_t index) {
  World *world = step_memory(step)->world;
  Term position = term_word(step->terms, KEY_WIDTH, index);
  Variable bits = {.width = step_width(step, scalar), .name = "result"};
  if (scalar->kind == TYPE_FLOAT)
    bits = (Variable){.width = bits.width,
                      .name = "float result",
                      .sampling = SAMPLE_FLOAT,
                      .sample_parameter = scalar->format};
  Lane lane = scalar->kind == TYPE_POINTER
                  ? unknown_pointer(step, scalar, call, call->key, position, NULL)
                  : lane_of(world_unknown(world, bits, call->key, position, NULL));
  lane.poison = world_rarely(world, "poison result", call->key, position, NULL);
  return lane;
}

static void draw_results(Step *step, Call *call) {
  uint32_t drawn = 0;
  LIST_EACH (result, call->results) {
    uint32_t vscale = type_is_scalable(result->type) ? step_vscale(step) : 1;
    for (uint32_t i = 0; i < result->count; i++)
      result->lanes[i] = result_lane(step, call, type_of_lane(result->type, i, vscale), drawn++);
  }
}

static Term next_position(Memory *memory, Term reach) {
  Term position = term_word(memory->world->terms, KEY_WIDTH, 1);
  LIST_EACH (earlier, memory->calls)
    if ((*earlier)->is_event)
      position = offset_plus(position, term_zext(guard_given(reach, (*earlier)->reach), KEY_WIDTH));
  return position;
}

static bool has_pointer_argument(const Call *call, bool writes) {
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; lane < call->arguments.items[i].count; lane++)
      if (call->arguments.items[i].lanes[lane].block && argument_allows(call, i, writes))
        return true;
  return false;
}

bool call_may(const Call *call, bool writes) {
  uint32_t others =
      writes ? NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE : NO_OTHER_READ | NO_INACCESSIBLE_READ;
  return (call->attributes.bans & others) != others || has_pointer_argument(call, writes);
}

static Term may_change_view(Memory *memory, const Call *event, const Call *reader) {
  uint32_t unread = NO_OTHER_READ | NO_INACCESSIBLE_READ;
  uint32_t bans = reader->attributes.bans;
  bool sees_all = (bans & unread) != unread;
  Term changes = term_bool(memory->world->terms, sees_all);
  for (uint32_t i = 0; !sees_all && i < reader->arguments.count; i++)
    for (uint32_t lane = 0; lane < reader->arguments.items[i].count; lane++) {
      Term block = reader->arguments.items[i].lanes[lane].block;
      if (block && argument_allows(reader, i, false))
        changes = term_or(changes, term_or(call_reaches(memory, event, block, true),
                                           block_has_id(memory, block, ID_INTEGER)));
    }
  return changes;
}

static Term last_change(Memory *memory, const Call *reader) {
  Term epoch = term_word(memory->world->terms, KEY_WIDTH, 0);
  LIST_EACH (earlier, memory->calls)
    if ((*earlier)->is_event)
      epoch = term_ite(term_and(guard_given(reader->reach, (*earlier)->reach),
                                may_change_view(memory, *earlier, reader)),
                       (*earlier)->key, epoch);
  return epoch;
}

void perform_call(Step *step, Call *call) {
  Memory *memory = step_memory(step);
  call->reach = step->reach;
  call->is_event = call_may(call, true);
  call->history = memory->history;
  call->position = next_position(memory, step->reach);
  escape_through_call(memory, call);
  call->epoch = call->is_event ? NULL : last_change(memory, call);
  call->key = call->is_event ? call->position : repeatable_call_key(memory, call);
  check_effects(step, call);
  draw_results(step, call);
  if (!(call->attributes.bans & NO_OTHER_WRITE) || has_pointer_argument(call, true))
    add_write(step, &memory->history,
              (Write){.kind = WRITE_CALL, .guard = step->reach, .call = call});
  LIST_PUSH(step->arena, memory->calls, call);
  return_or_stop(step, call);
}

// LangRef, Volatile Memory Accesses: their number and order are kept, and a write may not return.
Lanes volatile_event(Step *step, const char *name, const Lanes *operands, uint32_t count,
                     const Type *result) {
  Call *call = ARENA_NEW(step->arena, Call);
  call->name = name;
  call->is_volatile = true;
  call->attributes.flags = (result ? CALL_WILLRETURN : 0) | CALL_NOUNWIND | CALL_NOFREE;
  call->attributes.bans = (NO_READ | NO_WRITE) & ~(NO_INACCESSIBLE_READ | NO_INACCESSIBLE_WRITE);
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(step->arena, call->arguments, operands[i]);
    attributes_edit_parameter(step->arena, &call->attributes, i)->uncaptured = i ? 0 : CAPTURE_ANY;
  }
  if (result)
    LIST_PUSH(step->arena, call->results, step_new_lanes(step, result));
  perform_call(step, call);
  return result ? call->results.items[0] : (Lanes){0};
}
