// From an example of a fold to a rule for it, with the condition under which it is right.
//
// Several rules have the example as an instance. They are tried in turn, and the one with the
// best condition is taken.
#ifndef FOLDCHECK_REWRITES_INFER_LAW_H
#define FOLDCHECK_REWRITES_INFER_LAW_H

#include "rewrites/infer/infer.h"

typedef struct {
  InferredRule inferred; // with no rule, its proof says why
  const char *constants; // the example's, such as "A = 4, B = 32"; may be empty
  bool is_outside;       // the example is wrong, so it does not meet the condition
} Law;

// `options->seconds` is for each proof, and no further rule is tried after `seconds`. Calls Z3.
Law infer_law(Arena *arena, const char *name, const Function *source, const Function *target,
              const CheckOptions *options, double seconds);

#endif
