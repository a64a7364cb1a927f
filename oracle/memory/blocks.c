// Takes block terms apart, so that most questions about objects are settled before any solving.
#include "oracle/memory/side.h"

#include <assert.h>

Term external_block(Term number) {
  Term kind = term_word(number->store, BLOCK_WIDTH - INDEX_WIDTH, FIRST_EXTERNAL >> INDEX_WIDTH);
  return term_concat(kind, number);
}

Object *object_with_id(Memory *memory, uint32_t id) {
  if (id < FIRST_PRIVATE)
    return NULL;
  if (!id_is_local(id))
    memory_globals(memory);
  return map_get(&memory->objects, &id, sizeof id);
}

Origin *origin_with_id(const Memory *memory, uint32_t id) {
  const World *world = memory->world;
  if (id > world->parameter_count)
    return world->origins.items[id - world->parameter_count - 1];
  return id && id <= memory->parameters.count ? memory->parameters.items[id - 1] : NULL;
}

Origin *origin_in(const Memory *memory, Origin *origin, const Frame *frame) {
  while (origin && origin->frame != frame)
    origin = origin_with_id(memory, origin->parent);
  return origin;
}

static Target leaf_target(Memory *memory, Term leaf) {
  Term origin = term_extract(leaf, ID_WIDTH, ORIGIN_WIDTH);
  assert(term_is_constant(origin));
  Target target = {term_bool(leaf->store, true), block_with_origin(leaf, NULL),
                   .origin = origin_with_id(memory, (uint32_t)origin->value.word)};
  if (term_is_constant(leaf))
    target.object = object_with_id(memory, target_id(&target));
  return target;
}

static void add_targets(Arena *arena, Targets *all, const Targets *some, Term condition) {
  uint32_t earlier = all->count;
  LIST_EACH (target, *some) {
    Target *same = NULL;
    for (Target *known = all->items; earlier && known < all->items + earlier; known++)
      same = known->block == target->block && known->origin == target->origin ? known : same;
    Term when = term_and(condition, target->when);
    if (same)
      same->when = term_or(same->when, when);
    else if (!term_is_false(when))
      LIST_PUSH(arena, *all, (Target){when, target->block, target->object, target->origin});
  }
}

const Targets *block_targets(Memory *memory, Term block) {
  Arena *arena = memory->world->arena;
  Targets *targets = term_map_get(&memory->targets, block);
  if (targets)
    return targets;
  targets = ARENA_NEW(arena, Targets);
  if (block->op == TERM_ITE) {
    add_targets(arena, targets, block_targets(memory, block->args[1]), block->args[0]);
    add_targets(arena, targets, block_targets(memory, block->args[2]), term_not(block->args[0]));
  } else {
    LIST_PUSH(arena, *targets, leaf_target(memory, block));
  }
  term_map_put(arena, &memory->targets, block, targets);
  return targets;
}

Term block_property(Memory *memory, Term block, TargetProperty property, const void *context) {
  Term result = NULL;
  LIST_EACH (target, *block_targets(memory, block)) {
    Term value = property(memory, target, context);
    result = result ? term_ite(target->when, value, result) : value;
  }
  return result;
}

Term block_with_origin(Term id, const Origin *origin) {
  uint64_t number = origin ? origin->id : 0;
  if (term_is_constant(id))
    return term_word(id->store, BLOCK_WIDTH,
                     (id->value.word & width_mask(ID_WIDTH)) | number << ID_WIDTH);
  return term_concat(term_word(id->store, BLOCK_WIDTH - INDEX_WIDTH,
                               (number << ID_WIDTH | FIRST_EXTERNAL) >> INDEX_WIDTH),
                     term_trunc(id, INDEX_WIDTH));
}

// It keeps the shape of the tree, so that it is one term with a block that never had an origin.
Term block_id(Memory *memory, Term block) {
  if (block->op != TERM_ITE)
    return block_with_origin(block, NULL);
  Term id = term_map_get(&memory->world->ids, block);
  if (!id) {
    id = term_ite(block->args[0], block_id(memory, block->args[1]),
                  block_id(memory, block->args[2]));
    term_map_put(memory->world->arena, &memory->world->ids, block, id);
  }
  return id;
}

static Term target_has_id(Memory *memory, const Target *target, const void *id) {
  return term_bool(memory->world->terms, target_id(target) == *(const uint32_t *)id);
}

Term block_has_id(Memory *memory, Term block, uint32_t id) {
  return block_property(memory, block, target_has_id, &id);
}

static Term target_is_any_local(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return term_bool(memory->world->terms, target_is_local(target));
}

Term block_is_local(Memory *memory, Term block) {
  return block_property(memory, block, target_is_any_local, NULL);
}

Term same_target(const Target *a, const Target *b) {
  if (id_is_external(target_id(a)) && id_is_external(target_id(b)))
    return term_eq(term_trunc(a->block, INDEX_WIDTH), term_trunc(b->block, INDEX_WIDTH));
  return term_bool(a->block->store, a->block == b->block);
}

static Term target_is(Memory *memory, const Target *target, const void *other) {
  (void)memory;
  return same_target(target, other);
}

static Term target_is_in(Memory *memory, const Target *target, const void *block) {
  return block_property(memory, block, target_is, target);
}

Term same_object(Memory *memory, Term a, Term b) {
  a = block_id(memory, a);
  b = block_id(memory, b);
  if (a == b || (term_is_constant(a) && term_is_constant(b)))
    return term_bool(a->store, a == b);
  return a->id < b->id ? block_property(memory, a, target_is_in, b)
                       : block_property(memory, b, target_is_in, a);
}

Place place_of(Memory *memory, Lane pointer) {
  return (Place){pointer.block, block_id(memory, pointer.block),
                 term_zext(pointer.bits, memory->world->width)};
}
