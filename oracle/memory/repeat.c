// Calls that write nothing may be merged, moved and dropped. Such a call behaves as an earlier one
// did, on either side, if it has the same callee and arguments and sees the same memory.
#include "oracle/memory/state.h"

enum { FIRST_REPEATABLE_KEY = 1 << (KEY_WIDTH - 1) };

// The callee sees one value of each undef. Its results must not be drawn afresh at each use.
static Term pin_undefs(World *world, Term term) {
  if (!(term->mentions & VARIABLE_UNDEF))
    return term;
  TermList undefs = term_variables(world->arena, term, VARIABLE_UNDEF);
  LIST_EACH (undef, undefs) {
    Variable pinned = *(*undef)->variable;
    pinned.kind &= ~(uint32_t)VARIABLE_UNDEF;
    if (!term_map_get(&world->pins, *undef))
      term_map_put(world->arena, &world->pins, *undef, term_variable(world->terms, pinned));
  }
  return term_substitute(world->arena, &world->pins, term);
}

// It depends on what the source chooses, or the source could choose with the result in hand.
static Term fresh_key(Memory *memory, const Call *call) {
  World *world = memory->world;
  Term key = term_word(world->terms, KEY_WIDTH, FIRST_REPEATABLE_KEY + world->keys++);
  Variable next = {.width = KEY_WIDTH - 1, .name = "key"};
  LIST_EACH (argument, call->arguments)
    for (uint32_t i = 0; i < argument->count; i++)
      if (argument->lanes[i].bits->mentions & VARIABLE_SOURCE_CHOICE)
        key = term_concat(term_bool(world->terms, true),
                          world_unknown(world, next, key, argument->lanes[i].bits, NULL));
  return key;
}

static Term situation_differs(Side earlier, Side later) {
  Term differs = arguments_differ(earlier, later);
  if (term_is_true(differs) || !call_may(earlier.call, false))
    return differs;
  Term elsewhere = term_or(term_not(guard_given(later.call->reach, earlier.call->reach)),
                           term_ne(earlier.call->epoch, later.call->epoch));
  differs = term_or(differs, elsewhere);
  return term_is_true(differs) ? differs : term_or(differs, visible_memory_differs(earlier, later));
}

// Given better defined arguments, a callee does no worse. So the target may reuse what the source
// got for arguments that its own refine, but an exact match comes first.
Term repeatable_call_key(Memory *memory, const Call *call) {
  World *world = memory->world;
  Term refined = fresh_key(memory, call);
  Term exact = NULL;
  Term has_exact = term_bool(world->terms, false);
  for (int side = 0; side <= is_target_side(memory); side++)
    LIST_EACH (earlier, world->sides[side]->calls) {
      Side first = {world->sides[side], *earlier};
      Side second = {memory, call};
      if ((*earlier)->is_event || !same_callee(*earlier, call))
        continue;
      Term refines = term_not(situation_differs(first, second));
      Term equals = term_and_not(refines, situation_differs(second, first));
      exact = exact ? term_ite(equals, (*earlier)->key, exact) : (*earlier)->key;
      has_exact = term_or(has_exact, equals);
      if (first.memory != memory)
        refined = term_ite(refines, (*earlier)->key, refined);
    }
  return pin_undefs(world, exact ? term_ite(has_exact, exact, refined) : refined);
}
