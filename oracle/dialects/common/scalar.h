// The meaning of one row as a part of another's.
#ifndef FOLDCHECK_DIALECTS_COMMON_SCALAR_H
#define FOLDCHECK_DIALECTS_COMMON_SCALAR_H

#include "oracle/step/step.h"

// Applies a row to scalars, with the flags and the predicate of the step's instruction. `results`
// are sized already.
void apply_to_scalars(Step *step, const OpInfo *op, const Lanes *operands, uint32_t count,
                      Lanes *results, uint32_t result_count);
// The same for one whose operands and result are of one type.
Lane combine_scalars(Step *step, const char *op_name, const Type *type, Lane a, Lane b);

#endif
