// The two kinds of work that a campaign gives to worker processes, and what they send back.
#ifndef FOLDCHECK_CAMPAIGN_JOBS_H
#define FOLDCHECK_CAMPAIGN_JOBS_H

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/plan.h"
#include "oracle/process/worker.h"

#include <signal.h>

typedef enum {
  SENT_PROGRAM,    // packed; the next messages are about it
  SENT_STRATEGY,   // that made it
  SENT_SIGNS,      // an array of the signs that were new in it
  SENT_IDLE_SIGNS, // those of no program in particular
  SENT_SUSPECT,    // a JSON object of suspect_to_json
  SENT_TEXT,       // of the finding that follows
  SENT_EXAMPLE,    // a JSON object of example_to_json, with a "path" if it is a new finding
  SENT_COUNTS,     // of a batch
  SENT_HARVEST,    // likewise
  SENT_FIXPOINT,   // the tool missed one
  SENT_PACE,       // the tool's
  SENT_NOTE,
  SENT_ERROR,
} Sent;

// Tries a batch. Sends programs with new signs, the suspects that no example explains, smallest
// first, and the counts.
void try_batch(Campaign *campaign, const Plan *plan, const Batch *batch);
// Reduces a suspect and sends the example, after storing it if its cause is new.
void triage_suspect(Campaign *campaign, const Plan *plan, const Batch *batch,
                    const Suspect *suspect, const volatile sig_atomic_t *hurry);

// The solver is held to an amount of work, not of time, so that verdicts are the same everywhere.
static inline CheckOptions campaign_checker(const Campaign *campaign) {
  CheckOptions options = campaign->checker;
  options.seconds = 0;
  options.resources = 50000;
  return options;
}

static inline void send_text(Sent tag, const char *text) { worker_send(tag, text, strlen(text)); }
static inline void send_program(Arena *arena, const Module *program) {
  Bytes packed = pack_program(arena, program);
  worker_send(SENT_PROGRAM, packed.items, packed.count);
}

#endif
