// Judges the pairs of a tool with several passes. A whole pipeline is too far to prove in one step,
// and each pass is near.
#ifndef FOLDCHECK_CLI_STEPS_STEPWISE_H
#define FOLDCHECK_CLI_STEPS_STEPWISE_H

#include "cli/docket.h"

// Whether the docket is one for judge_stepwise.
bool wants_steps(Arena *arena, const Docket *docket);
void judge_stepwise(Arena *arena, Docket *docket);

#endif
