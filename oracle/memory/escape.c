// What a callee can reach. It reaches a local, or the memory of a noalias parameter, only through
// its arguments or once a pointer to that has escaped. A pointer that was stored or cast counts as
// escaped whatever became of it. That is more than is true, so a counterexample may rest on it only
// where the callee surely can find it.
#include "oracle/memory/side.h"

enum { MOST_ESCAPED = 512 };

typedef enum { BY_ARGUMENT, BY_STORE, BY_CAST, BY_GUESS } Route;

typedef struct {
  Route route;
  bool may_write;
  Place place; // of BY_STORE
} Way;

void make_visible(Memory *memory, Term block) {
  World *world = memory->world;
  LIST_EACH (target, *block_targets(memory, block)) {
    Site *site = target->object ? target->object->site : NULL;
    if (!site)
      continue;
    site->is_exposed = true;
    if (id_is_private(target->object->id) && !site->is_visible) {
      plan_make_visible(world->encoding->plan, is_target_side(memory), site);
      replan(world);
    }
  }
}

// Returns whether it had not escaped before, on any path.
static bool widen(Step *step, Escape *escape, Term when, Way way) {
  bool is_first = !escape->reads;
  Term never = term_bool(step->terms, false);
  if (is_first)
    *escape = (Escape){never, never, never};
  escape->reads = term_or(escape->reads, when);
  escape->writes = way.may_write ? term_or(escape->writes, when) : escape->writes;
  escape->is_sure = way.route == BY_ARGUMENT ? term_or(escape->is_sure, when) : escape->is_sure;
  escape->stored_at = way.route == BY_STORE ? way.place : escape->stored_at;
  escape->by_address |= way.route == BY_CAST;
  return is_first;
}

static void let_escape(Step *step, Term block, Way way) {
  Memory *memory = step_memory(step);
  make_visible(memory, block);
  LIST_EACH (target, *block_targets(memory, block)) {
    if (term_is_false(target->when) || target_id(target) == ID_NONE)
      continue;
    // Whether it is this target is not followed, since an unknown pointer may be any that escaped.
    Term when = step->reach;
    Way taken = way;
    taken.route = way.route == BY_ARGUMENT && !term_is_true(target->when) ? BY_GUESS : way.route;
    Object *local = target_is_local(target) ? target->object : NULL;
    if (local) {
      local->is_seen |= way.route != BY_CAST;
      local->is_located |= way.route != BY_CAST;
      if (!local->escape.writes || !path_implies(when, local->escape.writes))
        note_loop_escape(memory, local->id, 0);
      if (widen(step, &local->escape, when, taken))
        LIST_PUSH(step->arena, memory->escaped, local);
    }
    for (Origin *origin = target->origin; origin; origin = origin_with_id(memory, origin->parent)) {
      if (!origin->escape.writes || !path_implies(when, origin->escape.writes))
        note_loop_escape(memory, 0, origin->id);
      if (widen(step, &origin->escape, when, taken))
        LIST_PUSH(step->arena, memory->escaped_origins, origin);
    }
  }
  if (memory->escaped.count > MOST_ESCAPED)
    step_past_limit(step, "more than %d locals that escape", MOST_ESCAPED);
}

void escape_somehow(Step *step, Term block) { let_escape(step, block, (Way){BY_GUESS, true}); }

void escape_through_address(Step *step, Term block) {
  let_escape(step, block, (Way){BY_CAST, true});
}

void escape_through_return(Step *step, Term block) {
  let_escape(step, block_id(step_memory(step), block), (Way){BY_ARGUMENT, true});
}

