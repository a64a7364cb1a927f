#include "rewrites/tool/isolate.h"

#include "oracle/print/print.h"
#include "oracle/support/text.h"

#include <stdlib.h>

// Halving a hang waits for it at every step. Only a single subject gets the full time.
static const double HURRIED_SHARE = 0.1;
// So many refusals, each soon after the last, are worth a run in which each subject stands alone.
enum { REFUSALS_BEFORE_SIFTING = 3, SOON = 24 };

static const char NAME_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-";

typedef struct {
  Arena *arena;
  const Isolation *isolation;
  Map subjects_by_name; // to their places in Isolation.subjects
  Outcome *outcomes;
  bool *sifted; // these have their outcome, and are left out of further runs
  Patience spent;
  uint32_t refusals;
} Search;

typedef struct {
  uint32_t first, end;
} Span;

Functions module_definitions(Arena *arena, const Module *module) {
  Functions functions = {0};
  LIST_EACH (function, module->functions)
    if (!function_is_declaration(*function))
      LIST_PUSH(arena, functions, *function);
  return functions;
}

// The index of the subject whose name, bare or in quotes, starts here; or -1.
static int64_t subject_named_at(const Search *search, const char *name) {
  bool quoted = *name == '"';
  name += quoted;
  size_t length = quoted ? strcspn(name, "\"\n") : strspn(name, NAME_CHARACTERS);
  const Function **place = map_get(&search->subjects_by_name, name, length);
  return place ? place - search->isolation->subjects.items : -1;
}

static const char *print_kept(const Search *search, Arena *arena, const bool *kept) {
  Module part = *search->isolation->module;
  part.functions.count = part.functions.capacity = 0;
  LIST_EACH (function, search->isolation->module->functions) {
    const Function **place = map_get_name(&search->subjects_by_name, (*function)->name);
    if (!place || kept[place - search->isolation->subjects.items])
      LIST_PUSH(arena, part.functions, *function);
  }
  Text text;
  print_module(text_begin(&text), &part);
  return text_finish(&text, arena);
}

// References are looked for in the text, since that is all there is of an unsupported function.
static const char *print_span(const Search *search, Arena *arena, Span span) {
  bool *kept = ARENA_ARRAY(arena, bool, search->isolation->subjects.count);
  for (uint32_t i = span.first; i < span.end; i++)
    kept[i] = !search->sifted[i];
  for (;;) {
    const char *text = print_kept(search, arena, kept);
    bool complete = true;
    for (const char *at = strchr(text, '@'); at; at = strchr(at + 1, '@')) {
      int64_t subject = subject_named_at(search, at + 1);
      if (subject >= 0 && !kept[subject]) {
        kept[subject] = true;
        complete = false;
      }
    }
    if (complete)
      return text;
  }
}

// The last subject named before the end of a line, which is mostly the one that holds the line.
static int64_t subject_at_line(const Search *search, const char *text, long line) {
  int64_t subject = -1;
  for (; *text && line > 0; text++) {
    line -= *text == '\n';
    if (*text == '@')
      subject = MAX(subject, subject_named_at(search, text + 1));
  }
  return subject;
}

// The subject that the tool's errors point to, or -1. A wrong guess costs only time.
static int64_t suspect(const Search *search, const char *input, const char *errors) {
  static const char position[] = "<stdin>:";
  static const char function[] = "on function ";
  const char *at = errors ? strstr(errors, function) : NULL;
  if (at)
    return subject_named_at(search, at + sizeof function - 1);
  at = errors && input ? strstr(errors, position) : NULL;
  return at ? subject_at_line(search, input, strtol(at + sizeof position - 1, NULL, 10)) : -1;
}

static void settle(Search *search, Span span, Outcome outcome) {
  for (uint32_t i = span.first; i < span.end; i++)
    if (!search->sifted[i])
      search->outcomes[i] = outcome;
}

static bool try_span(Search *search, Span span, bool hurried);

// A conversion stops at the first function that it cannot take, unless each is a chunk of its own.
// This settles all of the span that it refuses. Returns false if it learnt nothing.
static bool sift(Search *search, Span span) {
  Arena scratch = {0};
  Strings chunks = {0};
  for (uint32_t i = span.first; i < span.end; i++)
    LIST_PUSH(&scratch, chunks, print_span(search, &scratch, (Span){i, i + 1}));
  const char **errors = tool_errors_by_chunk(&scratch, search->isolation->tool, chunks);
  search->spent.runs++;
  bool learnt = false;
  for (uint32_t i = span.first; i < span.end; i++) {
    const char *error = errors[i - span.first];
    if (!error)
      continue;
    if (is_verifier_error(error))
      try_span(search, (Span){i, i + 1}, false);
    else
      search->outcomes[i] =
          (Outcome){OUTCOME_REFUSED,
                    .reason = arena_format(search->arena, "the command refuses it: %s", error)};
    learnt = search->sifted[i] = true;
  }
  arena_free(&scratch);
  search->refusals = learnt ? search->refusals : 0;
  return learnt;
}

