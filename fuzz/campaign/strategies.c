#include "fuzz/campaign/strategies.h"

#include <math.h>

// The share of the time that each gets, and the cost of its programs, before anything is known.
static const struct {
  const char *name;
  double share, cost;
} strategies[STRATEGY_COUNT] = {
    [STRATEGY_FRESH] = {"fresh", 16, 8},          [STRATEGY_MEMORY] = {"memory", 4, 25},
    [STRATEGY_LOOPS] = {"loops", 6, 200},         [STRATEGY_CALLS] = {"calls", 3, 35},
    [STRATEGY_IDIOMS] = {"idioms", 8, 10},        [STRATEGY_SKETCHES] = {"sketches", 14, 50},
    [STRATEGY_COUSIN] = {"cousin", 6, 10},        [STRATEGY_MUTANT] = {"mutant", 35, 15},
    [STRATEGY_NEIGHBOUR] = {"neighbour", 30, 15},
};

// No strategy dies out or takes over for its luck alone.
static const double MOST_GAIN = 6, PRIOR_KEEPERS = 3, PRIOR_PROGRAMS = 8;
static const double MOST_GAIN_OF_CHOICE = 3, PRIOR_KEEPERS_OF_CHOICE = 20;
// A pass with few folds changes few new programs, but only those lead to its other folds.
static const double EXPLORATION = 0.15, ENOUGH_CHANGED = 0.4;
static const double ENOUGH_OF_SKETCH = 0.15, MOST_SKIPPED = 0.97;
enum { FADING_PROGRAMS = 60000 };

static uint32_t function_cost(const Function *function) {
  enum { PER_ACCESS = 3, LOOP_FACTOR = 5 };
  uint32_t cost = 0;
  bool may_loop = false;
  for (BlockId id = 0; id < function->blocks.count; id++)
    LIST_EACH (instr, function->blocks.items[id].instrs) {
      cost += (*instr)->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) ? PER_ACCESS : 1;
      LIST_EACH (edge, (*instr)->successors)
        may_loop |= edge->block <= id;
    }
  return may_loop ? LOOP_FACTOR * cost : cost;
}

uint32_t program_cost(const Module *program) {
  enum { PER_PROGRAM = 3 };
  uint32_t cost = PER_PROGRAM;
  LIST_EACH (function, program->functions)
    cost += function_cost(*function);
  return cost;
}

const char *strategy_name(Strategy strategy) { return strategies[strategy].name; }

static void add_yield(Yield *total, Yield more) {
  *total = (Yield){total->made + more.made, total->changed + more.changed, total->kept + more.kept,
                   total->found + more.found, total->cost + more.cost};
}

void harvest_add(Harvest *total, const Harvest *more) {
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++)
    add_yield(&total->of[strategy], more->of[strategy]);
  for (uint32_t sketch = 0; sketch < MOST_SKETCHES; sketch++)
    add_yield(&total->of_sketch[sketch], more->of_sketch[sketch]);
  for (Chance chance = 0; chance < CHANCE_COUNT; chance++)
    for (int way = 0; way < 2; way++) {
      total->of_choice[chance][way].cost += more->of_choice[chance][way].cost;
      total->of_choice[chance][way].kept += more->of_choice[chance][way].kept;
    }
}

void harvest_note(Harvest *harvest, const Origin *origin, uint32_t cost, bool is_new) {
  add_yield(&harvest->of[origin->strategy], (Yield){.made = 1, .cost = cost});
  if (origin->answers.sketch)
    harvest->of_sketch[origin->answers.sketch - 1].made++;
  for (Chance chance = 0; chance < CHANCE_COUNT; chance++)
    for (int way = 0; way < 2; way++)
      if (origin->answers.ways[chance] >> way & 1) {
        harvest->of_choice[chance][way].cost += cost;
        harvest->of_choice[chance][way].kept += is_new;
      }
}