void escape_through_store(Step *step, Place to, Term block) {
  Memory *memory = step_memory(step);
  bool is_shared = false;
  LIST_EACH (holder, *block_targets(memory, to.id)) {
    bool is_held = !holder->object || !id_is_private(holder->object->id);
    is_shared |= is_held && target_id(holder) != ID_NONE;
    LIST_EACH (held, *(is_held ? &(TermList){0} : &holder->object->holds))
      is_held |= *held == block;
    if (!is_held)
      LIST_PUSH(step->arena, holder->object->holds, block);
    // On the next trip, that copy would take this pointer with it.
    if (!is_held && holder->object->was_copied && !holder->object->has_lifetime)
      make_visible(memory, holder->block);
  }
  LIST_EACH (target, *block_targets(memory, block))
    for (Origin *origin = target->origin; origin; origin = origin_with_id(memory, origin->parent)) {
      origin->was_stored = true;
      if (!is_shared || origin->frame->has_ended || !(origin->promises->uncaptured & CAPTURE_WHOLE))
        continue;
      // Others may then do with it only what the attribute allows, which is not followed.
      bool is_followed =
          (origin->promises->uncaptured & CAPTURE_WHOLE) == CAPTURE_WHOLE && !memory->loops.count;
      // An aligned store may be replaced by the source's store of poison, which hides the pointer.
      if (!is_followed || is_aligning(memory->world))
        perhaps_undefined_if(
            step, target->when,
            frame_subject(origin->frame, origin->index << 8 | origin->promises->uncaptured),
            "others may use more of a stored pointer than `captures` allows");
      if (is_followed)
        LIST_PUSH(step->arena, origin->kept_at, to);
    }
  if (is_shared)
    let_escape(step, block, (Way){BY_STORE, true, to});
}

// Where in the range a pointer lands is up to an input.
void escape_through_copy(Step *step, Place to, Term from, Term size) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  TermList blocks = {0};
  LIST_EACH (target, *block_targets(memory, from)) {
    if (target->object && id_is_private(target->object->id)) {
      target->object->was_copied |= memory->loops.count > 0;
      LIST_EACH (held, target->object->holds)
        LIST_PUSH(step->arena, blocks, *held);
      continue;
    }
    LIST_EACH (origin, memory->escaped_origins)
      if ((*origin)->kept_at.count)
        LIST_PUSH(step->arena, blocks, (*origin)->bound.block);
  }
  if (blocks.count && !term_is_true(term_below(size, world->width / 8 + 1))) {
    Variable landing = {0, world->width, "landing", SAMPLE_ALIGNED, world->width / 8};
    Term offset = world_unknown(world, landing, size, NULL, NULL);
    to.offset =
        offset_plus(to.offset, term_ite(term_ult(offset, size), offset, term_like(size, 0)));
  }
  LIST_EACH (block, blocks)
    escape_through_store(step, to, *block);
}

static Term is_passed_as_integer(Memory *memory, const Call *call, Term block) {
  Lane start = {term_word(block->store, memory->world->width, 0), NULL, block};
  Term passed = term_bool(block->store, false);
  LIST_EACH (argument, call->arguments) {
    if (argument->count != 1 || argument->lanes[0].bits->width != start.bits->width)
      continue;
    Lane lane = argument->lanes[0];
    Term is_inside = term_ult(term_sub(lane.bits, plain_address(memory, start)),
                              block_size(memory, block, start.bits->width));
    passed = term_or(passed, lane.block
                                 ? term_and(is_inside, block_has_id(memory, lane.block, ID_INTEGER))
                                 : is_inside);
  }
  return passed;
}

static Term still_lies_there(Step *step, const Call *call, const Exposure *exposure, Place place) {
  Memory *memory = step_memory(step);
  Read read = {step, step_live(step), place, .align = 1, .compares = true};
  Lane byte = read_state(&read, current_state(step)).lane;
  Term is_held = exposure->origin ? term_eq(byte.block, exposure->block)
                                  : same_object(memory, byte.block, exposure->block);
  Term is_found = term_not(block_is_local(memory, place.id));
  LIST_EACH (target, *block_targets(memory, place.id))
    if (target_is_local(target) && target->object && target->object->escape.reads)
      is_found = term_or(is_found, term_and(target->when, target->object->escape.is_sure));
  for (uint32_t i = 0; i < call->arguments.count; i++)
    if (call->arguments.items[i].count && call->arguments.items[i].lanes[0].block &&
        argument_allows(call, i, false))
      is_found =
          term_or(is_found, same_object(memory, place.id, call->arguments.items[i].lanes[0].block));
  return term_and(term_and_not(is_held, any_poison(byte)), is_found);
}

