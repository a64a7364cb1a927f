#include "cli/tool_pairs.h"

#include "cli/expected.h"
#include "cli/report.h"
#include "oracle/check/callees.h"
#include "oracle/report/report.h"

typedef struct {
  Pairs pairs;
  const char *failure; // NULL, or why the tool is of no use on this chunk
  bool is_broken;      // it is of no use on any
  Side source, target;
} ToolAttempt;

static const char *failure_on_chunk(Arena *arena, const Tool *tool, const Pairs *pairs,
                                    const Outcome *whole) {
  bool has_exported = false;
  LIST_EACH (pair, *pairs) {
    if (pair->trial.target || pair->trial.outcome.kind != OUTCOME_REFUSED)
      return NULL;
    has_exported |= pair->trial.source->symbol.linkage == LINKAGE_EXTERNAL;
  }
  if (whole->kind == OUTCOME_REFUSED && !tool->missed_fixpoint)
    return tool_failure_message(arena, tool, whole);
  if (whole->kind != OUTCOME_REWRITTEN || !has_exported || whole->module->functions.count)
    return NULL;
  return tool_failure_message(
      arena, tool, &(Outcome){.reason = "it wrote none of the functions to its standard output"});
}

// With -mtriple or -data-layout, `opt` parses a file that has no layout under another than the
// default.
static Side read_as_tool_did(Arena *arena, const Salvage *source, const Outcome *whole) {
  const Module *module = source->module;
  Side as_given = {source->chunk.bytes, source->chunk.size, module};
  const Module *target = whole->kind == OUTCOME_REWRITTEN ? whole->module : NULL;
  if (!target || module->language != LANGUAGE_LLVM || target->language != LANGUAGE_LLVM ||
      module->data_layout || !target->data_layout)
    return as_given;
  const char *text =
      arena_format(arena, "target datalayout = \"%s\" target triple = \"%s\" %s",
                   target->data_layout, target->triple ? target->triple : "", source->chunk.bytes);
  const Module *again = read_llvm(arena, text, strlen(text), &(ReadError){0});
  return again ? (Side){text, strlen(text), again} : as_given;
}

static void drop_expected_errors(const Chunk *chunk, Pairs *pairs) {
  uint32_t kept = 0;
  LIST_EACH (pair, *pairs)
    if (pair->trial.target || pair->trial.outcome.kind == OUTCOME_CRASH ||
        !expects_error_in(chunk, pair->name))
      pairs->items[kept++] = *pair;
    else
      report_note("%s:%u: passed over %s, since an error is expected here", chunk->file,
                  chunk->lines_before + 1, pair->name);
  pairs->count = kept;
}

static ToolAttempt attempt_chunk(Arena *arena, const Salvage *source, Tool *tool) {
  const Chunk *chunk = &source->chunk;
  Outcome whole = tool_run(arena, tool, chunk->language, chunk->bytes, chunk->size);
  const char *trouble =
      whole.kind == OUTCOME_REWRITTEN ? NULL : tool_trouble(arena, tool, chunk->language);
  if (trouble)
    return (ToolAttempt){.failure = trouble, .is_broken = true};
  Side as_read = read_as_tool_did(arena, source, &whole);
  const Module *module = as_read.module;
  Isolation isolation = {tool, module, module_definitions(arena, module), &whole};
  const Outcome *outcomes = &whole;
  if (isolation.subjects.count > 1)
    outcomes = isolate_failures(arena, &isolation);
  else
    tool_diagnose(arena, tool, chunk->bytes, chunk->size, &whole);
  ToolAttempt attempt = {.source = as_read, .target = {whole.bytes, whole.size, whole.module}};
  for (uint32_t i = 0; i < isolation.subjects.count; i++) {
    const Function *function = isolation.subjects.items[i];
    LIST_PUSH(arena, attempt.pairs, (Pair){function->name, trial_of(arena, function, outcomes[i])});
  }
  pairs_blame_module(arena, &attempt.pairs, &whole);
  if (tool->missed_fixpoint)
    report_note("%s", fixpoint_advice);
  if (chunk_expects_error(chunk))
    drop_expected_errors(chunk, &attempt.pairs);
  else
    attempt.failure = failure_on_chunk(arena, tool, &attempt.pairs, &whole);
  if (whole.kind == OUTCOME_REWRITTEN)
    pairs_match_symbols(arena, &attempt.pairs, module, whole.module);
  return attempt;
}

