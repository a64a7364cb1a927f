// Calls that write nothing may be merged, moved and dropped. Such a call behaves as an earlier one
// did, on either side, if it has the same callee and arguments and sees the same memory.
#include "oracle/memory/side.h"

enum { MOST_COMPARED = 32, MOST_GUESSES = 4 };

// The callee sees one value of each undef. Its results must not be drawn afresh at each use.
static Term pin_undefs(World *world, Term term) {
  TermList undefs = term_variables(world->arena, term, VARIABLE_UNDEF);
  LIST_EACH (undef, undefs) {
    Variable pinned = *(*undef)->variable;
    pinned.kind &= ~(uint32_t)VARIABLE_UNDEF;
    if (!term_map_get(&world->pins, *undef))
      term_map_put(world->arena, &world->pins, *undef, term_variable(world->terms, pinned));
  }
  return term_substitute_variables(world->arena, &world->pins, VARIABLE_UNDEF, term);
}

static Term situation_differs(Step *step, const Call *earlier, const Call *later) {
  Term differs = arguments_differ(step, earlier, later);
  if (term_is_true(differs) || !call_may(earlier, false))
    return differs;
  Term same = term_and(earlier->live, later->live);
  if (~earlier->attributes.bans & (NO_INACCESSIBLE_READ | NO_TARGET0_READ | NO_TARGET1_READ))
    same = term_and(same, selections_agree(earlier->trace, later->trace));
  differs = term_or(differs, term_not(path_given(step_live(step), same)));
  if (term_is_true(differs))
    return differs;
  return term_or(differs,
                 histories_differ(step, (Side){earlier->memory, earlier->before},
                                  (Side){later->memory, later->before}, (Viewer){earlier}));
}

static Calls *calls_under(World *world, uint64_t key) {
  Calls *calls = map_get(&world->repeatable, &key, sizeof key);
  if (!calls) {
    calls = ARENA_NEW(world->arena, Calls);
    map_put(world->arena, &world->repeatable, &key, sizeof key, calls);
  }
  return calls;
}

static uint64_t digest_of_arguments(const Call *call, uint64_t digest) {
  LIST_EACH (argument, call->arguments)
    for (const Lane *lane = argument->lanes; lane < argument->lanes + argument->count; lane++)
      digest =
          hash_bytes((Term[]){lane->bits, lane->block ? block_id(call->memory, lane->block) : NULL},
                     2 * sizeof(Term), digest);
  return digest;
}

// Given better defined arguments, a callee does no worse. So the target may reuse what the source
// got for arguments that its own refine. Returns where it is still without a match.
static Term try_earlier(Step *step, Call *earlier, const Call *call, Term rest, Matches *matches) {
  World *world = step_memory(step)->world;
  if (earlier->last_tried_for == call)
    return rest;
  earlier->last_tried_for = call;
  if (!earlier->key || !same_prototype(earlier, call) || !earlier->name != !call->name)
    return rest;
  Term differs = situation_differs(step, earlier, call);
  if (earlier->memory == call->memory && !term_is_true(differs))
    differs = term_or(differs, situation_differs(step, call, earlier));
  if (is_aligning(world) && !term_is_true(differs))
    differs = term_like(
        differs, !step_refutes(step, differs,
                               earlier->memory == call->memory ? PROOF_GLANCE : PROOF_LIKELY));
  Term when = term_and_not(rest, pin_undefs(world, differs));
  if (term_is_false(when))
    return rest;
  earlier->is_repeated |= earlier->memory != call->memory;
  // The earlier call may itself repeat others.
  LIST_EACH (model, earlier->models)
    LIST_PUSH(step->arena, *matches, (Match){model->partner, term_and(when, model->when)});
  return term_and_not(rest, when);
}

Matches match_repeat(Step *step, Call *call) {
  World *world = step_memory(step)->world;
  const char *name = call->name && call->callee != step->run->function ? call->name : "";
  uint64_t digest = hash_bytes(name, strlen(name), 0);
  Calls *of_callee = calls_under(world, digest);
  Calls *alike = calls_under(world, digest_of_arguments(call, digest + 1));
  Matches matches = {0};
  Term rest = term_bool(step->terms, true);
  // Where the two sides make the same call, that is the one.
  LIST_EACH (earlier, *alike)
    if ((*earlier)->live == call->live && (*earlier)->before == call->before &&
        !term_is_false(rest))
      rest = try_earlier(step, *earlier, call, rest, &matches);
  for (uint32_t back = 1; back <= MIN(MOST_COMPARED, alike->count) && !term_is_false(rest); back++)
    rest = try_earlier(step, alike->items[alike->count - back], call, rest, &matches);
  uint32_t tries = is_aligning(world) ? MOST_GUESSES : MOST_COMPARED;
  for (uint32_t i = 0; i < of_callee->count && tries && !term_is_false(rest); i++) {
    Call *earlier = of_callee->items[i];
    if (is_aligning(world) && (earlier->memory == call->memory || earlier->is_repeated ||
                               paths_exclude(step->reach, earlier->live)))
      continue;
    tries--;
    rest = try_earlier(step, earlier, call, rest, &matches);
  }
  if (!tries && world->encoding->mode == MODE_EXACT)
    world_doubt(world, term_and(call->live, rest),
                "too many calls of one function may be the same");
  if (call->is_known && step_is_target(step))
    doubt_known_call(world, call, term_and(call->live, rest));
  if (!term_is_false(rest)) {
    LIST_PUSH(world->arena, *of_callee, call);
    LIST_PUSH(world->arena, *alike, call);
  }
  return matches;
}
