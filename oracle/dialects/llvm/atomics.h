// LangRef, atomicrmw and cmpxchg.
#ifndef FOLDCHECK_DIALECTS_LLVM_ATOMICS_H
#define FOLDCHECK_DIALECTS_LLVM_ATOMICS_H

#include "oracle/step/step.h"

void atomic_update(Step *step);
void atomic_exchange(Step *step);

#endif
