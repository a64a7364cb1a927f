// `noalias` and alias metadata. Two accesses that claim to miss each other, one of them a write,
// are undefined if they meet.
//
// MODE_ALIGNED does not state that for every pair. An access of the target is justified if the
// source makes it too with claims no weaker, and two that are justified need no check. A read
// passes over a write that it claims to miss, if both are the source's or justified.
#include "oracle/memory/side.h"

enum { GRANULE = 16, LARGEST_FILED = 256, MOST_TRIED = 3 };

struct Access {
  Term live;
  Place place;
  Term size;
  bool writes;
  const LoopMemory *loop; // the outermost that it is in, or NULL
  Claims claims;
  uint32_t serial;
  const Access *partner; // one of the source that is made whenever this is, and covers it
};

typedef struct {
  uint32_t time;
  Term live;
} Declaration;
typedef LIST(Declaration) Declarations;

void memory_declare_scope(Step *step, const Scope *scope) {
  Memory *memory = step_memory(step);
  Declarations *all = map_get(&memory->declarations, &scope, sizeof scope);
  if (!all) {
    all = ARENA_NEW(step->arena, Declarations);
    map_put(step->arena, &memory->declarations, &scope, sizeof scope, all);
  }
  LIST_PUSH(step->arena, *all, (Declaration){memory->declared_scopes++, step->reach});
  note_loop_scope(memory, scope);
}

static const Declarations *declarations_of(const Memory *memory, const Scope *scope) {
  static const Declarations none;
  const Declarations *all = map_get(&memory->declarations, &scope, sizeof scope);
  return all ? all : &none;
}

static bool has_scope(Scopes scopes, const Scope *scope) {
  for (uint32_t i = 0; i < scopes.count; i++)
    if (scopes.items[i] == scope)
      return true;
  return false;
}

// LangRef, llvm.experimental.noalias.scope.decl: each declaration starts the scope afresh.
static Term is_one_instance(const Memory *memory, const Scope *scope, Claims a, Claims b) {
  Term same = term_bool(memory->world->terms, true);
  const Declarations *all = declarations_of(memory, scope);
  for (uint32_t i = all->count; i-- > 0;) {
    if (all->items[i].time < MIN(a.time, b.time) || term_is_false(same))
      break;
    if (all->items[i].time < MAX(a.time, b.time))
      same = term_and_not(same, all->items[i].live);
  }
  return same;
}

// LangRef, noalias and alias.scope: in some domain, all of a's scopes are among b's noalias.
static Term scopes_exclude(const Memory *memory, Claims a, Claims b) {
  Scopes scopes = a.aliasing->scopes;
  Term excludes = term_bool(memory->world->terms, false);
  for (uint32_t i = 0; i < scopes.count; i++) {
    Term all = term_like(excludes, 1);
    for (uint32_t j = 0; j < scopes.count && !term_is_false(all); j++)
      if (strcmp(scopes.items[i]->domain, scopes.items[j]->domain) == 0)
        all = has_scope(b.aliasing->noalias, scopes.items[j])
                  ? term_and(all, is_one_instance(memory, scopes.items[j], a, b))
                  : term_like(all, 0);
    excludes = term_or(excludes, all);
  }
  return excludes;
}

// One of the two writes.
static Term claims_exclude(const Memory *memory, Claims a, Claims b) {
  Terms *terms = memory->world->terms;
  if ((a.aliasing && a.aliasing->is_invariant) || (b.aliasing && b.aliasing->is_invariant))
    return term_bool(terms, true);
  if (!a.aliasing || !b.aliasing)
    return term_bool(terms, false);
  bool by_type = tags_are_disjoint(a.aliasing->tag, b.aliasing->tag);
  return by_type || a.frame != b.frame
             ? term_bool(terms, by_type)
             : term_or(scopes_exclude(memory, a, b), scopes_exclude(memory, b, a));
}

Claims step_claims(const Step *step) {
  const Memory *memory = step_memory(step);
  const Frame *frame = memory->frame;
  while (frame && !frame->function)
    frame = frame->parent;
  const CallAttributes *attributes = step->instr ? step->instr->attributes : NULL;
  return (Claims){attributes && !memory->is_entering ? attributes->aliasing : NULL,
                  frame ? frame->serial : 0, memory->declared_scopes, true};
}

static const Origin *noalias_origin(const Memory *memory, Origin *origin, const Frame *frame) {
  origin = origin_in(memory, origin, frame);
  return origin && origin->promises->flags & VALUE_NOALIAS ? origin : NULL;
}

// The index of the source's noalias parameter that it is based on, plus one; else 0.
static uint32_t shield_of(const Memory *memory, Origin *origin) {
  origin = origin_in(memory, origin, memory->first_frame);
  const Function *source = memory->world->functions[0];
  return origin &&
                 attributes_of_parameter(&source->attributes, origin->index)->flags & VALUE_NOALIAS
             ? origin->id
             : 0;
}

