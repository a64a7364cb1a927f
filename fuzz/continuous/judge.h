// Judging a rewritten program at a fuzzer's pace, and reporting a fault.
#ifndef FOLDCHECK_CONTINUOUS_JUDGE_H
#define FOLDCHECK_CONTINUOUS_JUDGE_H

#include "fuzz/continuous/harness.h"
#include "oracle/check/refinement.h"
#include "rewrites/tool/trial.h"

// Rewrites a program in process.
typedef struct {
  Outcome (*apply)(Arena *arena, const void *context, const Module *program);
  const void *context;
} Transformer;

typedef struct {
  const Module *program;
  Trial trial;
  CheckResult result; // only a fault's verdict means anything
} Judgement;

// Executes both sides on a batch of inputs. The whole ladder runs only if one of them fails, or if
// the effort asks for it. Either way the verdict depends on no clock.
Judgement judge_program(Arena *arena, Transformer transformer, const Module *program,
                        Effort effort);
// The smallest program found that has the same verdict.
Judgement judge_reduced(Arena *arena, Transformer transformer, const Judgement *fault);
// `tested` is the list of rules, or the passes.
const char *judgement_report(Arena *arena, const Judgement *fault, const char *tested);

// The encoding that the first pass of a check would make. Returns NULL if it is unsupported, or too
// large for the effort.
Refinement *encode_briefly(Arena *arena, const Function *source, const Function *target,
                           Effort effort);

// Z3's rlimit for each query of a harness.
enum { HARNESS_RESOURCES = 100000 };

#endif
