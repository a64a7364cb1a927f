#include "cli/steps/changes.h"

#include "cli/steps/conventions.h"
#include "cli/steps/slice.h"
#include "oracle/check/strings.h"
#include "oracle/ir/edit.h"
#include "oracle/read/llvm/library.h"
#include "oracle/report/report.h"

static const char NO_PASS[] = "between passes";
static const char LIBRARY_PASS[] = "InferFunctionAttrsPass";
static const char CONVENTION_PASS[] = "GlobalOptPass";

static State state_of(const Side *side) {
  return (State){NULL, true, side->listing, side->module, side->digest};
}

History history_of(Arena *arena, const Tool *tool, const Side *source, const Dumps *dumps,
                   const Side *target) {
  History history = {arena, tool, source->module->language};
  LIST_PUSH(arena, history.states, state_of(source));
  LIST_EACH (dump, dumps->list)
    LIST_PUSH(arena, history.states, (State){dump});
  LIST_PUSH(arena, history.states, state_of(target));
  return history;
}

// Returns false if it holds no module, or none that can be read.
static bool load(const History *history, State *state) {
  Arena *arena = history->arena;
  const Dump *dump = state->dump;
  if (!state->is_loaded && history->language == LANGUAGE_LLVM) {
    state->listing = listing_of(arena, dump->start, dump->end);
  } else if (!state->is_loaded) {
    size_t size = (size_t)(dump->end - dump->start);
    const char *text = arena_text(arena, dump->start, size);
    state->module = read_mlir(arena, text, size, &(ReadError){0});
    if (!state->module)
      state->module = tool_read_generic(arena, history->tool, text, size);
  }
  state->is_loaded = true;
  return history->language == LANGUAGE_LLVM ? state->listing->symbols.count != 0
                                            : state->module != NULL;
}

static bool defines(const History *history, const State *state, const char *name) {
  if (history->language == LANGUAGE_LLVM)
    return listing_definition(state->listing, name) != NULL;
  const Function *function = module_function(state->module, name);
  return function && !function_is_declaration(function);
}

static Turn turn_between(const State *before, const State *after) {
  if (after->dump && !after->dump->is_before)
    return after->dump->turn;
  if (before->dump && before->dump->is_before)
    return before->dump->turn;
  return (Turn){NO_PASS, .is_interprocedural = true};
}

// The checker follows calls, so in MLIR a function changes with all that it refers to.
static bool mlir_differs(Arena *arena, const Change *change, const char *name) {
  const Module *before = module_extract(arena, module_function(change->before->module, name));
  const Module *after = module_extract(arena, module_function(change->after->module, name));
  if (strcmp(module_text(arena, before), module_text(arena, after)) != 0 ||
      before->functions.count != after->functions.count)
    return true;
  for (uint32_t i = 0; i < before->functions.count; i++)
    if (!before->functions.items[i]->unsupported &&
        !function_equal(arena, before->functions.items[i], after->functions.items[i]))
      return true;
  return false;
}

typedef const char *(*Cut)(Arena *arena, const Listing *listing, const Entity *function);

static bool slices_differ(const Change *change, const char *name, Cut cut) {
  const Entity *before = listing_definition(change->before->listing, name);
  const Entity *after = listing_definition(change->after->listing, name);
  Arena arena = {0};
  bool differ = !before || !after ||
                strcmp(cut(&arena, change->before->listing, before),
                       cut(&arena, change->after->listing, after)) != 0;
  arena_free(&arena);
  return differ;
}

// Another version of LLVM spells the same things in other ways. What cannot be read stays as it is.
static const char *slice_respelled(Arena *arena, const Listing *listing, const Entity *function) {
  const char *open = slice_open(arena, listing, function, &(Map){0});
  const char *text = llvm_canonical_text(arena, open, strlen(open));
  const Listing *respelled = text ? listing_of(arena, text, strchr(text, '\0')) : NULL;
  return respelled ? slice_with_surroundings(arena, respelled,
                                             listing_definition(respelled, SLICE_SUBJECT))
                   : open;
}

static bool llvm_differs(Changes *changes, const Change *change, const char *name) {
  if (!slices_differ(change, name, slice_with_surroundings))
    return false;
  if (strcmp(change->turn.pass, LIBRARY_PASS) == 0 &&
      !slices_differ(change, name, slice_with_globals)) {
    changes->trusts_library = true;
    return false;
  }
  return (change->before->dump && change->after->dump) ||
         slices_differ(change, name, slice_respelled);
}

