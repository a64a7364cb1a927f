// Memory that the function has not written: uninitialised, an initialiser, or what the caller or a
// callee left. The last is an unknown function of the place. What a place holds as a pointer is a
// function apart from its bytes, which keeps queries small and sampled pointers valid. So is what
// it holds as an integer, in MODE_ALIGNED. Facts tie them together wherever both are read. In
// MODE_CONCRETE each place is filled by whatever reads it first.
#include "oracle/memory/side.h"

// LangRef says undef, but several passes treat it as poison.
Loaded read_blank(const Read *read) {
  Step *step = read->step;
  bool has_block = read->pointer_type || !read->size;
  Term bits = read->blank && !read->size ? read->blank : step_undef(step, 8 * MAX(read->size, 1));
  Term poison = step->run->encoding->concessions & CONCEDE_UNDEF_STORES && read->compares &&
                        !step_is_target(step)
                    ? term_bool(step->terms, true)
                    : step_strict_reading(step, "whether uninitialised memory is poison");
  return (Loaded){{bits, poison, has_block ? block_of_id(step->terms, ID_NONE) : NULL},
                  step_mode(step) == MODE_ALIGNED ? TAINT_CONSTANT : 0};
}

// What is unknown is named by the call that left it, or by the write that may have changed it.
static Term epoch_of(World *world, const Call *call) {
  return world_key(world, call ? 2 * call->key->value.word : 0);
}

static Term deferred(World *world, uint32_t width, const char *name, Term epoch, Place place) {
  Variable unknown = {0, width, name, width == 1 ? SAMPLE_RARE : SAMPLE_INTEGER,
                      .is_deferred = true};
  return world_unknown(world, unknown, epoch, place.id, place.offset);
}

static Term unless_conceded(const World *world, Term is_poison) {
  return world->encoding->concessions & CONCEDE_SPLICED_COPIES ? term_like(is_poison, 0)
                                                               : is_poison;
}

// Two functions give the poison, so that most objects have none.
static Lane drawn_byte(World *world, Term epoch, Place place) {
  Variable number = {.width = INDEX_WIDTH, .name = "provenance"};
  Variable poison = {.width = 1, .name = "poison byte"};
  Term is_poison = is_aligning(world)
                       ? deferred(world, 1, poison.name, epoch, place)
                       : term_and(world_rarely(world, "holds poison", epoch, place.id, NULL),
                                  world_unknown(world, poison, epoch, place.id, place.offset));
  return (Lane){
      deferred(world, 8, "byte", epoch, place), unless_conceded(world, is_poison),
      term_ite(deferred(world, 1, "pointer byte", epoch, place),
               external_block(world_unknown(world, number, epoch, place.id, place.offset)),
               block_of_id(world->terms, ID_NONE))};
}

static const Lane *touched(World *world, Term epoch, Place place, const Lane *contents) {
  Term key[] = {epoch, place.id, place.offset};
  const Lane *known = map_get(&world->touched, key, sizeof key);
  if (known || !contents)
    return known;
  known = ARENA_COPY(world->arena, contents, 1);
  map_put(world->arena, &world->touched, key, sizeof key, known);
  return known;
}

Lane unknown_byte(World *world, Term epoch, Place place) {
  const Lane *known = touched(world, epoch, place, NULL);
  if (known)
    return *known;
  Lane byte = drawn_byte(world, epoch, place);
  return world->encoding->mode == MODE_CONCRETE ? *touched(world, epoch, place, &byte) : byte;
}

static Lane from_bytes(const Read *read, Term epoch) {
  World *world = step_memory(read->step)->world;
  bool concedes = concedes_wide_copy(read);
  Lane value = {.poison = term_like(read->when, concedes)};
  for (uint32_t i = 0; i < read->size; i++) {
    Lane byte = unknown_byte(world, epoch, place_after(read->place, i));
    value.bits = join_bytes(read->step, value.bits, byte.bits);
    value.poison = (concedes ? term_and : term_or)(value.poison, byte.poison);
  }
  return value;
}

