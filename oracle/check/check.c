// Turns queries into a verdict. One check may take several encodings: for each vscale, for a
// short and a full loop bound, without and then with undef, and under the readings of a
// specification that is unclear. The cheaper one always comes first.
#include "oracle/check/check.h"

#include "oracle/check/explain.h"
#include "oracle/check/inputs.h"
#include "oracle/check/shrink.h"
#include "oracle/ir/edit.h"
#include "oracle/support/clock.h"

enum { SHORT_LOOP_BOUND = 2, DEFAULT_LOOP_BOUND = 8, CERTAIN_TRIPS = 1024, VSCALES_TRIED = 3 };

typedef struct {
  Arena *arena;
  const Function *source, *target;
  const CheckOptions *options;
  Ladder budget; // its limits are those of the whole check
  uint32_t index_width, vscale, loop_bound;
  Taint undef_inputs;
  bool identical;
  // What the encodings so far have shown.
  Taint needs_undef;
  bool uses_index, uses_vscale, depends_on_vscale, has_bound, is_defined;
  uint64_t tested;
} Check;

// One encoding and its queries, in an arena of their own.
typedef struct {
  Arena arena;
  Refinement refinement;
  Ladder ladder;
} Attempt;

static CheckResult verdict(Check *check, Verdict kind, const char *reason) {
  return (CheckResult){.verdict = kind,
                       .reason = reason ? arena_string(check->arena, reason) : NULL};
}

static const char *begin_attempt(Check *check, Attempt *attempt, Reading source, Reading target) {
  *attempt = (Attempt){0};
  Terms *terms = terms_new(&attempt->arena);
  attempt->refinement = (Refinement){
      .encoding = {.terms = terms,
                   .index_width = check->index_width,
                   .vscale = check->vscale,
                   .loop_bound = check->loop_bound,
                   .certain_trips = CERTAIN_TRIPS},
      .source = {.function = check->source, .reading = source},
      .target = {.function = check->target, .reading = target},
      .may_be_undef =
          check->options->undef_inputs ? parameters_that_may_be_undef(check->source) : 0,
      .undef_inputs = check->undef_inputs};
  attempt->ladder = check->budget;
  attempt->ladder.terms = terms;
  attempt->ladder.normaliser = normaliser_new(terms);
  const char *unsupported = refinement_encode(&attempt->refinement);
  const Encoding *encoding = &attempt->refinement.encoding;
  check->needs_undef |= refinement_needs_undef(&attempt->refinement);
  check->uses_index |= encoding->uses_index;
  check->has_bound |= attempt->refinement.source.bound || attempt->refinement.target.bound;
  check->uses_vscale |= encoding->uses_vscale;
  check->depends_on_vscale |= encoding->depends_on_vscale;
  return unsupported;
}

static void end_attempt(Check *check, Attempt *attempt) {
  check->tested += attempt->ladder.tested;
  arena_free(&attempt->arena);
}

static CheckResult report_wrong(Check *check, Attempt *attempt, Assignment *model) {
  const Refinement *refinement = &attempt->refinement;
  if (refinement->encoding.approximation)
    return verdict(check, VERDICT_UNKNOWN, refinement->encoding.approximation);
  if (!term_is_false(refinement->doubt) &&
      ladder_confirm(&attempt->ladder, refinement->surely_fails, model, NULL) != ANSWER_SAT) {
    const char *doubt = refinement_doubt(refinement, model);
    if (ladder_refute(&attempt->ladder, refinement->surely_fails, refinement->pairs, &model) !=
        ANSWER_SAT)
      return verdict(check, VERDICT_UNKNOWN, doubt);
  }
  if (!check->options->skip_shrinking)
    model = shrink_counterexample(&attempt->ladder, refinement, model);
  CheckResult result = {.verdict = VERDICT_WRONG};
  explain_counterexample(check->arena, refinement, model, &result);
  return result;
}

