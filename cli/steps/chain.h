// The verdict on each pass that changed a function.
#ifndef FOLDCHECK_CLI_STEPS_CHAIN_H
#define FOLDCHECK_CLI_STEPS_CHAIN_H

#include "cli/docket.h"
#include "cli/steps/dumps.h"

typedef struct {
  const char *pass;
  Ruling ruling;
} PassStep;

typedef struct {
  const char *name;
  LIST(PassStep) steps; // none if the function never changed, or the tool would not show its passes
  Strings absorbed;     // functions whose code it has taken in, and callees that are deleted
  Strings assumes;
  const char *failure; // NULL, or why the tool would not show its passes
} Chain;

// The chains of one module through one tool. Fill in the first group.
typedef struct {
  Arena *arena;
  Docket *docket;
  const Tool *tool;
  Side *target;
  bool is_counted; // its steps go into the table by pass

  Dumper dumper;
  const char *failure; // NULL, or why the tool is not asked for dumps again
  Map chains_by_name;
  LIST(const Chain *) chains;
} Walk;

// Works out the chain unless that has been done. Those of the first few `upcoming` functions come
// with it, since one run of the tool serves them all.
const Chain *walk_chain(Walk *walk, const char *name, Strings upcoming);
// The step at which the chain is weakest; NULL if it has none.
const PassStep *weakest_step(const Chain *chain);
StepPlace step_place(const Chain *chain, const PassStep *step);

#endif
