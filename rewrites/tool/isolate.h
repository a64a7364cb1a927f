// Finds the functions of a module on which a tool fails, and has it rewrite all the others.
#ifndef FOLDCHECK_TOOL_ISOLATE_H
#define FOLDCHECK_TOOL_ISOLATE_H

#include "rewrites/tool/stack.h"
#include "rewrites/tool/tool.h"

typedef LIST(const Function *) Functions;

Functions module_definitions(Arena *arena, const Module *module);

// A failure on several subjects that none of them causes alone.
typedef struct {
  const char *input; // NULL if there was none
  Outcome outcome;
} JointFailure;

// After so many runs, or so many subjects at fault, the rest are OUTCOME_UNTRIED. 0 is no limit.
typedef struct {
  uint32_t runs, faults;
  // Crashes that are not wanted. They count as no fault, and are traced no further than to
  // `familiar_span` subjects, which are left untried.
  Stacks familiar;
  uint32_t familiar_span;
  bool hangs_are_familiar;
  bool subjects_are_alike; // so that the tool's pace tells how long several of them should take
  JointFailure *joint;     // NULL, or where to note the first
} Patience;

typedef struct {
  Tool *tool;
  const Module *module;
  Functions subjects; // any other function or global is in every run
  // What the tool made of the whole module, if it has been run already.
  const Outcome *whole;
  Patience patience;
} Isolation;

// Returns the outcome for each subject. A failure is that of a run on the one subject, with only
// what it refers to; it may be that the whole fails and no subject does.
Outcome *isolate_failures(Arena *arena, const Isolation *isolation);

#endif