static void expose(Step *step, const Call *call, Escape *escape, Exposure exposure,
                   Exposures *exposures) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  if (paths_exclude(step->reach, escape->reads))
    return;
  exposure.may_write = !paths_exclude(step->reach, escape->writes);
  exposure.when = term_bool(step->terms, true);
  if (call && !is_aligning(world)) {
    Term is_sure = path_given(step->reach, escape->is_sure);
    if (!term_is_true(is_sure) && escape->stored_at.block)
      is_sure = term_or(is_sure, still_lies_there(step, call, &exposure, escape->stored_at));
    if (!term_is_true(is_sure) && escape->by_address)
      is_sure = term_or(is_sure, is_passed_as_integer(memory, call, exposure.block));
    if (call->is_event && call_may(call, false))
      escape->is_sure = term_or(escape->is_sure, term_and(step->reach, is_sure));
    Term strays = world_rarely(world, "finds",
                               world_key(world, exposure.id << 12 | exposure.origin), NULL, NULL);
    exposure.when = term_or(is_sure, term_and(strays, path_given(step->reach, escape->reads)));
    world_doubt(world, term_and(step_live(step), term_and_not(exposure.when, is_sure)),
                "a callee may or may not reach memory whose pointer was stored, cast or returned");
  }
  LIST_PUSH(step->arena, *exposures, exposure);
}

Exposures current_exposures(Step *step, const Call *call) {
  Memory *memory = step_memory(step);
  Exposures exposures = {0};
  LIST_EACH (each, memory->escaped) {
    Object *local = *each;
    // A pointer that was stored outlasts the lifetime, but a callee must not use it.
    if (!local->is_released && !(call && paths_exclude(step->reach, local->alive)))
      expose(step, call, &local->escape, (Exposure){block_of_id(step->terms, local->id), local->id},
             &exposures);
  }
  LIST_EACH (each, memory->escaped_origins) {
    Origin *origin = *each;
    if (!origin->frame->has_ended)
      expose(step, call, &origin->escape, (Exposure){origin->bound.block, 0, origin->id},
             &exposures);
  }
  return exposures;
}

// A callee that writes nothing can capture a pointer only by returning it.
void escape_through_call(Step *step, Call *call) {
  Memory *memory = step_memory(step);
  Exposures before = current_exposures(step, NULL);
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, i);
    uint32_t allowed = attributes->byval ? 0 : ~attributes->uncaptured;
    bool keeps = call->is_event && allowed & CAPTURE_PROVENANCE;
    bool returns_integer = call->results.count && call->results.items[0].type->kind != TYPE_POINTER;
    bool tells = returns_integer && allowed & CAPTURE_PROVENANCE * CAPTURE_BY_RESULT;
    const Lanes *argument = &call->arguments.items[i];
    for (const Lane *lane = argument->lanes; lane < argument->lanes + argument->count; lane++) {
      if (!lane->block)
        continue;
      make_visible(memory, lane->block);
      LIST_EACH (target, *block_targets(memory, lane->block))
        if (target_is_local(target) && target->object) {
          target->object->is_seen = true;
          if (target->object->is_released && !is_target_side(memory))
            world_doubt(memory->world, term_and(step_live(step), target->when),
                        "a callee is given a local of a function that has returned");
          target->object->is_located |= (allowed & CAPTURE_ANY) != 0;
        }
      if (keeps || tells)
        let_escape(step, lane->block,
                   (Way){keeps ? BY_ARGUMENT : BY_GUESS,
                         (keeps && allowed & CAPTURE_WRITING) ||
                             (tells && allowed & CAPTURE_WRITING * CAPTURE_BY_RESULT)});
    }
  }
  call->exposures = current_exposures(step, call);
  // What escapes only now, this callee writes as the argument's attributes allow.
  LIST_EACH (exposure, call->exposures) {
    bool could_write = false;
    exposure->is_new = true;
    LIST_EACH (earlier, before) {
      could_write |= earlier->block == exposure->block && earlier->may_write;
      exposure->is_new &= earlier->block != exposure->block;
    }
    exposure->may_write &= could_write;
  }
}

