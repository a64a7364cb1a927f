// Memory that the function has not written: uninitialised, an initialiser, or what the caller or a
// callee left. The last is an unknown function of the place. What a place holds as a pointer is a
// function apart from its bytes, which keeps queries small and sampled pointers valid; a fact ties
// the two together wherever both are read.
#include "oracle/memory/state.h"

// LangRef says undef, but several passes treat it as poison.
static Term blank_poison(const Read *read) {
  return step_strict_reading(read->step, "whether uninitialised memory is poison");
}

Lane blank_scalar(const Read *read) {
  Term block = read->pointer_type ? memory_no_block(read->step->terms) : NULL;
  return (Lane){step_undef(read->step, 8 * read->size), blank_poison(read), block};
}

Lane blank_byte(const Read *read) {
  Term bits = read->blank ? read->blank : step_undef(read->step, 8);
  return (Lane){bits, blank_poison(read), memory_no_block(read->step->terms)};
}

static Term epoch_of(World *world, const Call *call) {
  return call ? call->key : term_word(world->terms, KEY_WIDTH, 0);
}

Place place_after(Place place, uint32_t bytes) {
  return (Place){place.block, offset_plus(place.offset, term_like(place.offset, bytes))};
}

// Two functions give the poison, so that most objects have none.
Lane unknown_byte(World *world, Term epoch, Place place) {
  Variable bits = {.width = 8, .name = "byte"};
  Variable poison = {.width = 1, .name = "poison byte"};
  Variable number = {.width = EXTERNAL_WIDTH, .name = "provenance"};
  return (Lane){
      world_unknown(world, bits, epoch, place.block, place.offset),
      term_and(world_rarely(world, "holds poison", epoch, place.block, NULL),
               world_unknown(world, poison, epoch, place.block, place.offset)),
      term_ite(world_rarely(world, "pointer byte", epoch, place.block, place.offset),
               external_block(world_unknown(world, number, epoch, place.block, place.offset)),
               memory_no_block(world->terms))};
}

static Lane unknown_scalar(const Read *read, const Call *call, Place place) {
  World *world = step_memory(read->step)->world;
  Term epoch = epoch_of(world, call);
  Lane value = {.poison = term_like(read->when, 0)};
  for (uint32_t i = 0; i < read->size; i++) {
    Lane byte = unknown_byte(world, epoch, place_after(place, i));
    value.bits = join_bytes(read->step, value.bits, byte.bits);
    value.poison = term_or(value.poison, byte.poison);
  }
  if (!read->pointer_type)
    return value;
  Lane pointer =
      unknown_pointer(read->step, read->pointer_type, call, epoch, place.block, place.offset);
  return (Lane){pointer.bits, value.poison, pointer.block};
}

// Padding in an initialiser is zero, as compilers emit it.
static const Write *initial_contents(Step *step, Object *global) {
  if (!global->contents) {
    Term zero = term_word(step->terms, step_memory(step)->world->width, 0);
    Place start = {block_of_id(step->terms, global->id), zero};
    add_write(step, &global->contents,
              (Write){.kind = WRITE_FILL,
                      .guard = term_bool(step->terms, true),
                      .to = start,
                      .value = lane_of(term_word(step->terms, 8, 0))});
    write_initialiser(step, global, start);
  }
  return global->contents;
}

// Spelling out every initialiser for every pointer that might lead to it would swamp the query.
static void doubt_initialisers(const Read *read, const Target *target) {
  Memory *memory = step_memory(read->step);
  if (target->object || read->compares)
    return;
  LIST_EACH (global, *memory_globals(memory))
    if ((*global)->initialiser) {
      Term is_global =
          same_object(memory, target->block, block_of_id(read->step->terms, (*global)->id));
      world_doubt(memory->world, term_and(read->when, is_global),
                  "a constant is read through a pointer that may lead elsewhere");
    }
}

