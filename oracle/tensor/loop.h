// Nests of loops that count up, as scf, affine and linalg have them.
#ifndef FOLDCHECK_TENSOR_LOOP_H
#define FOLDCHECK_TENSOR_LOOP_H

#include "oracle/tensor/index.h"

typedef struct Nest Nest;
struct Nest {
  Index lower, upper, strides; // for each loop, outermost first; a stride is positive
  bool is_unsigned;
  bool is_parallel; // its trips come in any order
  bool order_shows; // in what it carries
  uint32_t carried_count;
  // One trip, where `step->reach` holds. Returns what it carries on, or NULL if it never ends.
  const Lanes *(*body)(Step *step, const Nest *nest, Index counters, const Lanes *carried);
  const void *context;
};

// Returns what is carried at the end. Each loop is summed up if it can be (summary.h), and else is
// followed trip by trip, as far as step_may_loop allows.
const Lanes *run_nest(Step *step, const Nest *nest, const Lanes *initial);
// The body of a loop whose region takes the counters and what is carried, and yields the latter.
const Lanes *run_loop_region(Step *step, const Nest *nest, Index counters, const Lanes *carried);
// The counters, typed as the region's parameters, and then `count` more values.
Lanes *loop_arguments(Step *step, Index counters, const Lanes *more, uint32_t count);
// From 0 to each size, by 1.
Nest nest_over(Step *step, Index sizes);

// As step_may_loop, for a loop that gives what it has so far where it is cut off.
bool loop_goes_on(Step *step, Trips *trips, Term guard);

// The unclear point of a counter that passes its type's range.
extern const char counter_overflows[];

// Narrows `step->reach` to where the guard holds, and returns what guard_end needs to widen it
// again.
typedef struct {
  Term outside, inside;
} Guarded;
Guarded guard_begin(Step *step, Term guard);
void guard_end(Step *step, Guarded guarded);

#endif
