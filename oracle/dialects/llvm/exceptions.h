// LLVM's Exception Handling: landingpad, resume and llvm.eh.typeid.for.
#ifndef FOLDCHECK_DIALECTS_LLVM_EXCEPTIONS_H
#define FOLDCHECK_DIALECTS_LLVM_EXCEPTIONS_H

#include "oracle/step/step.h"

void exception_land(Step *step);
void exception_resume(Step *step);
void exception_type_id(Step *step);

#endif
