#ifndef FOLDCHECK_CLI_SUGGEST_H
#define FOLDCHECK_CLI_SUGGEST_H

#include "oracle/check/check.h"

// "; did you mean PREFIXNAME?" for the name nearest to a mistyped one, or nothing if none is near.
const char *suggestion(Arena *arena, const char *typed, const Strings *names, const char *prefix);

#endif
