// Refinement of one scalar by another, which for pointers takes in their objects.
#include "oracle/memory/refines.h"

Step *step_on_side(Step *step, Memory *memory) {
  return memory == step_memory(step) ? step : &memory->step;
}

// `by_local` is where the other side has a local, as only that can stand in for an allocation.
Term target_is_interchangeable(Memory *memory, const Target *target, const void *by_local) {
  const Object *object = target->object;
  if (target_is_local(target) && object && object->is_heap)
    return by_local;
  bool is_sure = object && object->site && object->site->is_paired &&
                 !memory->world->encoding->plan->is_guess && object->is_seen &&
                 object->escape.reads && !term_is_false(object->escape.is_sure);
  return term_bool(memory->world->terms,
                   (target_is_local(target) && !is_sure) || target_id(target) == ID_INTEGER);
}

// Locals are paired by a guess. Nor is it settled when one object, or a pointer made from an
// integer, may stand in for another.
static Term blocks_differ(Memory *first, Term a, Memory *second, Lane other) {
  Term b = other.block;
  Term differ = term_not(same_object(first, a, b));
  if (term_is_false(differ) || is_aligning(first->world))
    return differ;
  Term unsure =
      term_or(block_property(first, a, target_is_interchangeable, block_is_local(second, b)),
              block_has_id(second, b, ID_INTEGER));
  LIST_EACH (target, *block_targets(first, a))
    if (target->object && target->object->may_merge && !target->object->initialiser)
      unsure = term_or(unsure, target->when);
  world_doubt(first->world, term_and_not(term_and(unsure, differ), other.poison),
              "it is unclear whether one object may stand in for another");
  return differ;
}

// A pointer that reaches nothing is refined by any with its address.
static Term pointers_differ(Step *step, Memory *first, Lane a, Memory *second, Lane b) {
  Term is_bare = block_has_id(first, a.block, ID_NONE);
  Term differ =
      term_or(blocks_differ(first, a.block, second, b), aligned_bits_differ(step, a.bits, b.bits));
  if (term_is_false(differ))
    return differ;
  Term becomes_null = term_and(term_and_not(differ, term_or(is_bare, b.poison)),
                               block_has_id(second, b.block, ID_NONE));
  if (!term_is_false(becomes_null))
    world_doubt(first->world, term_and(becomes_null, term_eq(plain_address(first, a), b.bits)),
                "it is unclear whether null may stand in for a pointer whose address is 0");
  if (first->world->encoding->concessions & CONCEDE_WIDE_COPIES)
    differ = term_ite(block_has_id(second, b.block, ID_INTEGER),
                      term_ne(plain_address(first, a), b.bits), differ);
  if (term_is_false(is_bare))
    return differ;
  Term address = observed_address(step_on_side(step, second), b);
  return term_and(differ, term_implies(is_bare, aligned_bits_differ(step, a.bits, address)));
}

void note_pair(World *world, Term source, Term target) {
  if (!(source->mentions & VARIABLE_SOURCE_CHOICE))
    return;
  LIST_PUSH(world->arena, world->pairs, source);
  LIST_PUSH(world->arena, world->pairs, target);
}

static Term with_poison(Lane a, Lane b, Term differ) {
  bool is_no_worse = a.poison == b.poison || term_is_false(b.poison);
  return term_or(term_and_not(differ, a.poison),
                 is_no_worse ? term_like(differ, 0) : term_and_not(b.poison, a.poison));
}

static Term draws_differ(Step *step, Memory *first, Lane a, Memory *second, Lane b) {
  note_pair(first->world, a.bits, b.bits);
  return with_poison(a, b,
                     a.block ? pointers_differ(step, first, a, second, b)
                             : aligned_bits_differ(step, a.bits, b.bits));
}

bool draw_again(Memory *first, Lane *a, Memory *second, Lane *b) {
  Lanes later = {.count = 1, .lanes = b};
  if (!first->step.run->freezes || !lanes_hold_undef(later) || first == second)
    return false;
  *a = redraw_undef(&first->step, (Lanes){.count = 1, .lanes = a}).lanes[0];
  *b = redraw_undef(&second->step, later).lanes[0];
  return true;
}

Term lanes_differ(Step *step, Memory *first, Lane a, Memory *second, Lane b) {
  if (a.bits->width != b.bits->width || !a.block != !b.block)
    return term_like(a.poison, 1);
  Term differ = draws_differ(step, first, a, second, b);
  return draw_again(first, &a, second, &b)
             ? term_or(differ, draws_differ(step, first, a, second, b))
             : differ;
}

Term memory_lanes_differ(Step *step, Lane a, Lane b) {
  return lanes_differ(step, step_memory(step), a, step_memory(step), b);
}

Term world_lanes_differ(Step *in_target, Lane source, Lane target) {
  World *world = step_memory(in_target)->world;
  return source.block ? pointers_differ(in_target, world->sides[0], source, world->sides[1], target)
                      : aligned_bits_differ(in_target, source.bits, target.bits);
}

// With no origin but that of the checked function's parameter, and of a frame that is under way.
static Term live_origin(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  Origin *origin = target->origin;
  while (origin && origin->frame->has_ended)
    origin = origin_with_id(memory, origin->parent);
  return target_id(target) == ID_NONE ? target->block : block_with_origin(target->block, origin);
}

Term origins_differ(World *world, Term a, Term b) {
  if (a == b)
    return term_bool(world->terms, false);
  return term_ne(block_property(world->sides[0], a, live_origin, NULL),
                 block_property(world->sides[1], b, live_origin, NULL));
}

Term memory_is_no_substitute(Step *step, Lane source, Lane target) {
  if (source.bits->width != target.bits->width || !source.block != !target.block)
    return term_like(source.poison, 1);
  Term differ = aligned_bits_differ(step, source.bits, target.bits);
  if (source.block) {
    // A pointer that is plain undef is refined by any.
    Term is_fixed = aligned_bits_differ(step, source.bits, term_not(source.bits));
    Term moved = origins_differ(step_memory(step)->world, source.block, target.block);
    differ = term_or(
        differ,
        term_and(moved, source.bits->mentions & VARIABLE_UNIFORM ? is_fixed : term_like(moved, 1)));
  }
  return with_poison(source, target, differ);
}
