// One function, what a tool or the built-in rewrites made of it, and the verdict on that.
#ifndef FOLDCHECK_TOOL_TRIAL_H
#define FOLDCHECK_TOOL_TRIAL_H

#include "rewrites/rewrite.h"
#include "rewrites/tool/tool.h"

// The verdict on a function that was not rewritten.
CheckResult outcome_result(const Outcome *outcome);

// Applies the rewrites to a copy of the module, and verifies the result.
Outcome apply_rewrites(Arena *arena, const Rewrites *rewrites, const Module *module);

// What became of one function. Unless it has a target, the outcome says why.
typedef struct Trial {
  const Function *source, *target;
  Outcome outcome;
  const struct Trial *baseline; // NULL if there is none
  // Both sides after the command `lowering`, if they have their meaning from that (lower.h).
  const struct Trial *lowered;
  const char *lowering;
} Trial;

// Finds the function of the source's name in the outcome.
Trial trial_of(Arena *arena, const Function *source, Outcome outcome);
Trial trial_without_partner(Arena *arena, const Function *source, const char *partner);
bool trial_lacks_partner(const Trial *trial);
// Whether there is a target, and it differs from the baseline's or else from the source.
bool trial_changed(Arena *arena, const Trial *trial);
// A fault that the baseline has too, or that it cannot be cleared of, is undecided.
CheckResult trial_check(Arena *arena, const Trial *trial, const CheckOptions *options);
// Whether trial_check found a fault, and the same one in the baseline.
bool result_is_old_fault(const CheckResult *result);
// The same for a trial of a whole program, where a fault in any symbol's properties counts too.
CheckResult trial_check_program(Arena *arena, const Trial *trial, const CheckOptions *options);

#endif
