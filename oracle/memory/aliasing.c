// Raises the undefined behaviour of accesses that meet despite their claims (aliasing.h).
#include "oracle/memory/aliasing.h"

// What holds between any two trips of a loop, as far as the source says.
static bool partners_miss(const World *world, const Access *a, const Access *b) {
  const Access *x = a->partner, *y = b->partner;
  if (!x || !y)
    return false;
  Claims claims = y->claims;
  bool spans_trips = a->loop || b->loop;
  claims.frame += spans_trips;
  return term_is_true(claims_exclude(world->sides[0], x->claims, claims)) ||
         term_is_true(origins_exclude(world->sides[0], x, y, spans_trips));
}

static Term accesses_meet(Memory *memory, const Access *a, const Access *b) {
  return term_and(term_and(same_object(memory, a->place.id, b->place.id),
                           ranges_overlap(a->place.offset, a->size, b->place.offset, b->size)),
                  b->live);
}

// The earlier access may have been made on any other trip.
static void check_across_trips(Step *step, const Access *access, const Access *earlier) {
  Memory *memory = step_memory(step);
  if (aligner_failure(memory->world->encoding->aligner))
    return;
  OtherTrip trip;
  Access other = *earlier;
  Term holds = another_trip_of(earlier->loop, &trip, &other.claims.time);
  other.claims.time = earlier->loop == access->loop ? other.claims.time : earlier->claims.time;
  other.live = term_and(holds, on_other_trip(&trip, other.live));
  other.size = on_other_trip(&trip, other.size);
  other.place =
      (Place){on_other_trip(&trip, other.place.block), on_other_trip(&trip, other.place.id),
              on_other_trip(&trip, other.place.offset)};
  Term excludes = term_or(claims_exclude(memory, access->claims, other.claims),
                          origins_exclude(memory, access, &other, false));
  fail_if(step, term_and(accesses_meet(memory, access, &other), excludes),
          &memory->world->mismatched, "a claim that two accesses in a loop never meet");
}

static void check_pair(Step *step, const Access *access, const Access *earlier) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  bool is_obligation = is_aligning(world) && is_target_side(memory);
  if ((!earlier->writes && !access->writes) ||
      (!(is_obligation && earlier->loop) &&
       term_is_false(same_object(memory, access->place.id, earlier->place.id))) ||
      (is_obligation && partners_miss(world, access, earlier)))
    return;
  if (is_obligation && earlier->loop)
    check_across_trips(step, access, earlier);
  Term by_claims = claims_exclude(memory, access->claims, earlier->claims);
  Term by_origins = origins_exclude(memory, access, earlier, false);
  if (access == earlier || term_is_false(term_or(by_claims, by_origins)))
    return;
  Term meet = accesses_meet(memory, access, earlier);
  // What is proved of the target's claims helps to show that its memory is the source's.
  if (is_obligation && earlier->loop)
    fail_if(step, term_and(meet, term_or(by_claims, by_origins)), &world->mismatched,
            "a claim that two accesses in a loop never meet");
  // LLVM speculates loads with no regard to what they claim.
  const Access *load = !access->writes ? access : !earlier->writes ? earlier : NULL;
  bool is_new_promise = false;
  LIST_EACH (parameter, memory->parameters)
    is_new_promise |=
        noalias_origin(memory, *parameter, memory->first_frame) && !shield_of(memory, *parameter);
  if (is_target_side(memory) && load && !load->partner && !is_new_promise)
    world_doubt(world, term_and(step_live(step), term_and(meet, by_origins)),
                "it is unclear whether a load that is only speculated breaks noalias");
  step_ub_if(step, term_and(meet, by_origins),
             "memory is reached both through a noalias parameter and otherwise");
  step_ub_if(step, term_and(meet, by_claims), "two accesses meet, despite their alias metadata");
}

static void check_against_all(Step *step, const Access *access, bool is_justified) {
  Memory *memory = step_memory(step);
  const Accesses *others = !is_aligning(memory->world)
                               ? is_pinned(access) ? &memory->loose_accesses : &memory->accesses
                           : is_justified ? &memory->unjustified
                                          : &memory->accesses;
  LIST_EACH (earlier, *others)
    check_pair(step, access, *earlier);
  if (access->loop && !is_justified)
    check_pair(step, access, access);
  uint32_t count;
  Shelf shelf = first_shelf(access, &count);
  for (; !is_aligning(memory->world) && is_pinned(access) && count--; shelf.granule++)
    LIST_EACH (earlier, *shelf_contents(memory, shelf))
      if (is_pinned(*earlier))
        check_pair(step, access, *earlier);
}

// What a callee touches is not known, so neither is whether a new claim about it holds.
static void suspect_claims(Step *step, Claims a, Claims b) {
  if (a.aliasing && (a.aliasing->is_invariant || b.aliasing))
    suspect_if(step, claims_exclude(step_memory(step), a, b),
               "only the target says that a callee misses an access");
}

