// What a campaign knows, and how it learns from what its jobs send back.
#ifndef FOLDCHECK_CAMPAIGN_LEDGER_H
#define FOLDCHECK_CAMPAIGN_LEDGER_H

#include "fuzz/campaign/jobs.h"

typedef struct {
  Campaign *campaign;
  Progress *progress;
  Plan plan;
  const char *error; // NULL, or what must end the campaign
  uint64_t doubts;   // suspects that were reduced though they are like a known cause
  // From the batch that is being merged.
  Arena arena;
  LIST(Suspect) suspects;
  uint32_t suspects_taken;
  LIST(Strategy) origins; // of the suspects
  Bytes program;          // the last one sent
  const char *text;       // likewise
  Strategy strategy;      // likewise
} Ledger;

// Chooses the dialects, and loads the corpus and the known findings. May set the error.
void ledger_open(Ledger *ledger, Arena *arena, Campaign *campaign, Progress *progress);
void ledger_close(Ledger *ledger);

// Takes the messages that need not wait for their batch's turn, and says whether this was one.
bool ledger_take_at_once(Ledger *ledger, Message message);
// Takes any other message of a batch, or of the triage of its suspects, in order of batches.
void ledger_take(Ledger *ledger, const Batch *batch, Message message);
// The next of the batch's suspects that is worth reducing. NULL ends the batch.
const Suspect *ledger_next_suspect(Ledger *ledger, const Batch *batch, bool only_certain);

#endif
