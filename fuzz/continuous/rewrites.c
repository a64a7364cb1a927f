// The harness of the built-in rewrites, and of a user's rules.
#include "fuzz/continuous/inputs.h"
#include "fuzz/continuous/judge.h"

static Outcome apply(Arena *arena, const void *rewrites, const Module *program) {
  return apply_rewrites(arena, rewrites, program);
}

const char *test_rewrites(Arena *arena, const Harness *harness, Input input) {
  const RewriteSet *set = harness_rewrites(harness, input);
  Transformer transformer = {apply, &set->rewrites};
  Judgement judgement = judge_program(arena, transformer, input_program(arena, harness, input),
                                      harness_effort(harness, input));
  // Rules are data, so the coverage of code does not tell one from another.
  LIST_EACH (name, judgement.trial.outcome.fired)
    if (harness->note)
      harness->note(hash_bytes(*name, strlen(*name), 0));
  if (!verdict_is_fault(judgement.result.verdict))
    return NULL;
  judgement = judge_reduced(arena, transformer, &judgement);
  return judgement_report(arena, &judgement, set->list);
}