typedef struct {
  const Call *call;
  bool writes;
} Reach;

// Its id, if the target is based on a parameter that the source says is noalias.
static uint32_t shield_id(const Memory *memory, const Target *target) {
  const Origin *origin = origin_in(memory, target->origin, memory->first_frame);
  const CallAttributes *source = &memory->world->functions[0]->attributes;
  return origin && attributes_of_parameter(source, origin->index)->flags & VALUE_NOALIAS
             ? origin->id
             : 0;
}

static Term reached_otherwise(Memory *memory, const Target *target, const Reach *reach) {
  Terms *terms = memory->world->terms;
  uint32_t shield = shield_id(memory, target);
  if (!target_is_local(target) && !shield)
    return term_bool(terms, true);
  LIST_EACH (exposure, reach->call->exposures)
    if (target_is_local(target) ? exposure->id == target_id(target) : exposure->origin == shield)
      return reach->writes && !exposure->may_write ? term_bool(terms, false) : exposure->when;
  return term_bool(terms, false);
}

static Term is_passed_as(Memory *memory, const Target *target, Term argument, const Reach *reach) {
  Term passed = term_bool(memory->world->terms, false);
  uint32_t shield = shield_id(memory, target);
  LIST_EACH (given, *block_targets(reach->call->memory, argument)) {
    uint32_t given_shield = shield_id(reach->call->memory, given);
    if (target_id(given) == ID_INTEGER)
      passed = term_or(passed, term_and(given->when, reached_otherwise(memory, target, reach)));
    else if (given_shield == shield || (!shield && !is_aligning(memory->world)))
      passed = term_or(passed, term_and(given->when, same_target(given, target)));
    if (given_shield && given_shield != shield)
      world_doubt(memory->world,
                  term_and(term_and(given->when, target->when), same_target(given, target)),
                  "a callee's use of a noalias argument may be undefined");
  }
  return passed;
}

static Term target_is_reached(Memory *memory, const Target *target, const void *context) {
  const Reach *reach = context;
  const Call *call = reach->call;
  Term reached = term_bool(memory->world->terms, false);
  if (target_id(target) < FIRST_EXTERNAL ||
      (reach->writes && target->object && target->object->is_constant))
    return reached;
  if (call->made && call->made == target_id(target))
    return term_not(reached);
  if (call->kind == CALL_OF_TRIPS) {
    bool is_touched = false;
    LIST_EACH (footprint, call->footprints)
      is_touched |= footprint->id == target_id(target) ||
                    (id_is_external(footprint->id) && id_is_external(target_id(target)) &&
                     (footprint->id == FIRST_EXTERNAL || !target->object));
    return term_like(reached, is_touched);
  }
  if (!(call->attributes.bans & (reach->writes ? NO_OTHER_WRITE : NO_OTHER_READ)))
    reached = reached_otherwise(memory, target, reach);
  else if (!(call->attributes.bans & (reach->writes ? NO_ERRNO_WRITE : NO_ERRNO_READ)) &&
           id_is_external(target_id(target)) && !target->object && !shield_id(memory, target))
    reached = world_rarely(memory->world, "holds errno", target->block, NULL, NULL);
  for (uint32_t i = 0; i < call->arguments.count && !term_is_true(reached); i++) {
    const Lanes *argument = &call->arguments.items[i];
    for (uint32_t lane = 0; argument_allows(call, i, reach->writes) && lane < argument->count;
         lane++)
      if (argument->lanes[lane].block)
        reached =
            term_or(reached, is_passed_as(memory, target, argument->lanes[lane].block, reach));
  }
  return reached;
}

