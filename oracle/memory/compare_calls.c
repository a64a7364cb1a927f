// Refinement of the calls that two runs make.
#include "oracle/memory/state.h"

#include "oracle/exec/run.h"

bool same_callee(const Call *a, const Call *b) {
  return a->name && b->name ? strcmp(a->name, b->name) == 0 : a->name == b->name;
}

static bool same_shapes(const Lanes *a, const Lanes *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (a[i].count != b[i].count)
      return false;
  return true;
}

static uint32_t argument_count(const Call *call) { return call->arguments.count - !call->name; }

static bool same_prototype(const Call *a, const Call *b) {
  if (a->attributes.convention != b->attributes.convention ||
      argument_count(a) != argument_count(b) ||
      !same_shapes(a->arguments.items, b->arguments.items, argument_count(a)))
    return false;
  for (uint32_t i = 0; i < argument_count(a); i++)
    if (!attributes_of_parameter(&a->attributes, i)->byval !=
        !attributes_of_parameter(&b->attributes, i)->byval)
      return false;
  return true;
}

static Lane callee_pointer(const Call *call) { return LIST_LAST(call->arguments).lanes[0]; }

static Term is_other_callee(Side direct, Side indirect) {
  Lane pointer = callee_pointer(indirect.call);
  const Object *function = global_named(indirect.memory, direct.call->name);
  if (!function)
    return term_like(pointer.poison, 1);
  Lane start = {term_like(pointer.bits, 0), pointer.poison,
                block_of_id(pointer.bits->store, function->id)};
  return term_ne(observed_address(indirect.memory, pointer),
                 observed_address(indirect.memory, start));
}

static Term callees_differ(Side first, Side second) {
  const Call *a = first.call;
  const Call *b = second.call;
  if (a->name && b->name)
    return term_like(a->reach, !same_callee(a, b));
  if (a->name || b->name)
    return a->name ? is_other_callee(first, second) : is_other_callee(second, first);
  return lanes_differ(first.memory, callee_pointer(a), second.memory, callee_pointer(b));
}

Term arguments_differ(Side first, Side second) {
  const Call *a = first.call;
  const Call *b = second.call;
  if (!same_prototype(a, b) || b->unchecked_promises & ~a->unchecked_promises)
    return term_like(a->reach, 1);
  Term differ = callees_differ(first, second);
  for (uint32_t i = 0; i < argument_count(a) && !term_is_true(differ); i++)
    for (uint32_t lane = 0; lane < a->arguments.items[i].count; lane++)
      differ = term_or(differ, lanes_differ(first.memory, a->arguments.items[i].lanes[lane],
                                            second.memory, b->arguments.items[i].lanes[lane]));
  return differ;
}

static Term coincide(const Call *a, const Call *b) {
  if (!a->is_event || !b->is_event)
    return term_like(a->reach, 0);
  return term_and(term_eq(a->key, b->key), term_and(a->reach, guard_given(a->reach, b->reach)));
}

static Term has_unmatched_event(const Memory *memory, const Memory *other) {
  Term unmatched = term_bool(memory->world->terms, false);
  LIST_EACH (call, memory->calls) {
    Term matched = term_like(unmatched, !(*call)->is_event);
    LIST_EACH (partner, other->calls)
      matched = term_or(matched, coincide(*call, *partner));
    unmatched = term_or(unmatched, term_and_not((*call)->reach, matched));
  }
  return unmatched;
}

// The model lets a callee reach nothing through poison or undef, frozen or not, though that stands
// for any pointer.
static void doubt_refined_pointers(Side source, Side target, Term together) {
  for (uint32_t i = 0; i < argument_count(source.call); i++) {
    Lanes from = source.call->arguments.items[i];
    Lanes to = target.call->arguments.items[i];
    for (uint32_t lane = 0; lane < from.count; lane++) {
      if (!from.lanes[lane].block)
        continue;
      Lane a = from.lanes[lane], b = to.lanes[lane];
      if (a.block == b.block && a.poison == b.poison && a.bits == b.bits)
        continue;
      Term refined = a.poison;
      if ((a.bits->mentions | a.block->mentions) & VARIABLE_SOURCE_CHOICE)
        refined = term_or(refined, term_and_not(block_has_id(source.memory, a.block, ID_NONE),
                                                block_has_id(target.memory, b.block, ID_NONE)));
      world_doubt(source.memory->world, term_and(together, refined),
                  "it is unclear what a callee may reach through poison or undef");
    }
  }
}

static Term events_differ(Side source, Side target) {
  Term together = coincide(source.call, target.call);
  if (term_is_false(together))
    return together;
  Term differ = arguments_differ(source, target);
  if (term_is_true(differ))
    return together;
  doubt_refined_pointers(source, target, together);
  return term_and(together, term_or(differ, visible_memory_differs(source, target)));
}

static bool has_limited_effects(const Call *call) {
  return call->attributes.bans && !call->is_volatile;
}

// It may write only what nobody will see.
static bool may_be_dead(Memory *memory, const Call *call) {
  uint32_t outside = NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE;
  bool dead = (call->attributes.bans & outside) == outside;
  for (uint32_t i = 0; dead && i < call->arguments.count; i++)
    for (uint32_t lane = 0; argument_allows(call, i, true) && lane < call->arguments.items[i].count;
         lane++) {
      Term block = call->arguments.items[i].lanes[lane].block;
      bool may_be_hidden = !block || term_is_zero(block) || memory->frees;
      LIST_EACH (target, *(block ? block_targets(memory, block) : &(Targets){0}))
        may_be_hidden |= target_is_local(target) || (target->object && target->object->is_constant);
      dead &= may_be_hidden;
    }
  return dead;
}

// Events are compared in order, but those with limited effects may commute, repeat or be dead.
static void doubt_order(Memory *source, Term differ) {
  uint32_t events = 0;
  LIST_EACH (call, source->calls)
    events += (*call)->is_event;
  LIST_EACH (call, source->calls)
    if ((*call)->is_event && has_limited_effects(*call) &&
        (events > 1 || may_be_dead(source, *call)))
      world_doubt(source->world, term_and(differ, (*call)->reach),
                  "a call whose memory effects are limited may have been moved or dropped");
}

static void doubt_directness(Memory *source, const Memory *target) {
  LIST_EACH (a, source->calls)
    LIST_EACH (b, target->calls)
      if (!(*a)->name != !(*b)->name && !(*a)->is_volatile && !(*b)->is_volatile)
        world_doubt(source->world, term_and((*a)->reach, (*b)->reach),
                    "a call is direct on one side only");
}

Term world_calls_differ(World *world) {
  Memory *source = world->sides[0];
  Memory *target = world->sides[1];
  Term differ =
      term_or(term_ne(source->stopped, target->stopped), term_ne(source->unwound, target->unwound));
  differ = term_or(
      differ, term_or(has_unmatched_event(source, target), has_unmatched_event(target, source)));
  LIST_EACH (a, source->calls)
    LIST_EACH (b, target->calls)
      differ = term_or(differ, events_differ((Side){source, *a}, (Side){target, *b}));
  LIST_EACH (call, source->calls)
    LIST_EACH (argument, (*call)->arguments)
      world_show_values(world, *argument, (*call)->reach);
  doubt_order(source, differ);
  doubt_directness(source, target);
  doubt_seen_places(world);
  return differ;
}
