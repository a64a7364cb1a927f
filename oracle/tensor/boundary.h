// Tensors and buffers where a function begins and ends. A tensor of the source may be a memref in
// the target, as after bufferization.
#ifndef FOLDCHECK_TENSOR_BOUNDARY_H
#define FOLDCHECK_TENSOR_BOUNDARY_H

#include "oracle/tensor/buffer.h"

// Whether values of the type are this folder's, and not plain lanes.
bool is_tensor_like(const Step *step, const Type *type);
// Gives up unless such parameters and results stand in the same places and agree.
void require_same_shapes(Step *in_source, const Function *target);

// Call for each side before its arguments are made.
void boundary_begin(Step *step);
// The same unknown contents for both sides, the source first. `given`, if not NULL, stands for
// them.
Lanes boundary_argument(Step *step, uint32_t parameter, const Lanes *given);

// What the caller sees of a result, as plain lanes: of a tensor, its sizes and its element at an
// index that is an input. NaNs are made one if the plan takes them to be alike.
Lanes boundary_result(Step *step, const Function *source, const Lanes *results, uint32_t index);
// The same of one of the values that are handed to unknown code, and of any tensor.
Lanes value_observed(Step *step, const Lanes *values, uint32_t index);
Lanes tensor_observed(Step *step, Lanes tensor);
// Where the target leaves a buffer that others see, or calls unknown code, otherwise than the
// source.
Term buffers_differ(Step *in_source, Step *in_target);
// Whether the caller can see some buffer, so that a callee might too.
bool has_shared_buffers(const Step *step);

// For reports. A memref is shown as the tensor that it holds, at first or in the end.
Lanes shown_tensor(Step *step, Lanes value, bool at_first);
typedef struct {
  const char *name;
  Lanes contents;
} NamedTensor;
typedef LIST(NamedTensor) NamedTensors;
// The globals that may be written, as they were at first; or all that the caller sees changed.
NamedTensors shown_buffers(Step *step, bool at_first);
// The indexes that matter in a tensor too large to show whole.
typedef LIST(Index) Indexes;
Indexes shown_indexes(Step *step, Lanes tensor);

#endif