Term call_reaches(Memory *memory, const Call *call, Term block, bool writes) {
  // Nothing is read through a pointer that reaches nothing, so any answer will do for it.
  Term reached = NULL;
  LIST_EACH (target, *block_targets(memory, block)) {
    if (target_id(target) < FIRST_PRIVATE)
      continue;
    Term own = target_is_reached(memory, target, &(Reach){call, writes});
    reached = reached ? term_ite(target->when, own, reached) : own;
  }
  return reached ? reached : term_bool(block->store, false);
}

Term call_reaches_otherwise(Memory *memory, const Call *call, uint32_t argument, Term block,
                            bool writes) {
  Arena *arena = memory->world->arena;
  Call others = *call;
  others.attributes = call_attributes_copy(arena, &call->attributes);
  attributes_edit_parameter(arena, &others.attributes, argument)->flags |=
      VALUE_NOREAD | VALUE_NOWRITE;
  others.exposures = (Exposures){0};
  LIST_EACH (exposure, call->exposures)
    if (!exposure->is_new)
      LIST_PUSH(arena, others.exposures, *exposure);
  return call_reaches(memory, &others, block, writes);
}

// A pointer that was made from an integer has an address for its offset.
static Term is_initialised_by(Memory *memory, const ValueAttributes *promises, Place start,
                              Place place) {
  Term inside =
      term_and(same_object(memory, place.id, start.id),
               in_initialised_range(promises, offset_distance(place.offset, start.offset)));
  Term is_integer = block_has_id(memory, start.id, ID_INTEGER);
  if (term_is_false(is_integer))
    return inside;
  Term address = plain_address(memory, (Lane){place.offset, NULL, place.id});
  return term_or(inside, term_and(is_integer,
                                  in_initialised_range(promises, term_sub(address, start.offset))));
}

Term call_initialises(Memory *memory, const Call *call, Place place, bool unread) {
  Term initialises = term_bool(place.id->store, false);
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const ValueAttributes *promises = attributes_of_parameter(&call->attributes, i);
    if (!promises->initialised_count)
      continue;
    Term inside = is_initialised_by(memory, promises,
                                    place_of(memory, call->arguments.items[i].lanes[0]), place);
    if (unread && !term_is_false(inside))
      inside = term_and_not(inside, call_reaches_otherwise(memory, call, i, place.block, false));
    initialises = term_or(initialises, inside);
  }
  return initialises;
}

bool argument_allows(const Call *call, uint32_t index, bool writes) {
  const ValueAttributes *attributes = attributes_of_parameter(&call->attributes, index);
  if (attributes->byval)
    return !writes;
  if (!call->name && index + 1 == call->arguments.count)
    return false;
  return !(attributes->flags & (writes ? VALUE_NOWRITE : VALUE_NOREAD)) &&
         !(call->attributes.bans & (writes ? NO_ARGUMENT_WRITE : NO_ARGUMENT_READ));
}

bool call_may(const Call *call, bool writes) {
  uint32_t others =
      (writes ? NO_WRITE : NO_READ) & ~(uint32_t)(NO_ARGUMENT_READ | NO_ARGUMENT_WRITE);
  return (call->attributes.bans & others) != others || some_argument_allows(call, writes);
}

bool some_argument_allows(const Call *call, bool writes) {
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; lane < call->arguments.items[i].count; lane++)
      if (call->arguments.items[i].lanes[lane].block && argument_allows(call, i, writes))
        return true;
  return false;
}
