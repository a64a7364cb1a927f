// `foldcheck reduce`. Standard output carries only the program, so the rest goes to standard error.
#include "cli/commands.h"
#include "cli/fault.h"
#include "cli/report.h"
#include "fuzz/findings/blame.h"
#include "fuzz/findings/store.h"
#include "fuzz/generate/generate.h"
#include "oracle/ir/edit.h"
#include "oracle/report/json.h"

static void keep(Arena *arena, const char *folder, const Minimiser *minimiser, const Fault *fault) {
  Example example = example_of(arena, minimiser, fault);
  json_t *record = NULL;
  const char *error = store_prepare(arena, folder);
  error = error ? error : store_fault(arena, folder, minimiser, fault, &example, &record);
  if (error)
    report_error("%s", error);
  else
    report_note("its report is in %s", json_string_value(json_object_get(record, "path")));
  json_decref(record);
}

static void reduce(Arena *arena, const Options *options, const Minimiser *minimiser,
                   const Fault *original) {
  Fault fault = minimise_fault(arena, minimiser, original);
  if (options->keep)
    keep(arena, options->keep, minimiser, &fault);
  const char *name = fault.trial.source->name;
  const char *text = module_text(arena, fault.program);
  uint32_t operations = function_operation_count(program_subject(fault.program));
  if (options->json) {
    json_t *members =
        json_pack("{so si}", "program", json_text(text), "operations", (int)operations);
    report_verdict(options,
                   &(Report){name, options->arguments.items[0], fault.result, .members = members});
    return;
  }
  report_as_text(fault.result.verdict, text);
  report_note("@%s: %s: %s; reduced from %u to %u operations", name,
              verdict_name(fault.result.verdict), result_headline(arena, &fault.result),
              function_operation_count(program_subject(original->program)), operations);
}

static void command_reduce(Arena *arena, const Options *options) {
  with_first_fault(arena, options, reduce);
}

const Command reduce_command = {
    .name = "reduce",
    .run = command_reduce,
    .summary = "print the smallest program found that a rewriter still gets wrong",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = CHECKER_OPTIONS REWRITER_OPTIONS "lower function time keep",
    .usages = {"FILE --with CMD", "FILE --rules LIST"},
    .examples = {"big.mlir --with 'mlir-opt-19 --canonicalize' > small.mlir"},
};
