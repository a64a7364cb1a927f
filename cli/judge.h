// Checks the pairs of one chunk in worker processes, and reports their verdicts in order.
#ifndef FOLDCHECK_CLI_JUDGE_H
#define FOLDCHECK_CLI_JUDGE_H

#include "cli/known.h"
#include "cli/options.h"
#include "cli/pairs.h"

typedef struct {
  const Options *options;
  const Rewriter *rewriter;
  const Known *known;
  const char *file;
  const char *command; // to name with each verdict; NULL if --with has said it
  Pairs pairs;
} Docket;

void judge_pairs(Docket *docket);

#endif
