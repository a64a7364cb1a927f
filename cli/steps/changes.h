// Finds where a function changes along the states of its module. The states begin with the source
// and end with the target, so the changes leave no gap, whatever the tool printed in between.
#ifndef FOLDCHECK_CLI_STEPS_CHANGES_H
#define FOLDCHECK_CLI_STEPS_CHANGES_H

#include "cli/side.h"
#include "cli/steps/dumps.h"

typedef struct State {
  const Dump *dump; // NULL for the source and the target
  bool is_loaded;
  const Listing *listing; // of LLVM IR
  const Module *module;   // of MLIR; NULL if it cannot be read
  const char *digest;     // of the source or the target
  struct State *plain;    // the same without private conventions, once that is needed
} State;

typedef struct {
  Arena *arena;
  const Tool *tool;
  Language language;
  LIST(State) states;
} History;

typedef struct {
  Turn turn;
  const State *before, *after;
  Map bodies; // the other functions whose bodies are likely to matter
} Change;

typedef struct {
  LIST(Change) list;
  Strings absorbed;    // functions whose code it has taken in, and callees that are deleted
  bool calls_defined;  // it calls others that have bodies
  bool trusts_library; // a pass has given the C library's functions their attributes
} Changes;

History history_of(Arena *arena, const Tool *tool, const Side *source, const Dumps *dumps,
                   const Side *target);
Changes changes_of(History *history, const char *function);
// The bodies that would matter if the change were of that function.
Map bodies_for(Arena *arena, const Change *change, const char *function);

#endif
