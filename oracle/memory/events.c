// Matches what the target does, and each way in which it ends, with what the source does after the
// same trace (calls.h).
#include "oracle/memory/side.h"

typedef struct {
  Term live, trace;
  const void *loop;
  uint64_t kind;
} Moment;

const Call *call_with_key(const World *world, Term key) {
  return key->value.word ? world->keyed.items[key->value.word - 1] : NULL;
}

void begin_call(Step *step, Call *call) {
  Memory *memory = call->memory = step_memory(step);
  call->live = step_live(step);
  call->stops = call->unwinds = term_bool(step->terms, false);
  call->claims = step_claims(step);
  call->releases = memory->releases.count;
  call->trace = memory->state->trace;
  call->after = call->before = memory->state->shared;
  LIST_PUSH(step->arena, memory->calls, call);
}

static Term with_write(World *world, Term history, const Call *call) {
  return call->writes ? append_write(world, history, (Write){WRITE_CALL, .call = call}) : history;
}

void give_key(Step *step, Call *call) {
  World *world = step_memory(step)->world;
  LIST_PUSH(step->arena, world->keyed, call);
  call->key = world_key(world, world->keyed.count);
  draw_results(step, call);
  uint32_t unseen = NO_OTHER_WRITE | NO_ERRNO_WRITE;
  call->writes |= call->made || (call->attributes.bans & unseen) != unseen;
  for (uint32_t i = 0; i < call->arguments.count; i++)
    for (uint32_t lane = 0; lane < call->arguments.items[i].count; lane++)
      call->writes |= call->arguments.items[i].lanes[lane].block && argument_allows(call, i, true);
  call->after = with_write(world, call->before, call);
  if (call->is_event && !step_is_target(step))
    map_put(step->arena, &world->events_by_state, &(Moment){call->live, call->trace},
            sizeof(Moment), call);
}

bool settle_matches(Step *step, Matches *matches, ProofEffort effort) {
  Term live = step_live(step);
  Term covered = term_bool(step->terms, false);
  LIST_EACH (match, *matches)
    covered = term_or(covered, match->when);
  bool is_covered = step_refutes(step, term_not(path_given(live, covered)), effort);
  for (uint32_t i = matches->count; is_covered && matches->count > 1 && i-- > 0;)
    if (step_refutes(step, matches->items[i].when, PROOF_GLANCE))
      LIST_REMOVE(*matches, i);
  if (is_covered && matches->count == 1)
    matches->items[0].when = term_bool(step->terms, true);
  return is_covered;
}

static void add_match(Step *step, Matches *matches, const void *partner, Term live, Term trace) {
  Term own = step_live(step);
  if (paths_exclude(step->reach, live))
    return;
  Term when = path_given(own, term_and(live, selections_agree(trace, current_state(step)->trace)));
  if (!term_is_false(when))
    LIST_PUSH(step->arena, *matches, (Match){partner, when});
}

// Where the source has nothing that could match.
static void require_match(Step *step, Matches *matches, const char *what) {
  World *world = step_memory(step)->world;
  if (settle_matches(step, matches, PROOF_NEEDED))
    return;
  Term covered = term_bool(step->terms, false);
  LIST_EACH (match, *matches)
    covered = term_or(covered, match->when);
  if (is_aligning(world))
    aligner_stop(world->encoding->aligner, what);
  else
    fail_if(step, term_not(covered), &world->unmatched, what);
}

static void index_followers(World *world) {
  const Calls *calls = &world->sides[0]->calls;
  for (; world->followers_indexed < calls->count; world->followers_indexed++) {
    Call *call = calls->items[world->followers_indexed];
    TermList leaves = call->is_event ? selection_leaves(call->live, call->trace) : (TermList){0};
    LIST_EACH (leaf, leaves) {
      Calls *followers = term_map_get(&world->followers, *leaf);
      if (!followers) {
        followers = ARENA_NEW(world->arena, Calls);
        term_map_put(world->arena, &world->followers, *leaf, followers);
      }
      LIST_PUSH(world->arena, *followers, call);
    }
  }
}

Matches match_event(Step *step, const Call *call) {
  World *world = step_memory(step)->world;
  Matches matches = {0};
  const Call *twin =
      map_get(&world->events_by_state, &(Moment){call->live, call->trace}, sizeof(Moment));
  if (twin && same_prototype(twin, call)) {
    LIST_PUSH(step->arena, matches, (Match){twin, term_bool(step->terms, true)});
    return matches;
  }
  if (is_aligning(world) && aligner_failure(world->encoding->aligner))
    return matches;
  index_followers(world);
  TermMap seen = {0};
  TermList leaves = selection_leaves(step->reach, call->trace);
  LIST_EACH (leaf, leaves) {
    const Calls *followers = term_map_get(&world->followers, *leaf);
    for (uint32_t i = 0; followers && i < followers->count; i++) {
      const Call *other = followers->items[i];
      if (!term_map_get(&seen, other->key) && same_prototype(other, call))
        add_match(step, &matches, other, other->live, other->trace);
      term_map_put(step->arena, &seen, other->key, other);
    }
  }
  require_match(step, &matches,
                call->kind == CALL_OF_TRIPS
                    ? "a loop that the source does not have there"
                    : arena_format(step->arena, "a call of %s that the source does not make there",
                                   call->name ? call->name : "a pointer"));
  return matches;
}

