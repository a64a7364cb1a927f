// malloc and free. Compilers may drop an allocation, so neither is an event: an allocation is a
// local that outlives the function, and what has been freed is part of the memory that is compared.
#include "oracle/memory/state.h"

enum { HEAP_ALIGN = 16 };

// Whether memory runs out is an input, but the source may always succeed instead.
static Term allocation_fails(Step *step, Term size) {
  Memory *memory = step_memory(step);
  Term number = term_word(step->terms, KEY_WIDTH, memory->allocations++);
  Term fails = world_rarely(memory->world, "out of memory", number, NULL, NULL);
  if (!is_target_side(memory))
    return term_and(fails, step_choice(step, 1, "allocation", size, term_bool(step->terms, true)));
  if (memory->world->sides[0]->allocations != 1 || memory->allocations > 1)
    world_doubt(memory->world, term_and(step->reach, fails),
                "allocations that fail may be paired wrongly");
  return fails;
}

Lane heap_allocate(Step *step, Term size, Term impossible) {
  const Type *type = step->results[0].type;
  Term too_large = term_or(impossible, term_negative(size));
  Term fails = term_or(too_large, allocation_fails(step, size));
  if (!is_target_side(step_memory(step)))
    world_doubt(step_memory(step)->world, term_and(step->reach, too_large),
                "it is unclear whether an impossible allocation may be taken to succeed");
  Step succeeding = step_where(step, term_not(fails));
  Lane start = memory_allocate(&succeeding, type, size, HEAP_ALIGN);
  LIST_LAST(step_memory(step)->locals)->is_heap = true;
  return lane_select(fails, memory_null(step, type), start);
}

static Term target_is_unfreeable(Memory *memory, const Target *target, const void *unused) {
  if (target->object || !target_is_external(target))
    return term_bool(memory->world->terms, !(target->object && target->object->is_heap));
  Term unfreeable =
      term_or(world_rarely(memory->world, "not on the heap", target->block, NULL, NULL),
              target_is_constant(memory, target, unused));
  LIST_EACH (global, *memory_globals(memory))
    unfreeable = term_or(unfreeable, same_object(memory, target->block,
                                                 block_of_id(memory->world->terms, (*global)->id)));
  return unfreeable;
}

// What was in the object no longer matters, so it becomes poison.
void heap_free(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  pointer = step_require_defined(step, pointer, "free of poison or undef");
  Term is_null = memory_is_null(step, pointer);
  Step freeing = step_where(step, term_not(is_null));
  pointer = resolve_pointer(&freeing, pointer);
  Term invalid = term_or(block_property(memory, pointer.block, target_is_unfreeable, NULL),
                         block_property(memory, pointer.block, target_is_released, NULL));
  step_ub_if(&freeing, term_or(invalid, term_not(term_equals(pointer.bits, 0))),
             "free of what is not the start of a live allocation");
  if (memory->step.function->attributes.flags & CALL_NOFREE)
    step_ub_if(&freeing, term_not(block_is_local(memory, pointer.block)), "free, despite nofree");
  step_ub_if(&freeing, block_has_promise(memory, pointer.block, VALUE_NOFREE),
             "free of a nofree parameter");
  check_permission(&freeing, pointer.block, true);
  add_write(step, &memory->history,
            (Write){.kind = WRITE_FILL,
                    .guard = freeing.reach,
                    .to = {pointer.block, term_like(pointer.bits, 0)},
                    .frees = true,
                    .value = {term_word(step->terms, 8, 0), term_bool(step->terms, true)}});
  memory->frees = true;
}

Term freed_in(Memory *memory, const Write *history, Term block) {
  Term freed = term_bool(memory->world->terms, false);
  for (const Write *write = history; memory->frees && write; write = write->previous)
    if (write->frees)
      freed = term_or(freed, term_and(write->guard, same_object(memory, block, write->to.block)));
  return freed;
}
