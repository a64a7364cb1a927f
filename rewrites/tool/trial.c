#include "rewrites/tool/trial.h"

#include "oracle/check/symbols.h"
#include "oracle/dialects/cir/module.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

CheckResult outcome_result(const Outcome *outcome) {
  static const Verdict verdicts[] = {
      [OUTCOME_CRASH] = VERDICT_CRASH,         [OUTCOME_INVALID] = VERDICT_INVALID,
      [OUTCOME_REFUSED] = VERDICT_UNSUPPORTED, [OUTCOME_UNREADABLE] = VERDICT_UNSUPPORTED,
      [OUTCOME_UNTRIED] = VERDICT_UNKNOWN,     [OUTCOME_REWRITTEN] = VERDICT_UNKNOWN,
  };
  CheckResult result = {verdicts[outcome->kind], outcome->reason, .why = outcome->why};
  if (!result.why && !outcome_is_fault(outcome))
    result.why = WHY_TOOL_FAILED;
  return result;
}

Outcome apply_rewrites(Arena *arena, const Rewrites *rewrites, const Module *module) {
  Module *copy = module_copy(arena, module);
  Outcome outcome = {.kind = OUTCOME_REWRITTEN, .module = copy};
  RewriteOutcome applied = rewrites_apply(rewrites, copy, &outcome.fired);
  outcome.reason = applied.crash     ? applied.crash
                   : applied.changed ? module_verify(arena, copy)
                                     : NULL;
  if (outcome.reason)
    outcome.kind = applied.crash ? OUTCOME_CRASH : OUTCOME_INVALID;

  return outcome;
}

Trial trial_of(Arena *arena, const Function *source, Outcome outcome) {
  if (outcome.kind != OUTCOME_REWRITTEN)
    return (Trial){source, NULL, outcome};
  const Function *target = module_function(outcome.module, source->name);
  if (target && !function_is_declaration(target))
    return (Trial){source, target, outcome};
  return trial_without_partner(arena, source, source->name);
}

bool trial_lacks_partner(const Trial *trial) { return trial->outcome.why == WHY_NO_PARTNER; }

Trial trial_without_partner(Arena *arena, const Function *source, const char *partner) {
  const char *reason =
      arena_format(arena, "it has no partner: @%s is missing on the other side", partner);
  return (Trial){source, NULL, {.kind = OUTCOME_REFUSED, .reason = reason, .why = WHY_NO_PARTNER}};
}

static bool is_same_function(Arena *arena, const Function *a, const Function *b) {
  if (a->unsupported || b->unsupported)
    return a->verbatim && b->verbatim && strcmp(a->verbatim, b->verbatim) == 0;
  return function_equal(arena, a, b);
}

bool trial_changed(Arena *arena, const Trial *trial) {
  const Function *before = trial->baseline ? trial->baseline->target : trial->source;
  return trial->target &&
         (trial->outcome.fired.count || !before || !is_same_function(arena, before, trial->target));
}

static CheckResult check_alone(Arena *arena, const Trial *trial, const CheckOptions *options) {
  if (!trial->target)
    return outcome_result(&trial->outcome);
  if (!trial->lowered)
    return check_functions(arena, trial->source, trial->target, options);
  CheckResult result = check_alone(arena, trial->lowered, options);
  if (!verdict_is_undecided(result.verdict))
    LIST_PUSH(
        arena, result.assumes,
        arena_format(arena, "the lowering %s is trusted", shell_quoted(arena, trial->lowering)));
  return result;
}

bool result_is_old_fault(const CheckResult *result) { return result->why == WHY_BASELINE; }

CheckResult trial_check(Arena *arena, const Trial *trial, const CheckOptions *options) {
  CheckResult result = check_alone(arena, trial, options);
  if (!trial->baseline || !verdict_is_fault(result.verdict))
    return result;
  CheckResult before = check_alone(arena, trial->baseline, options);
  if (before.verdict == result.verdict)
    return (CheckResult){VERDICT_UNKNOWN, "the baseline fails on it too", .why = WHY_BASELINE};
  if (trial->baseline->target)
    return result;
  return (CheckResult){verdict_is_fault(before.verdict) ? VERDICT_UNKNOWN : before.verdict,
                       arena_format(arena, "in the baseline, %s", before.reason),
                       .why = WHY_TOOL_FAILED};
}

CheckResult trial_check_program(Arena *arena, const Trial *trial, const CheckOptions *options) {
  SymbolResults symbols = {0};
  // The module may be a whole batch, which must not be searched for each of its programs.
  if (trial->target && (cir_is_function(trial->source) || trial->source->module->globals.count))
    symbols = check_symbols(arena, trial->source->module, trial->target->module);
  LIST_EACH (symbol, symbols)
    if (verdict_is_fault(symbol->result.verdict))
      return symbol->result;
  return trial_check(arena, trial, options);
}
