// Finds what is behind a fault. To name a pass or a pattern, an `opt` or `mlir-opt` is run again
// with its options for debugging; the name is NULL where it does not tell.
#ifndef FOLDCHECK_FINDINGS_BLAME_H
#define FOLDCHECK_FINDINGS_BLAME_H

#include "fuzz/findings/minimise.h"

// The first pass after which the program is wrong, or during which the tool fails.
const char *guilty_pass(Arena *arena, const Minimiser *minimiser, const Fault *fault);
// The pattern of --canonicalize without which the fault goes away; of several, the last to come
// into play. A fold is no pattern.
const char *guilty_pattern(Arena *arena, const Minimiser *minimiser, const Fault *fault);

// Describes a reduced fault by its cause.
Example example_of(Arena *arena, const Minimiser *minimiser, const Fault *fault);

#endif
