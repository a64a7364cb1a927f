#include "cli/rewriter.h"

#include "cli/report.h"

bool rewriter_from_options(Arena *arena, const Options *options, Rewriter *rewriter) {
  CommandLimits limits = {options->tool_timeout, options->memory};
  *rewriter = (Rewriter){{options->with, limits}, {options->baseline, limits}, options->rules};
  const char *error = NULL;
  if (!options->with == !options->rules)
    error = "name what to test with either --with 'CMD' or --rules LIST";
  else if (options->baseline && !options->with)
    error = "--baseline goes with --with";
  else if (!options->rules || rewrites_load(arena, options->rules, &rewriter->rewrites, &error))
    return true;
  report_error("%s", error);
  return false;
}
