// What a verdict on one function takes from the other functions of its module.
#ifndef FOLDCHECK_CHECK_CALLEES_H
#define FOLDCHECK_CHECK_CALLEES_H

#include "oracle/check/attempt.h"

// Whether the two are alike but for the names of values, as is all that they refer to.
bool functions_are_same(Check *check, const Function *source, const Function *target);

// Notes that the verdict rests on a callee that cannot be read.
void trust_callee(Check *check, const char *name);

// The callees whose bodies a proof need not run: each is called as often on both sides, and is the
// same or is proved.
Map opaque_callees(Check *check);
// `proved` if each callee whose body was not run is one function on both sides. `opaque` may be
// NULL.
CheckResult check_unrun_callees(Check *check, const Encoding *encoding, const Map *opaque);

// A pass may specialise a local function to the calls that its module makes. Turns `wrong` into
// `unknown` unless the fault shows in a caller.
CheckResult ask_callers(Check *check, CheckResult wrong);

// A check of another pair, or of the same, within this one's limits.
Check check_within(const Check *check, const Function *source, const Function *target);

#endif