static bool may_be_one_object(uint32_t a, uint32_t b) {
  return a >= FIRST_PRIVATE && (a == b || (a == FIRST_EXTERNAL && id_is_external(b)) ||
                                (b == FIRST_EXTERNAL && id_is_external(a)));
}

static bool misses_target(const Read *read, uint32_t id, Origin *origin, bool trusts) {
  Memory *memory = step_memory(read->step);
  LIST_EACH (target, *block_targets(memory, read->place.block))
    if (may_be_one_object(target_id(target), id) &&
        (!trusts || shield_of(memory, target->origin) == shield_of(memory, origin)))
      return false;
  return true;
}

static bool trusts(const Read *read, Claims claims) {
  return read->claims.is_checked && claims.is_checked && step_mode(read->step) == MODE_ALIGNED;
}

// The claims of a justified access are its partner's, and count the source's declarations.
static bool misses_by_claims(const Read *read, Claims claims) {
  const Memory *source = step_memory(read->step)->world->sides[0];
  return read->claims.is_checked && claims.is_checked &&
         term_is_true(claims_exclude(source, read->claims, claims));
}

bool misses_block(const Read *read, Term block, Claims claims) {
  if (!trusts(read, claims))
    return false;
  if (misses_by_claims(read, claims))
    return true;
  LIST_EACH (target, *block_targets(step_memory(read->step), block))
    if (!misses_target(read, target_id(target), target->origin, true))
      return false;
  return true;
}

bool misses_footprint(const Read *read, const Footprint *footprint, Claims claims) {
  claims.aliasing = footprint->aliasing;
  return misses_by_claims(read, claims) ||
         misses_target(read, footprint->id,
                       origin_with_id(step_memory(read->step), footprint->origin),
                       trusts(read, claims));
}

bool misses_call(const Read *read, const Call *call) {
  if (call->kind == CALL_OF_TRIPS) {
    LIST_EACH (footprint, call->footprints)
      if (!misses_footprint(read, footprint, call->claims))
        return false;
    return true;
  }
  World *world = step_memory(read->step)->world;
  if (call->claims.aliasing && !read->claims.is_checked && !read->compares)
    world_doubt(world, read->when, "a call's alias metadata may rule out what it does");
  return misses_by_claims(read, call->claims);
}

// Where one is based on a noalias parameter of a frame that holds both, and the other is not.
static Term origins_exclude(Memory *memory, const Access *a, const Access *b, bool only_first) {
  Term excludes = term_bool(memory->world->terms, false);
  LIST_EACH (first, *block_targets(memory, a->place.block))
    LIST_EACH (second, *block_targets(memory, b->place.block)) {
      bool differ = false;
      for (int side = 0; side < 2; side++)
        for (Origin *origin = (side ? second : first)->origin; origin && !differ;
             origin = origin_with_id(memory, origin->parent)) {
          const Frame *frame = origin->frame;
          differ = (!only_first || frame == memory->first_frame) &&
                   MIN(a->serial, b->serial) >= frame->first_access &&
                   (!frame->has_ended || MAX(a->serial, b->serial) < frame->last_access) &&
                   noalias_origin(memory, first->origin, frame) !=
                       noalias_origin(memory, second->origin, frame);
        }
      if (differ)
        excludes = term_or(excludes, term_and(first->when, second->when));
    }
  return path_canonical(excludes);
}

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

