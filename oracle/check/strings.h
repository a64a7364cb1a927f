// Short lists of strings as sets.
#ifndef FOLDCHECK_CHECK_STRINGS_H
#define FOLDCHECK_CHECK_STRINGS_H

#include "oracle/check/check.h"

bool strings_contain(const Strings *strings, const char *text);
// Adds those of `more` that `all` lacks.
void strings_add_new(Arena *arena, Strings *all, Strings more);

#endif