static Lane drawn_scalar(const Read *read, Term epoch, Exposures exposures) {
  World *world = step_memory(read->step)->world;
  Place place = read->place;
  Lane value = read->pointer_type ? unknown_pointer(read->step, read->pointer_type, exposures,
                                                    epoch, place.id, place.offset)
                                  : lane_of(deferred(world, 8 * read->size, "word", epoch, place));
  const char *name = arena_format(world->arena, "poison in %u bytes", read->size);
  value.poison = unless_conceded(world, deferred(world, 1, name, epoch, place));
  return value;
}

static Lane first_touch(const Read *read, Term epoch, Exposures exposures) {
  Memory *memory = step_memory(read->step);
  World *world = memory->world;
  if (!term_is_constant(read->place.offset) || !term_is_constant(read->place.id))
    step_unsupported(read->step, "an address that depends on a choice");
  Lane drawn = drawn_scalar(read, epoch, exposures);
  Term bits = drawn.block ? plain_address(memory, drawn) : drawn.bits;
  Term block = stored_provenance(memory, drawn.block);
  Term first = NULL;
  bool is_one_pointer = true;
  for (uint32_t i = 0; i < read->size; i++) {
    Lane byte = {term_extract(bits, byte_position(read->step, i, 1, read->size), 8), drawn.poison,
                 block};
    Term held = touched(world, epoch, place_after(read->place, i), &byte)->block;
    first = first ? first : held;
    is_one_pointer &= held == first && !term_is_zero(held);
  }
  Lane value = from_bytes(read, epoch);
  if (!read->pointer_type)
    return value;
  if (!is_one_pointer)
    return memory_from_address(read->step, read->pointer_type, value);
  Term base = plain_address(memory, (Lane){term_like(value.bits, 0), value.poison, first});
  return (Lane){term_sub(value.bits, base), value.poison, first};
}

typedef struct Deferred {
  Read read;
  Step step;
  Lane value;
  const Write *write; // NULL for what the caller or a callee left
  Term lemma;
  uint32_t reach;
  struct Deferred *next;
} Deferred;

static void defer(const Read *read, Term epoch, Lane value, const Write *write) {
  World *world = step_memory(read->step)->world;
  Term key[] = {epoch, read->place.id, read->place.offset};
  Deferred *first = map_get(&world->deferred, key, sizeof key);
  for (Deferred *known = first; known; known = known->next)
    if (known->value.bits == value.bits && known->value.block == value.block &&
        (!write || known->read.when == read->when))
      return;
  Deferred *entry = ARENA_NEW(world->arena, Deferred);
  *entry = (Deferred){*read, *read->step, value, write, .next = first};
  entry->read.step = &entry->step;
  map_put(world->arena, &world->deferred, key, sizeof key, entry);
}

static Loaded with_undef(const Read *read, Term epoch, Lane value) {
  Step *step = read->step;
  World *world = step_memory(step)->world;
  Loaded loaded = {value, step->run->may_be_undef & TAINT_MEMORY};
  if (!world->encoding->undef_memory)
    return loaded;
  Term bits = NULL;
  Term any = term_bool(step->terms, false), all = term_not(any);
  for (uint32_t i = 0, size = MAX(read->size, 1); i < size; i++) {
    Term is_undef = deferred(world, 1, "undef byte", epoch, place_after(read->place, i));
    Term byte = term_extract(value.bits, byte_position(step, i, 1, size), 8);
    Term draw = read->blank ? read->blank : step_undef(step, 8);
    bits = join_bytes(step, bits, term_ite(is_undef, draw, byte));
    any = term_or(any, is_undef);
    all = term_and(all, is_undef);
  }
  if (value.block && read->size)
    world_doubt(world, term_and(read->when, term_and_not(any, all)),
                "it is unclear what a pointer is if only some of its bytes are undef");
  loaded.lane.bits = bits;
  if (value.block)
    loaded.lane.block = term_ite(any, block_of_id(step->terms, ID_NONE), value.block);
  return loaded;
}

