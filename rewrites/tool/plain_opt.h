// Which commands may be run on the word of a file, such as a RUN line or a downloaded finding.
#ifndef FOLDCHECK_TOOL_PLAIN_OPT_H
#define FOLDCHECK_TOOL_PLAIN_OPT_H

#include "oracle/check/check.h"

// Whether it is `opt` or `NAME-opt`, perhaps with a version and a folder.
bool names_an_opt(const char *program);

// Returns NULL if the words call an `opt` on PATH in a way that loads no code, starts no program
// and names no file; and else what stands against that. `input` is the IR that it would be given.
const char *why_not_plain_opt(Arena *arena, Strings words, const char *input);

#endif
