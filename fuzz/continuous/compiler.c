#include "fuzz/continuous/compiler.h"

#include "fuzz/campaign/novelty.h"
#include "fuzz/continuous/inputs.h"
#include "fuzz/continuous/judge.h"
#include "fuzz/findings/avoid.h"
#include "fuzz/findings/store.h"
#include "oracle/read/read.h"
#include "oracle/report/report.h"

#include <stdlib.h>

static Outcome run_passes(Arena *arena, const Harness *harness, const char *text) {
  return (harness->kind == HARNESS_LLVM ? run_llvm_passes : run_mlir_passes)(arena, harness->passes,
                                                                             text);
}

Compiler *compiler_open(Arena *arena, const Harness *harness, const char **error) {
  Outcome outcome = run_passes(arena, harness, "");
  *error = outcome.text ? NULL
                        : arena_format(arena, "cannot run FOLDCHECK_PASSES='%s': %s",
                                       harness->passes, outcome.reason);
  Findings findings = {0};
  const char *folders = getenv("FOLDCHECK_KNOWN");
  for (char *rest = folders && *folders ? arena_string(arena, folders) : NULL; rest && !*error;)
    *error = store_load(arena, strsep(&rest, ","), &findings);
  Compiler *compiler = ARENA_NEW(arena, Compiler);
  compiler->harness = harness;
  LIST_EACH (finding, findings)
    LIST_PUSH(arena, compiler->known, finding->example);
  return *error ? NULL : compiler;
}

const char *compiler_command(Arena *arena, const Harness *harness) {
  int major = (int)strtol(linked_llvm_version(), NULL, 10);
  if (harness->kind == HARNESS_LLVM)
    return arena_format(arena, "opt-%d %s", major,
                        shell_quoted(arena, arena_format(arena, "-passes=%s", harness->passes)));
  const char *option =
      arena_format(arena, "--pass-pipeline=%s", mlir_pipeline(arena, harness->passes));
  return arena_format(arena, "mlir-opt-%d %s", major, shell_quoted(arena, option));
}

static Outcome apply(Arena *arena, const void *context, const Module *program) {
  const Compiler *compiler = context;
  if (examples_predict_failure(arena, &compiler->known, UINT64_MAX, program))
    return (Outcome){.kind = OUTCOME_UNTRIED, .reason = "it resembles a known crash"};
  Outcome outcome = run_passes(arena, compiler->harness, module_text(arena, program));
  if (!outcome.text)
    return outcome;
  ReadError error;
  outcome.module =
      read_module(arena, program->language, outcome.text, strlen(outcome.text), &error);
  if (outcome.module)
    return outcome;
  return (Outcome){error.fault == READ_INVALID ? OUTCOME_INVALID : OUTCOME_UNREADABLE,
                   .reason = error.message};
}

static bool is_known(Arena *arena, const Compiler *compiler, const Judgement *fault) {
  Example example = {fault->result.verdict, fault->program, trial_operations(arena, &fault->trial)};
  LIST_EACH (known, compiler->known)
    if (examples_share_cause(arena, known, &example))
      return true;
  return false;
}

const char *test_compiler(Arena *arena, const Compiler *compiler, Input input) {
  const Harness *harness = compiler->harness;
  Transformer transformer = {apply, compiler};
  Judgement judgement = judge_program(arena, transformer, input_program(arena, harness, input),
                                      harness_effort(harness, input));
  if (!verdict_is_fault(judgement.result.verdict)) {
    Signs signs =
        harness->note && judgement.trial.target ? trial_signs(arena, &judgement.trial) : (Signs){0};
    LIST_EACH (sign, signs)
      harness->note(*sign);
    return NULL;
  }
  if (is_known(arena, compiler, &judgement))
    return NULL;
  judgement = judge_reduced(arena, transformer, &judgement);
  return is_known(arena, compiler, &judgement)
             ? NULL
             : judgement_report(arena, &judgement, harness->passes);
}
