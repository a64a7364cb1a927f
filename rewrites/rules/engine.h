// Applies rules to a module.
//
// Each pass visits the instructions in order, and the first rule that fires at one replaces it.
// Rewriting ends because a rule that does not make the code smaller never fires on what it has
// made itself, directly or through other rules, and because passes and growth are limited.
#ifndef FOLDCHECK_REWRITES_RULES_ENGINE_H
#define FOLDCHECK_REWRITES_RULES_ENGINE_H

#include "rewrites/rewrite.h"
#include "rewrites/rules/rule.h"

// Sets `fired[i]` if rule i changed something. Erases what the rules leave unused.
RewriteOutcome rules_apply(const Rule *const *rules, uint32_t count, Module *module, bool *fired);

#endif
