#ifndef FOLDCHECK_DIALECTS_SCF_READINGS_H
#define FOLDCHECK_DIALECTS_SCF_READINGS_H

#include "oracle/step/step.h"

// What is unclear in scf is not unclear in the branches that it is lowered to. So a target with
// such branches has settled those points, and is checked under their reading alone.
void scf_settle_readings(Step *in_source, const Function *target);

#endif
