// `foldcheck bisect`: names the pass, pattern or built-in rewrite behind a fault.
#include "cli/commands.h"
#include "cli/fault.h"
#include "cli/report.h"
#include "fuzz/findings/blame.h"
#include "oracle/report/json.h"

static void bisect(Arena *arena, const Options *options, const Minimiser *minimiser,
                   const Fault *fault) {
  bool is_tool = minimiser->rewriter->tool.command;
  const char *culprits[][2] = {
      {"pass", is_tool ? guilty_pass(arena, minimiser, fault) : NULL},
      {"pattern", guilty_pattern(arena, minimiser, fault)},
      {"rewrite", is_tool ? NULL : example_of(arena, minimiser, fault).identity},
  };
  Report report = {fault->trial.source->name, options->arguments.items[0], fault->result,
                   .details = "", .members = json_object()};
  for (size_t i = 0; i < COUNT_OF(culprits); i++)
    if (culprits[i][1]) {
      json_object_set_new(report.members, culprits[i][0], json_text(culprits[i][1]));
      report.details =
          arena_format(arena, "%sGuilty %s: %s\n", report.details, culprits[i][0], culprits[i][1]);
    }
  report_verdict(options, &report);
  if (!*report.details)
    report_note("no pass can be named: the command must take the options of opt or mlir-opt that "
                "print IR between passes");
}

static void command_bisect(Arena *arena, const Options *options) {
  with_first_fault(arena, options, bisect);
}

const Command bisect_command = {
    .name = "bisect",
    .run = command_bisect,
    .summary = "name the pass, and if the tool tells it the pattern, that first goes wrong",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = CHECKER_OPTIONS "with rules lower tool-timeout function",
    .usages = {"FILE --with CMD", "FILE --rules LIST"},
    .examples = {"a.mlir --with 'mlir-opt-22 --cse --canonicalize'", "a.ll --with 'opt-22 -O2'"},
};
