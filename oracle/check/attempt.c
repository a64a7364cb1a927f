#include "oracle/check/attempt.h"

#include "oracle/check/callees.h"
#include "oracle/check/explain.h"
#include "oracle/check/inputs.h"
#include "oracle/check/shrink.h"

enum { CERTAIN_TRIPS = 1024, HASTY_TRIPS = 32, HASTY_TERMS = 8000 };

CheckResult check_verdict(Check *check, Verdict verdict, Why why, const char *reason) {
  return (CheckResult){
      .verdict = verdict, .why = why, .reason = reason ? arena_string(check->arena, reason) : NULL};
}

void attempt_prepare(Check *check, Attempt *attempt, Mode mode, Plan *plan) {
  *attempt = (Attempt){0};
  Terms *terms = terms_new(&attempt->arena);
  bool hasty = check->options->hasty;
  terms->limit = hasty ? HASTY_TERMS : check->most_terms ? check->most_terms : terms->limit;
  attempt->refinement = (Refinement){
      .encoding = {.terms = terms,
                   .index_width = check->index_width,
                   .vscale = check->vscale,
                   .loop_bound = check->loop_bound,
                   .certain_trips = hasty ? HASTY_TRIPS : CERTAIN_TRIPS,
                   .mode = mode,
                   .deadline = check->budget.deadline,
                   .plan = plan,
                   .concessions = check->concessions,
                   .is_local_pass = check->options->is_local_pass,
                   .undef_memory = check->undef_inputs & TAINT_MEMORY},
      .source = {.function = check->source},
      .target = {.function = check->target},
      .may_be_undef = check->options->undef_inputs ? sources_of_undef(check->source) : 0,
      .undef_inputs = check->undef_inputs};
  tensors_follow(&attempt->refinement.encoding, &check->plan);
  attempt->ladder = check->budget;
  attempt->ladder.terms = terms;
  attempt->ladder.normaliser = normaliser_new(terms);
}

const char *attempt_encode(Check *check, Attempt *attempt) {
  const char *unsupported = refinement_encode(&attempt->refinement);
  const Encoding *encoding = &attempt->refinement.encoding;
  check->uses_index |= encoding->uses_index;
  check->uses_vscale |= encoding->uses_vscale;
  check->depends_on_vscale |= encoding->depends_on_vscale;
  return unsupported;
}

void attempt_end(Check *check, Attempt *attempt) {
  check->tested += attempt->ladder.tested;
  arena_free(&attempt->arena);
}

static const char *begin_attempt(Check *check, Attempt *attempt, Reading source, Reading target) {
  Refinement *refinement = &attempt->refinement;
  for (;;) {
    attempt_prepare(check, attempt, MODE_EXACT, &check->exact_plan);
    refinement->source.reading = source;
    refinement->target.reading = target;
    const char *unsupported = attempt_encode(check, attempt);
    if (!plan_revise(&check->exact_plan) || refinement->encoding.is_past_limit) {
      check->needs_undef |= refinement_needs_undef(refinement);
      check->has_bound |= refinement->source.bound || refinement->target.bound;
      return unsupported;
    }
    attempt_end(check, attempt);
  }
}

// Every choice of the source fails, but a report should show one that it can make.
static void place_locals(Attempt *attempt, Assignment *model) {
  TermList places = world_places(attempt->refinement.world);
  LIST_EACH (place, places) {
    Evaluator evaluator = {&attempt->arena, model};
    assignment_set(model, (*place)->variable, evaluate(&evaluator, (*place)->variable->fallback));
  }
}

CheckResult attempt_report_wrong(Check *check, Attempt *attempt, Assignment *model) {
  const Refinement *refinement = &attempt->refinement;
  if (refinement->encoding.approximation)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_APPROXIMATION,
                         refinement->encoding.approximation);
  if (!term_is_false(refinement->doubt) &&
      ladder_confirm(&attempt->ladder, refinement->surely_fails, model, NULL) != ANSWER_SAT) {
    const char *doubt = refinement_doubt(refinement, model);
    if (ladder_refute(&attempt->ladder, refinement->surely_fails, refinement->pairs, &model) !=
        ANSWER_SAT)
      return check_verdict(check, VERDICT_UNKNOWN, WHY_APPROXIMATION, doubt);
  }
  if (!check->options->skip_shrinking)
    model = shrink_counterexample(&attempt->ladder, refinement, model);
  CheckResult result = {.verdict = VERDICT_WRONG};
  place_locals(attempt, model);
  explain_counterexample(check->arena, refinement, model, &result);
  return result;
}

static CheckResult report_undecided(Check *check, const Attempt *attempt) {
  if (check->options->method != METHOD_NO_SOLVER)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_TIMEOUT, "the solver ran out of time");
  if (attempt->ladder.doubted)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_NO_SOLVER,
                         "only a solver can tell whether the source's choices match");
  return check_verdict(check, VERDICT_TESTED, WHY_NONE, NULL);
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
  if (check->is_proved)
    return check_verdict(check, VERDICT_PROVED, WHY_NONE, NULL);
  CheckResult callees = check_unrun_callees(check, &refinement->encoding, NULL);
  if (callees.verdict != VERDICT_PROVED)
    return callees;
  if (ladder_exists(ladder, refinement->past_bound, &model) == ANSWER_UNSAT) {
    const char *bound = world_bound(refinement->world);
    return bound ? check_verdict(check, VERDICT_BOUNDED, WHY_MEMORY_BOUND, bound)
                 : check_verdict(check, VERDICT_PROVED, WHY_NONE, NULL);
  }
  if (ladder_exists(ladder, term_and_not(refinement->source_defined, refinement->past_bound),
                    &model) == ANSWER_UNSAT)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_LOOP_BOUND,
                         arena_format(check->arena,
                                      "no defined execution stays within the bound, which is %s",
                                      bounded->bound));
  return check_verdict(check, VERDICT_BOUNDED, WHY_LOOP_BOUND, bounded->bound);
}

