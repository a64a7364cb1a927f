// What holds of the addresses of all objects. It is stated only for those whose address matters:
// any other can be moved out of the way.
#include "oracle/memory/state.h"

void note_address_space(Step *step, Term block, const Type *pointer_type) {
  World *world = step_memory(step)->world;
  if (null_is_valid(step, pointer_type))
    term_map_put(world->arena, &world->may_lie_at_zero, block, world);
}

void note_address_matters(Memory *memory, Lane pointer) {
  LIST_EACH (target, *block_targets(memory, pointer.block)) {
    bool known = target_id(target) < FIRST_LOCAL;
    if (target->object)
      target->object->address_is_used = true;
    LIST_EACH (placed, memory->placed)
      known |= placed->target.block == target->block && placed->width == pointer.bits->width;
    if (!known)
      LIST_PUSH(memory->world->arena, memory->placed,
                (Placed){memory, *target, pointer.bits->width});
  }
}

static Term base_of(const Placed *placed) {
  return target_base(placed->memory, &placed->target, placed->width);
}

static Term size_of(const Placed *placed) {
  return target_size(placed->memory, &placed->target, placed->width);
}

// LangRef, Allocated Objects: no object holds the null address, or wraps around.
static Term lies_inside_address_space(World *world, const Placed *placed) {
  Term fits = term_not(term_overflows(TERM_ADD, false, base_of(placed), size_of(placed)));
  if (term_map_get(&world->may_lie_at_zero, placed->target.block) ||
      placed->memory->step.function->attributes.flags & CALL_NULL_IS_VALID)
    return fits;
  return term_and_not(fits, term_equals(base_of(placed), 0));
}

// Such an object's address may be reused.
static Term takes_no_room(const Placed *placed) {
  return term_or(term_equals(size_of(placed), 0),
                 target_is_released(placed->memory, &placed->target, NULL));
}

static bool may_share_address(const Object *a, const Object *b) {
  return a && b &&
         ((a->has_lifetime && b->has_lifetime) ||
          (a->is_constant && b->is_constant && (a->may_merge || b->may_merge)));
}

static Term lie_apart(const Placed *a, const Placed *b) {
  Term exempt =
      term_or(same_target(&a->target, &b->target), term_or(takes_no_room(a), takes_no_room(b)));
  Term before = term_ule(term_add(base_of(a), size_of(a)), base_of(b));
  Term after = term_ule(term_add(base_of(b), size_of(b)), base_of(a));
  return term_or(exempt, term_or(before, after));
}

// The locals of the two sides never exist together.
static bool must_lie_apart(const Placed *a, const Placed *b) {
  bool both_local = target_is_local(&a->target) && target_is_local(&b->target);
  return a->width == b->width && !(both_local && a->memory != b->memory) &&
         !may_share_address(a->target.object, b->target.object);
}

Term world_facts(World *world) {
  Term facts = unknown_reads_agree(world);
  LIST(const Placed *) all = {0};
  for (int side = 0; side < 2 && world->sides[side]; side++)
    LIST_EACH (placed, world->sides[side]->placed) {
      facts = term_and(facts, lies_inside_address_space(world, placed));
      LIST_EACH (earlier, all)
        if (must_lie_apart(*earlier, placed))
          facts = term_and(facts, lie_apart(*earlier, placed));
      LIST_PUSH(world->arena, all, placed);
    }
  return facts;
}
