// The verdict on one encoding of a pair of functions, for check.c.
#ifndef FOLDCHECK_CHECK_ATTEMPT_H
#define FOLDCHECK_CHECK_ATTEMPT_H

#include "oracle/check/check.h"
#include "oracle/tensor/plan.h"

typedef struct {
  Arena *arena;
  const Function *source, *target;
  const CheckOptions *options;
  Ladder budget; // its limits are those of the whole check
  bool identical;
  // What the next encoding is of.
  uint32_t index_width, vscale, loop_bound;
  Taint undef_inputs;
  TensorPlan plan;
  // What the encodings so far have shown.
  Taint needs_undef;
  bool uses_index, uses_vscale, depends_on_vscale, has_bound, is_defined;
  uint64_t tested;
} Check;

CheckResult check_encoding(Check *check);

// Copies the reason, which may be NULL.
CheckResult check_verdict(Check *check, Verdict verdict, Why why, const char *reason);

#endif