static Loaded read_unknown(const Read *read, const Call *call) {
  Memory *memory = step_memory(read->step);
  World *world = memory->world;
  Term epoch = epoch_of(world, call);
  Exposures exposures = call ? call->exposures : (Exposures){0};
  Lane value;
  if (!read->size) {
    value = unknown_byte(world, epoch, read->place);
  } else if (world->encoding->mode == MODE_CONCRETE) {
    value = first_touch(read, epoch, exposures);
  } else if (is_aligning(world)) {
    value = drawn_scalar(read, epoch, exposures);
    defer(read, epoch, value, NULL);
  } else {
    value = from_bytes(read, epoch);
    if (read->pointer_type) {
      Lane pointer = drawn_scalar(read, epoch, exposures);
      value = (Lane){pointer.bits, value.poison, pointer.block};
    }
  }
  if (!is_aligning(world) && !world->encoding->is_screening)
    LIST_PUSH(world->arena, world->unknown_reads,
              (UnknownRead){read->when, epoch, read->place, value, read->pointer_type,
                            read->compares, memory});
  return with_undef(read, epoch, value);
}

Loaded read_deferred(const Read *read, const Write *write) {
  World *world = step_memory(read->step)->world;
  Term epoch = world_key(world, 2 * write->number->value.word + 1);
  Exposures exposures = write->exposures ? *write->exposures
                        : write->call    ? write->call->exposures
                                         : (Exposures){0};
  Lane value =
      read->size ? drawn_scalar(read, epoch, exposures) : drawn_byte(world, epoch, read->place);
  if (!read->size) {
    Lane pointer = unknown_pointer(read->step, type_pointer(0), exposures, epoch, read->place.id,
                                   read->place.offset);
    value.block = term_ite(value.block->args[0], pointer.block, value.block->args[2]);
  }
  defer(read, epoch, value, write);
  return (Loaded){value, world->stored_taint | (read->step->run->may_be_undef & TAINT_MEMORY)};
}

// Spelling out every initialiser for every pointer that might lead to it would swamp the query.
static void doubt_initialisers(const Read *read, const Target *target) {
  Memory *memory = step_memory(read->step);
  if (target->object || read->compares || memory->world->encoding->mode != MODE_EXACT)
    return;
  LIST_EACH (global, *memory_globals(memory))
    if ((*global)->initialiser && !global_is_spelt_out(memory, *global)) {
      Term is_global =
          same_object(memory, target->block, block_of_id(read->step->terms, (*global)->id));
      world_doubt(memory->world, term_and(read->when, is_global),
                  "a constant is read through a pointer that may lead elsewhere");
    }
}

static const char TRACKED[] = "the rest of the module may limit what its own variable holds";

// Only the first value is sure to be one that it can hold.
static Loaded read_tracked(const Read *read, const Call *call, Object *variable) {
  World *world = step_memory(read->step)->world;
  Loaded first = read_history(read, initial_contents(variable));
  if (world->encoding->mode == MODE_CONCRETE)
    return first;
  Loaded value = read_unknown(read, call);
  Term differs = term_or(any_poison(value.lane), term_ne(value.lane.bits, first.lane.bits));
  if (value.lane.block)
    differs = term_or(differs, term_ne(value.lane.block, first.lane.block));
  world_doubt(world, term_and(read->when, differs), TRACKED);
  return value;
}

Loaded read_untouched(const Read *read, const Call *call) {
  Memory *memory = step_memory(read->step);
  const Targets *targets = block_targets(memory, read->place.id);
  bool is_unknown = call;
  LIST_EACH (target, *targets) {
    bool is_known = target_is_local(target) || (target->object && target->object->initialiser);
    is_unknown |= !is_known;
    if (!is_known)
      doubt_initialisers(read, target);
  }
  Object *tracked = targets->count == 1 && !is_aligning(memory->world) && targets->items->object &&
                            targets->items->object->first_value
                        ? targets->items->object
                        : NULL;
  if (tracked)
    return read_tracked(read, call, tracked);
  Loaded value = is_unknown ? read_unknown(read, call) : (Loaded){0};
  LIST_EACH (target, *targets) {
    bool is_initialised = target->object && target->object->initialiser;
    if (target->object && target->object->first_value)
      world_doubt(memory->world, term_and(read->when, target->when), TRACKED);
    if (call || (!target_is_local(target) && !is_initialised))
      continue;
    Read within = *read;
    within.place.block = within.place.id = target->block;
    Loaded found =
        is_initialised ? read_history(&within, initial_contents(target->object)) : read_blank(read);
    value = value.lane.bits ? select_loaded(target->when, found, value) : found;
  }
  return value;
}

