// Keeps the two sides' loads one term, in MODE_ALIGNED. A load of the target gives what the source
// loaded from that place, if each write that only one of the two follows misses it. Those are small
// questions about offsets, and many loads share them.
#include "oracle/memory/side.h"

enum { MOST_TRIED = 2, MOST_LOOKED_AT = 24, MOST_STEPS = 80, MOST_FAILURES = 24 };

typedef struct {
  Term live, history;
  Loaded value;
} Load;
typedef LIST(Load) Loads;

static Loads *loads_at(World *world, const Read *read) {
  const void *key[] = {read->place.id, read->place.offset, read->pointer_type,
                       term_word(world->terms, 32, read->size)};
  Loads *loads = map_get(&world->loads, key, sizeof key);
  if (!loads)
    map_put(world->arena, &world->loads, key, sizeof key, loads = ARENA_NEW(world->arena, Loads));
  return loads;
}

// Adds where the read may meet a write that only one of the two histories has. Returns false if
// there are too many.
static bool add_meetings(const Read *read, Term a, Term b, uint32_t *steps, TermList *meetings) {
  World *world = step_memory(read->step)->world;
  while (a != b) {
    bool takes_first =
        a->op == TERM_ITE || b->op == TERM_ITE ? a->id > b->id : a->value.word > b->value.word;
    Term *newer = takes_first ? &a : &b, older = takes_first ? b : a;
    if (++*steps > MOST_STEPS)
      return false;
    if ((*newer)->op == TERM_ITE) {
      Term test = path_given(read->step->reach, (*newer)->args[0]);
      if (!term_is_constant(test) && !add_meetings(read, (*newer)->args[1], older, steps, meetings))
        return false;
      *newer = (*newer)->args[term_is_true(test) ? 1 : 2];
      continue;
    }
    const Write *write = write_numbered(world, *newer);
    Term meets = write ? read_meets_write(read, write) : NULL;
    if (!meets || term_is_true(meets))
      return false;
    LIST_PUSH(world->arena, *meetings, meets);
    *newer = write->previous;
  }
  return true;
}

static bool gives_same(const Read *read, Term history, const Load *load) {
  World *world = step_memory(read->step)->world;
  TermList meetings = {0};
  if (!add_meetings(read, history, load->history, &(uint32_t){0}, &meetings))
    return false;
  LIST_EACH (meets, meetings)
    if (!step_refutes(read->step, *meets, PROOF_LIKELY)) {
      world->failed_loads++;
      return false;
    }
  return true;
}

Loaded aligned_load(const Read *read, Term history, Loaded own) {
  World *world = step_memory(read->step)->world;
  Loads *loads = loads_at(world, read);
  if (!step_is_target(read->step)) {
    LIST_PUSH(world->arena, *loads, (Load){read->when, history, own});
    return own;
  }
  LIST_EACH (load, *loads)
    if (load->value.lane.bits == own.lane.bits)
      return own;
  for (uint32_t i = 0, tries = 0; i < MIN(loads->count, MOST_LOOKED_AT) && tries < MOST_TRIED &&
                                  world->failed_loads < MOST_FAILURES;
       i++) {
    const Load *load = &loads->items[i];
    if (!path_implies(read->when, load->live))
      continue;
    tries++;
    if (gives_same(read, history, load))
      return load->value;
  }
  return own;
}
