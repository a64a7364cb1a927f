// Collects what is printed to a stream as a string in an arena.
#ifndef FOLDCHECK_SUPPORT_TEXT_H
#define FOLDCHECK_SUPPORT_TEXT_H

#include "oracle/support/arena.h"

#include <stdio.h>

typedef struct {
  FILE *stream;
  char *bytes;
  size_t size; // stays valid after text_finish
} Text;

// Returns the stream to print to. `text` must not move until text_finish.
FILE *text_begin(Text *text);
char *text_finish(Text *text, Arena *arena);

#endif
