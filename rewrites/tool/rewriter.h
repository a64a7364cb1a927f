// What is under test: an outside tool, or a list of built-in rewrites.
#ifndef FOLDCHECK_TOOL_REWRITER_H
#define FOLDCHECK_TOOL_REWRITER_H

#include "rewrites/tool/isolate.h"
#include "rewrites/tool/trial.h"

typedef struct {
  Tool tool;         // its command is NULL if the rewrites are under test
  Tool baseline;     // its command may be NULL; only faults that it lacks count
  const char *rules; // as the user listed them
  Rewrites rewrites;
  Tool lowering; // its command may be NULL (lower.h)
} Rewriter;

// The command or the list of rules, as the user gave it.
static inline const char *rewriter_name(const Rewriter *rewriter) {
  return rewriter->tool.command ? rewriter->tool.command : rewriter->rules;
}

// Returns NULL, or why the tool, the baseline or the lowering cannot be run (tool_trouble).
const char *rewriter_trouble(Arena *arena, Rewriter *rewriter, Language language);

// Returns a trial of each program's subject. A tool gets them in as few runs as can be, under
// other names unless there is only one. A program that is NULL or has no subject is left untried.
Trial *rewrite_programs(Arena *arena, Rewriter *rewriter, Module *const *programs, uint32_t count,
                        Patience patience);

#endif
