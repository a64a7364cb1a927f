// Chooses how a pair's tensors and memrefs are encoded (tensor/plan.h).
#ifndef FOLDCHECK_CHECK_SHAPES_H
#define FOLDCHECK_CHECK_SHAPES_H

#include "oracle/check/attempt.h"

// Calls `decide` with one plan after another in `check->plan`, until one settles the pair.
CheckResult check_shapes(Check *check, CheckResult (*decide)(Check *check));
// Whether the function does more with tensors and memrefs than single accesses.
bool is_for_buffers(const Function *function);

#endif
