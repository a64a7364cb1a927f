#include "cli/steps/decide.h"

#include "cli/hearing.h"
#include "cli/steps/slice.h"
#include "cli/tool_pairs.h"
#include "oracle/support/clock.h"

typedef struct {
  Arena *arena;
  const Change *change;
  CheckOptions checker;
  Trial *trial;
  double deadline; // for the checks of callers
} Inquiry;

typedef struct {
  const char *before, *after;
} Texts;

uint32_t result_weakness(const CheckResult *result) {
  static const uint32_t ranks[] = {[VERDICT_BOUNDED] = 2, [VERDICT_TESTED] = 3,
                                   [VERDICT_UNKNOWN] = 4, [VERDICT_UNSUPPORTED] = 5,
                                   [VERDICT_WRONG] = 7,   [VERDICT_INVALID] = 7,
                                   [VERDICT_CRASH] = 7};
  bool is_milder =
      result->disputed || (result->verdict == VERDICT_BOUNDED && result->why == WHY_UNDEF);
  return ranks[result->verdict] - is_milder;
}

static Texts slices_of(const Inquiry *inquiry, const char *name, const Map *bodies) {
  const Listing *before = inquiry->change->before->listing;
  const Listing *after = inquiry->change->after->listing;
  return (Texts){slice_open(inquiry->arena, before, listing_definition(before, name), bodies),
                 slice_open(inquiry->arena, after, listing_definition(after, name), bodies)};
}

static Texts whole_modules(const Inquiry *inquiry) {
  return (Texts){listing_text(inquiry->arena, inquiry->change->before->listing),
                 listing_text(inquiry->arena, inquiry->change->after->listing)};
}

// Returns NULL after saying why in the trial.
static const Function *read_function(const Inquiry *inquiry, const char *text, const char *name,
                                     const char *when) {
  ReadError error = {.message = "it lacks the function"};
  const Module *module = read_llvm(inquiry->arena, text, strlen(text), &error);
  const Function *function = module ? module_function(module, name) : NULL;
  if (!function)
    inquiry->trial->outcome =
        (Outcome){OUTCOME_UNREADABLE,
                  .reason = arena_format(inquiry->arena, "the IR %s the pass cannot be read: %.*s",
                                         when, (int)strcspn(error.message, "\n"), error.message)};
  return function;
}

static CheckResult check_texts(const Inquiry *inquiry, Texts texts, const char *name) {
  Trial *trial = inquiry->trial;
  *trial = (Trial){0};
  trial->source = read_function(inquiry, texts.before, name, "before");
  trial->target = trial->source ? read_function(inquiry, texts.after, name, "after") : NULL;
  return trial_check(inquiry->arena, trial, &inquiry->checker);
}

static bool recall(const Inquiry *inquiry, Texts texts, const char *name, CheckResult *result) {
  const char *parts[] = {texts.before, texts.after, name,
                         inquiry->change->turn.is_interprocedural ? "module" : "function"};
  return recall_result(inquiry->arena,
                       cache_key(&inquiry->checker, (Strings){parts, COUNT_OF(parts)}), result);
}

static bool slice_decides(const CheckResult *result) {
  return result->verdict != VERDICT_WRONG && result->why != WHY_TOOL_FAILED &&
         result->why != WHY_CALLERS;
}

static CheckResult check_callers(Inquiry *inquiry, Strings path);

