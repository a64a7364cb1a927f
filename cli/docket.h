// The pairs of one chunk, with all that is needed to decide and report them.
#ifndef FOLDCHECK_CLI_DOCKET_H
#define FOLDCHECK_CLI_DOCKET_H

#include "cli/hearing.h"
#include "cli/known.h"
#include "cli/pairs.h"
#include "cli/side.h"

typedef struct {
  const Options *options;
  const Rewriter *rewriter;
  const Known *known;
  const char *file;
  const char *command; // to name with each verdict; NULL if --with has said it
  Pairs pairs;
  const Chunk *input; // what the tool was given
  Side source, target, baseline;
  Map places; // of functions in their source files
} Docket;

// A step in the chain of a function. It is zeroed for a verdict on the whole, and has only a count
// for one on all the steps.
typedef struct {
  const char *pass;
  uint32_t number, count;
} StepPlace;

void docket_report(Arena *arena, const Docket *docket, const Pair *pair, CheckResult result,
                   StepPlace place);
// A fault's report is the one that its worker made.
void docket_report_ruling(const Docket *docket, const Pair *pair, const Ruling *ruling,
                          StepPlace place);

// Decides each pair in one step, with so much solver time. `take` gets the rulings in order.
void docket_decide(Arena *arena, Docket *docket, Pairs pairs, double seconds, void *context,
                   void (*take)(void *context, uint32_t index, const Ruling *ruling));
// Decides them so, and reports them.
void docket_judge(Arena *arena, Docket *docket);

#endif