static CheckResult report_undecided(Check *check, const Attempt *attempt) {
  if (check->options->method != METHOD_NO_SOLVER)
    return verdict(check, VERDICT_UNKNOWN, "the solver ran out of time");
  if (attempt->ladder.doubted)
    return verdict(check, VERDICT_UNKNOWN,
                   "only a solver can tell whether the source's choices match");
  return verdict(check, VERDICT_TESTED, NULL);
}

// Refinement holds; it remains to say how much that covers.
static CheckResult report_holding(Check *check, Attempt *attempt) {
  const Refinement *refinement = &attempt->refinement;
  const Run *bounded = refinement->source.bound ? &refinement->source : &refinement->target;
  Ladder *ladder = &attempt->ladder;
  Assignment *model;
  if (!check->is_defined)
    check->is_defined =
        ladder_refute(ladder, refinement->source_defined, (TermList){0}, &model) != ANSWER_UNSAT;
  if (check->identical)
    return verdict(check, VERDICT_PROVED, NULL);
  if (ladder_exists(ladder, refinement->past_bound, &model) == ANSWER_UNSAT) {
    const char *bound = world_bound(refinement->world);
    return verdict(check, bound ? VERDICT_BOUNDED : VERDICT_PROVED, bound);
  }
  if (ladder_exists(ladder, term_and_not(refinement->source_defined, refinement->past_bound),
                    &model) == ANSWER_UNSAT)
    return verdict(check, VERDICT_UNKNOWN,
                   arena_format(check->arena,
                                "no defined execution stays within the bound, which is %s",
                                bounded->bound));
  return verdict(check, VERDICT_BOUNDED, bounded->bound);
}

static CheckResult decide(Check *check, Attempt *attempt, Assignment **model) {
  const Refinement *refinement = &attempt->refinement;
  Answer answer = check->identical ? ANSWER_UNSAT
                                   : ladder_refute(&attempt->ladder, refinement->fails,
                                                   refinement->pairs, model);
  if (answer == ANSWER_SAT)
    return (CheckResult){.verdict = VERDICT_WRONG};
  return answer == ANSWER_UNSAT ? report_holding(check, attempt) : report_undecided(check, attempt);
}

// `wrong` must survive giving the source the least defined reading and the target the most.
static CheckResult settle_readings(Check *check, const Attempt *any_reading, CheckResult result) {
  const Encoding *encoding = &any_reading->refinement.encoding;
  if (result.verdict == VERDICT_WRONG) {
    const char *reason = "it depends on an unclear point of the specification:";
    LIST_EACH (point, encoding->unclear_points)
      reason = arena_format(check->arena, "%s%s %s", reason,
                            point == encoding->unclear_points.items ? "" : ";", *point);
    result = (CheckResult){.verdict = VERDICT_UNKNOWN, .reason = reason};
  }
  Attempt attempt;
  Assignment *model;
  if (!begin_attempt(check, &attempt, READING_STRICT, READING_LENIENT) &&
      ladder_refute(&attempt.ladder, attempt.refinement.fails, attempt.refinement.pairs, &model) ==
          ANSWER_SAT)
    result = report_wrong(check, &attempt, model);
  end_attempt(check, &attempt);
  return result;
}

static CheckResult check_encoding(Check *check) {
  Attempt attempt;
  Assignment *model = NULL;
  const char *unsupported = begin_attempt(check, &attempt, READING_ANY, READING_ANY);
  CheckResult result = unsupported ? verdict(check, VERDICT_UNSUPPORTED, unsupported)
                                   : decide(check, &attempt, &model);
  if (attempt.refinement.encoding.unclear_points.count &&
      (result.verdict == VERDICT_WRONG || result.verdict == VERDICT_UNKNOWN))
    result = settle_readings(check, &attempt, result);
  else if (result.verdict == VERDICT_WRONG)
    result = report_wrong(check, &attempt, model);
  end_attempt(check, &attempt);
  return result;
}

static bool holds(CheckResult result) { return result.verdict <= VERDICT_TESTED; }

