// The operations that join and split indexes by a basis, and what they share with the maps.
#ifndef FOLDCHECK_DIALECTS_AFFINE_BASIS_H
#define FOLDCHECK_DIALECTS_AFFINE_BASIS_H

#include "oracle/dialects/common/affine_map.h"
#include "oracle/step/step.h"

extern const OpTable affine_basis_table, affine_loop_table;

static inline bool affine_has_basis(const OpInfo *op) { return strstr(op->name, "linearize"); }
// The elements of the basis that are operands.
uint32_t affine_dynamic_count(const Instr *instr);

// One operator of an affine expression, with what is unclear about it.
Lane affine_combine(Step *step, AffineCode code, Lane a, Lane b);

#endif
