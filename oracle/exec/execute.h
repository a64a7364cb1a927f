// Executing a function on terms, along all its paths at once.
#ifndef FOLDCHECK_EXEC_EXECUTE_H
#define FOLDCHECK_EXEC_EXECUTE_H

#include "oracle/step/run.h"

// Takes one value for each parameter. Call it within encoding_attempt, after memory_begin.
void run_execute(Run *run, const Lanes *given);

#endif
