// Adds writes to histories, and carries histories along paths.
#include "oracle/memory/side.h"

#include "oracle/support/random.h"

// A persistent trie, from a hash of each granule to the last write that touches it.
enum { GRANULE = 8, LARGEST_INDEXED = 64, INDEX_LEVELS = 8, INDEX_BRANCHES = 4 };
typedef struct Index {
  const void *next[INDEX_BRANCHES];
} Index;

static const Index *index_put(Arena *arena, const Index *old, uint32_t hash, uint32_t levels,
                              Term number) {
  Index *index = old ? ARENA_COPY(arena, old, 1) : ARENA_NEW(arena, Index);
  const void **next = &index->next[hash % INDEX_BRANCHES];
  *next = levels == 1 ? (const void *)number
                      : index_put(arena, *next, hash / INDEX_BRANCHES, levels - 1, number);
  return index;
}

static Term index_get(const Index *index, uint32_t hash) {
  const void *next = index;
  for (uint32_t level = 0; next && level < INDEX_LEVELS; level++, hash /= INDEX_BRANCHES)
    next = ((const Index *)next)->next[hash % INDEX_BRANCHES];
  return next;
}

// The granules of one object are numbered in a row, so they meet only a long way apart.
static uint32_t first_granule(Place place, uint64_t size, uint32_t *count) {
  Term constant;
  split_offset(place.offset, &constant);
  uint64_t start = constant->value.word;
  *count = (uint32_t)((start % GRANULE + size + GRANULE - 1) / GRANULE);
  Random mixer = {term_is_constant(place.id) ? place.id->value.word : 0};
  return (uint32_t)(start / GRANULE + random_next(&mixer));
}

static bool lie_at_constant_distance(Place a, Place b) {
  Term unused;
  return (a.id == b.id || (term_is_constant(a.id) && term_is_constant(b.id))) &&
         a.offset->width >= 32 &&
         split_offset(a.offset, &unused) == split_offset(b.offset, &unused);
}

Term skip_by_index(const Write *write, Place place, uint32_t size) {
  if (!write->index || size > LARGEST_INDEXED || !lie_at_constant_distance(write->to, place))
    return NULL;
  uint32_t count;
  uint32_t first = first_granule(place, size, &count);
  Term last = NULL;
  for (uint32_t i = 0; i < count; i++) {
    Term number = index_get(write->index, first + i);
    last = number && (!last || number->value.word > last->value.word) ? number : last;
  }
  return last ? last : write->before_run;
}

const Write *write_numbered(const World *world, Term number) {
  return number->value.word < FIRST_WRITE ? NULL
                                          : world->writes.items[number->value.word - FIRST_WRITE];
}

static void link_write(World *world, Write *write) {
  const Write *last =
      term_is_constant(write->previous) ? write_numbered(world, write->previous) : NULL;
  bool is_alike = last && last->to.block == write->to.block && write->to.block &&
                  last->kind != WRITE_TRIPS && last->claims.aliasing == write->claims.aliasing &&
                  last->claims.time == write->claims.time &&
                  last->claims.frame == write->claims.frame &&
                  last->claims.is_checked == write->claims.is_checked;
  write->index = NULL;
  write->before_alike = is_alike ? last->before_alike : write->previous;
  if (!write->size || !term_is_true(term_below(write->size, LARGEST_INDEXED + 1)) ||
      !term_is_constant(write->size))
    return;
  bool continues = last && last->index && lie_at_constant_distance(last->to, write->to);
  write->before_run = continues ? last->before_run : write->previous;
  write->index = continues ? last->index : NULL;
  uint32_t count;
  uint32_t first = first_granule(write->to, write->size->value.word, &count);
  for (uint32_t i = 0; i < count; i++)
    write->index = index_put(world->arena, write->index, first + i, INDEX_LEVELS, write->number);
}

Term append_write(World *world, Term history, Write write) {
  const void *parts[] = {history,
                         write.to.block,
                         write.to.offset,
                         write.from.block,
                         write.from.offset,
                         write.size,
                         write.value.bits,
                         write.value.poison,
                         write.value.block,
                         write.call,
                         write.from_history,
                         write.loop,
                         write.claims.aliasing};
  uint64_t key[COUNT_OF(parts) + 4] = {
      write.kind | (uint64_t)write.claims.is_checked << 8, write.align, write.taint,
      write.claims.aliasing ? (uint64_t)write.claims.frame << 32 | write.claims.time : 0};
  memcpy(key + 4, parts, sizeof parts);
  const Write *known = map_get(&world->writes_by_content, key, sizeof key);
  if (known)
    return known->number;
  write.previous = history;
  write.number = world_key(world, FIRST_WRITE + world->writes.count);
  link_write(world, &write);
  LIST_PUSH(world->arena, world->writes, ARENA_COPY(world->arena, &write, 1));
  map_put(world->arena, &world->writes_by_content, key, sizeof key, LIST_LAST(world->writes));
  return write.number;
}

