// Finds the access of the source that justifies one of the target (aliasing.h).
#include "oracle/memory/aliasing.h"

enum { MOST_TRIED = 3 };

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

Claims justify(Step *step, Access *access) {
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
