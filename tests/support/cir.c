#include "tests/support/cir.h"

#include "oracle/check/symbols.h"
#include "oracle/ir/verify.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static Expectation parse_expectation(const char *line) {
  char *rest = arena_text(test_arena, line, strcspn(line, "\n"));
  Expectation expectation = {strtok_r(rest, " ", &rest)};
  for (const char *word; strcmp(word = strtok_r(rest, " ", &rest), "=>") != 0;)
    LIST_PUSH(test_arena, expectation.arguments, word);
  expectation.result = rest;
  return expectation;
}

void each_cir_program(void (*test)(const CirProgram *program)) {
  static const char *const names[] = {"numbers", "memory", "control"};
  static const char marker[] = "\n// expect ";
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *text = file_text(arena_format(test_arena, "tests/cir/%s.cir", names[i]));
    CirProgram program = {parsed(LANGUAGE_MLIR, text)};
    for (const char *at = text; (at = strstr(at, marker)); at++)
      LIST_PUSH(test_arena, program.expectations, parse_expectation(at + strlen(marker)));
    assert_true(program.expectations.count);
    test(&program);
  }
}

const char *as_unsigned(const Module *module, const Expectation *expectation, const char *result) {
  uint32_t width = module_function(module, expectation->function)->results.items[0]->width;
  Bits bits;
  return bits_parse(test_arena, result, width, &bits) ? bits_decimal(test_arena, bits, false)
                                                      : result;
}

const char *interpreted(const Module *module, const Expectation *expectation) {
  RunResult run =
      run_function(test_arena, module_function(module, expectation->function),
                   expectation->arguments.items, expectation->arguments.count, &(CheckOptions){0});
  if (run.status != RUN_DONE)
    fail_msg("cannot run @%s: %s", expectation->function, run.reason);
  return run.trace.ub ? "ub" : as_unsigned(module, expectation, run.trace.results.items[0]);
}

Module *lowered_by(const char *rewrite_list, const Module *module, const char **crash) {
  Rewrites rewrites = {0};
  const char *error = NULL;
  if (!rewrites_load(test_arena, rewrite_list, &rewrites, &error))
    fail_msg("%s", error);
  Module *lowered = module_copy(test_arena, module);
  RewriteOutcome outcome = rewrites_apply(&rewrites, lowered, NULL);
  if (crash)
    *crash = outcome.crash;
  const char *fault = !outcome.crash ? module_verify(test_arena, lowered)
                      : crash        ? NULL
                                     : outcome.crash;
  if (fault)
    fail_msg("%s, on lowering:\n%s", fault, printed(module));
  return lowered;
}

static void keep_worse(CheckResult *worst, CheckResult result) {
  if (!verdict_is_fault(worst->verdict) &&
      (verdict_is_fault(result.verdict) || verdict_is_undecided(result.verdict)))
    *worst = result;
}

CheckResult checked_lowering(const Module *source, const Module *target,
                             const CheckOptions *options) {
  CheckResult worst = {VERDICT_PROVED};
  SymbolResults symbols = check_symbols(test_arena, source, target);
  LIST_EACH (symbol, symbols)
    keep_worse(&worst, symbol->result);
  LIST_EACH (function, source->functions)
    if (!function_is_declaration(*function))
      keep_worse(&worst, check_functions(test_arena, *function,
                                         module_function(target, (*function)->name), options));
  return worst;
}