// The verdict of two cases that must both hold.
static CheckResult weaker(CheckResult a, CheckResult b) {
  return b.verdict > a.verdict || b.verdict == VERDICT_WRONG ? b : a;
}

static CheckResult check_with_undef(Check *check) {
  check->undef_inputs = 0;
  CheckResult result = check_encoding(check);
  if (!holds(result) || !check->needs_undef || check->identical)
    return result;
  check->undef_inputs = check->needs_undef;
  CheckResult with_undef = check_encoding(check);
  if (verdict_is_undecided(with_undef.verdict))
    return verdict(
        check, VERDICT_UNKNOWN,
        arena_format(check->arena,
                     "it holds unless an argument is undef (--no-undef-inputs); with undef, %s",
                     with_undef.reason));
  return weaker(result, with_undef);
}

static CheckResult check_loops(Check *check) {
  uint32_t bound = check->options->loop_bound ? check->options->loop_bound : DEFAULT_LOOP_BOUND;
  check->loop_bound = MIN(bound, SHORT_LOOP_BOUND);
  check->has_bound = false;
  CheckResult result = check_with_undef(check);
  if (!check->has_bound || check->loop_bound == bound || result.verdict == VERDICT_PROVED ||
      result.verdict == VERDICT_WRONG)
    return result;
  check->loop_bound = bound;
  CheckResult longer = check_with_undef(check);
  return verdict_is_undecided(longer.verdict) ? result : longer;
}

// Only powers of two are tried, which is what targets have. The least and its double stand for
// every vscale unless lanes interact (exec/instr.c).
static CheckResult check_vscales(Check *check) {
  const CallAttributes *attributes = &check->source->attributes;
  uint32_t least = check->vscale = MAX(1, attributes->vscale_min);
  CheckResult result = check_loops(check);
  for (uint32_t tried = 1; check->uses_vscale && holds(result) && !check->identical; tried++) {
    if (check->vscale == attributes->vscale_max || (tried > 1 && !check->depends_on_vscale))
      break;
    CheckResult bounded = verdict(
        check, VERDICT_BOUNDED,
        arena_format(check->arena, "vscale from %u to %u, in powers of two", least, check->vscale));
    if (tried == VSCALES_TRIED)
      return weaker(result, bounded);
    check->vscale *= 2;
    CheckResult larger = check_loops(check);
    if (verdict_is_undecided(larger.verdict))
      return weaker(result, bounded);
    result = weaker(result, larger);
  }
  return result;
}

// Equal bodies mean the same only if nothing outside them can differ.
static bool is_self_contained(const Function *function) {
  LIST_EACH (value, function->values)
    if (value->constant && constant_contains(value->constant, CONSTANT_ADDRESS))
      return false;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->symbol)
        return false;
  return true;
}

static bool same_text(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : "") == 0; }

CheckResult check_functions(Arena *arena, const Function *source, const Function *target,
                            const CheckOptions *options) {
  Check check = {
      .arena = arena,
      .source = source,
      .target = target,
      .options = options,
      .budget = {.method = options->method,
                 .deadline = options->seconds > 0 ? clock_seconds() + options->seconds : 0,
                 .resources = options->resources},
      .index_width =
          options->index_width ? options->index_width : implied_index_width(source, target)};
  check.identical = function_equal(arena, source, target) && is_self_contained(source) &&
                    same_text(source->module->data_layout, target->module->data_layout);
  CheckResult result = check_vscales(&check);
  if (result.verdict == VERDICT_PROVED && !check.is_defined)
    result.verdict = VERDICT_VACUOUS;
  result.tested = check.tested;
  if (!options->undef_inputs && parameters_that_may_be_undef(source) && holds(result))
    LIST_PUSH(arena, result.assumes, "no argument is undef");
  if (check.uses_index)
    LIST_PUSH(arena, result.assumes,
              arena_format(arena, "index is %u bits wide", check.index_width));
  return result;
}
