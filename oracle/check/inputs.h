// The inputs that both sides of a refinement share. Parameters and results are matched by their
// lanes, so a lowering may spell or group them otherwise.
#ifndef FOLDCHECK_CHECK_INPUTS_H
#define FOLDCHECK_CHECK_INPUTS_H

#include "oracle/check/refinement.h"

// The width of `index` that the modules state or the signatures imply, else 0.
uint32_t implied_index_width(const Function *source, const Function *target);
// Jumps to the encoding's escape unless the signatures match.
void require_same_signature(Step *step, const Step *in_target);

// Makes `refinement->inputs`.
void make_inputs(Refinement *refinement);
// The inputs as one side's arguments.
Lanes *arguments_for(const Refinement *refinement, Run *run);

#endif
