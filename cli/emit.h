// `prove --emit`: rules in the forms of other tools.
#ifndef FOLDCHECK_CLI_EMIT_H
#define FOLDCHECK_CLI_EMIT_H

#include "cli/options.h"
#include "rewrites/rewrite.h"

// `seconds` is how long the proof of one may take. Of `all`, the rewrites that the form has no
// place for are passed over.
void emit_rewrites(Arena *arena, const Options *options, Rewrites rewrites, double seconds);

#endif
