// What `reduce` and `bisect` share: finding the function of a file that a rewriter gets wrong.
#ifndef FOLDCHECK_CLI_FAULT_H
#define FOLDCHECK_CLI_FAULT_H

#include "cli/options.h"
#include "fuzz/findings/minimise.h"

typedef void (*FaultHandler)(Arena *arena, const Options *options, const Minimiser *minimiser,
                             const Fault *fault);

// Calls `handle`, in a worker, on the first fault in the file that the options name. If there is
// none it says so.
void with_first_fault(Arena *arena, const Options *options, FaultHandler handle);

#endif
