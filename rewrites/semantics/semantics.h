// Semantics files, which define a dialect's operations in terms of known ones (docs/dialects.md).
#ifndef FOLDCHECK_REWRITES_SEMANTICS_SEMANTICS_H
#define FOLDCHECK_REWRITES_SEMANTICS_SEMANTICS_H

#include "oracle/ir/op.h"

// Each adds dialects to the table of operations, for the rest of the process. It returns NULL, or
// a message ready to print; dialects that come before the fault stay defined.
const char *semantics_load(const char *paths); // separated by commas
const char *semantics_parse(const char *file, const char *text, size_t size);

#endif
