#include "cli/steps/stepwise.h"

#include "cli/steps/chain.h"
#include "cli/steps/decide.h"

static const double QUICK_SECONDS = 1;

typedef struct {
  Arena *arena;
  Docket *docket;
  Walk walk, baseline;
  Ruling *wholes;   // the quick verdict on each pair, or NULL if none was sought
  Strings upcoming; // the functions whose chains are wanted, from the one whose turn it is
  Map reported;
} Judge;

bool wants_steps(Arena *arena, const Docket *docket) {
  const Tool *tool = &docket->rewriter->tool;
  if (!docket->input || !docket->target.bytes ||
      docket->source.module->language != docket->target.module->language ||
      !tool_shows_passes(arena, tool))
    return false;
  return docket->options->each_pass || tool->is_clang ||
         tool_has_several_passes(arena, tool, docket->input->language);
}

static void keep_ruling(void *rulings, uint32_t index, const Ruling *ruling) {
  ((Ruling *)rulings)[index] = *ruling;
}

// A fault of the whole is traced to its pass too.
static bool wants_chain(const Judge *judge, uint32_t index) {
  const Pair *pair = &judge->docket->pairs.items[index];
  if (pair->is_deleted)
    return !judge->wholes;
  if (pair->settled || !pair->trial.target || pair->trial.lowered)
    return false;
  const CheckResult *whole = judge->wholes ? &judge->wholes[index].result : NULL;
  return !whole || whole->verdict == VERDICT_WRONG ||
         (verdict_is_undecided(whole->verdict) && whole->why != WHY_BASELINE);
}

static bool baseline_fails_too(Judge *judge, const Chain *chain, const PassStep *step) {
  if (!judge->baseline.target->bytes || !verdict_is_fault(step->ruling.result.verdict) ||
      !tool_shows_passes(judge->arena, judge->baseline.tool))
    return false;
  LIST_EACH (old, walk_chain(&judge->baseline, chain->name, (Strings){0})->steps)
    if (old->ruling.result.verdict == step->ruling.result.verdict &&
        strcmp(old->pass, step->pass) == 0)
      return true;
  return false;
}

static void report_each_step(Judge *judge, const Pair *pair, const Chain *chain) {
  LIST_EACH (step, chain->steps) {
    Ruling ruling = step->ruling;
    LIST_UNSHARE(judge->arena, ruling.result.assumes);
    if (!verdict_is_undecided(ruling.result.verdict))
      strings_add_new(judge->arena, &ruling.result.assumes, chain->assumes);
    if (baseline_fails_too(judge, chain, step))
      report_tally(TALLY_OLD_FAULT, 1);
    else
      docket_report_ruling(judge->docket, pair, &ruling, step_place(chain, step));
  }
}

// It stands for the steps of a function that was taken in, if the tool would not show them.
static const PassStep *unseen_step(Arena *arena, const Chain *chain) {
  const char *reason = arena_format(arena, "its steps are not checked, since %s", chain->failure);
  return ARENA_COPY(
      arena, (&(PassStep){.ruling.result = {VERDICT_UNKNOWN, reason, .why = WHY_TOOL_FAILED}}), 1);
}

// What a function has taken in was compiled by steps of its own, so their verdicts count too. A
// fault there is no counterexample here.
static void weigh_absorbed(Judge *judge, const Chain *chain, Ruling *joined, StepPlace *place) {
  Arena *arena = judge->arena;
  Strings names = {0};
  LIST_PUSH(arena, names, chain->name);
  for (uint32_t i = 0; i < names.count; i++) {
    Strings rest = {names.items + i, names.count - i};
    const Chain *other =
        walk_chain(&judge->walk, names.items[i], judge->wholes ? rest : judge->upcoming);
    strings_add_new(arena, &names, other->absorbed);
    strings_add_new(arena, &joined->result.assumes, other->assumes);
    LIST_EACH (step, other->steps)
      strings_add_new(arena, &joined->result.assumes, step->ruling.result.assumes);
    const PassStep *step = i ? weakest_step(other) : NULL;
    if (other->failure)
      step = unseen_step(arena, other);
    if (!step)
      continue;
    CheckResult result = step->ruling.result;
    if (verdict_is_fault(result.verdict))
      result = (CheckResult){VERDICT_UNKNOWN, "the pass gets it wrong", .why = WHY_CALLEE};
    if (result_weakness(&result) <= result_weakness(&joined->result))
      continue;
    result.reason = arena_format(arena, "in @%s, which it takes in: %s", other->name,
                                 result.reason ? result.reason : verdict_name(result.verdict));
    result.assumes = joined->result.assumes;
    joined->result = result;
    *place = (StepPlace){step->pass, 0, chain->steps.count};
  }
}

// A fault that --known lists must hide no other.
static uint32_t urgency(const PassStep *step) {
  return report_is_of_known_fault(step->ruling.report) ? 0 : result_weakness(&step->ruling.result);
}

// Returns NULL if there are faults, and the baseline has them all.
static const PassStep *deciding_step(Judge *judge, const Chain *chain) {
  const PassStep *weakest = weakest_step(chain);
  if (!verdict_is_fault(weakest->ruling.result.verdict))
    return weakest;
  const PassStep *chosen = NULL;
  LIST_EACH (step, chain->steps)
    if (verdict_is_fault(step->ruling.result.verdict) &&
        (!chosen || urgency(step) > urgency(chosen)) && !baseline_fails_too(judge, chain, step))
      chosen = step;
  return chosen;
}

