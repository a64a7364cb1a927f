#ifndef FOLDCHECK_CLI_REWRITER_H
#define FOLDCHECK_CLI_REWRITER_H

#include "cli/options.h"
#include "fuzz/tool/rewriter.h"

// Sets up what --with or --rules names. Returns false after reporting an error, as when both or
// neither is given.
bool rewriter_from_options(Arena *arena, const Options *options, Rewriter *rewriter);

#endif