void harvest_note_change(Harvest *harvest, const Origin *origin) {
  harvest->of[origin->strategy].changed++;
  if (origin->answers.sketch)
    harvest->of_sketch[origin->answers.sketch - 1].changed++;
}

static Yield whole_of(const Harvest *harvest) {
  Yield whole = {0};
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++)
    add_yield(&whole, harvest->of[strategy]);
  return whole;
}

void harvest_fade(Harvest *harvest) {
  if (whole_of(harvest).made < FADING_PROGRAMS)
    return;
  for (Yield *yield = harvest->of; yield < harvest->of + STRATEGY_COUNT; yield++)
    *yield = (Yield){yield->made / 2, yield->changed / 2, yield->kept / 2, yield->found / 2,
                     yield->cost / 2};
  for (Chance chance = 0; chance < CHANCE_COUNT; chance++)
    for (Payoff *way = harvest->of_choice[chance]; way < harvest->of_choice[chance] + 2; way++)
      *way = (Payoff){way->cost / 2, way->kept / 2};
}

// A program that is not changed cannot be miscompiled, so on a loop pass the loops take over. Among
// those that are, a strategy gains by the keepers that it gives for its cost. Neighbours and
// sketches never lose by that, since they are made to find faults in code that is already reached.
uint32_t strategy_weight(const Harvest *recent, Strategy strategy) {
  Yield own = recent->of[strategy];
  Yield whole = whole_of(recent);
  double expected = (double)whole.kept * (double)own.cost / (double)(whole.cost + 1);
  double gain = ((double)own.kept + PRIOR_KEEPERS) / (expected + PRIOR_KEEPERS);
  double changed = ((double)own.changed + PRIOR_PROGRAMS / 2) / ((double)own.made + PRIOR_PROGRAMS);
  bool seeks_faults = strategy == STRATEGY_NEIGHBOUR || strategy == STRATEGY_SKETCHES;
  gain = MIN(MAX(gain, seeks_faults ? 1 : 1 / MOST_GAIN), MOST_GAIN);
  double cost = ((double)own.cost + PRIOR_PROGRAMS * strategies[strategy].cost) /
                ((double)own.made + PRIOR_PROGRAMS);
  return (uint32_t)(100000 * strategies[strategy].share * gain *
                    MIN(changed + EXPLORATION, ENOUGH_CHANGED) / cost);
}

// One pass acts on few of the sketches.
static uint8_t skipped_percent(Yield sketch) {
  double changed = ((double)sketch.changed + 0.5) / ((double)sketch.made + 1);
  return (uint8_t)(100 * MIN(MAX(1 - changed / ENOUGH_OF_SKETCH, 0), MOST_SKIPPED));
}

// The odds of a choice are multiplied by how much more its programs yield than those without it.
Chances adapted_chances(const Harvest *recent) {
  Chances chances;
  for (uint32_t sketch = 0; sketch < MOST_SKETCHES; sketch++)
    chances.sketch_skipped[sketch] = skipped_percent(recent->of_sketch[sketch]);
  for (Chance chance = 0; chance < CHANCE_COUNT; chance++) {
    const Payoff *ways = recent->of_choice[chance];
    double rate = (double)(ways[0].kept + ways[1].kept) / (double)(ways[0].cost + ways[1].cost + 1);
    double gains[2];
    for (int way = 0; way < 2; way++)
      gains[way] = ((double)ways[way].kept + PRIOR_KEEPERS_OF_CHOICE) /
                   (rate * (double)ways[way].cost + PRIOR_KEEPERS_OF_CHOICE);
    double usual = usual_chances.percent[chance];
    double taken =
        usual * MIN(MAX(gains[1] / gains[0], 1 / MOST_GAIN_OF_CHOICE), MOST_GAIN_OF_CHOICE);
    chances.percent[chance] = (uint8_t)lround(100 * taken / (taken + 100 - usual));
  }
  return chances;
}
