// The state of one check, and one encoding of its pair.
#ifndef FOLDCHECK_CHECK_ATTEMPT_H
#define FOLDCHECK_CHECK_ATTEMPT_H

#include "oracle/check/check.h"
#include "oracle/check/refinement.h"
#include "oracle/memory/plan.h"
#include "oracle/tensor/plan.h"

typedef struct {
  Arena *arena;
  const Function *source, *target;
  const CheckOptions *options;
  Ladder budget;  // its limits are those of the whole check
  Map *lemmas;    // the verdicts of callees, by name, which nested checks share
  uint32_t depth; // of nested checks
  uint32_t concessions;
  bool is_proved; // already, so that an encoding has only to tell `vacuous` from `proved`
  // What the next encoding is of.
  uint32_t index_width, vscale, loop_bound;
  uint32_t most_terms; // 0 for the usual limit
  Taint undef_inputs;
  TensorPlan plan;
  Plan exact_plan;
  // What the encodings so far have shown.
  Taint needs_undef;
  bool uses_index, uses_vscale, depends_on_vscale, has_bound, is_defined;
  uint64_t tested;
  Strings assumes;
} Check;

Check check_new(Arena *arena, const Function *source, const Function *target,
                const CheckOptions *options);
// The verdict on the pair alone, whoever calls it.
CheckResult check_pair(Check *check);
// The verdict on one exact encoding.
CheckResult check_encoding(Check *check);

// Copies the reason, which may be NULL.
CheckResult check_verdict(Check *check, Verdict verdict, Why why, const char *reason);
static inline bool holds(CheckResult result) { return result.verdict <= VERDICT_TESTED; }
// The verdict of two cases that must both hold.
static inline CheckResult weaker(CheckResult a, CheckResult b) {
  return b.verdict > a.verdict || b.verdict == VERDICT_WRONG ? b : a;
}
// Notes an assumption once.
void check_assume(Check *check, const char *assumption);

// One encoding and its queries, in an arena of their own. It must not move once it is prepared.
typedef struct {
  Arena arena;
  Refinement refinement;
  Ladder ladder;
  bool is_open; // it was neither refuted nor proved
} Attempt;

void attempt_prepare(Check *check, Attempt *attempt, Mode mode, Plan *plan);
// Returns NULL, or why the pair is `unsupported`.
const char *attempt_encode(Check *check, Attempt *attempt);
// `wrong`, or `unknown` if only what the model is unsure of shows a difference.
CheckResult attempt_report_wrong(Check *check, Attempt *attempt, Assignment *model);
void attempt_end(Check *check, Attempt *attempt);

#endif