static Term bytes_spell(Memory *memory, Term epoch, Place place, Lane pointer) {
  World *world = memory->world;
  Term block = stored_provenance(memory, pointer.block);
  Term bits = NULL;
  Term agree = term_bool(world->terms, true);
  for (uint32_t i = 0; i < pointer.bits->width / 8; i++) {
    Lane byte = unknown_byte(world, epoch, place_after(place, i));
    bits = join_bytes(&memory->step, bits, byte.bits);
    agree = term_and(agree, same_object(memory, block, byte.block));
  }
  return term_and(term_eq(bits, plain_address(memory, pointer)),
                  term_or(agree, block_is_local(memory, block)));
}

static Term definition_of(Deferred *entry, Term epoch, uint32_t reach) {
  Memory *memory = step_memory(&entry->step);
  Lane value = entry->value;
  if (!entry->write) {
    Lane bytes = from_bytes(&entry->read, epoch);
    return term_and(term_eq(value.poison, bytes.poison),
                    value.block ? bytes_spell(memory, epoch, entry->read.place, value)
                                : term_eq(value.bits, bytes.bits));
  }
  Read read = entry->read;
  read.reach = reach;
  read.floor = 0;
  read.compares = true;
  read.blank = NULL;
  Lane found = read_history(&read, entry->write->number).lane;
  Term poison = any_poison(found);
  Term same = term_eq(value.bits, found.bits);
  if (value.block)
    same = term_and(same, same_object(memory, value.block, found.block));
  // An integer that is read as a pointer has a block that no unknown pointer has.
  Term is_open =
      found.block ? term_or(poison, block_has_id(memory, found.block, ID_INTEGER)) : poison;
  return term_implies(read.when, term_and(term_eq(value.poison, poison), term_or(is_open, same)));
}

void add_read_lemmas(World *world, Term application, uint32_t reach, TermList *lemmas) {
  if (application->arity < 3)
    return;
  for (Deferred *entry = map_get(&world->deferred, application->args, sizeof application->args);
       entry; entry = entry->next) {
    if (!entry->lemma || (entry->write && entry->reach != reach))
      entry->lemma = definition_of(entry, application->args[0], reach);
    entry->reach = reach;
    LIST_PUSH(world->arena, *lemmas, entry->lemma);
  }
}

// Whether `other` sees some of the pointer's bytes in another way.
static Term read_otherwise(const UnknownRead *pointer, const UnknownRead *other) {
  if (pointer->epoch != other->epoch)
    return term_like(other->when, 0);
  Term distance = offset_distance(other->place.offset, pointer->place.offset);
  Term overlap = term_or(term_below(distance, pointer->value.bits->width / 8),
                         term_below(term_neg(distance), other->value.bits->width / 8));
  if (other->is_pointer && other->value.bits->width == pointer->value.bits->width)
    overlap = term_and_not(overlap, term_equals(distance, 0));
  return term_and(term_and(other->when, term_eq(pointer->place.id, other->place.id)), overlap);
}

Term unknown_reads_agree(World *world) {
  Term facts = term_bool(world->terms, true);
  LIST_EACH (pointer, world->unknown_reads) {
    if (!pointer->is_pointer || world->encoding->mode != MODE_EXACT)
      continue;
    Term shared = term_bool(world->terms, false);
    LIST_EACH (other, world->unknown_reads)
      shared = term_or(shared, read_otherwise(pointer, other));
    if (!term_is_false(shared))
      facts = term_and(facts, term_implies(term_and(pointer->when, shared),
                                           bytes_spell(pointer->memory, pointer->epoch,
                                                       pointer->place, pointer->value)));
  }
  return facts;
}