// A target that promises less of the callee than the source does meets the same callee.
static void compare_event(Step *step, const Call *call, const Call *model) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term differs = arguments_differ(step, model, call);
  if (!term_is_true(differs))
    differs =
        term_or(differs, histories_differ(step, (Side){model->memory, model->before},
                                          (Side){memory, call->before}, (Viewer){model, call}));
  fail_if(step, differs, &world->mismatched,
          call->name ? arena_format(step->arena, "what the call of %s is given", call->name)
                     : "what a call is given");
  if (model->is_known && model->kind == CALL_OF_FUNCTION)
    doubt_known_call(world, model, term_and(step_live(step), differs));
  check_call_claims(step, call, model);
  compare_releases_at_call(step, call, model);
}

static void follow_model(Step *step, Call *call, const Call *model) {
  Memory *memory = step_memory(step);
  if (call->is_event && model != call)
    compare_event(step, call, model);
  if (!call->is_event && step_is_target(step) && call_may(call, false))
    check_call_claims(step, call, model);
  if (allocator_says_more(&call->attributes, &model->attributes))
    suspect_if(step, term_bool(step->terms, true), "only the target says that a call allocates");
  if (model != call && model->made && !object_with_id(memory, model->made))
    new_foreign(step, model->made, object_with_id(model->memory, model->made)->size);
  check_effects(step, call, model);
  if (call->is_event) {
    bool adopts = model == call || may_adopt(step, model->before, call->before, 0);
    set_shared_history(step,
                       adopts ? model->after : with_write(memory->world, call->before, model));
    set_trace(step, model->key);
  }
  return_or_stop(step, call, model);
}

void perform_call(Step *step, Call *call) {
  World *world = step_memory(step)->world;
  call->is_event = call_may(call, true);
  call->is_narrowed =
      call->is_event && call->kind == CALL_OF_FUNCTION && !step_is_target(step) &&
      frames_ban(step_memory(step)) & ~call->attributes.bans & (NO_OTHER_WRITE | NO_ARGUMENT_WRITE);
  escape_through_call(step, call);
  begin_call(step, call);
  note_loop_call(step, call);
  Matches matches = !call->is_event                                      ? match_repeat(step, call)
                    : step_is_target(step) && !term_is_false(call->live) ? match_event(step, call)
                                                                         : (Matches){0};
  Term rest = term_bool(step->terms, true);
  LIST_EACH (match, matches)
    rest = term_and_not(rest, match->when);
  bool is_covered =
      matches.count && (term_is_false(rest) || (is_aligning(world) && call->is_event));
  if (!is_covered) {
    give_key(step, call);
    LIST_PUSH(step->arena, matches, (Match){call, rest});
  }
  call->models = matches;
  const Call *last = LIST_LAST(matches).partner;
  Lanes *results = ARENA_COPY(step->arena, last->results.items, last->results.count);
  Term key = last->key;
  Term reach = term_bool(step->terms, false);
  bool narrows = false;
  LIST_EACH (match, matches) {
    const Call *model = match->partner;
    Step there = step_where(step, match->when);
    Term before = there.reach;
    follow_model(&there, call, model);
    narrows |= there.reach != before;
    reach = term_or(reach, there.reach);
    key = term_ite(match->when, model->key, key);
    for (uint32_t i = 0; model != last && i < call->results.count; i++)
      results[i] = lanes_select(step, match->when, model->results.items[i], results[i]);
  }
  step->reach = narrows ? path_canonical(reach) : step->reach;
  for (uint32_t i = 0; i < call->results.count; i++)
    results[i].type = call->results.items[i].type;
  call->given = results;
  call->taken_key = key;
}

static void compare_exit(Step *step, const Exit *model, const MemoryState *state) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  if (model->kind == EXIT_HANG)
    return;
  Term differs = histories_differ(step, (Side){world->sides[0], model->state->shared},
                                  (Side){memory, state->shared}, (Viewer){.exit = model});
  if (model->kind == EXIT_UNWIND)
    differs = term_or(differs, term_ne(model->state->exception, state->exception));
  fail_if(step, differs, &world->mismatched,
          model->kind == EXIT_REPEAT ? "memory at the end of a trip" : "memory at the end");
}

void take_exit(Step *step, ExitKind kind, const Call *loop, const MemoryState *state) {
  World *world = step_memory(step)->world;
  Moment moment = {step_live(step), state->trace, loop, kind};
  if (term_is_false(moment.live))
    return;
  if (!step_is_target(step)) {
    LIST_PUSH(step->arena, world->exits,
              ARENA_COPY(step->arena, (&(Exit){kind, loop, moment.live, state}), 1));
    map_put(step->arena, &world->exits_by_state, &moment, sizeof moment, LIST_LAST(world->exits));
    return;
  }
  Matches matches = {0};
  const Exit *twin = map_get(&world->exits_by_state, &moment, sizeof moment);
  if (twin) {
    compare_exit(step, twin, state);
    return;
  }
  if (is_aligning(world) && aligner_failure(world->encoding->aligner))
    return;
  LIST_EACH (exit, world->exits)
    if ((*exit)->kind == kind && (*exit)->loop == loop)
      add_match(step, &matches, *exit, (*exit)->live, (*exit)->state->trace);
  static const char *const ways[] = {"a return", "an exception", "a hang", "another trip"};
  require_match(step, &matches,
                arena_format(step->arena, "%s that the source does not have there", ways[kind]));
  LIST_EACH (match, matches) {
    Step there = step_where(step, match->when);
    compare_exit(&there, match->partner, state);
  }
}
