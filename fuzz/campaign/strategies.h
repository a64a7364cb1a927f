// How a campaign adapts the share of each way of making programs, and the chance of each choice in
// them, to what they have yielded.
#ifndef FOLDCHECK_CAMPAIGN_STRATEGIES_H
#define FOLDCHECK_CAMPAIGN_STRATEGIES_H

#include "fuzz/generate/generate.h"

typedef struct {
  uint64_t made, changed, kept, found;
  uint64_t cost; // of those made
} Yield;

// Of the programs in which a choice went one way.
typedef struct {
  uint64_t cost, kept;
} Payoff;

typedef struct {
  Yield of[STRATEGY_COUNT];
  Payoff of_choice[CHANCE_COUNT][2];
  Yield of_sketch[MOST_SKETCHES]; // made and changed alone, which do not fade
} Harvest;

// How a program was made.
typedef struct {
  Strategy strategy;
  Answers answers;
} Origin;

// Roughly the time that it takes to rewrite and check, in no unit. It is the same on every run.
uint32_t program_cost(const Module *program);

const char *strategy_name(Strategy strategy);
// A program that is new counts for its choices, though another batch may get to keep its like.
void harvest_note(Harvest *harvest, const Origin *origin, uint32_t cost, bool is_new);
void harvest_note_change(Harvest *harvest, const Origin *origin);
void harvest_add(Harvest *total, const Harvest *more);
// Lets the past count for less, so that the weights follow the campaign.
void harvest_fade(Harvest *harvest);
// In proportion to the programs that it is to make.
uint32_t strategy_weight(const Harvest *recent, Strategy strategy);
Chances adapted_chances(const Harvest *recent);

#endif
