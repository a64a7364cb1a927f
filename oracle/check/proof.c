// Tries proofs by alignment (align/align.h), the likeliest first.
#include "oracle/align/align.h"
#include "oracle/check/callees.h"
#include "oracle/check/strategy.h"
#include "oracle/support/clock.h"

enum { MOST_PLANS = 40, FEW_QUERIES = 12 };
static const double LEAST_RETRY = 0.25; // seconds

typedef struct {
  Check *check;
  Ladder budget;
  Plan *cutoffs;
  Map opaque;
  Answers answers;
  // What the encodings have met.
  bool has_undef, has_loops, has_reshaped, is_hopeless;
} Search;

static Proof read_proof(Search *search, const Refinement *refinement, const char *unsupported) {
  Check *check = search->check;
  const Encoding *encoding = &refinement->encoding;
  const char *failure = unsupported ? unsupported : aligner_failure(encoding->aligner);
  search->has_undef |= aligner_has_met_undef(encoding->aligner);
  search->has_loops |= encoding->has_inducted;
  search->has_reshaped |= encoding->has_reshaped;
  search->is_hopeless = unsupported && !encoding->is_past_limit;
  failure = failure ? failure : world_bound(refinement->world);
  if (!failure && !search->cutoffs && (refinement->source.bound || refinement->target.bound))
    failure = "a loop that only unrolling can follow";
  failure = failure ? failure : check_unrun_callees(check, encoding, &search->opaque).reason;
  if (failure)
    return (Proof){.reason = arena_string(check->arena, failure),
                   .is_past_limit = encoding->is_past_limit,
                   .is_late = ladder_is_spent(&search->budget)};
  check->has_bound = refinement->source.bound || refinement->target.bound;
  Proof proof = {true, refinement_needs_undef(refinement)};
  LIST_EACH (invariant, encoding->invariants)
    LIST_PUSH(check->arena, proof.invariants, arena_string(check->arena, *invariant));
  return proof;
}

static Proof try_tactics(Search *search, uint32_t tactics) {
  Check *check = search->check;
  Plan plan = {.arena = check->arena};
  for (int round = 0; round < MOST_PLANS && !ladder_is_spent(&search->budget); round++) {
    Attempt attempt;
    attempt_prepare(check, &attempt, MODE_ALIGNED, &plan);
    Encoding *encoding = &attempt.refinement.encoding;
    encoding->aligner = aligner_new(encoding->terms, &attempt.refinement.source, &search->budget,
                                    &search->answers, tactics);
    encoding->opaque = &search->opaque;
    encoding->cutoffs = search->cutoffs;
    encoding->unrolls = search->cutoffs != NULL;
    encoding->deadline = search->budget.deadline;
    const char *unsupported = attempt_encode(check, &attempt);
    bool is_final = !plan_revise(&plan);
    Proof proof = is_final ? read_proof(search, &attempt.refinement, unsupported) : (Proof){0};
    attempt_end(check, &attempt);
    if (is_final)
      return proof;
  }
  return (Proof){.reason = "a search that does not settle",
                 .is_late = ladder_is_spent(&search->budget)};
}

// Leaves in `*tactics` those that found the proof.
static Proof try_in_turn(Search *search, uint32_t *tactics) {
  Proof first = try_tactics(search, *tactics = 0);
  const uint32_t others[] = {TACTIC_DROP_UNDEF, TACTIC_LOCKSTEP, TACTIC_INVARIANTS,
                             TACTIC_DROP_UNDEF | TACTIC_INVARIANTS};
  for (size_t i = 0; i < COUNT_OF(others) && !first.is_found && !search->is_hopeless; i++) {
    if ((others[i] & TACTIC_DROP_UNDEF && !search->has_undef) ||
        (others[i] & TACTIC_LOCKSTEP && !search->has_reshaped) ||
        (others[i] & TACTIC_INVARIANTS && !search->has_loops))
      continue;
    Proof proof = try_tactics(search, *tactics = others[i]);
    if (proof.is_found)
      return proof;
  }
  return first;
}

Proof prove_by_alignment(Check *check, Plan *cutoffs, double share) {
  Search search = {check, check->budget, cutoffs, opaque_callees(check), {check->arena}};
  search.budget.deadline = check_deadline(check, share);
  check->undef_inputs = 0;
  double started = clock_seconds();
  uint32_t tactics;
  Proof proof = try_in_turn(&search, &tactics);
  if (!proof.is_found && search.opaque.count) {
    search.opaque = (Map){0};
    proof = try_in_turn(&search, &tactics);
  }
  // Undef in memory costs only an assumption, which is not worth a long proof over again.
  if (proof.is_found && proof.open_undef &&
      (proof.open_undef != TAINT_MEMORY || search.answers.by_goal.count <= FEW_QUERIES)) {
    double now = clock_seconds();
    double again = proof.open_undef == TAINT_MEMORY ? 0 : now - started;
    search.budget.deadline = MIN(search.budget.deadline, now + MAX(again, LEAST_RETRY));
    Proof stronger = try_tactics(&search, tactics | TACTIC_HIDE_REPEATS);
    if (stronger.is_found && !(stronger.open_undef & ~proof.open_undef))
      proof = stronger;
  }
  proof.has_loops = search.has_loops;
  return proof;
}
