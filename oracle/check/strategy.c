// The exact encoding settles small folds at once. For the rest, alignment looks for a proof and
// concrete runs for a fault, and the exact encoding gets the time that they leave.
#include "oracle/check/strategy.h"

#include "oracle/support/clock.h"

enum {
  SHORT_LOOP_BOUND = 2,
  DEFAULT_LOOP_BOUND = 8,
  SMALL_SIZE = 64, // instructions of both sides
  VACUITY_RESOURCES = 100000,
  FIRST_RUNS = 4,
  FIRST_LOOP_RUNS = 12,
  LATER_RUNS = 400,
  MOST_EXACT_TERMS = 60000, // of a large pair; no query of that size is answered in time
};

static const char NO_UNDEF_IN_MEMORY[] =
    "no value that is loaded, or that a call returns, is undef";

double check_deadline(const Check *check, double share) {
  double deadline = check->budget.deadline;
  return deadline > 0 ? deadline - (1 - share) * MAX(0, deadline - clock_seconds()) : 0;
}

typedef struct {
  uint32_t size;
  bool has_effects, may_loop, has_regions, calls_bodies;
  bool freezes;
} Outline;

static void add_outline(Outline *outline, const Function *function) {
  for (BlockId id = 0; id < function->blocks.count; id++)
    LIST_EACH (each, function->blocks.items[id].instrs) {
      const Instr *instr = *each;
      const Function *callee = instr->op->form == FORM_CALL && instr->symbol
                                   ? module_function(function->module, instr->symbol)
                                   : NULL;
      outline->size += 1 + (callee ? callee->values.count / 2 : 0);
      outline->calls_bodies |= callee && !function_is_declaration(callee);
      outline->freezes |= instr->op->traits & TRAIT_FREEZES;
      outline->has_effects |= instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY);
      outline->may_loop |= instr->regions.count > 0;
      outline->has_regions |= instr->regions.count > 0;
      LIST_EACH (successor, instr->successors)
        outline->may_loop |= successor->block <= id;
    }
}

// What is left of a verdict that holds when undef from these places cannot be decided.
static CheckResult leave_undef_open(Check *check, CheckResult result, Taint open) {
  if (open & TAINT_MEMORY)
    check_assume(check, NO_UNDEF_IN_MEMORY);
  if (!(open & ~TAINT_MEMORY) || result.verdict > VERDICT_BOUNDED)
    return result;
  const char *bound = open & TAINT_CONSTANT ? "executions in which each undef keeps one value"
                                            : "arguments that are not undef (--no-undef-inputs)";
  if (result.verdict == VERDICT_PROVED)
    return check_verdict(check, VERDICT_BOUNDED, WHY_UNDEF, bound);
  result.reason = arena_format(check->arena, "%s; %s", result.reason, bound);
  return result;
}

static CheckResult exactly_within(Check *check, double share) {
  Ladder whole = check->budget;
  check->budget.deadline = check_deadline(check, share);
  CheckResult result = check_encoding(check);
  check->budget = whole;
  return result;
}

static CheckResult add_undef(Check *check, CheckResult result, Taint open, double share) {
  check->undef_inputs = open;
  CheckResult with_undef = exactly_within(check, share);
  check->undef_inputs = 0;
  return verdict_is_undecided(with_undef.verdict) ? leave_undef_open(check, result, open)
                                                  : weaker(result, with_undef);
}

static CheckResult check_with_undef(Check *check) {
  check->undef_inputs = 0;
  CheckResult result = check_encoding(check);
  if (!holds(result) || !check->needs_undef || check->is_proved)
    return result;
  return add_undef(check, result, check->needs_undef, check->has_bound ? 0.3 : 1);
}

static uint32_t asked_loop_bound(const Check *check) {
  return check->options->loop_bound ? check->options->loop_bound : DEFAULT_LOOP_BOUND;
}

// A short bound finds most faults sooner, but only the one that was asked for is `bounded`.
static CheckResult check_exactly(Check *check) {
  uint32_t bound = asked_loop_bound(check);
  check->loop_bound = MIN(bound, SHORT_LOOP_BOUND);
  check->has_bound = false;
  CheckResult result = check_with_undef(check);
  if (!check->has_bound || check->loop_bound == bound || (check->options->hasty && holds(result)) ||
      result.verdict == VERDICT_PROVED || result.verdict == VERDICT_WRONG)
    return result;
  check->loop_bound = bound;
  CheckResult longer = check_with_undef(check);
  if (!verdict_is_undecided(longer.verdict) || !holds(result))
    return longer.verdict == VERDICT_UNSUPPORTED ? result : longer;
  return check_verdict(check, VERDICT_UNKNOWN, longer.why,
                       arena_format(check->arena, "it holds for %d trips of each loop; for %u, %s",
                                    SHORT_LOOP_BOUND, bound, longer.reason));
}

