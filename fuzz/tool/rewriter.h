// What is under test: an outside tool, or a list of built-in rewrites.
#ifndef FOLDCHECK_TOOL_REWRITER_H
#define FOLDCHECK_TOOL_REWRITER_H

#include "fuzz/tool/tool.h"
#include "rewrites/rewrite.h"

typedef struct {
  Tool tool;         // its command is NULL if the rewrites are under test
  const char *rules; // as the user listed them
  Rewrites rewrites;
} Rewriter;

// Applies the rewrites to a copy of the module, and verifies the result.
Outcome apply_rewrites(Arena *arena, const Rewrites *rewrites, const Module *module);

#endif