static Ruling join(Judge *judge, const Chain *chain, StepPlace *place) {
  const PassStep *step = deciding_step(judge, chain);
  if (!step)
    return (Ruling){{VERDICT_UNKNOWN, .why = WHY_BASELINE}};
  Ruling joined = step->ruling;
  *place = result_weakness(&joined.result) ? step_place(chain, step)
                                           : (StepPlace){.count = chain->steps.count};
  if (verdict_is_fault(joined.result.verdict))
    return joined;
  joined.result.assumes = (Strings){0};
  weigh_absorbed(judge, chain, &joined, place);
  if (verdict_is_undecided(joined.result.verdict))
    joined.result.assumes.count = 0;
  return joined;
}

static Ruling decide_whole(const Judge *judge, Pair *pair) {
  Ruling ruling;
  docket_decide(judge->arena, judge->docket, (Pairs){pair, 1}, judge->docket->options->timeout,
                &ruling, keep_ruling);
  return ruling;
}

static bool was_hurried(const Judge *judge, const Ruling *whole) {
  Why why = whole->result.why;
  return judge->docket->options->timeout > QUICK_SECONDS &&
         (why == WHY_TIMEOUT || why == WHY_UNDEF);
}

static void judge_pair(Judge *judge, uint32_t index) {
  Docket *docket = judge->docket;
  Pair *pair = &docket->pairs.items[index];
  const Chain *chain =
      wants_chain(judge, index) ? walk_chain(&judge->walk, pair->name, judge->upcoming) : NULL;
  Ruling *whole = judge->wholes ? &judge->wholes[index] : NULL;
  bool has_steps = chain && chain->steps.count;
  if (pair->is_deleted && !has_steps)
    return;
  if (has_steps)
    map_put_name(judge->arena, &judge->reported, pair->name, pair);
  if (has_steps && docket->options->each_pass) {
    report_each_step(judge, pair, chain);
    return;
  }
  StepPlace place = {0};
  Ruling ruling = has_steps ? join(judge, chain, &place)
                  : whole   ? *whole
                            : decide_whole(judge, pair);
  bool is_open = ruling.result.why != WHY_BASELINE &&
                 (verdict_is_undecided(ruling.result.verdict) || !has_steps);
  if (whole && is_open && was_hurried(judge, whole))
    *whole = decide_whole(judge, pair);
  // A counterexample to the whole stands, unless a step explains it.
  if (whole && (!has_steps || (is_open && !verdict_is_undecided(whole->result.verdict)) ||
                (verdict_is_fault(whole->result.verdict) &&
                 result_weakness(&whole->result) > result_weakness(&ruling.result))))
    docket_report_ruling(docket, pair, whole, (StepPlace){0});
  else
    docket_report_ruling(docket, pair, &ruling, place);
}

static void walk_absorbed(Judge *judge, const char *name, Strings upcoming) {
  const Chain *chain = walk_chain(&judge->walk, name, upcoming);
  if (!chain->failure || !judge->docket->options->each_pass || map_get_name(&judge->reported, name))
    return;
  map_put_name(judge->arena, &judge->reported, name, chain);
  docket_report(judge->arena, judge->docket, &(Pair){name},
                unseen_step(judge->arena, chain)->ruling.result, (StepPlace){0});
}

// A function that was only taken in by others has no verdict yet, or one on its whole. It may be
// one that a pass made.
static void report_absorbed(Judge *judge) {
  for (uint32_t i = 0; i < judge->walk.chains.count; i++) {
    const Chain *chain = judge->walk.chains.items[i];
    LIST_EACH (name, chain->absorbed)
      if (!judge->docket->options->function)
        walk_absorbed(judge, *name, chain->absorbed);
    if (!chain->steps.count || map_get_name(&judge->reported, chain->name))
      continue;
    const PassStep *step = deciding_step(judge, chain);
    if (judge->docket->options->each_pass)
      report_each_step(judge, &(Pair){chain->name}, chain);
    else if (step && verdict_is_fault(step->ruling.result.verdict))
      report_forward(step->ruling.report);
  }
}

void judge_stepwise(Arena *arena, Docket *docket) {
  const Options *options = docket->options;
  const Rewriter *rewriter = docket->rewriter;
  bool is_outright = options->each_pass || rewriter->tool.is_clang;
  Judge judge = {arena,
                 docket,
                 {arena, docket, &rewriter->tool, &docket->target, .is_counted = is_outright},
                 {arena, docket, &rewriter->baseline, &docket->baseline}};
  if (!is_outright) {
    judge.wholes = ARENA_ARRAY(arena, Ruling, docket->pairs.count + 1);
    docket_decide(arena, docket, docket->pairs, MIN(options->timeout, QUICK_SECONDS), judge.wholes,
                  keep_ruling);
  }
  for (uint32_t i = 0; i < docket->pairs.count; i++)
    if (wants_chain(&judge, i))
      LIST_PUSH(arena, judge.upcoming, docket->pairs.items[i].name);
  for (uint32_t i = 0; i < docket->pairs.count; i++) {
    bool is_upcoming = wants_chain(&judge, i);
    judge_pair(&judge, i);
    judge.upcoming.items += is_upcoming ? 1 : 0;
    judge.upcoming.count -= is_upcoming;
  }
  report_absorbed(&judge);
}
