// How the programs of a batch are shared among the ways of making them: by what each has yielded.
#ifndef FOLDCHECK_CAMPAIGN_STRATEGIES_H
#define FOLDCHECK_CAMPAIGN_STRATEGIES_H

#include "fuzz/generate/generate.h"

typedef struct {
  uint64_t made, changed, kept, found;
  uint64_t cost; // of those made
} Yield;

typedef struct {
  Yield of[STRATEGY_COUNT];
} Harvest;

// Roughly the time that it takes to rewrite and check, in no unit. It is the same on every run.
uint32_t program_cost(const Module *program);

const char *strategy_name(Strategy strategy);
void harvest_add(Harvest *total, const Harvest *more);
// Lets the past count for less, so that the weights follow the campaign.
void harvest_fade(Harvest *harvest);
uint32_t strategy_weight(const Harvest *recent, Strategy strategy);

#endif
