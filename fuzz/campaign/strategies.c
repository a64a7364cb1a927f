#include "fuzz/campaign/strategies.h"

static const struct {
  const char *name;
  double weight; // before anything is known
} strategies[STRATEGY_COUNT] = {
    [STRATEGY_FRESH] = {"fresh", 24},         [STRATEGY_MEMORY] = {"memory", 3},
    [STRATEGY_LOOPS] = {"loops", 2},          [STRATEGY_CALLS] = {"calls", 2},
    [STRATEGY_IDIOMS] = {"idioms", 6},
    [STRATEGY_COUSIN] = {"cousin", 10},       [STRATEGY_MUTANT] = {"mutant", 35},
    [STRATEGY_NEIGHBOUR] = {"neighbour", 35},
};

// No strategy dies out or takes over for its luck alone.
static const double MOST_GAIN = 3, PRIOR_KEEPERS = 3, PRIOR_PROGRAMS = 8;
enum { FADING_PROGRAMS = 60000 };

uint32_t program_cost(const Module *program) {
  enum { PER_PROGRAM = 3, PER_ACCESS = 3, LOOP_FACTOR = 5 };
  const Function *subject = program_subject(program);
  uint32_t cost = PER_PROGRAM;
  bool may_loop = false;
  for (BlockId id = 0; subject && id < subject->blocks.count; id++)
    LIST_EACH (instr, subject->blocks.items[id].instrs) {
      cost += (*instr)->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) ? PER_ACCESS : 1;
      LIST_EACH (edge, (*instr)->successors)
        may_loop |= edge->block <= id;
    }
  return may_loop ? LOOP_FACTOR * cost : cost;
}

const char *strategy_name(Strategy strategy) { return strategies[strategy].name; }

static void add_yield(Yield *total, Yield more) {
  *total = (Yield){total->made + more.made, total->changed + more.changed, total->kept + more.kept,
                   total->found + more.found, total->cost + more.cost};
}

void harvest_add(Harvest *total, const Harvest *more) {
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++)
    add_yield(&total->of[strategy], more->of[strategy]);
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
}

// A program that is not changed cannot be miscompiled, so on a loop pass the loops take over. Among
// those that are, a strategy gains by the keepers that it gives for its cost.
uint32_t strategy_weight(const Harvest *recent, Strategy strategy) {
  Yield own = recent->of[strategy];
  Yield whole = whole_of(recent);
  double expected = (double)whole.kept * (double)own.cost / (double)(whole.cost + 1);
  double gain = ((double)own.kept + PRIOR_KEEPERS) / (expected + PRIOR_KEEPERS);
  double changed = ((double)own.changed + PRIOR_PROGRAMS / 2) / ((double)own.made + PRIOR_PROGRAMS);
  return (uint32_t)(1000 * strategies[strategy].weight * MIN(MAX(gain, 1 / MOST_GAIN), MOST_GAIN) *
                    MIN(changed + 0.005, 0.4));
}
