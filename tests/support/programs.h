// Reading, running and checking programs written out in tests. Each fails the test on bad IR.
#ifndef FOLDCHECK_TESTS_SUPPORT_PROGRAMS_H
#define FOLDCHECK_TESTS_SUPPORT_PROGRAMS_H

#include "oracle/check/check.h"

Module *parsed(Language language, const char *text);
const char *printed(const Module *module);

// Checks @src against @tgt, with undef inputs and ten seconds if `options` is NULL.
CheckResult checked(Language language, const char *text, const CheckOptions *options);
// The same, and fails the test unless the verdict is the expected one.
CheckResult assert_verdict(Verdict expected, Language language, const char *text,
                           const CheckOptions *options);

// Runs the first function that has a body on arguments separated by spaces. Returns its results
// separated by spaces, or "ub".
const char *ran(const Module *module, const char *arguments);

#endif