static bool is_pinned(const Access *access) {
  return term_is_constant(access->place.id) && term_is_constant(access->place.offset) &&
         term_is_true(term_below(access->size, LARGEST_FILED + 1));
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

typedef struct {
  Term id, rest;
  uint64_t granule;
} Shelf;

// The shelves on which it is filed are `count` in a row.
static Shelf first_shelf(const Access *access, uint32_t *count) {
  Term constant;
  Term rest = split_offset(access->place.offset, &constant);
  uint64_t start = constant->value.word;
  uint64_t size = term_is_constant(access->size) ? MIN(access->size->value.word, LARGEST_FILED) : 1;
  *count = (uint32_t)((start % GRANULE + size + GRANULE - 1) / GRANULE);
  return (Shelf){access->place.id, rest, start / GRANULE};
}

static const Accesses *shelf_contents(const Memory *memory, Shelf shelf) {
  static const Accesses none;
  const Accesses *accesses = map_get(&memory->accesses_by_place, &shelf, sizeof shelf);
  return accesses ? accesses : &none;
}

static void file_access(Memory *memory, const Access *access) {
  Arena *arena = memory->world->arena;
  uint32_t count;
  for (Shelf shelf = first_shelf(access, &count); count--; shelf.granule++) {
    Accesses *accesses = map_get(&memory->accesses_by_place, &shelf, sizeof shelf);
    if (!accesses) {
      accesses = ARENA_NEW(arena, Accesses);
      map_put(arena, &memory->accesses_by_place, &shelf, sizeof shelf, accesses);
    }
    // A long run makes the same access over and over.
    bool is_repeat = false;
    for (uint32_t back = 1; back <= MIN(GRANULE, accesses->count) && !is_repeat; back++) {
      uint32_t i = accesses->count - back;
      const Access *other = accesses->items[i];
      is_repeat = other->live == access->live && other->place.block == access->place.block &&
                  other->place.offset == access->place.offset && other->size == access->size &&
                  other->writes == access->writes && other->serial >= memory->frame->first_access &&
                  other->claims.aliasing == access->claims.aliasing;
      if (is_repeat)
        accesses->items[i] = access;
    }
    if (!is_repeat)
      LIST_PUSH(arena, *accesses, access);
  }
  LIST_PUSH(arena, memory->accesses, access);
  if (!is_pinned(access))
    LIST_PUSH(arena, memory->loose_accesses, access);
}

static bool scopes_are_among(const World *world, Scopes some, Scopes all, Claims source) {
  for (uint32_t i = 0; i < some.count; i++) {
    uint32_t earlier = 0;
    LIST_EACH (declaration, *declarations_of(world->sides[0], some.items[i]))
      earlier += declaration->time < source.time;
    if (!has_scope(all, some.items[i]) ||
        earlier != declarations_of(world->sides[1], some.items[i])->count)
      return false;
  }
  return true;
}

// To be in fewer scopes of a domain is to claim more, unless it is to be in none.
static bool keeps_domains(Scopes target, Scopes source) {
  for (uint32_t i = 0; i < source.count; i++)
    for (uint32_t j = 0; j < target.count; j++)
      if (strcmp(source.items[i]->domain, target.items[j]->domain) == 0 &&
          !has_scope(target, source.items[i]))
        return false;
  return true;
}

static bool claims_follow(const World *world, Claims source, Claims target) {
  const Aliasing *strong = source.aliasing ? source.aliasing : &(Aliasing){0};
  const Aliasing *weak = target.aliasing;
  if (!weak)
    return true;
  bool has_scopes = weak->scopes.count || weak->noalias.count;
  return tag_implies(strong->tag, weak->tag) && (strong->is_invariant || !weak->is_invariant) &&
         (!has_scopes || source.frame == target.frame) &&
         scopes_are_among(world, weak->scopes, strong->scopes, source) &&
         keeps_domains(weak->scopes, strong->scopes) &&
         scopes_are_among(world, weak->noalias, strong->noalias, source);
}

static Term shield_property(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return term_word(memory->world->terms, ORIGIN_WIDTH, shield_of(memory, target->origin));
}

static bool adds_noalias(const Memory *memory) {
  bool adds = false;
  for (const Frame *frame = memory->frame; frame; frame = frame->parent)
    LIST_EACH (origin, frame->origins)
      adds |= (*origin)->promises->flags & VALUE_NOALIAS &&
              (frame != memory->first_frame || !shield_of(memory, *origin));
  return adds;
}

// How many bytes from `at` on the source's access covers.
static uint64_t bytes_covered(const Access *source, const Access *target, uint64_t at) {
  Term distance = offset_distance(place_after(target->place, at).offset, source->place.offset);
  if (!term_is_constant(source->size) || !term_is_constant(target->size))
    return term_is_zero(distance) && source->size == target->size ? UINT64_MAX : 0;
  uint64_t size = source->size->value.word;
  return distance->value.word < size ? size - distance->value.word : 0;
}

static bool has_same_shield(Memory *memory, const Access *source, const Access *target) {
  return block_property(memory->world->sides[0], source->place.block, shield_property, NULL) ==
         block_property(memory, target->place.block, shield_property, NULL);
}

// One that the target spells in another way. The likeliest are those that follow the last partner.
static const Access *proved_partner(Step *step, const Access *access) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  const Accesses *all = &world->sides[0]->accesses;
  for (uint32_t i = 0, tries = 0; i < all->count && tries < MOST_TRIED; i++) {
    const Access *source = all->items[(world->last_partner + i) % all->count];
    if (source->writes < access->writes || paths_exclude(access->live, source->live) ||
        term_is_constant(source->size) != term_is_constant(access->size) ||
        (term_is_constant(source->size) && source->size != access->size) ||
        !align_looks_equal(step, source->place.id, access->place.id) ||
        !align_looks_equal(step, source->place.offset, access->place.offset) ||
        !claims_follow(world, source->claims, access->claims))
      continue;
    tries++;
    Term differs = term_or(term_not(same_object(memory, source->place.id, access->place.id)),
                           term_ne(source->place.offset, access->place.offset));
    differs = term_or(differs, term_ult(source->size, access->size));
    differs =
        term_or(differs,
                term_ne(block_property(world->sides[0], source->place.block, shield_property, NULL),
                        block_property(memory, access->place.block, shield_property, NULL)));
    if (step_refutes(step, term_or(term_not(path_given(access->live, source->live)), differs),
                     PROOF_LIKELY))
      return source;
  }
  return NULL;
}

