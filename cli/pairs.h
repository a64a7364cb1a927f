// The pairs of functions that each form of `check` takes from one chunk of input.
#ifndef FOLDCHECK_CLI_PAIRS_H
#define FOLDCHECK_CLI_PAIRS_H

#include "cli/input.h"
#include "fuzz/tool/rewriter.h"

// A function and what became of it, or a global.
typedef struct {
  const char *name;
  Trial trial;
  const CheckResult *settled; // NULL unless the modules' symbols decide the verdict
} Pair;
typedef LIST(Pair) Pairs;

// By name. Only the target may have local functions with no partner.
Pairs pairs_in_two_files(Arena *arena, const Module *source, const Module *target);
// @src with @tgt, and @src_x with @tgt_x.
Pairs pairs_in_module(Arena *arena, const Module *module);
Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites);
// `source` was read from `chunk`. There are none if the tool cannot be used, which is reported.
Pairs pairs_by_tool(Arena *arena, const Chunk *chunk, const Module *source, Tool *tool);
// The same, but only those on which the tool differs from the baseline.
Pairs pairs_against_baseline(Arena *arena, const Chunk *chunk, const Module *source,
                             Rewriter *rewriter);

#endif
