// Allocating and freeing. Compilers may drop an allocation, so neither is an event: an allocation
// is a local that outlives the function, and what has been freed holds poison.
#include "oracle/memory/side.h"

enum { HEAP_ALIGN = 16 };

// Whether memory runs out is an input, but the source may always succeed instead.
static Term allocation_fails(Step *step, const Object *object) {
  World *world = step_memory(step)->world;
  Term id = block_of_id(step->terms, object->id);
  Term fails = world_rarely(world, "out of memory", id, NULL, NULL);
  if (is_aligning(world))
    return step_is_target(step) || object->site->is_paired ? fails : term_like(fails, 0);
  if (!step_is_target(step))
    return term_and(fails, step_choice(step, 1, "allocation", id, term_bool(step->terms, true)));
  if (world->encoding->plan->is_guess || !object_with_id(world->sides[0], object->id))
    world_doubt(world, term_and(step_live(step), fails),
                "allocations that fail may be paired wrongly");
  return fails;
}

// It has memory of its own, which the frames may have ruled out.
static void touch_allocator(Step *step) {
  if (frames_ban(step_memory(step)) & NO_INACCESSIBLE_WRITE)
    undefined_if_gained(step, term_bool(step->terms, true), 0,
                        "an allocation touches memory that attributes rule out");
}

Lane heap_allocate(Step *step, Term size, Term align, Term impossible, const char *family) {
  const Type *type = step->results[0].type;
  World *world = step_memory(step)->world;
  Term too_large = term_or(impossible, term_negative(size));
  if (!step_is_target(step))
    world_doubt(world, term_and(step_live(step), too_large),
                "it is unclear whether an impossible allocation may be taken to succeed");
  bool is_fixed = align && term_is_constant(align) && bits_popcount(align->value) == 1;
  Step possible = step_where(step, term_not(too_large));
  Object *object = new_local(&possible, type, size,
                             is_fixed ? align->value.word
                             : align  ? 1
                                      : HEAP_ALIGN,
                             true);
  reuse_released_addresses(step);
  object->family = family;
  object->asked_align = align;
  touch_allocator(step);
  return lane_select(term_or(too_large, allocation_fails(step, object)), memory_null(step, type),
                     start_of(step, object, type));
}

void heap_clear(Step *step, Lane pointer, Term size) {
  Term id = block_of_id(step->terms, LIST_LAST(step_memory(step)->locals)->id);
  add_write(step, (Write){WRITE_FILL,
                          {id, id, term_like(pointer.bits, 0)},
                          .size = size,
                          .align = 1,
                          .value = lane_of(term_word(step->terms, 8, 0))});
}

static Term known_unfreeable(const Object *object, Term unknown) {
  return term_like(unknown, !object->is_heap);
}

static Term target_is_unfreeable(Memory *memory, const Target *target, const void *unused) {
  if (!target->object && !id_is_external(target_id(target)))
    return term_bool(memory->world->terms, true);
  Term unknown = term_or(world_rarely(memory->world, "not on the heap", target->block, NULL, NULL),
                         target_is_constant(memory, target, unused));
  return object_property(memory, target, unknown, known_unfreeable);
}

// LangRef, nofree: it covers only what was allocated before the call. A callee may have allocated
// any object that is not known to be older.
static void check_nofree(Step *step, Term block) {
  Memory *memory = step_memory(step);
  for (const Frame *frame = memory->frame; frame; frame = frame->parent) {
    if (!(frame->promises->flags & CALL_NOFREE))
      continue;
    bool has_called = memory->calls.count > frame->first_call || memory->loops.count;
    LIST_EACH (target, *block_targets(memory, block)) {
      Term is_old = target->when;
      if (target->object && target->object->site && target->object->position >= frame->first_local)
        continue;
      if (has_called && !target->object && !term_map_get(&memory->world->arguments, target->block))
        is_old = term_and(is_old, world_rarely(memory->world, "is old", target->block, NULL, NULL));
      step_ub_if(step, is_old, "free, despite nofree");
    }
  }
}

static void check_noalias(Step *step, Term block) {
  Memory *memory = step_memory(step);
  for (const Frame *frame = memory->frame; frame; frame = frame->parent)
    LIST_EACH (origin, frame->origins)
      LIST_EACH (target, *block_targets(memory, block))
        if (origin_in(memory, target->origin, frame) != *origin)
          doubt_noalias(
              step, *origin,
              term_and(target->when, same_object(memory, target->block, (*origin)->bound.block)));
}

// What was in the object no longer matters, so it becomes poison.
void heap_free(Step *step, Lane pointer, const char *family, TermList details) {
  Memory *memory = step_memory(step);
  pointer = step_require_defined(step, pointer, "free of poison or undef");
  Step freeing = step_where(step, term_not(memory_is_null(step, pointer)));
  pointer = resolve_pointer(&freeing, pointer);
  Place place = place_of(memory, pointer);
  Term is_released = block_is_released(&freeing, pointer.block);
  if (step_is_target(step) && !is_aligning(memory->world))
    world_doubt(memory->world,
                term_and(term_and(step_live(&freeing),
                                  term_and_not(is_released, block_was_freed(memory, place.id))),
                         block_was_freed(memory->world->sides[0], place.id)),
                "a callee is taken to free what the source frees");
  Term invalid = term_or(block_property(memory, place.id, target_is_unfreeable, NULL), is_released);
  step_ub_if(&freeing, term_or(invalid, term_not(term_equals(pointer.bits, 0))),
             "free of what is not the start of a live allocation");
  check_nofree(&freeing, pointer.block);
  check_release(&freeing, pointer.block);
  check_permission(&freeing, pointer.block, true);
  check_noalias(&freeing, pointer.block);
  touch_allocator(&freeing);
  place.offset = term_like(place.offset, 0);
  add_write(&freeing,
            (Write){WRITE_FILL, place, .align = 1,
                    .value = {term_word(step->terms, 8, 0), term_bool(step->terms, true)}});
  LIST_PUSH(step->arena, memory->releases,
            (Release){step_live(&freeing), freeing.reach, place.id, family, details});
  note_loop_release(memory);
}

