// What a callee can reach. It reaches a local, or the memory of a noalias parameter, only through
// its arguments or once a pointer to that has escaped. A pointer that was stored, cast or returned
// counts as escaped whatever became of it, which is more than is true, so a counterexample cannot
// rest on it.
#include "oracle/memory/state.h"

// What is followed of the target: the local, the parameter or nothing.
static Object *followed(const Target *target) {
  return target_is_local(target) ? target->object : target->parameter;
}

typedef enum { BY_ARGUMENT, BY_RESULT, BY_STORE, BY_CAST } Route;

static void escape(Object *object, Term when, Route route) {
  object->is_seen |= route != BY_CAST;
  object->escaped = term_or(object->escaped, when);
  object->escaped_indirectly |= route != BY_ARGUMENT && !term_is_false(when);
}

void escape_through_address(Step *step, Term block) {
  LIST_EACH (target, *block_targets(step_memory(step), block))
    if (followed(target))
      escape(followed(target), term_and(step->reach, target->when), BY_CAST);
}

static void store_object(Step *step, Term to, Object *object, Term when) {
  LIST_EACH (holder, *block_targets(step_memory(step), to)) {
    if (target_is_external(holder))
      escape(object, term_and(when, holder->when), BY_STORE);
    if (!target_is_local(holder))
      continue;
    bool known = false;
    LIST_EACH (held, holder->object->holds)
      known |= *held == object;
    if (!known)
      LIST_PUSH(step->arena, holder->object->holds, object);
  }
}

void escape_through_store(Step *step, Term to, Term pointer) {
  Memory *memory = step_memory(step);
  Step outside = step_where(step, term_not(block_is_local(memory, to)));
  check_capture(&outside, pointer);
  LIST_EACH (target, *block_targets(memory, pointer))
    if (followed(target))
      store_object(step, to, followed(target), term_and(step->reach, target->when));
}

void escape_through_copy(Step *step, Term to, Term from) {
  LIST_EACH (target, *block_targets(step_memory(step), from))
    for (uint32_t i = 0; target_is_local(target) && i < target->object->holds.count; i++)
      store_object(step, to, target->object->holds.items[i], term_and(step->reach, target->when));
}

static void escape_contents(const Object *holder, Term when, uint32_t visit) {
  LIST_EACH (held, holder->holds) {
    escape(*held, when, BY_STORE);
    if ((*held)->last_visit != visit) {
      (*held)->last_visit = visit;
      escape_contents(*held, when, visit);
    }
  }
}

static void pass_pointer(Memory *memory, const Call *call, Term block, bool captures) {
  LIST_EACH (target, *block_targets(memory, block)) {
    Object *object = followed(target);
    if (!object)
      continue;
    Term when = term_and(call->reach, target->when);
    if (target_is_local(target))
      share_local(memory, object);
    object->is_seen = true;
    if (captures)
      escape(object, when, call->is_event ? BY_ARGUMENT : BY_RESULT);
    if ((call->attributes.bans & NO_READ) != NO_READ)
      escape_contents(object, when, ++memory->visits);
  }
}

static void expose(Memory *memory, Call *call, Objects objects) {
  LIST_EACH (object, objects) {
    if (term_is_false((*object)->escaped))
      continue;
    LIST_PUSH(memory->world->arena, call->exposures,
              (Exposure){*object, guard_given(call->reach, (*object)->escaped)});
    if ((*object)->escaped_indirectly && ((*object)->size || (*object)->promises & SHIELDED))
      world_doubt(
          memory->world, term_and(call->reach, (*object)->escaped),
          "a callee may or may not reach memory whose pointer was stored, cast or returned");
  }
}