static CheckResult decide(Check *check, Attempt *attempt, Assignment **model) {
  const Refinement *refinement = &attempt->refinement;
  Answer answer = check->is_proved ? ANSWER_UNSAT
                                   : ladder_refute(&attempt->ladder, refinement->fails,
                                                   refinement->pairs, model);
  attempt->is_open = answer == ANSWER_UNKNOWN;
  if (answer == ANSWER_SAT)
    return (CheckResult){.verdict = VERDICT_WRONG};
  return answer == ANSWER_UNSAT ? report_holding(check, attempt) : report_undecided(check, attempt);
}

// What the two sides do on one input, as far as refinement goes.
static uint32_t outcome(const Refinement *refinement, const Assignment *model) {
  const Term parts[] = {refinement->source.ub, refinement->target.ub, refinement->more_poisonous,
                        refinement->other_value, refinement->other_memory};
  Evaluator evaluator = {.arena = model->arena, .assignment = model};
  uint32_t bits = 0;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    bits = bits << 1 | evaluate_holds(&evaluator, parts[i]);
  return bits;
}

static bool reading_matters(const Refinement *refinement, const Assignment *model,
                            const char *point) {
  Term strict = map_get_name(&refinement->encoding.readings, point);
  Assignment *other = assignment_copy(model);
  assignment_set(other, strict->variable,
                 bits_from_word(other->arena, 1, !assignment_satisfies(model, strict)));
  return outcome(refinement, other) != outcome(refinement, model);
}

// Names the points that matter in the model, or all of them if they matter only together.
static CheckResult report_unclear(Check *check, const Refinement *refinement,
                                  const Assignment *model) {
  const char *all = NULL;
  const char *mattering = NULL;
  LIST_EACH (point, refinement->encoding.unclear_points) {
    all = all ? arena_format(check->arena, "%s; %s", all, *point) : *point;
    if (reading_matters(refinement, model, *point))
      mattering = mattering ? arena_format(check->arena, "%s; %s", mattering, *point) : *point;
  }
  return check_verdict(check, VERDICT_UNKNOWN, WHY_UNCLEAR,
                       arena_format(check->arena,
                                    "it depends on an unclear point of the specification: %s",
                                    mattering ? mattering : all));
}

// `wrong` must survive giving the source the least defined reading and the target the most.
// `model`, if not NULL, is a counterexample under some reading.
static CheckResult settle_readings(Check *check, Attempt *any_reading, const Assignment *model) {
  const Refinement *refinement = &any_reading->refinement;
  Attempt attempt;
  Assignment *certain;
  Answer answer = begin_attempt(check, &attempt, READING_STRICT, READING_LENIENT)
                      ? ANSWER_UNKNOWN
                      : ladder_refute(&attempt.ladder, attempt.refinement.fails,
                                      attempt.refinement.pairs, &certain);
  bool none_found = answer == ANSWER_UNSAT ||
                    (check->options->method == METHOD_NO_SOLVER && !attempt.ladder.doubted);
  CheckResult result;
  if (answer == ANSWER_SAT)
    result = attempt_report_wrong(check, &attempt, certain);
  else if (!model || !none_found)
    result = report_undecided(check, model ? &attempt : any_reading);
  else if (assignment_satisfies(model, refinement->doubt))
    result = check_verdict(check, VERDICT_UNKNOWN, WHY_APPROXIMATION,
                           refinement_doubt(refinement, model));
  else
    result = report_unclear(check, refinement, model);
  attempt_end(check, &attempt);
  return result;
}

static CheckResult report_unencoded(Check *check, const Attempt *attempt, const char *reason) {
  const Encoding *encoding = &attempt->refinement.encoding;
  if (encoding->is_late)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_TIMEOUT, reason);
  bool is_too_large =
      check->source->is_past_limit || check->target->is_past_limit || encoding->is_past_limit;
  return check_verdict(check, VERDICT_UNSUPPORTED, is_too_large ? WHY_SIZE_LIMIT : WHY_NO_SEMANTICS,
                       reason);
}

CheckResult check_encoding(Check *check) {
  Attempt attempt;
  Assignment *model = NULL;
  const char *unsupported = begin_attempt(check, &attempt, READING_ANY, READING_ANY);
  CheckResult result = unsupported ? report_unencoded(check, &attempt, unsupported)
                                   : decide(check, &attempt, &model);
  bool is_unclear = attempt.refinement.encoding.unclear_points.count;
  if (result.verdict == VERDICT_WRONG)
    result = is_unclear ? settle_readings(check, &attempt, model)
                        : attempt_report_wrong(check, &attempt, model);
  else if (is_unclear && attempt.is_open && result.verdict == VERDICT_UNKNOWN)
    result = settle_readings(check, &attempt, NULL);
  attempt_end(check, &attempt);
  return result;
}

void check_assume(Check *check, const char *assumption) {
  LIST_EACH (known, check->assumes)
    if (strcmp(*known, assumption) == 0)
      return;
  LIST_PUSH(check->arena, check->assumes, assumption);
}
