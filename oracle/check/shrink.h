#ifndef FOLDCHECK_CHECK_SHRINK_H
#define FOLDCHECK_CHECK_SHRINK_H

#include "oracle/check/refinement.h"
#include "oracle/ladder/ladder.h"

// A confirmed counterexample with small inputs, and with no poison or undef ones if it can be.
Assignment *shrink_counterexample(const Ladder *ladder, const Refinement *refinement,
                                  Assignment *model);

#endif
