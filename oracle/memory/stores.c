// Keeps the two sides' histories one term, in MODE_ALIGNED. A write of the target is replaced by
// the source's write after the same history, if it refines that. Failing that, the target has a
// history of its own, until a write that both make finds their memories the same again.
#include "oracle/memory/side.h"

enum { MOST_WRITES_APART = 12, MOST_TRIED = 3, MOST_STEPS_BACK = 20 };

typedef struct {
  Term live;
  const Write *write;
} Store;
typedef LIST(const Store *) Stores;

static Stores *stores_under(World *world, const Term *key, size_t count) {
  Stores *stores = map_get(&world->stores, key, count * sizeof *key);
  if (!stores) {
    stores = ARENA_NEW(world->arena, Stores);
    map_put(world->arena, &world->stores, key, count * sizeof *key, stores);
  }
  return stores;
}

static Stores *stores_at(World *world, const Write *write) {
  return stores_under(world, (Term[]){write->to.id, write->to.offset, write->size}, 3);
}

static void index_stores(World *world) {
  for (; world->stores_indexed < world->source_stores.count; world->stores_indexed++) {
    const Store *store = world->source_stores.items[world->stores_indexed];
    TermList leaves = selection_leaves(store->live, store->write->previous);
    LIST_EACH (leaf, leaves) {
      Stores *after = stores_under(world, leaf, 1);
      LIST_PUSH(world->arena, *after, store);
    }
    Stores *alike = stores_at(world, store->write);
    LIST_PUSH(world->arena, *alike, store);
  }
}

static Term places_differ(Memory *memory, Place a, Place b) {
  return term_or(term_not(same_object(memory, a.id, b.id)),
                 term_not(term_equals(offset_distance(a.offset, b.offset), 0)));
}

static Term write_differs(Step *step, const Write *source, const Write *target) {
  Memory *memory = step_memory(step);
  if (source->kind != target->kind || !source->size != !target->size)
    return term_bool(step->terms, true);
  Term differs = places_differ(memory, source->to, target->to);
  if (source->size)
    differs = term_or(differs, term_ne(source->size, target->size));
  if (source->kind == WRITE_COPY)
    return term_or(term_or(differs, places_differ(memory, source->from, target->from)),
                   term_not(selections_agree(source->from_history, target->from_history)));
  if (source->kind == WRITE_BLANK)
    return differs;
  if (source->value.poison->width > 1 || target->value.poison->width > 1)
    return term_or(differs, term_bool(step->terms, source->value.poison != target->value.poison ||
                                                       source->value.bits != target->value.bits));
  return term_or(differs, memory_is_no_substitute(step, source->value, target->value));
}

// NULL unless the source makes such a write after the same history, wherever the step is live.
static Term matching_write(Step *step, Term history, const Write *write) {
  World *world = step_memory(step)->world;
  Term live = step_live(step);
  Matches matches = {0};
  TermMap seen = {0};
  TermList leaves = selection_leaves(step->reach, history);
  LIST_EACH (leaf, leaves)
    LIST_EACH (each, *stores_under(world, leaf, 1)) {
      const Write *other = (*each)->write;
      Term when = term_and((*each)->live, selections_agree(other->previous, history));
      if (term_map_get(&seen, when) || term_is_true(write_differs(step, other, write)))
        continue;
      term_map_put(step->arena, &seen, when, when);
      when = path_given(live, when);
      if (!term_is_false(when))
        LIST_PUSH(step->arena, matches, (Match){other, when});
    }
  if (!matches.count || !settle_matches(step, &matches, PROOF_LIKELY))
    return NULL;
  Term after = NULL;
  LIST_EACH (match, matches) {
    const Write *other = match->partner;
    Step there = step_where(step, match->when);
    if (!step_refutes(&there, write_differs(step, other, write), PROOF_LIKELY))
      return NULL;
    after = after ? term_ite(match->when, other->number, after) : other->number;
  }
  return after;
}

static bool is_overwritten(const Write *earlier, const Write *write) {
  return earlier->to.id == write->to.id && earlier->to.offset == write->to.offset &&
         earlier->size == write->size;
}

// The history less the recent stores that `write` replaces. It stops at whatever may read them.
static Term without_dead_stores(World *world, Term history, const Write *write, uint32_t *steps) {
  if (++*steps > MOST_STEPS_BACK)
    return history;
  if (history->op == TERM_ITE) {
    uint32_t other_steps = *steps += MOST_STEPS_BACK / 4;
    Term then = without_dead_stores(world, history->args[1], write, steps);
    return term_ite(history->args[0], then,
                    without_dead_stores(world, history->args[2], write, &other_steps));
  }
  const Write *earlier = write_numbered(world, history);
  if (!earlier || earlier->kind != WRITE_SCALAR)
    return history;
  Term before = without_dead_stores(world, earlier->previous, write, steps);
  if (is_overwritten(earlier, write))
    return before;
  return before == earlier->previous ? history : append_write(world, before, *earlier);
}

Term aligned_write(Step *step, Term history, const Write *write) {
  World *world = step_memory(step)->world;
  if (write->kind == WRITE_SCALAR)
    history = without_dead_stores(world, history, write, &(uint32_t){0});
  uint32_t known = world->writes.count;
  Term own = append_write(world, history, *write);
  if (!step_is_target(step)) {
    Store store = {step_live(step), write_numbered(world, own)};
    LIST_PUSH(step->arena, world->source_stores, ARENA_COPY(step->arena, &store, 1));
    world->source_writes = world->writes.count;
    return own;
  }
  if ((known == world->writes.count && own->value.word < FIRST_WRITE + world->source_writes) ||
      aligner_failure(world->encoding->aligner))
    return own;
  index_stores(world);
  Term match = matching_write(step, history, write);
  if (match)
    return match;
  uint32_t tries = 0;
  LIST_EACH (store, *stores_at(world, write)) {
    const Write *other = (*store)->write;
    if (other->value.bits != write->value.bits || !path_implies(step_live(step), (*store)->live))
      continue;
    if (tries++ == MOST_TRIED)
      break;
    if (may_adopt(step, other->number, own, MOST_WRITES_APART))
      return other->number;
  }
  return own;
}
