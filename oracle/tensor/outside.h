// What a function hands to code that is not known, where the memory model is not in use: to a
// function with no body, or to a placeholder such as "test.op". Both sides must hand over the same
// things in the same order, so what comes back depends only on how many handovers came before.
#ifndef FOLDCHECK_TENSOR_OUTSIDE_H
#define FOLDCHECK_TENSOR_OUTSIDE_H

#include "oracle/tensor/buffer.h"

// Hands over the step's operands and sets its results. The code may read and write any buffer that
// the caller can see or that has been handed over.
void outside_call(Step *step, const char *name, bool always_returns);

Term outside_calls_differ(Step *in_source, Step *in_target);
// Where the target leaves a buffer that has been handed over otherwise than the source does.
Term outside_buffers_differ(Step *in_source, Step *in_target);

// For reports.
typedef struct {
  const char *name;
  Term reach;
  uint32_t operand_count, result_count;
  const Lanes *operands, *results; // a memref is the tensor that it holds
} ShownCall;
typedef LIST(ShownCall) ShownCalls;
ShownCalls shown_calls(Step *step);

#endif