// `path` holds the local functions through which it reaches the one that changed.
static CheckResult check_caller(Inquiry *inquiry, const char *name, Strings path) {
  Arena *arena = inquiry->arena;
  const Entity *before = listing_definition(inquiry->change->before->listing, name);
  const Entity *after = listing_definition(inquiry->change->after->listing, name);
  inquiry->checker.seconds = inquiry->deadline - clock_seconds();
  if (inquiry->checker.seconds <= 0)
    return (CheckResult){VERDICT_UNKNOWN, "the solver ran out of time", .why = WHY_TIMEOUT};
  if (before && after) {
    Map bodies = bodies_for(arena, inquiry->change, name);
    LIST_EACH (callee, path)
      map_put_name(arena, &bodies, *callee, *callee);
    CheckResult result = check_texts(inquiry, slices_of(inquiry, name, &bodies), SLICE_SUBJECT);
    if (slice_decides(&result))
      return result;
  }
  if (!entity_is_local(before ? before : after))
    return before && after ? check_texts(inquiry, whole_modules(inquiry), name)
                           : result_for_callers();
  LIST_UNSHARE(arena, path);
  LIST_PUSH(arena, path, name);
  return check_callers(inquiry, path);
}

// A local function that is only ever called may do anything that its callers cannot tell from what
// it did. So they are checked in its place, each with its body.
static CheckResult check_callers(Inquiry *inquiry, Strings path) {
  Arena *arena = inquiry->arena;
  Strings callers = {0};
  if (!listing_callers(arena, inquiry->change->before->listing, LIST_LAST(path), &callers) ||
      !listing_callers(arena, inquiry->change->after->listing, LIST_LAST(path), &callers))
    return result_for_callers();
  CheckResult weakest = {VERDICT_PROVED};
  Strings assumes = {0};
  LIST_PUSH(arena, assumes, "a local function is called only as its module calls it");
  LIST_EACH (caller, callers) {
    if (strings_contain(&path, *caller))
      continue;
    CheckResult result = check_caller(inquiry, *caller, path);
    if (verdict_is_fault(result.verdict) || verdict_is_undecided(result.verdict))
      return result;
    strings_add_new(arena, &assumes, result.assumes);
    weakest = result_weakness(&result) > result_weakness(&weakest) ? result : weakest;
  }
  weakest.assumes = assumes;
  return weakest;
}

// Most steps are proved on small slices. Only the whole modules can show one wrong.
static CheckResult decide_llvm(Inquiry *inquiry, const char *name) {
  const Change *change = inquiry->change;
  CheckResult result;
  Texts slices = slices_of(inquiry, name, &change->bodies);
  if (!recall(inquiry, slices, SLICE_SUBJECT, &result))
    result = check_texts(inquiry, slices, SLICE_SUBJECT);
  if (slice_decides(&result))
    return result;
  Texts wholes = whole_modules(inquiry);
  if (recall(inquiry, wholes, name, &result))
    return result;
  inquiry->deadline = clock_seconds() + inquiry->checker.seconds;
  if (change->turn.is_interprocedural &&
      entity_is_local(listing_definition(change->before->listing, name)))
    return check_callers(inquiry, (Strings){&name, 1, 1});
  return check_texts(inquiry, wholes, name);
}

static const char *digest_of(Arena *arena, const State *state) {
  const Dump *dump = state->dump;
  return dump ? cache_digest(arena, dump->start, (size_t)(dump->end - dump->start)) : state->digest;
}

static CheckResult decide_mlir(const Inquiry *inquiry, const char *name) {
  const Change *change = inquiry->change;
  CheckResult result;
  if (recall(inquiry,
             (Texts){digest_of(inquiry->arena, change->before),
                     digest_of(inquiry->arena, change->after)},
             name, &result))
    return result;
  Trial *trial = inquiry->trial;
  *trial = (Trial){module_function(change->before->module, name),
                   module_function(change->after->module, name)};
  result = trial_check(inquiry->arena, trial, &inquiry->checker);
  bool may_suit_callers = change->turn.is_interprocedural && function_is_local(trial->source);
  return result.verdict == VERDICT_WRONG && may_suit_callers ? result_for_callers() : result;
}

CheckResult decide_change(Arena *arena, const Change *change, const char *name,
                          const CheckOptions *checker, Trial *trial) {
  Inquiry inquiry = {arena, change, *checker, trial};
  inquiry.checker.is_local_pass = !change->turn.is_interprocedural;
  return change->before->listing ? decide_llvm(&inquiry, name) : decide_mlir(&inquiry, name);
}