static uint32_t times_named(Strings names, const char *name) {
  uint32_t times = 0;
  LIST_EACH (each, names)
    times += strcmp(*each, name) == 0;
  return times;
}

static void add_callees(Arena *arena, Strings *names, const State *state, const char *function) {
  Strings more =
      listing_callees(arena, state->listing, listing_definition(state->listing, function));
  LIST_EACH (name, more)
    LIST_PUSH(arena, *names, *name);
}

// A body matters if the pass changed it too, or if calls of it have gone, as when it is inlined.
// Its own calls then count as the function's.
static void choose_bodies(Arena *arena, Changes *changes, Change *change, const char *name) {
  Strings before = {0};
  Strings after = {0};
  add_callees(arena, &before, change->before, name);
  add_callees(arena, &after, change->after, name);
  changes->calls_defined |= before.count || after.count;
  if (!change->turn.is_interprocedural)
    return;
  for (uint32_t old = 0, new = 0; old < before.count || new < after.count;) {
    const char *callee = old < before.count ? before.items[old++] : after.items[new++];
    if (map_get_name(&change->bodies, callee) || strcmp(callee, name) == 0)
      continue;
    bool is_absorbed = times_named(before, callee) > times_named(after, callee) ||
                       !listing_definition(change->before->listing, callee);
    if (!is_absorbed && !slices_differ(change, callee, slice_own))
      continue;
    map_put_name(arena, &change->bodies, callee, callee);
    if (is_absorbed && !strings_contain(&changes->absorbed, callee))
      LIST_PUSH(arena, changes->absorbed, callee);
    add_callees(arena, &before, change->before, callee);
    if (times_named(after, callee))
      add_callees(arena, &after, change->after, callee);
  }
}

// A callee that the target lacks may get no verdict, though the step may rest on its attributes.
static void absorb_deleted_callees(const History *history, Changes *changes, const Change *change,
                                   const char *name) {
  Strings callees = {0};
  add_callees(history->arena, &callees, change->before, name);
  LIST_EACH (callee, callees)
    if (!defines(history, &LIST_LAST(history->states), *callee) &&
        !strings_contain(&changes->absorbed, *callee))
      LIST_PUSH(history->arena, changes->absorbed, *callee);
}

Map bodies_for(Arena *arena, const Change *change, const char *function) {
  Change other = {change->turn, change->before, change->after};
  choose_bodies(arena, &(Changes){0}, &other, function);
  return other.bodies;
}

// A loop of version 16 is named like a function that the module lacks.
static bool is_of_another(const History *history, const State *state, const char *name) {
  const char *function = state->dump ? state->dump->turn.function : NULL;
  return function && strcmp(function, name) != 0 &&
         defines(history, &history->states.items[0], function);
}

static const State *plain_state(Arena *arena, State *state) {
  if (!state->plain) {
    state->plain = ARENA_COPY(arena, state, 1);
    state->plain->listing = without_private_conventions(arena, state->listing);
  }
  return state->plain;
}

static Change change_between(Arena *arena, State *before, State *after) {
  Turn turn = before ? turn_between(before, after) : (Turn){0};
  if (before && before->listing && strcmp(turn.pass, CONVENTION_PASS) == 0)
    return (Change){turn, plain_state(arena, before), plain_state(arena, after)};
  return (Change){turn, before, after};
}

Changes changes_of(History *history, const char *function) {
  Changes changes = {0};
  Arena scratch = {0};
  State *before = NULL;
  LIST_EACH (state, history->states) {
    if (is_of_another(history, state, function) || !load(history, state) ||
        !defines(history, state, function))
      continue;
    Change change = change_between(history->arena, before, state);
    bool is_llvm = history->language == LANGUAGE_LLVM;
    if (before && (is_llvm ? llvm_differs(&changes, &change, function)
                           : mlir_differs(&scratch, &change, function))) {
      if (is_llvm) {
        choose_bodies(history->arena, &changes, &change, function);
        absorb_deleted_callees(history, &changes, &change, function);
      }
      LIST_PUSH(history->arena, changes.list, change);
    }
    arena_reset(&scratch);
    before = state;
  }
  arena_free(&scratch);
  return changes;
}
