#include "cli/rewriter.h"

#include "cli/load.h"

Rewriter rewriter_of_commands(const Options *options) {
  CommandLimits limits = {options->tool_timeout, options->memory};
  return (Rewriter){.tool = {options->with, limits},
                    .baseline = {options->baseline, limits, .role = "--baseline"},
                    .lowering = {options->lower, limits, .role = "--lower"}};
}

bool rewriter_from_options(Arena *arena, const Options *options, Rewriter *rewriter) {
  *rewriter = rewriter_of_commands(options);
  rewriter->rules = options->rules;
  if (options->lower && options->semantics && !options->with && !options->rules) {
    rewriter->tool.command = options->lower;
    rewriter->lowering.command = NULL;
  }
  const char *error = NULL;
  if (!rewriter->tool.command == !options->rules)
    error = "name what to test with either --with 'CMD' or --rules LIST";
  else if (options->baseline && options->rules)
    error = "--baseline goes with --with";
  else
    return !options->rules || load_rules_option(arena, options, &rewriter->rewrites);
  report_error("%s", error);
  return false;
}
