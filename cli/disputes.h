// Holds back the reports of disputed rewrites, so that they come after the rest and bury nothing.
#ifndef FOLDCHECK_CLI_DISPUTES_H
#define FOLDCHECK_CLI_DISPUTES_H

#include "oracle/check/check.h"

typedef struct {
  const char *discussion;
  Strings reports;
} Dispute;
typedef LIST(Dispute) Disputes;

void disputes_add(Arena *arena, Disputes *disputes, const char *discussion, const char *report);
// As text, each dispute has its first report in full, and the first line of the others.
const char *disputes_text(Arena *arena, const Disputes *disputes, bool is_json);

#endif
