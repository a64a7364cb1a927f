// What is shown only on a terminal: colour, and a line of progress on standard error.
#ifndef FOLDCHECK_CLI_TERMINAL_H
#define FOLDCHECK_CLI_TERMINAL_H

#include "oracle/check/check.h"

// The verdict's name, coloured if standard output is a terminal and NO_COLOR is not set.
const char *coloured_verdict(Arena *arena, Verdict verdict);
// Spells control characters \XX, so that a name can neither break a line nor steer a terminal.
const char *printable_name(Arena *arena, const char *name);

// Whether to call progress_show now. It is never so in the first second.
bool progress_is_due(void);
void progress_show(const char *line);
// Call before printing anything else.
void progress_clear(void);

#endif
