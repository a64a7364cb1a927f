// How one check encodes its tensors and memrefs, and what the encodings have shown. docs/tensors.md
// describes the model.
#ifndef FOLDCHECK_TENSOR_PLAN_H
#define FOLDCHECK_TENSOR_PLAN_H

#include "oracle/step/run.h"

// A zeroed plan leaves memrefs to the memory model, and follows every loop trip by trip.
typedef struct {
  bool has_buffers;   // each memref is a view of a buffer that is a tensor (buffer.h)
  bool has_handovers; // and only outside.h stands for unknown code
  bool nans_alike;    // nothing can tell one NaN from another, so no payload is chosen
  bool names_folds;   // a long reduction is an unknown function that its body names (fold.h)
  bool is_replay;     // one function is run, and nothing is compared
  // Whether a solver quickly finds that a condition never holds. NULL sums up no loop.
  bool (*is_impossible)(void *context, Term condition);
  void *context;
  bool is_late; // `is_impossible` has no time left, and nothing more is encoded

  bool named_a_fold, skipped_a_nan, used_placeholder;
  bool overlap_matters;                  // it would, if memref arguments could overlap
  bool tried_two_orders;                 // of a parallel loop in the target, which has more
  bool source_reorders, target_reorders; // a reduction of floats whose order is not specified
  bool shares_a_choice;                  // of the source, among the elements of a tensor
  const char *no_proof;                  // why the encoding proves nothing, or NULL
  uint32_t size_bits;                    // dynamic sizes are below 2 to this power; 0 if none is
} TensorPlan;

// Call before anything runs. The plan must outlive the encoding.
void tensors_follow(Encoding *encoding, TensorPlan *plan);
TensorPlan *tensor_plan(const Step *step);

#endif