static Lane untouched_in(const Read *read, const Target *target, const Call *call, bool is_byte) {
  Memory *memory = step_memory(read->step);
  if (!call && target_is_local(target))
    return is_byte ? blank_byte(read) : blank_scalar(read);
  if (!call && target->object && target->object->initialiser) {
    const Write *contents = initial_contents(&memory->step, target->object);
    return is_byte ? read_byte(read, 0, contents) : read_scalar(read, contents);
  }
  if (!call)
    doubt_initialisers(read, target);
  Term epoch = epoch_of(memory->world, call);
  Place place = {shared_target(memory, target, NULL), read->place.offset};
  Lane value =
      is_byte ? unknown_byte(memory->world, epoch, place) : unknown_scalar(read, call, place);
  LIST_PUSH(read->step->arena, memory->world->unknown_reads,
            (UnknownRead){read->when, epoch, place, value, !is_byte && read->pointer_type,
                          read->compares, memory});
  return value;
}

// Targets that nothing can be read from are left out, unless there is no other.
static Lane untouched(const Read *read, const Call *call, bool is_byte) {
  Memory *memory = step_memory(read->step);
  Lane value = {0};
  const Targets *targets = block_targets(memory, read->place.block);
  LIST_EACH (target, *targets) {
    bool unreadable =
        target_id(target) < FIRST_LOCAL ||
        (call && term_is_false(call_reaches(memory, call, target_block(target), true)));
    if (unreadable && (value.bits || target != &LIST_LAST(*targets)))
      continue;
    Read within = *read;
    within.when = term_and(read->when, target->when);
    within.place.block = target->block;
    Lane found = untouched_in(&within, target, call, is_byte);
    value = value.bits ? select_bytes(target->when, found, value) : found;
  }
  return value;
}

Lane untouched_scalar(const Read *read, const Call *call) { return untouched(read, call, false); }

Lane untouched_byte(const Read *read, const Call *call) { return untouched(read, call, true); }

// Whether `other` sees some of the pointer's bytes in another way.
static Term read_otherwise(const UnknownRead *pointer, const UnknownRead *other) {
  Term distance = offset_distance(other->place.offset, pointer->place.offset);
  Term overlap = term_or(term_below(distance, pointer->value.bits->width / 8),
                         term_below(term_neg(distance), other->value.bits->width / 8));
  if (other->is_pointer && other->value.bits->width == pointer->value.bits->width)
    overlap = term_and_not(overlap, term_equals(distance, 0));
  Term same = term_and(term_eq(pointer->epoch, other->epoch),
                       term_eq(pointer->place.block, other->place.block));
  return term_and(term_and(other->when, same), overlap);
}

static Term bytes_spell(World *world, const UnknownRead *pointer) {
  Memory *memory = pointer->memory;
  Term block = stored_provenance(memory, pointer->value.block);
  Term bits = NULL;
  Term agree = term_bool(world->terms, true);
  for (uint32_t i = 0; i < pointer->value.bits->width / 8; i++) {
    Lane byte = unknown_byte(world, pointer->epoch, place_after(pointer->place, i));
    bits = join_bytes(&memory->step, bits, byte.bits);
    agree = term_and(agree, same_object(memory, block, byte.block));
  }
  return term_and(term_eq(bits, plain_address(memory, pointer->value)),
                  term_or(agree, block_is_local(memory, block)));
}

Term unknown_reads_agree(World *world) {
  Term facts = term_bool(world->terms, true);
  LIST_EACH (pointer, world->unknown_reads) {
    if (!pointer->is_pointer)
      continue;
    Term shared = term_bool(world->terms, false);
    LIST_EACH (other, world->unknown_reads)
      shared = term_or(shared, read_otherwise(pointer, other));
    if (!term_is_false(shared))
      facts = term_and(facts,
                       term_implies(term_and(pointer->when, shared), bytes_spell(world, pointer)));
  }
  return facts;
}