// Whether the events of a trace have freed the object. In MODE_ALIGNED that is an unknown function
// of the last one that may have.
static Term freed_by(Step *step, Term trace, Term block) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term key[] = {trace, block};
  Term freed = map_get(&memory->released, key, sizeof key);
  if (freed)
    return freed;
  freed = term_bool(step->terms, false);
  if (++world->depth > DEEPEST_READ)
    step_past_limit(step, "a use past more than %d branches that call", DEEPEST_READ);
  const Object *object =
      term_is_constant(block) ? block_targets(memory, block)->items->object : NULL;
  for (const Call *call; trace->op != TERM_ITE && (call = call_with_key(world, trace));) {
    Term known = map_get(&memory->released, (Term[]){trace, block}, sizeof key);
    Term frees = known ? known : call_frees(step, call, block);
    if (!known && is_aligning(world) && !object && !term_is_false(frees)) {
      Variable gone = {0, 1, "gone", SAMPLE_RARE, .is_deferred = true};
      frees = known = world_unknown(world, gone, trace, block_id(memory, block), NULL);
    }
    freed = term_or(freed, frees);
    trace = known ? world_key(world, 0) : call->trace;
  }
  if (trace->op == TERM_ITE)
    freed = term_or(freed, term_ite(trace->args[0], freed_by(step, trace->args[1], block),
                                    freed_by(step, trace->args[2], block)));
  world->depth--;
  map_put(step->arena, &memory->released, key, sizeof key, freed);
  return freed;
}

static Term target_is_released(Memory *memory, const Target *target, const void *context) {
  Step *step = (Step *)context;
  const Object *object = target->object;
  if (object ? !object->is_heap : !id_is_external(target_id(target)))
    return term_bool(step->terms, object && object->is_released);
  Term freed =
      freed_by(step, memory->state->trace, block_with_origin(target->block, target->origin));
  LIST_EACH (release, memory->releases) {
    Term is_same = same_object(memory, target->block, release->id);
    if (!term_is_false(is_same))
      freed = term_or(freed, term_and(path_given(step->reach, release->reach), is_same));
  }
  return freed;
}

Term block_is_released(Step *step, Term block) {
  return block_property(step_memory(step), block, target_is_released, step);
}

// What was gone before an event is gone after it.
void add_release_lemmas(World *world, Term application, TermList *lemmas) {
  if (application->arity != 2)
    return;
  Term freed = freed_by(&world->sides[0]->step, call_with_key(world, application->args[0])->trace,
                        application->args[1]);
  LIST_PUSH(world->arena, *lemmas, term_implies(freed, application));
}

static Term is_same_release(Memory *memory, const Release *source, const Release *target) {
  bool alike = source->details.count == target->details.count &&
               (!source->family || !target->family || strcmp(source->family, target->family) == 0);
  Term same =
      term_and(term_bool(memory->world->terms, alike), same_object(memory, source->id, target->id));
  for (uint32_t i = 0; alike && i < source->details.count; i++)
    same = term_and(same, term_eq(source->details.items[i], target->details.items[i]));
  return same;
}

// Where none of the source's first releases, up to `count`, stands for the target's.
static Term is_unmatched(Memory *memory, const Release *release, uint32_t count) {
  Term matched = term_bool(memory->world->terms, false);
  LIST_EACH (target, *block_targets(memory, release->id))
    if (target->object && !others_may_reach(target->object) && !target->object->is_foreign)
      matched = term_or(matched, target->when);
  for (const Release *other = memory->world->sides[0]->releases.items; count--; other++)
    if (!paths_exclude(release->reach, other->reach))
      matched = term_or(matched, term_and(path_given(release->live, other->live),
                                          is_same_release(memory, other, release)));
  return term_not(matched);
}

void compare_releases(Step *step) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  LIST_EACH (release, memory->releases) {
    Step there = step_where(step, release->live);
    Term unmatched = is_unmatched(memory, release, world->sides[0]->releases.count);
    fail_if(&there, unmatched, &world->unmatched, "the target frees what the source does not");
    if (world->encoding->plan->is_guess)
      world_doubt(world,
                  term_and(release->live, term_and(unmatched, block_is_local(memory, release->id))),
                  "allocations that are freed may be paired wrongly");
  }
}

void compare_releases_at_call(Step *step, const Call *call, const Call *model) {
  Memory *memory = step_memory(step);
  if (call->kind != CALL_OF_FUNCTION)
    return;
  LIST_EACH (release, memory->releases) {
    Term is_early = paths_exclude(release->reach, step->reach)
                        ? term_bool(step->terms, false)
                        : term_and(release->live, is_unmatched(memory, release, model->releases));
    if (!term_is_false(is_early))
      suspect_if(step, term_and(is_early, call_reaches(memory, call, release->id, true)),
                 "the target has freed what a callee may write, and the source has not");
  }
}

Term block_was_freed(Memory *memory, Term block) {
  Term freed = term_bool(block->store, false);
  LIST_EACH (release, memory->releases)
    freed = term_or(freed, term_and(release->live, same_object(memory, block, release->id)));
  return freed;
}
