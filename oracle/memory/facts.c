// What holds of the addresses of all objects. It is stated only for those whose address matters:
// any other can be moved out of the way.
#include "oracle/memory/state.h"

void note_address_space(Step *step, Term block, const Type *pointer_type) {
  World *world = step_memory(step)->world;
  if (null_is_valid(step, pointer_type))
    term_map_put(world->arena, &world->may_lie_at_zero, block, world);
}

bool may_lie_at_zero(const Memory *memory, const Target *target) {
  return term_map_get(&memory->world->may_lie_at_zero, target->block) ||
         memory->step.function->attributes.flags & CALL_NULL_IS_VALID;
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

// The base that the input offers, or the one that the source chooses.
typedef Term (*BaseOf)(Memory *memory, const Target *target, uint32_t width);

static Term start_of(const Placed *placed, BaseOf base) {
  return base(placed->memory, &placed->target, placed->width);
}

static Term size_of(const Placed *placed) {
  return target_size(placed->memory, &placed->target, placed->width);
}

// LangRef, Allocated Objects: no object holds the null address, or wraps around.
static Term lies_inside_address_space(const Placed *placed, BaseOf base) {
  Term fits = term_not(term_overflows(TERM_ADD, false, start_of(placed, base), size_of(placed)));
  if (may_lie_at_zero(placed->memory, &placed->target))
    return fits;
  return term_and_not(fits, term_equals(start_of(placed, base), 0));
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

static Term lie_apart(const Placed *a, const Placed *b, BaseOf base) {
  Term exempt =
      term_or(same_target(&a->target, &b->target), term_or(takes_no_room(a), takes_no_room(b)));
  Term before = term_ule(term_add(start_of(a, base), size_of(a)), start_of(b, base));
  Term after = term_ule(term_add(start_of(b, base), size_of(b)), start_of(a, base));
  return term_or(exempt, term_or(before, after));
}

// The locals of the two sides never exist together.
static bool must_lie_apart(const Placed *a, const Placed *b) {
  bool both_local = target_is_local(&a->target) && target_is_local(&b->target);
  return a->width == b->width && !(both_local && a->memory != b->memory) &&
         !may_share_address(a->target.object, b->target.object);
}

static bool is_chosen(const Placed *placed) {
  return target_is_local(&placed->target) && placed->target.object->place;
}

static Term layout_holds(World *world, BaseOf base) {
  bool all = base == offered_base;
  Term facts = term_bool(world->terms, true);
  LIST(const Placed *) before = {0};
  for (int side = 0; side < 2 && world->sides[side]; side++)
    LIST_EACH (placed, world->sides[side]->placed) {
      if (all || is_chosen(placed))
        facts = term_and(facts, lies_inside_address_space(placed, base));
      LIST_EACH (earlier, before)
        if ((all || is_chosen(placed) || is_chosen(*earlier)) && must_lie_apart(*earlier, placed))
          facts = term_and(facts, lie_apart(*earlier, placed, base));
      LIST_PUSH(world->arena, before, placed);
    }
  return facts;
}

static bool is_placed(const World *world, Term block) {
  for (int side = 0; side < 2 && world->sides[side]; side++)
    LIST_EACH (placed, world->sides[side]->placed)
      if (placed->target.block == block)
        return true;
  return false;
}

Term world_address_facts(World *world) { return layout_holds(world, offered_base); }

// LLVM takes a pointer that compares equal to null to be null.
Term world_facts(World *world) {
  Term facts = term_and(unknown_reads_agree(world), world_address_facts(world));
  LIST_EACH (foreign, world->foreign)
    if (is_placed(world, foreign->pointer.block))
      facts = term_and_not(facts, term_equals(plain_address(foreign->memory, foreign->pointer), 0));
  return facts;
}

// A local that others see must lie where its partner in the target does.
Term world_misplaces_locals(World *world) {
  Memory *source = world->sides[0];
  Term valid = layout_holds(world, target_base);
  LIST_EACH (local, source->locals) {
    Term place = (*local)->place;
    if (place && ((*local)->is_seen || !(*local)->address_is_used))
      valid = term_and(valid, term_eq(place, place->variable->fallback));
  }
  return term_not(valid);
}

void doubt_seen_places(World *world) {
  Memory *source = world->sides[0];
  LIST_EACH (local, source->locals)
    if ((*local)->is_seen && (*local)->address_is_used &&
        MAX(source->shared.count, world->sides[1]->shared.count) > 1)
      world_doubt(world, term_bool(world->terms, true),
                  "the answer may depend on where a local lies");
}