const MemoryState *current_state(const Step *step) { return step_memory(step)->state; }

const MemoryState *memory_save(const Step *step) {
  step_memory(step)->state_is_saved = true;
  return current_state(step);
}

void memory_resume(const Step *step, const MemoryState *state) {
  Memory *memory = step_memory(step);
  memory->path = step->reach;
  if (!state)
    return;
  memory->state = (MemoryState *)state;
  memory->state_is_saved = true;
}

Term own_history(const MemoryState *state, const Object *local) {
  return local->slot < state->count && state->own[local->slot] && !local->is_released
             ? state->own[local->slot]
             : term_like(state->shared, HISTORY_BLANK);
}

// A local that one path lacks is not used after that path either.
const MemoryState *memory_select(Step *step, Term guard, const MemoryState *then,
                                 const MemoryState *otherwise) {
  if (then == otherwise || term_is_constant(guard))
    return term_is_false(guard) ? otherwise : then;
  MemoryState *state = ARENA_NEW(step->arena, MemoryState);
  *state = (MemoryState){term_ite(guard, then->shared, otherwise->shared),
                         term_ite(guard, then->trace, otherwise->trace),
                         term_ite(guard, then->exception, otherwise->exception),
                         MAX(then->count, otherwise->count)};
  state->own = ARENA_ARRAY(step->arena, Term, state->count);
  for (uint32_t slot = 0; slot < state->count; slot++) {
    Term a = slot < then->count ? then->own[slot] : NULL;
    Term b = slot < otherwise->count ? otherwise->own[slot] : NULL;
    state->own[slot] = !a || a == b ? b : !b ? a : term_ite(guard, a, b);
  }
  return state;
}

static MemoryState *editable_state(Memory *memory, uint32_t slots) {
  Arena *arena = memory->world->arena;
  MemoryState *old = memory->state;
  if (!memory->state_is_saved && slots <= old->count)
    return old;
  memory->state = ARENA_COPY(arena, old, 1);
  memory->state->count = slots > old->count ? slots + slots / 2 : old->count;
  memory->state->own = ARENA_ARRAY(arena, Term, memory->state->count);
  for (uint32_t slot = 0; slot < old->count; slot++)
    memory->state->own[slot] = old->own[slot];
  memory->state_is_saved = false;
  return memory->state;
}

static void set_where_reached(Step *step, Term *part, Term value) {
  *part = *part ? term_ite(path_given(step_memory(step)->path, step->reach), value, *part) : value;
}

void set_shared_history(Step *step, Term history) {
  set_where_reached(step, &editable_state(step_memory(step), 0)->shared, history);
}

void set_own_history(Step *step, const Object *local, Term history) {
  if (!local->is_released)
    set_where_reached(step, &editable_state(step_memory(step), local->slot + 1)->own[local->slot],
                      history);
}

void set_trace(Step *step, Term key) {
  set_where_reached(step, &editable_state(step_memory(step), 0)->trace, key);
}

void set_exception(Step *step, Term exception) {
  set_where_reached(step, &editable_state(step_memory(step), 0)->exception, exception);
}

void add_write(Step *step, Write write) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  if (term_is_false(step->reach))
    return;
  Term is_private = term_bool(step->terms, false);
  LIST_EACH (target, *block_targets(memory, write.to.block)) {
    note_loop_write(step, target, &write);
    if (!id_is_private(target_id(target)) || !target->object)
      continue;
    Write own = write;
    own.to.block = own.to.id = block_of_id(step->terms, FIRST_PRIVATE);
    own.claims = (Claims){0};
    Step there = step_where(step, target->when);
    set_own_history(&there, target->object,
                    append_write(world, own_history(memory->state, target->object), own));
    is_private = term_or(is_private, target->when);
  }
  Step shared = step_where(step, term_not(is_private));
  if (term_is_false(path_canonical(term_not(is_private))) || term_is_false(shared.reach))
    return;
  Term before = memory->state->shared;
  world->stored_taint |= write.taint;
  if (is_aligning(world)) {
    Exposures exposures = current_exposures(&shared, NULL);
    write.exposures = ARENA_COPY(step->arena, &exposures, 1);
  }
  set_shared_history(&shared, is_aligning(world) ? aligned_write(&shared, before, &write)
                                                 : append_write(world, before, write));
}