// Only a small function with no callee to run is worth asking whether it is ever defined.
static CheckResult report_proved(Check *check, Outline outline) {
  check->is_defined |= outline.size > SMALL_SIZE || outline.calls_bodies;
  if (check->is_defined)
    return (CheckResult){.verdict = VERDICT_PROVED};
  Check vacuity = *check;
  vacuity.is_proved = true;
  vacuity.loop_bound = 1;
  vacuity.budget.resources = VACUITY_RESOURCES;
  check->is_defined = !holds(exactly_within(&vacuity, 0.2)) || vacuity.is_defined;
  check->exact_plan = vacuity.exact_plan;
  check->uses_index |= vacuity.uses_index;
  return (CheckResult){.verdict = VERDICT_PROVED};
}

static CheckResult report_alignment(Check *check, Outline outline, Taint open_undef) {
  CheckResult proved = report_proved(check, outline);
  if (!open_undef || (open_undef == TAINT_MEMORY && outline.size > SMALL_SIZE))
    return leave_undef_open(check, proved, open_undef);
  check->loop_bound = SHORT_LOOP_BOUND;
  Sampler sampler = {.plan.arena = check->arena};
  CheckResult result =
      open_undef & TAINT_CONSTANT ? sample_pair(check, &sampler, FIRST_RUNS, 0.1) : proved;
  // Of a loop it can find only a fault, and of a large pair seldom more.
  bool may_prove = outline.size <= SMALL_SIZE && !outline.may_loop;
  Ladder whole = check->budget;
  check->budget.method = may_prove ? whole.method : METHOD_NO_SOLVER;
  if (result.verdict != VERDICT_WRONG)
    result = add_undef(check, proved, open_undef, may_prove ? 0.5 : 0.1);
  check->budget = whole;
  return result.verdict == VERDICT_TESTED ||
                 (result.verdict == VERDICT_BOUNDED && result.why != WHY_UNDEF)
             ? leave_undef_open(check, proved, open_undef)
             : result;
}

static CheckResult report_open(Check *check, CheckResult result, const Sampler *sampler,
                               const Proof *proof) {
  bool is_for_size = result.why == WHY_SIZE_LIMIT || result.why == WHY_TIMEOUT;
  if (!is_for_size ||
      (result.verdict == VERDICT_UNSUPPORTED && proof->is_past_limit && !sampler->agreed))
    return result;
  const char *reason = proof->is_late ? "the solver ran out of time"
                                      : arena_format(check->arena, "%s; a proof stopped at %s",
                                                     result.reason, proof->reason);
  return check_verdict(check, VERDICT_UNKNOWN, proof->is_late ? WHY_TIMEOUT : result.why,
                       arena_format(check->arena, "%s; %u inputs agreed", reason, sampler->agreed));
}

// A bound that no defined execution stays within would say nothing, so a run must show one. Only
// loops of blocks tell a run where they were cut off.
static CheckResult align_within_bound(Check *check, Outline outline, double share) {
  if (outline.has_regions)
    return (CheckResult){.verdict = VERDICT_UNKNOWN};
  Plan cutoffs = {.arena = check->arena};
  check->loop_bound = asked_loop_bound(check);
  Proof proof = prove_by_alignment(check, &cutoffs, share);
  if (!proof.is_found)
    return (CheckResult){.verdict = VERDICT_UNKNOWN};
  if (!check->has_bound)
    return report_alignment(check, outline, proof.open_undef);
  Sampler sampler = {.plan.arena = check->arena, .cutoffs = &cutoffs};
  while (!sampler.agreed && sampler.runs < LATER_RUNS / 4 && !ladder_is_spent(&check->budget))
    sample_pair(check, &sampler, 1, 1);
  if (!sampler.agreed)
    return (CheckResult){.verdict = VERDICT_UNKNOWN};
  const char *bound = arena_format(check->arena, "loops of up to %u trips", check->loop_bound);
  return leave_undef_open(check, check_verdict(check, VERDICT_BOUNDED, WHY_LOOP_BOUND, bound),
                          proof.open_undef);
}

