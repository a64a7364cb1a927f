#include "fuzz/tool/rewriter.h"

#include "oracle/ir/verify.h"

Outcome apply_rewrites(Arena *arena, const Rewrites *rewrites, const Module *module) {
  Module *copy = module_copy(arena, module);
  Outcome outcome = {.kind = OUTCOME_REWRITTEN, .module = copy};
  RewriteOutcome applied = rewrites_apply(rewrites, copy, &outcome.fired);
  outcome.reason = applied.crash     ? applied.crash
                   : applied.changed ? module_verify(arena, copy)
                                     : NULL;
  if (outcome.reason) {
    outcome.kind = applied.crash ? OUTCOME_CRASH : OUTCOME_INVALID;
    outcome.module = NULL;
  }
  return outcome;
}
