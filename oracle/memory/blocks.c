// Takes block terms apart, so that most questions about objects are settled before any solving.
#include "oracle/memory/state.h"

#include <assert.h>

Term memory_no_block(Terms *terms) { return block_of_id(terms, ID_NONE); }

Term external_block(Term number) {
  Term kind =
      term_word(number->store, BLOCK_WIDTH - EXTERNAL_WIDTH, FIRST_EXTERNAL >> EXTERNAL_WIDTH);
  return term_concat(kind, number);
}

uint32_t target_id(const Target *target) {
  return term_is_constant(target->block) ? (uint32_t)target->block->value.word : FIRST_EXTERNAL;
}

static Object *object_with_id(Memory *memory, uint32_t id) {
  if (id >= FIRST_LOCAL && id < FIRST_EXTERNAL)
    return memory->locals.items[id - FIRST_LOCAL];
  if (id >= FIRST_GLOBAL && id - FIRST_GLOBAL < memory_globals(memory)->count)
    return memory->globals.items[id - FIRST_GLOBAL];
  return NULL;
}

static Target leaf_target(Memory *memory, Term leaf) {
  Term origin = term_extract(leaf, ID_WIDTH, ORIGIN_WIDTH);
  assert(term_is_constant(origin));
  Target target = {.when = term_bool(leaf->store, true)};
  if (term_is_constant(leaf)) {
    uint32_t id = (uint32_t)(leaf->value.word & width_mask(ID_WIDTH));
    target.block = block_of_id(leaf->store, id);
    target.object = object_with_id(memory, id);
  } else {
    target.block = external_block(term_trunc(leaf, EXTERNAL_WIDTH));
  }
  if (origin->value.word && origin->value.word <= memory->parameters.count)
    target.parameter = memory->parameters.items[origin->value.word - 1];
  return target;
}

static void add_targets(Arena *arena, Targets *all, const Targets *some, Term condition) {
  LIST_EACH (target, *some) {
    Target *same = NULL;
    LIST_EACH (known, *all)
      if (known->block == target->block && known->parameter == target->parameter)
        same = known;
    Term when = term_and(condition, target->when);
    if (same)
      same->when = term_or(same->when, when);
    else if (!term_is_false(when))
      LIST_PUSH(arena, *all, (Target){when, target->block, target->object, target->parameter});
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

static Term leaf_with_origin(Term block, uint32_t origin) {
  Term high = term_extract(block, EXTERNAL_WIDTH, ID_WIDTH - EXTERNAL_WIDTH);
  return term_concat(term_concat(term_word(block->store, ORIGIN_WIDTH, origin), high),
                     term_trunc(block, EXTERNAL_WIDTH));
}

Term target_block(const Target *target) {
  return leaf_with_origin(target->block, target->parameter ? target->parameter->id : 0);
}

static Term target_with_origin(Memory *memory, const Target *target, const void *origin) {
  (void)memory;
  return leaf_with_origin(target->block, *(const uint32_t *)origin);
}

Term block_with_origin(Memory *memory, Term block, uint32_t origin) {
  return block_property(memory, block, target_with_origin, &origin);
}

static Term target_has_id(Memory *memory, const Target *target, const void *id) {
  return term_bool(memory->world->terms, target_id(target) == *(const uint32_t *)id);
}

Term block_has_id(Memory *memory, Term block, uint32_t id) {
  return block_property(memory, block, target_has_id, &id);
}

Term block_is_in_frame(Memory *memory, Term block) {
  Term inside = term_bool(block->store, false);
  LIST_EACH (target, *block_targets(memory, block))
    if (target_is_local(target) && !target->object->is_heap &&
        target->object->id >= FIRST_LOCAL + memory->frame)
      inside = term_or(inside, target->when);
  return inside;
}

Term block_is_local(Memory *memory, Term block) {
  Term is_local = term_bool(block->store, false);
  LIST_EACH (target, *block_targets(memory, block))
    if (target_is_local(target))
      is_local = term_or(is_local, target->when);
  return is_local;
}

static Term target_has_promise(Memory *memory, const Target *target, const void *promises) {
  return term_bool(memory->world->terms,
                   target->parameter && target->parameter->promises & *(const uint32_t *)promises);
}

Term block_has_promise(Memory *memory, Term block, uint32_t promises) {
  return block_property(memory, block, target_has_promise, &promises);
}

Term same_target(const Target *a, const Target *b) {
  if (target_is_external(a) && target_is_external(b))
    return term_eq(term_trunc(a->block, EXTERNAL_WIDTH), term_trunc(b->block, EXTERNAL_WIDTH));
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
  return a == b ? term_bool(a->store, true) : block_property(memory, a, target_is_in, b);
}

void share_local(Memory *memory, Object *local) {
  if (local->shared_id)
    return;
  local->shared_id = FIRST_SHARED + memory->shared.count;
  LIST_PUSH(memory->world->arena, memory->shared, local);
}

Term shared_target(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  if (!target_is_local(target))
    return target->block;
  share_local(memory, target->object);
  return block_of_id(memory->world->terms, target->object->shared_id);
}

Term shared_block(Memory *memory, Term block) {
  return block_property(memory, block, shared_target, NULL);
}

static Term target_on_side(Memory *from, const Target *target, const void *side) {
  const Memory *to = side;
  if (!target_is_local(target))
    return target_block(target);
  uint32_t id = ID_NONE;
  LIST_EACH (local, to->shared)
    if ((*local)->shared_id == target->object->shared_id)
      id = (*local)->id;
  return block_of_id(from->world->terms, id);
}

Term block_on_side(Memory *to, Memory *from, Term block) {
  return to == from ? block : block_property(from, block, target_on_side, to);
}
