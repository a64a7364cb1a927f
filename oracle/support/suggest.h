#ifndef FOLDCHECK_SUPPORT_SUGGEST_H
#define FOLDCHECK_SUPPORT_SUGGEST_H

#include "oracle/support/list.h"

// "; did you mean PREFIXNAME?" for the name nearest to a mistyped one, or nothing if none is near.
const char *suggestion(Arena *arena, const char *typed, const char *const *names, uint32_t count,
                       const char *prefix);

#endif
