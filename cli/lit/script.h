// The directives in a test file's comments, read as lit reads them.
#ifndef FOLDCHECK_CLI_LIT_SCRIPT_H
#define FOLDCHECK_CLI_LIT_SCRIPT_H

#include "oracle/check/check.h"

typedef struct {
  Strings runs; // with what DEFINE and REDEFINE name put in
  // The expressions of REQUIRES, UNSUPPORTED and XFAIL.
  Strings required, unsupported, expected_to_fail;
  const char *error; // NULL, or why lit would refuse the file
} Script;

Script script_of(Arena *arena, const char *text);

#endif