// The span is known to fail. So does its second half if the first does not.
static void divide(Search *search, Span span, int64_t guess, bool hurried) {
  if (guess >= span.first && guess < span.end) {
    try_span(search, (Span){(uint32_t)guess, (uint32_t)guess + 1}, hurried);
    try_span(search, (Span){span.first, (uint32_t)guess}, hurried);
    try_span(search, (Span){(uint32_t)guess + 1, span.end}, hurried);
    return;
  }
  Span rest = {span.first + (span.end - span.first) / 2, span.end};
  bool passed = try_span(search, (Span){span.first, rest.first}, hurried);
  if (passed && rest.end - rest.first > MAX(1, search->isolation->patience.familiar_span))
    divide(search, rest, -1, hurried);
  else
    try_span(search, rest, hurried);
}

static Outcome run_tool(Search *search, const char *input, bool single, bool hurried) {
  Tool *tool = search->isolation->tool;
  CommandLimits limits = tool->limits;
  tool->limits.seconds *= hurried && !single ? HURRIED_SHARE : 1;
  bool was_hurried = tool->is_hurried;
  tool->is_hurried |= !single && search->isolation->patience.subjects_are_alike;
  search->spent.runs++;
  Outcome outcome =
      tool_run(search->arena, tool, search->isolation->module->language, input, strlen(input));
  tool->limits = limits;
  tool->is_hurried = was_hurried;
  return outcome;
}

static bool out_of_patience(const Search *search) {
  Patience patience = search->isolation->patience;
  return (patience.runs && search->spent.runs >= patience.runs) ||
         (patience.faults && search->spent.faults >= patience.faults);
}

// A tool that is merely slow on many subjects is not at fault.
static void note_joint_failure(Search *search, Span span, const Outcome *outcome) {
  JointFailure *joint = search->isolation->patience.joint;
  if (!joint || joint->input || !outcome_is_fault(outcome) || outcome->hung)
    return;
  for (uint32_t i = span.first; i < span.end; i++)
    if (outcome_is_fault(&search->outcomes[i]) || search->outcomes[i].kind == OUTCOME_UNTRIED)
      return;
  *joint = (JointFailure){print_span(search, search->arena, span), *outcome};
}

// Returns true if the tool rewrote the span in one run.
static bool try_span(Search *search, Span span, bool hurried) {
  const Isolation *isolation = search->isolation;
  if (!memchr(search->sifted + span.first, false, span.end - span.first))
    return false;
  if (out_of_patience(search)) {
    settle(search, span,
           (Outcome){.kind = OUTCOME_UNTRIED, .reason = "the command failed too often"});
    return false;
  }
  Arena scratch = {0};
  bool single = span.end - span.first == 1;
  const char *input = print_span(search, &scratch, span);
  Outcome outcome = run_tool(search, input, single, hurried);
  static const Outcome familiar = {OUTCOME_UNTRIED, .reason = "the command failed in a known way"};
  bool is_familiar = outcome.hung
                         ? isolation->patience.hangs_are_familiar
                         : stacks_hold(isolation->patience.familiar, outcome_stack(&outcome));
  int64_t guess = outcome.bad_line && outcome.text
                      ? subject_at_line(search, outcome.text, outcome.bad_line)
                      : suspect(search, input, outcome.errors);
  bool is_placed = guess >= span.first && guess < span.end && !search->sifted[guess];
  if (is_familiar &&
      (single || (!is_placed && span.end - span.first <= isolation->patience.familiar_span)))
    outcome = familiar;
  bool settled = single || outcome.kind == OUTCOME_REWRITTEN || outcome.kind == OUTCOME_UNTRIED;
  if (single)
    tool_diagnose(search->arena, isolation->tool, input, strlen(input), &outcome);
  search->spent.faults += single && outcome_is_fault(&outcome);
  arena_free(&scratch);
  if (settled) {
    settle(search, span, outcome);
  } else if (outcome.kind == OUTCOME_REFUSED && isolation->module->language == LANGUAGE_MLIR &&
             guess < span.first + SOON && ++search->refusals >= REFUSALS_BEFORE_SIFTING &&
             sift(search, span)) {
    try_span(search, span, hurried);
  } else if (is_familiar && is_placed) {
    search->outcomes[guess] = familiar;
    search->sifted[guess] = true;
    try_span(search, span, hurried);
  } else {
    divide(search, span, guess, hurried || outcome.hung);
    note_joint_failure(search, span, &outcome);
  }
  return outcome.kind == OUTCOME_REWRITTEN;
}

Outcome *isolate_failures(Arena *arena, const Isolation *isolation) {
  Span all = {0, isolation->subjects.count};
  Search search = {arena, isolation, .outcomes = ARENA_ARRAY(arena, Outcome, all.end),
                   .sifted = ARENA_ARRAY(arena, bool, all.end + 1)};
  LIST_EACH (subject, isolation->subjects)
    map_put_name(arena, &search.subjects_by_name, (*subject)->name, subject);
  const Outcome *whole = isolation->whole;
  if (!whole)
    try_span(&search, all, false);
  else if (whole->kind == OUTCOME_REWRITTEN)
    settle(&search, all, *whole);
  else
    divide(&search, all, suspect(&search, NULL, whole->errors), whole->hung);
  return search.outcomes;
}
