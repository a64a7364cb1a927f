// Keepers on disk, between runs: FOLDER/DIALECT/NAME holds one packed program.
#ifndef FOLDCHECK_CAMPAIGN_CORPUS_H
#define FOLDCHECK_CAMPAIGN_CORPUS_H

#include "fuzz/campaign/plan.h"

// Makes the folders, and adds their programs to the plan. Files that hold none are passed over.
// This and corpus_save return NULL, or a message that says what failed.
const char *corpus_load(Plan *plan, const char *folder);
// Learns the blocks that the loaded programs reach, until clock_seconds passes the deadline.
void corpus_trace(Plan *plan, const Tool *tool, double deadline);
// Does nothing if the corpus has a program for that sign, so it grows only with what is new.
const char *corpus_save(const Plan *plan, const char *folder, uint32_t ground, uint64_t sign,
                        Bytes packed);

#endif
