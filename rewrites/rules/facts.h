// What can be told of a program's values without running it.
#ifndef FOLDCHECK_REWRITES_RULES_FACTS_H
#define FOLDCHECK_REWRITES_RULES_FACTS_H

#include "oracle/term/term.h"
#include "rewrites/rules/match.h"

// One lane of a constant of scalar or vector type. A scalar serves every lane, and a scalable
// vector has a lane only if it is a splat; otherwise returns NULL.
const Constant *constant_lane(Arena *arena, const Constant *constant, uint32_t lane);

// A term that can take every value that this lane of an integer takes where it is not poison.
// No two calls share a variable, since no two uses of undef need agree.
Term value_outline(Terms *terms, const Subject *subject, ValueId value, uint32_t lane,
                   uint32_t index_width);
bool value_is_well_defined(const Function *function, ValueId value);

// True only if the condition holds whatever its variables are.
bool always_holds(Term condition);

#endif
