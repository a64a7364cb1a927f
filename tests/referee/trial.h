// One run of the referee: what was asked of it, and its counts.
#ifndef FOLDCHECK_TESTS_REFEREE_TRIAL_H
#define FOLDCHECK_TESTS_REFEREE_TRIAL_H

#include "tests/referee/checker.h"
#include "tests/referee/writer.h"

typedef struct {
  uint64_t seed;
  uint32_t first, pairs, batch;
  const char *out;
  char *const *options; // for the checker
  // By edit, and by whether the runs showed that the target does not refine the source.
  uint64_t counts[EDIT_COUNT][2][SAID_COUNT];
  uint64_t replayed, failures;
} Trial;

void judge_cell_programs(Trial *trial);
void judge_loop_programs(Trial *trial);
// `folder` holds pairs of files NAME.src.ll and NAME.tgt.ll.
void judge_damaged_steps(Trial *trial, const char *folder);

// Counts and prints a failure. Returns the path that its files start with.
const char *record_failure(Arena *arena, Trial *trial, const char *name, const char *why);
void write_text(const char *path, const char *text);
void print_counts(const Trial *trial);

#endif
