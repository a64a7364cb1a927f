// The pairs of functions that each form of `check` takes from one chunk of input.
#ifndef FOLDCHECK_CLI_PAIRS_H
#define FOLDCHECK_CLI_PAIRS_H

#include "cli/salvage.h"

// A function and what became of it, or a global.
typedef struct {
  const char *name;
  Trial trial;
  const CheckResult *settled; // NULL unless the modules' symbols decide the verdict
  const char *file;           // NULL unless it is another than the source's
  bool is_deleted;            // the target lacks it, as its linkage allows
} Pair;
typedef LIST(Pair) Pairs;

// By name. A function that a compiler may delete needs no partner. Two files that each hold
// pairs of their own are not compared with each other.
Pairs pairs_in_two_files(Arena *arena, const Salvage *source, const Salvage *target);
// @src with @tgt, and @src_x with @tgt_x.
Pairs pairs_in_module(Arena *arena, const Salvage *source);
// Each function of a module with nothing to compare it with. The module may be NULL.
Pairs pairs_unchecked(Arena *arena, const Module *module, Why why, const char *reason);
Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites);

// These two serve whoever makes pairs in another way.
// Adds a verdict on the module if that fails and none of its functions does alone.
void pairs_blame_module(Arena *arena, Pairs *pairs, const Outcome *whole);
// Adds the verdicts on symbols, and marks the local functions that the target has deleted.
void pairs_match_symbols(Arena *arena, Pairs *pairs, const Module *source, const Module *target);

// Whether only its own module can call it, so that a compiler may rely on those calls.
bool function_is_local(const Function *function);

#endif
