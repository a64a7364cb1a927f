// A run of the fuzzer: generate, rewrite, check, reduce and keep.
#ifndef FOLDCHECK_CAMPAIGN_CAMPAIGN_H
#define FOLDCHECK_CAMPAIGN_CAMPAIGN_H

#include "fuzz/campaign/dialects.h"
#include "fuzz/campaign/strategies.h"

#include <jansson.h>

typedef struct {
  uint64_t programs, changed;
  uint64_t passed_over;             // since they would most likely stop the tool in a known way
  uint64_t verdicts[VERDICT_COUNT]; // on those that were changed, or that the rewriter failed on
  uint64_t disputed;                // of the wrong ones, which make no findings
} Counts;

typedef struct {
  Counts counts;
  Harvest harvest;
  bool has_coverage;
  uint32_t blocks;   // of the tool that were reached, if it has
  uint32_t findings; // new ones
  uint32_t known;    // from earlier runs
  double seconds;
  bool was_interrupted;
} Progress;

typedef struct {
  Rewriter rewriter;
  CheckOptions checker;
  Aim aim;
  uint64_t seed;
  uint64_t count;         // for all shards together; 0 for no limit
  double seconds;         // 0 for no limit
  uint32_t shard, shards; // the first is less than the second
  uint32_t jobs, megabytes;
  const char *out;
  const char *corpus, *semantics; // may be NULL
  Strings known;                  // folders of findings

  void *context;
  void (*on_progress)(void *context, const Progress *progress);
  // Gets a new finding as JSON and as text.
  void (*on_finding)(void *context, Verdict verdict, json_t *record, const char *text);
  void (*on_note)(void *context, const char *text);
} Campaign;

// Runs until the count or the time is reached, or SIGINT or SIGTERM comes. Returns NULL, or the
// error that ended it. It starts workers, so the rules of process/worker.h hold.
const char *campaign_run(Arena *arena, Campaign *campaign, Progress *progress);

#endif
