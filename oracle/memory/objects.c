// The sizes, addresses and lives of objects. Those of external objects are inputs, shifted so that
// the small values that sampling likes give roomy objects far apart.
#include "oracle/memory/state.h"

enum { USUAL_SIZE = 256, USUAL_ALIGN = 64 };

Lane memory_allocate(Step *step, const Type *pointer_type, Term size, uint64_t align) {
  Memory *memory = step_memory(step);
  if (FIRST_LOCAL + memory->locals.count == FIRST_EXTERNAL)
    step_unsupported(step, "more than %d allocations", FIRST_EXTERNAL - FIRST_LOCAL);
  Lane start = memory_null(step, pointer_type);
  Term too_large = term_not(term_below(size, UINT64_C(1) << (start.bits->width - 1)));
  step_ub_if(step, too_large, "an allocation of half the address space or more");
  const char *name = step->instr && step->instr->results.count
                         ? value_of(step->function, instr_result(step->instr))->name
                         : NULL;
  Object *local = ARENA_NEW(step->arena, Object);
  *local = (Object){.name = name ? arena_format(step->arena, "%%%s", name)
                                 : arena_format(step->arena, "local%u", memory->locals.count + 1),
                    .id = FIRST_LOCAL + memory->locals.count,
                    .size = size,
                    .align = MAX(align, 1),
                    .alive = term_bool(step->terms, true),
                    .released = term_bool(step->terms, false),
                    .escaped = term_bool(step->terms, false)};
  LIST_PUSH(step->arena, memory->locals, local);
  start.block = block_of_id(step->terms, local->id);
  return start;
}

// LangRef, Object Lifetime: a load from a stack object outside its lifetime gives poison.
void memory_set_alive(Step *step, Lane pointer, bool alive) {
  Memory *memory = step_memory(step);
  LIST_EACH (target, *block_targets(memory, pointer.block)) {
    if (target_is_external(target))
      step_unsupported(step, "a lifetime marker on what may not be an alloca");
    if (!target_is_local(target))
      continue;
    Term guard = term_and(step->reach, term_and_not(target->when, pointer.poison));
    target->object->has_lifetime = true;
    target->object->alive = term_ite(guard, term_bool(step->terms, alive), target->object->alive);
    add_write(step, &memory->history,
              (Write){.kind = alive ? WRITE_BLANK : WRITE_FILL,
                      .guard = guard,
                      .to = {target->block, term_word(step->terms, memory->world->width, 0)},
                      .value = {term_word(step->terms, 8, 0), term_bool(step->terms, true)}});
  }
}

// `known` says what holds of a local or global, given what holds of an object that is neither.
static Term object_property(Memory *memory, const Target *target, Term otherwise,
                            Term (*known)(const Object *object, Term otherwise)) {
  if (target->object)
    return known(target->object, otherwise);
  Term result = otherwise;
  LIST_EACH (global, *memory_globals(memory)) {
    Target other = {.block = block_of_id(memory->world->terms, (*global)->id)};
    result = term_ite(same_target(target, &other), known(*global, otherwise), result);
  }
  return result;
}

static Term known_size(const Object *object, Term unknown) {
  if (object->size)
    return term_resize(object->size, unknown->width, false);
  Term least = term_word(unknown->store, unknown->width, object->least_size);
  return term_ite(term_ult(unknown, least), least, unknown);
}

// No object is larger than the largest signed index (LangRef, Allocated Objects).
Term target_size(Memory *memory, const Target *target, uint32_t width) {
  if (target_id(target) < FIRST_LOCAL)
    return term_word(memory->world->terms, width, 0);
  Variable size = {.width = width - 1,
                   .name = "size",
                   .sampling = SAMPLE_UP_TO,
                   .sample_parameter = 64,
                   .sample_far = UINT64_C(1) << (width - 3)};
  Term drawn = world_unknown(memory->world, size, target->block, NULL, NULL);
  Term unknown = term_zext(term_xor(drawn, term_like(drawn, USUAL_SIZE)), width);
  return object_property(memory, target, unknown, known_size);
}

static Term size_property(Memory *memory, const Target *target, const void *width) {
  return target_size(memory, target, *(const uint32_t *)width);
}

Term block_size(Memory *memory, Term block, uint32_t width) {
  return block_property(memory, block, size_property, &width);
}

static Term known_base(const Object *object, Term unknown) {
  return term_and(unknown, term_like(unknown, -(int64_t)object->align));
}

Term offered_base(Memory *memory, const Target *target, uint32_t width) {
  if (target_id(target) < FIRST_LOCAL)
    return term_word(memory->world->terms, width, 0);
  Term block = shared_target(memory, target, NULL);
  Variable base = {.width = width,
                   .name = "address",
                   .sampling = SAMPLE_ALIGNED,
                   .sample_parameter = USUAL_ALIGN};
  Term drawn = world_unknown(memory->world, base, block, NULL, NULL);
  Term spread = term_shl(term_resize(block, width, false), term_like(drawn, MIN(width / 2, 16)));
  return object_property(memory, target, term_xor(drawn, spread), known_base);
}

Term target_base(Memory *memory, const Target *target, uint32_t width) {
  World *world = memory->world;
  Term offered = offered_base(memory, target, width);
  if (!target_is_local(target) || is_target_side(memory) || world->from_start)
    return offered;
  Object *local = target->object;
  if (!local->place)
    local->place = term_variable(world->terms, (Variable){.kind = VARIABLE_SOURCE_CHOICE,
                                                          .width = width,
                                                          .name = "place",
                                                          .fallback = offered});
  return local->place->width == width ? known_base(local, local->place) : offered;
}

static Term base_property(Memory *memory, const Target *target, const void *width) {
  return target_base(memory, target, *(const uint32_t *)width);
}

Term plain_address(Memory *memory, Lane pointer) {
  return offset_plus(block_property(memory, pointer.block, base_property, &pointer.bits->width),
                     pointer.bits);
}

static Term known_constant(const Object *object, Term unknown) {
  return term_bool(unknown->store, object->is_constant);
}

Term target_is_constant(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  if (!target_is_external(target))
    return term_bool(memory->world->terms, false);
  Term unknown = world_rarely(memory->world, "constant", target->block, NULL, NULL);
  return object_property(memory, target, unknown, known_constant);
}

static Term known_released(const Object *object, Term unknown) {
  return object->is_heap ? unknown : object->released ? object->released : term_like(unknown, 0);
}

// A callee frees only what it may write.
Term target_is_released(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  Term freed = term_bool(memory->world->terms, false);
  if (target_id(target) < FIRST_LOCAL)
    return freed;
  freed = freed_in(memory, memory->history, target->block);
  LIST_EACH (call, memory->calls) {
    if ((target->object && !target->object->is_heap) || !(*call)->is_event ||
        (*call)->attributes.flags & CALL_NOFREE)
      continue;
    freed = term_or(
        freed, term_and((*call)->reach, call_frees(&memory->step, *call, target_block(target))));
  }
  return object_property(memory, target, freed, known_released);
}
