// A result of the checker, for people.
#ifndef FOLDCHECK_REPORT_REPORT_H
#define FOLDCHECK_REPORT_REPORT_H

#include "oracle/check/check.h"

// The verdict's detail on one line, such as "the target returns another value"; may be NULL.
const char *result_headline(Arena *arena, const CheckResult *result);
const char *module_text(Arena *arena, const Module *module);
// A function with all that it refers to, as IR.
const char *function_text(Arena *arena, const Function *function);
// Both programs, either of which may be NULL. Then, for `wrong`, the input and on each side every
// intermediate value, where poison and undefined behaviour first arose, and the outcome.
void explain_fault(FILE *out, const Function *source, const Function *target,
                   const CheckResult *result);

#endif
