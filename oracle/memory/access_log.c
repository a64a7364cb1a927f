// The accesses that a side has made, filed by the place that they touch.
#include "oracle/memory/aliasing.h"

enum { GRANULE = 16, LARGEST_FILED = 256 };

bool is_pinned(const Access *access) {
  return term_is_constant(access->place.id) && term_is_constant(access->place.offset) &&
         term_is_true(term_below(access->size, LARGEST_FILED + 1));
}

Shelf first_shelf(const Access *access, uint32_t *count) {
  Term constant;
  Term rest = split_offset(access->place.offset, &constant);
  uint64_t start = constant->value.word;
  uint64_t size = term_is_constant(access->size) ? MIN(access->size->value.word, LARGEST_FILED) : 1;
  *count = (uint32_t)((start % GRANULE + size + GRANULE - 1) / GRANULE);
  return (Shelf){access->place.id, rest, start / GRANULE};
}

const Accesses *shelf_contents(const Memory *memory, Shelf shelf) {
  static const Accesses none;
  const Accesses *accesses = map_get(&memory->accesses_by_place, &shelf, sizeof shelf);
  return accesses ? accesses : &none;
}

void file_access(Memory *memory, const Access *access) {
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

bool is_written_whole(const Memory *memory, const Object *object) {
  LIST_EACH (each, memory->accesses) {
    const Access *access = *each;
    if (access->writes && term_is_constant(access->size) && object->size &&
        term_is_constant(object->size) && access->size->value.word >= object->size->value.word)
      return true;
  }
  return false;
}
