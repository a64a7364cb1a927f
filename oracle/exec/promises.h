// All that is promised of a call, gathered from its site, its callee and the C standard.
#ifndef FOLDCHECK_EXEC_PROMISES_H
#define FOLDCHECK_EXEC_PROMISES_H

#include "oracle/memory/model.h"

// `callee` may be NULL. Only what concerns memory and control is gathered. The rest is applied to
// values, set by set.

// What the step's instruction and its own module say.
const CallAttributes *promises_of_site(Step *step, const Function *callee);
// With what is known of the same function from the source's module and from its name.
const CallAttributes *promises_of_call(Step *step, const Function *callee);
// The result of a callee whose body is not run, with what is promised of it applied.
Lanes apply_callee_result(Step *step, const Callee *call, bool has_meaning, Lanes result);
// Applies to the arguments of a library function what it needs of its strings.
void require_strings(Step *step, const char *name, Lanes *arguments, uint32_t count);
// Whether they say more than what values may be.
bool promises_about_effects(const CallAttributes *attributes);

#endif