// A callee that writes nothing can still capture a pointer, by returning it.
void escape_through_call(Memory *memory, Call *call) {
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, i);
    bool captures = !(capture_promises(attributes)) && !attributes->byval &&
                    (call->is_event || call->results.count);
    for (uint32_t lane = 0; lane < call->arguments.items[i].count; lane++)
      if (call->arguments.items[i].lanes[lane].block)
        pass_pointer(memory, call, call->arguments.items[i].lanes[lane].block, captures);
  }
  LIST_EACH (local, memory->locals)
    if (!term_is_false((*local)->escaped))
      escape_contents(*local, (*local)->escaped, ++memory->visits);
  LIST_EACH (local, memory->locals)
    if (!term_is_false((*local)->escaped))
      share_local(memory, *local);
  expose(memory, call, memory->locals);
  expose(memory, call, memory->parameters);
}

void share_escaped_allocations(Memory *memory) {
  LIST_EACH (local, memory->locals)
    if ((*local)->is_heap && ((*local)->shared_id || !term_is_false((*local)->escaped)))
      escape_contents(*local, term_bool(memory->world->terms, true), ++memory->visits);
  LIST_EACH (local, memory->locals)
    if ((*local)->is_heap && !term_is_false((*local)->escaped))
      share_local(memory, *local);
}

typedef struct {
  const Call *call;
  bool writes;
} Reach;

static bool is_shielded(const Target *target) {
  return target->parameter && target->parameter->promises & SHIELDED;
}

static Term is_passed_as(Memory *memory, const Target *target, Term argument) {
  Term passed = term_bool(memory->world->terms, false);
  LIST_EACH (given, *block_targets(memory, argument)) {
    if (target_id(given) == ID_INTEGER && target_is_external(target))
      passed = term_or(passed, given->when);
    else if (!is_shielded(target) || given->parameter == target->parameter)
      passed = term_or(passed, term_and(given->when, same_target(given, target)));
    if (is_shielded(given) && given->parameter != target->parameter)
      world_doubt(memory->world,
                  term_and(term_and(given->when, target->when), same_target(given, target)),
                  "a callee's use of a noalias argument may be undefined");
  }
  return passed;
}

static Term reached_through_arguments(Memory *memory, const Target *target, const Reach *reach) {
  const Call *call = reach->call;
  Term reached = term_bool(memory->world->terms, false);
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const Lanes *argument = &call->arguments.items[i];
    for (uint32_t lane = 0; argument_allows(call, i, reach->writes) && lane < argument->count;
         lane++)
      if (argument->lanes[lane].block)
        reached = term_or(reached, is_passed_as(memory, target, argument->lanes[lane].block));
  }
  return reached;
}

static Term reached_otherwise(Memory *memory, const Target *target, const Reach *reach) {
  Terms *terms = memory->world->terms;
  if (reach->call->attributes.bans & (reach->writes ? NO_OTHER_WRITE : NO_OTHER_READ))
    return term_bool(terms, false);
  if (!target_is_local(target) && !is_shielded(target))
    return term_bool(terms, true);
  LIST_EACH (exposure, reach->call->exposures)
    if (exposure->object == followed(target))
      return exposure->escaped;
  return term_bool(terms, false);
}

static Term target_is_reached(Memory *memory, const Target *target, const void *context) {
  const Reach *reach = context;
  if (target_id(target) < FIRST_LOCAL)
    return term_bool(memory->world->terms, false);
  Term reached = reached_otherwise(memory, target, reach);
  if (!term_is_true(reached))
    reached = term_or(reached, reached_through_arguments(memory, target, reach));
  return reach->writes ? term_and_not(reached, target_is_constant(memory, target, NULL)) : reached;
}

Term call_reaches(Memory *memory, const Call *call, Term block, bool writes) {
  return block_property(memory, block, target_is_reached, &(Reach){call, writes});
}

bool argument_allows(const Call *call, uint32_t index, bool writes) {
  const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, index);
  if (attributes->byval)
    return !writes;
  return !(attributes->flags & (writes ? VALUE_NOWRITE : VALUE_NOREAD)) &&
         !(call->attributes.bans & (writes ? NO_ARGUMENT_WRITE : NO_ARGUMENT_READ));
}
