// Proved rules as the C++ of a pass plugin for LLVM or MLIR, with its tests.
//
// A fold fires where the rewriter would fire its rule, and only at the types that the proof covers.
#ifndef FOLDCHECK_REWRITES_EMIT_EMIT_H
#define FOLDCHECK_REWRITES_EMIT_EMIT_H

#include "rewrites/prove/prove.h"

typedef struct {
  const Rule *rule;
  const char *name;  // in C++
  const char *bound; // the widths that are proved, as in Proof; NULL for all
  const char *code;
} Fold;
typedef LIST(Fold) Folds;

// Names a fold for the rule, unlike any of the others.
const char *fold_name(Arena *arena, const Rule *rule, Folds others);
// Fills in `bound` and `code`, given a proof that is `proved` or `bounded`. Returns NULL, or why
// the rule cannot be written. Calls Z3.
const char *fold_write(Arena *arena, Fold *fold, const Proof *proof, const CheckOptions *options);

// The folds are all for LLVM or all for MLIR. The source ends with the tests.
const char *plugin_source(Arena *arena, Folds folds);
// A lit test, with a function where each fold fires and some where it must not.
const char *plugin_tests(Arena *arena, Folds folds);

bool fold_covers_width(const Fold *fold, uint32_t width);

#endif