// Sets the partner, and returns the claims of the source if they justify the access.
static Claims justify(Step *step, Access *access) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  uint64_t size = term_is_constant(access->size) ? access->size->value.word : 1;
  Claims found = {.is_checked = !adds_noalias(memory)};
  bool is_first = true;
  for (uint64_t at = 0; at < size && found.is_checked;) {
    Access part = {.place = place_after(access->place, at), .size = term_like(access->size, 1)};
    Term covered = term_bool(step->terms, false);
    uint64_t least = size - at;
    const Accesses *near = shelf_contents(world->sides[0], first_shelf(&part, &(uint32_t){0}));
    for (int is_exact = 1; is_exact >= 0; is_exact--)
      LIST_EACH (each, *near) {
        const Access *source = *each;
        uint64_t bytes = bytes_covered(source, access, at);
        if (!bytes || source->writes < access->writes ||
            (source->live == access->live) != is_exact || path_implies(access->live, covered) ||
            paths_exclude(access->live, source->live))
          continue;
        if (!has_same_shield(memory, source, access))
          continue;
        if (bytes >= size && !at && !access->partner && path_implies(access->live, source->live))
          access->partner = source;
        if (!claims_follow(world, source->claims, access->claims))
          continue;
        // Of several partners, it may rely only on what they all claim.
        if (is_first)
          found = source->claims;
        else if (found.aliasing != source->claims.aliasing || found.time != source->claims.time)
          found.aliasing = access->claims.aliasing && access->claims.aliasing->tag
                               ? aliasing_intern((Aliasing){access->claims.aliasing->tag})
                               : NULL;
        is_first = false;
        covered = term_or(covered, source->live);
        least = MIN(least, bytes);
      }
    found.is_checked = step_refutes(step, term_not(path_given(access->live, covered)),
                                    access->loop ? PROOF_LIKELY : PROOF_GLANCE);
    at += least;
  }
  const Access *proved = !found.is_checked && is_aligning(world) && !adds_noalias(memory)
                             ? proved_partner(step, access)
                             : NULL;
  access->partner = proved ? proved : access->partner;
  world->last_partner = access->partner ? access->partner->serial : world->last_partner;
  return proved ? proved->claims : found.is_checked ? found : (Claims){0};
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

static Claims check_one(Step *step, Access made) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Access *access = ARENA_COPY(step->arena, &made, 1);
  access->serial = memory->accesses.count;
  memory->makes_claims |= made.claims.aliasing != NULL;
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
      if ((*call)->kind == CALL_OF_FUNCTION && (*call)->is_event && !access->partner)
        suspect_claims(step, made.claims, (*call)->claims);
  }
  file_access(memory, access);
  return claims;
}

// That memory never changes is more than one run can show.
static void check_invariance(Step *step, Place place) {
  Memory *memory = step_memory(step);
  Map *places = &memory->world->invariant_places;
  Term key[] = {place.id, place.offset};
  if (!step_is_target(step))
    map_put(step->arena, places, key, sizeof key, step->instr);
  else if (!map_get(places, key, sizeof key))
    suspect_if(step, term_not(block_property(memory, place.id, target_is_constant, NULL)),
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
    check_invariance(step, place);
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
    if (!(*access)->partner)
      suspect_claims(step, (*access)->claims, call->claims);
  if (!claims_follow(memory->world, model->claims, call->claims))
    suspect_if(step, term_bool(step->terms, true), "only the target gives a call alias metadata");
}

Term frame_has_written(Step *step, const Frame *frame, Term block) {
  Memory *memory = step_memory(step);
  Term written = term_bool(step->terms, memory->loops.count);
  for (uint32_t i = frame->first_access; i < memory->accesses.count; i++) {
    const Access *access = memory->accesses.items[i];
    if (access->writes)
      written =
          term_or(written, term_and(access->live, same_object(memory, block, access->place.id)));
  }
  for (uint32_t i = frame->first_call; i < memory->calls.count; i++) {
    const Call *call = memory->calls.items[i];
    written = term_or(written, term_and(call->live, call_reaches(memory, call, block, true)));
  }
  return written;
}

TermList accessed_blocks(const Memory *memory) {
  TermList blocks = {0};
  LIST_EACH (access, memory->accesses)
    LIST_PUSH(memory->world->arena, blocks, (*access)->place.id);
  return blocks;
}