// The exact encoding gives the plainest counterexample, if there is one of few trips. Long runs
// give the one of fewest trips.
static CheckResult plainest(Check *check, Sampler *sampler, CheckResult sampled) {
  check->loop_bound = MIN(asked_loop_bound(check), SHORT_LOOP_BOUND);
  CheckResult plain = exactly_within(check, 0.1);
  plain = plain.verdict == VERDICT_WRONG ? plain : sample_long_runs(check, sampler, 0.1);
  return plain.verdict == VERDICT_WRONG ? plain : sampled;
}

static CheckResult check_in_stages(Check *check, Outline outline) {
  bool is_small = outline.size <= SMALL_SIZE;
  Sampler sampler = {.plan.arena = check->arena};
  check->loop_bound = asked_loop_bound(check);
  CheckResult sampled = sample_pair(check, &sampler,
                                    outline.may_loop ? FIRST_LOOP_RUNS
                                    : is_small       ? 0
                                                     : FIRST_RUNS,
                                    0.1);
  // A loop pass adds a freeze where it is unsure of poison.
  if (sampled.verdict != VERDICT_WRONG && outline.may_loop && outline.freezes)
    sampled = sample_pair(check, &(Sampler){.plan.arena = check->arena, .seeks_poison = true},
                          LATER_RUNS / 4, 0.1);
  if (sampled.verdict == VERDICT_WRONG)
    return is_small ? plainest(check, &sampler, sampled) : sampled;
  Proof proof = prove_by_alignment(check, NULL, is_small && !outline.may_loop ? 0.3 : 0.7);
  if (proof.is_found) {
    CheckResult result = report_alignment(check, outline, proof.open_undef);
    result.invariants = holds(result) ? proof.invariants : (Strings){0};
    return result;
  }
  Ladder whole = check->budget;
  CheckResult result = {.verdict = VERDICT_UNKNOWN};
  // The exact encoding gives the plainest counterexample, so a small pair meets it first.
  if (is_small) {
    check->budget.deadline = check_deadline(check, proof.has_loops ? 0.4 : 0.85);
    result = check_exactly(check);
    check->budget = whole;
    if (result.verdict == VERDICT_WRONG || result.verdict == VERDICT_PROVED ||
        result.why == WHY_NO_SEMANTICS)
      return result;
  }
  sampled = sample_pair(check, &sampler, is_small && !proof.has_loops ? LATER_RUNS / 4 : LATER_RUNS,
                        proof.has_loops ? 0.15 : 0.3);
  if (sampled.verdict != VERDICT_WRONG && proof.has_loops)
    sampled = sample_long_runs(check, &sampler, is_small ? 0.6 : 0.2);
  if (sampled.verdict == VERDICT_WRONG)
    return sampled;
  if (proof.has_loops && !(is_small && holds(result))) {
    CheckResult bounded = align_within_bound(check, outline, 0.8);
    if (!verdict_is_undecided(bounded.verdict))
      return bounded;
  }
  check->most_terms = is_small ? 0 : MOST_EXACT_TERMS;
  result = is_small ? result : check_exactly(check);
  check->most_terms = 0;
  return report_open(check, result, &sampler, &proof);
}

// The exact encoding follows few trips, which may not reach a vectorised or unrolled body, and no
// recursion.
static CheckResult screen(Check *check, Outline outline) {
  CheckResult result = check_exactly(check), sampled = result;
  if (outline.may_loop && (result.why == WHY_LOOP_BOUND || result.why == WHY_SIZE_LIMIT))
    sampled = sample_counts(check);
  else if (outline.calls_bodies && result.verdict == VERDICT_UNKNOWN)
    sampled = sample_pair(check, &(Sampler){.plan.arena = check->arena}, FIRST_LOOP_RUNS, 1);
  return sampled.verdict == VERDICT_WRONG ? sampled : result;
}

CheckResult check_by_strategy(Check *check) {
  check->exact_plan.arena = check->arena;
  Outline outline = {0};
  if (check->source->unsupported || check->target->unsupported)
    return check_exactly(check);
  add_outline(&outline, check->source);
  add_outline(&outline, check->target);
  if (!check->options->undef_inputs && outline.has_effects && sources_of_undef(check->source))
    check_assume(check, NO_UNDEF_IN_MEMORY);
  bool is_fold = outline.size <= SMALL_SIZE && !outline.has_effects && !outline.may_loop;
  if (is_fold || check->plan.has_buffers)
    return check_exactly(check);
  if (check->is_proved)
    return report_proved(check, outline);
  if (check->options->hasty || check->options->method == METHOD_NO_SOLVER)
    return screen(check, outline);
  return check->options->method == METHOD_LADDER ? check_in_stages(check, outline)
                                                 : check_exactly(check);
}
