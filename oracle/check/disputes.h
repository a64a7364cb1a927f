// Tells the rewrites that LLVM makes on purpose, though LangRef forbids them, from other faults.
#ifndef FOLDCHECK_CHECK_DISPUTES_H
#define FOLDCHECK_CHECK_DISPUTES_H

#include "oracle/check/attempt.h"

// Sets `disputed` if no fault is left once such a rewrite is allowed. Otherwise it may give a
// counterexample that does not rest on one.
CheckResult settle_dispute(Check *check, CheckResult wrong);

#endif
