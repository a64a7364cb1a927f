// A rewrite is a rule, or structural code in C. Both are applied, fuzzed and proved alike.
#ifndef FOLDCHECK_REWRITES_REWRITE_H
#define FOLDCHECK_REWRITES_REWRITE_H

#include "oracle/check/check.h"

typedef struct Rewrite Rewrite;
typedef struct Rule Rule;

typedef struct {
  bool changed;
  const char *crash; // NULL, or why a compiler that did the same would have died
} RewriteOutcome;

// Takes one module on which a structural rewrite is to be proved, and returns false to stop.
typedef bool (*ShapeVisitor)(void *context, const Module *shape);

struct Rewrite {
  const char *name;    // NAME, or NAME/VARIANT for a faulty form
  const char *summary; // one line
  const char *dialect; // what `fuzz` generates for it, as `--dialect` spells it
  // Rewrites every match in place, and passes over `unsupported` functions.
  RewriteOutcome (*apply)(const Rewrite *rewrite, Module *module);
  const Rule *rule; // NULL for a structural rewrite
  const char *file; // NULL for a built-in one
  uint32_t line;
  const char *unsupported; // why a pattern has no rule, and cannot be applied; else NULL

  // For a structural rewrite:
  int variant;
  // Visits every shape up to `bound`, with CONSTANT_UNKNOWN where any constant may stand.
  void (*each_shape)(const Rewrite *rewrite, ShapeVisitor visit, void *context);
  const char *bound; // such as "masks of up to 4 lanes"
  // For a lowering that may crash or leave work undone until its whole family has run: applied
  // once after the chosen rewrites, however many of them share it. May be NULL.
  RewriteOutcome (*finish)(Module *module);
};

typedef struct {
  const Rewrite *rows;
  uint32_t count;
} RewriteTable;

typedef LIST(const Rewrite *) Rewrites;

static inline bool rewrite_is_faulty(const Rewrite *rewrite) {
  return strchr(rewrite->name, '/') != NULL;
}

// Its `file` is the caller's to set.
Rewrite rewrite_of_rule(Arena *arena, const Rule *rule);

// Every built-in rewrite, faulty ones too. They last as long as the process.
const Rewrites *builtin_rewrites(void);

// Resolves a comma-separated list of names, `.rules` files and `all`. On failure returns false and
// sets `*error` to a message ready to print.
bool rewrites_load(Arena *arena, const char *list, Rewrites *rewrites, const char **error);

// Applies the rewrites in place until none matches, or one crashes. The names of those that
// changed something are added to `fired`, which may be NULL. The caller verifies the result.
RewriteOutcome rewrites_apply(const Rewrites *rewrites, Module *module, Strings *fired);

#endif