// A patch may change only a table that the function reads, or what a callee promises.
static bool surroundings_differ(Arena *arena, const Function *before, const Function *after) {
  static const CheckOptions no_options;
  Check check = check_new(arena, before, after, &no_options);
  // The checker calls nothing the same that has placeholders.
  return !after->unsupported && !functions_are_same(&check, before, after) &&
         strcmp(function_text(arena, before), function_text(arena, after)) != 0;
}

static bool differs(Arena *arena, const Pair *pair, const Pair *before) {
  if (!before)
    return true;
  if (pair->settled)
    return !before->settled || pair->settled->verdict != before->settled->verdict;
  if (pair->trial.target)
    return trial_changed(arena, &pair->trial) ||
           surroundings_differ(arena, before->trial.target, pair->trial.target);
  return before->trial.target || pair->trial.outcome.kind != before->trial.outcome.kind;
}

static Pairs differing_pairs(Arena *arena, Pairs pairs, Pairs baseline) {
  Map by_name = {0};
  LIST_EACH (pair, baseline)
    map_put_name(arena, &by_name, pair->name, pair);
  Pairs differing = {0};
  LIST_EACH (pair, pairs) {
    const Pair *before = map_get_name(&by_name, pair->name);
    pair->trial.baseline = before ? &before->trial : NULL;
    if (differs(arena, pair, before))
      LIST_PUSH(arena, differing, *pair);
  }
  report_tally(TALLY_LIKE_BASELINE, pairs.count - differing.count);
  return differing;
}

// Returns false if the attempt's pairs are not to be checked.
static bool report_failure(const Chunk *chunk, const ToolAttempt *attempt, bool is_only_chunk) {
  if (attempt->is_broken)
    report_error("%s", attempt->failure);
  else if (attempt->failure)
    (is_only_chunk ? report_error : report_note)("%s: %s", chunk->file, attempt->failure);
  return !attempt->failure || !(attempt->is_broken || is_only_chunk);
}

// Returns none unless every function is past a limit, which no tool can mend.
static Pairs pairs_past_limits(Arena *arena, const Module *module) {
  Pairs pairs = {0};
  Functions functions = module_definitions(arena, module);
  LIST_EACH (function, functions) {
    if (!(*function)->is_past_limit)
      return (Pairs){0};
    LIST_PUSH(
        arena, pairs,
        (Pair){(*function)->name,
               {*function,
                NULL,
                {OUTCOME_REFUSED, .reason = (*function)->unsupported, .why = WHY_SIZE_LIMIT}}});
  }
  return pairs;
}

Pairs pairs_by_tool(Arena *arena, const Salvage *source, Rewriter *rewriter, bool is_only_chunk,
                    Docket *docket) {
  Pairs refused = pairs_past_limits(arena, source->module);
  if (refused.count)
    return refused;
  ToolAttempt before = {0};
  if (rewriter->baseline.command)
    before = attempt_chunk(arena, source, &rewriter->baseline);
  if (!report_failure(&source->chunk, &before, is_only_chunk))
    return (Pairs){0};
  ToolAttempt after = attempt_chunk(arena, source, &rewriter->tool);
  if (!report_failure(&source->chunk, &after, is_only_chunk))
    return (Pairs){0};
  docket->source = after.source;
  docket->target = after.target;
  docket->baseline = before.target;
  if (after.pairs.count)
    report_tally(before.failure || after.failure ? TALLY_TOOL_FAILED : TALLY_TOOL_WORKED, 1);
  return rewriter->baseline.command ? differing_pairs(arena, after.pairs, before.pairs)
                                    : after.pairs;
}

CheckResult confirm_local_fault(Arena *arena, const Rewriter *rewriter, const Function *source,
                                const CheckOptions *checker, const CheckResult *wrong) {
  Module *exported = module_extract(arena, source);
  exported->functions.items[0]->symbol.linkage = LINKAGE_EXTERNAL;
  Rewriter alone = {.tool = rewriter->tool};
  const Trial *trial = rewrite_programs(arena, &alone, &exported, 1, (Patience){0});
  if (trial_check(arena, trial, checker).verdict == VERDICT_WRONG)
    return *wrong;
  return result_for_callers();
}

CheckResult result_for_callers(void) {
  return (CheckResult){VERDICT_UNKNOWN,
                       "the command changed this local function in a way that "
                       "may hold only for the calls in its module",
                       .why = WHY_CALLERS};
}
