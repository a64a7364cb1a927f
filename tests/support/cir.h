// ClangIR for tests: the programs in tests/cir, and the lowering.
#ifndef FOLDCHECK_TESTS_SUPPORT_CIR_H
#define FOLDCHECK_TESTS_SUPPORT_CIR_H

#include "rewrites/rewrite.h"

// A line `// expect FUNCTION ARGUMENT... => RESULT`.
typedef struct {
  const char *function;
  Strings arguments;
  const char *result; // a number, "poison" or "ub"
} Expectation;

typedef struct {
  const Module *module;
  LIST(Expectation) expectations;
} CirProgram;

// Calls `test` on each program.
void each_cir_program(void (*test)(const CirProgram *program));
// What the reference interpreter gives, spelled like Expectation.result with numbers unsigned.
const char *interpreted(const Module *module, const Expectation *expectation);
// The same spelling of a result of the expectation's function.
const char *as_unsigned(const Module *module, const Expectation *expectation, const char *result);

// Lowers a copy of the module. `crash` may be NULL, and then a crash fails the test.
Module *lowered_by(const char *rewrite_list, const Module *module, const char **crash);
// Over each function with a body and all module properties: the first fault, else the first
// undecided result, else `proved`.
CheckResult checked_lowering(const Module *source, const Module *target,
                             const CheckOptions *options);

#endif
