#include "fuzz/tool/trial.h"

#include "oracle/check/symbols.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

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

Trial trial_without_partner(Arena *arena, const Function *source, const char *partner) {
  const char *reason =
      arena_format(arena, "it has no partner: @%s is missing on the other side", partner);
  return (Trial){source, NULL, {.kind = OUTCOME_REFUSED, .reason = reason}};
}

bool trial_changed(Arena *arena, const Trial *trial) {
  const Function *before = trial->baseline ? trial->baseline->target : trial->source;
  return trial->target &&
         (trial->outcome.fired.count || !before || before->unsupported ||
          trial->target->unsupported || !function_equal(arena, before, trial->target));
}

CheckResult trial_check(Arena *arena, const Trial *trial, const CheckOptions *options) {
  CheckResult result = trial->target ? check_functions(arena, trial->source, trial->target, options)
                                     : outcome_result(&trial->outcome);
  if (!trial->baseline || !verdict_is_fault(result.verdict))
    return result;
  CheckResult before = trial_check(arena, trial->baseline, options);
  if (verdict_is_fault(before.verdict))
    return (CheckResult){VERDICT_UNKNOWN, "the baseline fails on it too"};
  if (trial->baseline->target)
    return result;
  return (CheckResult){before.verdict, arena_format(arena, "in the baseline, %s", before.reason)};
}

CheckResult trial_check_program(Arena *arena, const Trial *trial, const CheckOptions *options) {
  SymbolResults symbols = {0};
  if (trial->target)
    symbols = check_symbols(arena, trial->source->module, trial->target->module);
  LIST_EACH (symbol, symbols)
    if (verdict_is_fault(symbol->result.verdict))
      return symbol->result;
  return trial_check(arena, trial, options);
}
