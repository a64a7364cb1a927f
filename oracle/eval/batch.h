// The batched interpreter: evaluates one term on BATCH_SIZE inputs at once, with SIMD.
#ifndef FOLDCHECK_EVAL_BATCH_H
#define FOLDCHECK_EVAL_BATCH_H

#include "oracle/eval/kernel.h"
#include "oracle/support/random.h"
#include "oracle/term/reference.h"

typedef struct Batch Batch;

// Release it with batch_free.
Batch *batch_new(Term root, InstructionSet isa);
void batch_free(Batch *batch);

// A rough cost of one batch_run, in narrow operators.
uint64_t batch_cost(const Batch *batch);
// The bits of all variables together; UINT32_MAX if the term has unknown functions.
uint32_t batch_input_width(const Batch *batch);

// Each sets the inputs.
void batch_sample(Batch *batch, Random *random);
// Inputs number `first` and up, of all 2^batch_input_width, which must be below 2^64.
void batch_enumerate(Batch *batch, uint64_t first);

// Calls `observe`, if set, with each subterm of at most 64 bits and its values.
typedef void (*ColumnObserver)(void *context, Term term, const uint64_t *values);
void batch_observe(Batch *batch, ColumnObserver observe, void *context);

void batch_run(Batch *batch);
// After batch_run: the first lane in which a condition holds, or -1.
int batch_first_true(const Batch *batch);
// After batch_run. A wide result lasts until the inputs are next set.
Bits batch_result(const Batch *batch, int lane);
void batch_inputs(const Batch *batch, int lane, Assignment *assignment);

#endif
