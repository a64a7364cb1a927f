// The pairs of functions that each form of `check` takes from one chunk of input.
#ifndef FOLDCHECK_CLI_PAIRS_H
#define FOLDCHECK_CLI_PAIRS_H

#include "cli/input.h"
#include "fuzz/tool/rewriter.h"

typedef struct {
  const char *name;
  const Function *source; // may be NULL if there is no target
  const Function *target; // NULL if `failure` says why there is none
  Outcome failure;
} Pair;
typedef LIST(Pair) Pairs;

Pairs pairs_by_name(Arena *arena, const Module *source, const Module *target);
// @src with @tgt, and @src_x with @tgt_x.
Pairs pairs_in_module(Arena *arena, const Module *module);
Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites);
// `source` was read from `chunk`. There are none if the tool cannot be used, which is reported.
Pairs pairs_by_tool(Arena *arena, const Chunk *chunk, const Module *source, Tool *tool);

#endif
