// The table of steps by pass, and the commonest reasons for those that were not decided.
#ifndef FOLDCHECK_CLI_STEPS_PASS_TABLE_H
#define FOLDCHECK_CLI_STEPS_PASS_TABLE_H

#include "oracle/check/check.h"

typedef struct {
  const char *name; // of a pass, or a reason
  uint64_t total, verdicts[VERDICT_COUNT];
} Row;

typedef struct {
  Map by_name;
  LIST(Row *) list;
} Rows;

typedef struct {
  Rows passes, reasons;
  Row all;
} PassTable;

void pass_table_add(Arena *arena, PassTable *table, const char *pass, Verdict verdict,
                    const char *reason);
// Empty if there were no steps.
const char *pass_table_text(Arena *arena, PassTable *table);

#endif