static bool claims_are_new(const Memory *memory, const Access *access) {
  return !access->partner || !claims_follow(memory->world, access->partner->claims, access->claims);
}

static Claims check_one(Step *step, Access made) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Access *access = ARENA_COPY(step->arena, &made, 1);
  access->serial = memory->accesses.count;
  memory->makes_claims |= made.claims.aliasing != NULL;
  // A proof sets the accesses of a private local only against each other.
  if (memory->makes_claims && is_aligning(world) && !term_is_constant(made.place.id))
    make_visible(memory, made.place.block);
  bool is_private =
      term_is_constant(made.place.id) && id_is_private((uint32_t)made.place.id->value.word);
  Claims claims = is_target_side(memory) && !is_private &&
                          (memory->makes_claims || world->sides[0]->makes_claims)
                      ? justify(step, access)
                      : made.claims;
  if (is_private && is_aligning(world)) {
    uint32_t count;
    for (Shelf shelf = first_shelf(access, &count); memory->makes_claims && count--;
         shelf.granule++)
      LIST_EACH (earlier, *shelf_contents(memory, shelf))
        check_pair(step, access, *earlier);
  } else if (is_aligning(world) && !is_target_side(memory)) {
    // The two halves of a copy are the one pair that a fold is known to ask about.
    if (memory->makes_claims && memory->accesses.count && step->instr &&
        !step->instr->results.count && LIST_LAST(memory->accesses)->live == made.live &&
        step->instr->operands.count > 2)
      check_pair(step, access, LIST_LAST(memory->accesses));
  } else if (memory->makes_claims) {
    check_against_all(step, access, claims.is_checked);
  }
  if (!claims.is_checked) {
    LIST_PUSH(step->arena, memory->unjustified, access);
    LIST_EACH (call, memory->calls)
      if ((*call)->kind == CALL_OF_FUNCTION && ((*call)->is_event || made.writes) &&
          claims_are_new(memory, access))
        suspect_claims(step, made.claims, (*call)->claims);
  }
  file_access(memory, access);
  return claims;
}

// That memory never changes is more than one run can show.
static void check_invariance(Step *step, Place place, Term size) {
  Memory *memory = step_memory(step);
  Map *places = &memory->world->invariant_places;
  Term key[] = {place.id, place.offset, size};
  Term promised = map_get(places, key, sizeof key);
  promised = promised ? promised : term_bool(step->terms, false);
  if (!step_is_target(step))
    map_put(step->arena, places, key, sizeof key, term_or(promised, step_live(step)));
  else
    suspect_if(step,
               term_not(term_or(path_given(step_live(step), promised),
                                block_property(memory, place.id, target_is_constant, NULL))),
               "only the target says that a load is invariant");
}

Claims check_aliasing(Step *step, Place place, Term size, bool writes) {
  Memory *memory = step_memory(step);
  Access access = {
      step_live(step),  place, size, writes, memory->loops.count ? memory->loops.items[0] : NULL,
      step_claims(step)};
  const Aliasing *aliasing = access.claims.aliasing;
  if (!memory->frame || term_is_false(access.live))
    return (Claims){0};
  if (aliasing && aliasing->is_invariant)
    check_invariance(step, place, size);
  for (uint32_t i = 0; aliasing && term_is_constant(size) && i < aliasing->field_count; i++) {
    const TaggedField *field = &aliasing->fields[i];
    if (field->offset + field->size > size->value.word || !field->size)
      continue;
    Access part = access;
    part.place = place_after(place, field->offset);
    part.size = term_like(size, (int64_t)field->size);
    part.claims.aliasing = aliasing_intern(
        (Aliasing){field->tag, .scopes = aliasing->scopes, .noalias = aliasing->noalias});
    check_one(step, part);
  }
  return check_one(step, access);
}

void note_swept_range(Step *step, Place place, Term size, bool writes, Claims claims) {
  Memory *memory = step_memory(step);
  Access *access = ARENA_NEW(step->arena, Access);
  *access = (Access){step_live(step),       place, size, writes, LIST_LAST(memory->loops), claims,
                     memory->accesses.count};
  if (memory->accesses.count && !term_is_constant(LIST_LAST(memory->accesses)->size) &&
      LIST_LAST(memory->accesses)->live == access->live)
    check_pair(step, access, LIST_LAST(memory->accesses));
  file_access(memory, access);
}

void check_call_claims(Step *step, const Call *call, const Call *model) {
  Memory *memory = step_memory(step);
  if (!call->claims.aliasing)
    return;
  LIST_EACH (access, memory->unjustified)
    if (claims_are_new(memory, *access))
      suspect_claims(step, (*access)->claims, call->claims);
  if (model == call || !claims_follow(memory->world, model->claims, call->claims))
    suspect_if(step, term_bool(step->terms, true), "only the target gives a call alias metadata");
}
