// Finds functions in text by their layout alone, for where brackets cannot be trusted.
#ifndef FOLDCHECK_CLI_OUTLINE_H
#define FOLDCHECK_CLI_OUTLINE_H

#include "oracle/check/check.h"

typedef struct {
  const char *start, *end;
  uint32_t first_line, last_line; // from 1
} Extent;
typedef LIST(Extent) Outline;

Outline outline_of(Arena *arena, const char *text);
// These return NULL if there is no such function.
const Extent *outline_at_line(const Outline *outline, uint32_t line);
const Extent *outline_named(Arena *arena, const Outline *outline, const char *name);

#endif
