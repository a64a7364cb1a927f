// A tensor from bufferization.to_tensor holds what its memref held then. Once it is bufferized it
// is that memref, and so are its views. So it is unclear what it holds after the memref is written
// or freed, and a use of it then is undefined behaviour under the strict reading.
#ifndef FOLDCHECK_TENSOR_BACKING_H
#define FOLDCHECK_TENSOR_BACKING_H

#include "oracle/step/step.h"

// A tensor is known by the address of its lanes, so call these for each copy of them.
void backing_begin(Step *step, Lanes memref, Lanes tensor, bool is_writable);
// `view` is a tensor, or the memref of a new buffer.
void backing_share(Step *step, Lanes tensor, Lanes view);
// `updated` may be computed in the place of `tensor`, if that is writable.
void backing_update(Step *step, Lanes tensor, Lanes updated);
void backing_select(Step *step, Term condition, Lanes then, Lanes otherwise, Lanes chosen);

bool is_backed(Step *step, Lanes tensor);
// Whether `tensor` may lie only where `other` may.
bool backing_is_among(Step *step, Lanes tensor, Lanes other);

// Call before each instruction.
void backing_check_operands(Step *step);

#endif
