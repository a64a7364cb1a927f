// Programs in which rules fire, or nearly do.
#ifndef FOLDCHECK_TESTS_SUPPORT_RULE_PROGRAMS_H
#define FOLDCHECK_TESTS_SUPPORT_RULE_PROGRAMS_H

#include "rewrites/rewrite.h"

// The rules of a list as --rules takes it, patterns too, that are of this language.
Rewrites rules_in(const char *list, Language language);
// A module of about `count` functions for each rule: its source at random types and constants, and
// mutants of that. Rule R's are named rR_N.
Module *programs_for(const Rewrites *rules, uint32_t count);
const Rewrite *rule_behind(const Rewrites *rules, const Function *program);

#endif
