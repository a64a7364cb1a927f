#ifndef FOLDCHECK_TENSOR_NAMED_FOLD_H
#define FOLDCHECK_TENSOR_NAMED_FOLD_H

#include "oracle/tensor/fold.h"

// Replaces the initial value of a fold with one accumulator by an unknown function of it, unless
// the body is too large or makes choices. That proves, and refutes nothing.
bool fold_by_name(Step *step, const Fold *fold, Lane *value);

#endif
