#include "oracle/foldcheck.h"

#include "oracle/read/read.h"
#include "oracle/report/report.h"
#include "oracle/support/text.h"

#include <assert.h>

static_assert((Verdict)FOLDCHECK_UNSUPPORTED == VERDICT_UNSUPPORTED, "verdicts are in one order");

struct FoldcheckModule {
  Arena arena;
  const Module *module;
  Strings definitions;
};

FoldcheckModule *foldcheck_read(FoldcheckLanguage language, const char *bytes, size_t size,
                                char **error) {
  Arena arena = {0};
  FoldcheckModule *read = ARENA_NEW(&arena, FoldcheckModule);
  read->arena = arena;
  ReadError fault;
  read->module =
      read_module(&read->arena, language == FOLDCHECK_LLVM ? LANGUAGE_LLVM : LANGUAGE_MLIR, bytes,
                  size, &fault);
  if (!read->module) {
    if (error)
      *error = strdup(fault.line ? arena_format(&read->arena, "%u:%u: %s", fault.line, fault.column,
                                                fault.message)
                                 : fault.message);
    foldcheck_release(read);
    return NULL;
  }
  LIST_EACH (function, read->module->functions)
    if (!function_is_declaration(*function))
      LIST_PUSH(&read->arena, read->definitions, (*function)->name);
  return read;
}

void foldcheck_release(FoldcheckModule *module) {
  Arena arena = module ? module->arena : (Arena){0};
  arena_free(&arena);
}

const char *foldcheck_function_name(const FoldcheckModule *module, size_t index) {
  return index < module->definitions.count ? module->definitions.items[index] : NULL;
}

static const Function *definition(const FoldcheckModule *module, const char *name) {
  const Function *function = module_function(module->module, name);
  return function && !function_is_declaration(function) ? function : NULL;
}

static CheckOptions checker_options(const FoldcheckOptions *options) {
  return (CheckOptions){.method = options->no_solver ? METHOD_NO_SOLVER : METHOD_LADDER,
                        .seconds = options->seconds,
                        .resources = options->resources,
                        .undef_inputs = !options->no_undef_inputs,
                        .index_width = options->index_bits,
                        .loop_bound = options->loop_bound};
}

static const char *describe(Arena *arena, const char *name, const Function *source,
                            const Function *target, const CheckResult *result) {
  Text text;
  FILE *out = text_begin(&text);
  const char *headline = result_headline(arena, result);
  fprintf(out, "@%s: %s%s%s\n", name, verdict_name(result->verdict), headline ? ": " : "",
          headline ? headline : "");
  LIST_EACH (assumption, result->assumes)
    fprintf(out, "Assumes: %s\n", *assumption);
  if (verdict_is_fault(result->verdict))
    explain_fault(out, source, target, result);
  return text_finish(&text, arena);
}

FoldcheckVerdict foldcheck_check(const FoldcheckModule *source, const FoldcheckModule *target,
                                 const char *name, const FoldcheckOptions *options, char **report) {
  Arena arena = {0};
  CheckOptions checker = checker_options(options ? options : &(FoldcheckOptions){0});
  const Function *before = definition(source, name);
  const Function *after = definition(target, name);
  CheckResult result = {.verdict = VERDICT_UNSUPPORTED,
                        .reason = before ? "the target does not define it"
                                         : "the source does not define it"};
  if (before && after)
    result = check_functions(&arena, before, after, &checker);
  if (report)
    *report = strdup(describe(&arena, name, before, after, &result));
  arena_free(&arena);
  return (FoldcheckVerdict)result.verdict;
}

const char *foldcheck_verdict_name(FoldcheckVerdict verdict) {
  return verdict_name((Verdict)verdict);
}
