// Replays runs on the reference interpreter and puts what happened into words.
#ifndef FOLDCHECK_CHECK_EXPLAIN_H
#define FOLDCHECK_CHECK_EXPLAIN_H

#include "oracle/check/check.h"
#include "oracle/check/refinement.h"

Trace trace_run(Evaluator *evaluator, const Run *run);
// Fills in the kind, inputs and traces of a `wrong` result.
void explain_counterexample(Arena *arena, const Refinement *refinement, const Assignment *model,
                            CheckResult *result);

#endif
