// `foldcheck run`: one function on the reference interpreter.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"
#include "oracle/report/json.h"

static void report_trace(const Options *options, const Function *function, const Trace *trace) {
  if (options->json) {
    json_t *object = json_pack("{so so}", "name", json_text(function->name), "results",
                               json_strings(&trace->results));
    json_object_update_new(object, json_trace(trace));
    report_json(object);
  } else if (trace->ub) {
    report_output("ub: %s\n", trace->ub);
  } else {
    LIST_EACH (value, trace->results)
      report_output("%s\n", *value);
  }
}

static void command_run(Arena *arena, const Options *options) {
  const char *path = options->arguments.items[0];
  const Function *function = input_function(arena, path, options->function);
  if (!function)
    return;
  CheckOptions checker = options_for_checker(options, true);
  RunResult run = run_function(arena, function, options->arguments.items + 1,
                               options->arguments.count - 1, &checker);
  switch (run.status) {
  case RUN_BAD_ARGUMENTS:
    report_error("%s: %s", path, run.reason);
    break;
  case RUN_UNSUPPORTED:
    report_verdict(options, &(Report){function->name,
                                      path,
                                      {VERDICT_UNSUPPORTED, run.reason, .why = WHY_NO_SEMANTICS}});
    break;
  case RUN_DONE:
    report_trace(options, function, &run.trace);
    if (run.chose)
      report_note("the function makes free choices, so this is one outcome of several");
    break;
  }
}

const Command run_command = {
    .name = "run",
    .run = command_run,
    .summary = "run a function on the reference interpreter",
    .is_guarded = true,
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = "function index-bits loop-bound semantics json",
    .usages = {"FILE [--function NAME] ARG..."},
    .examples = {"a.ll --function f -1 0x10 '[1,2,poison]'"},
};
