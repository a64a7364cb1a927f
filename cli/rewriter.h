#ifndef FOLDCHECK_CLI_REWRITER_H
#define FOLDCHECK_CLI_REWRITER_H

#include "cli/options.h"
#include "rewrites/tool/rewriter.h"

// The commands of --with, --baseline and --lower, any of which may be missing.
Rewriter rewriter_of_commands(const Options *options);
// Sets up what --with or --rules names; with neither, --lower is under test if --semantics says
// what it should do. Returns false after reporting an error, as when both or neither is given.
bool rewriter_from_options(Arena *arena, const Options *options, Rewriter *rewriter);

#endif
