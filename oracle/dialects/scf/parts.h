// What the files of the scf dialect share, with each other and with affine.
#ifndef FOLDCHECK_DIALECTS_SCF_PARTS_H
#define FOLDCHECK_DIALECTS_SCF_PARTS_H

#include "oracle/step/step.h"

extern const OpTable scf_parallel_table;

// Runs the first region where the condition holds, and any second one elsewhere.
void scf_choose(Step *step, Term condition);
// Makes them the instruction's results.
void scf_give(Step *step, const Lanes *values);
// `next` is one step of a parallel loop's reduction from `total`. Returns it, with the doubt that
// the order of a sum of floats leaves.
Lanes scf_reduced(Step *step, Lanes total, Lanes next);
Term scf_branch_condition(Step *step, Lane condition);

// induction.c

bool scf_inducts(const Step *step);
// The bounds are the lower, the upper and the step.
void scf_induct_on_for(Step *step, const Term bounds[3], bool is_signed);
void scf_induct_on_while(Step *step);

#endif
