// The rewrites that the user names: built-in ones, rule files, and a compiler's own patterns.
#ifndef FOLDCHECK_CLI_LOAD_H
#define FOLDCHECK_CLI_LOAD_H

#include "cli/report.h"
#include "rewrites/rewrite.h"

// As rewrites_load, and it takes .td, .pdll and PDL files too. Each failure is told through
// report_error. A pattern that cannot be a rule is among them, as `unsupported`.
bool load_rewrites(Arena *arena, const Options *options, const char *list, Rewrites *rewrites);
// Those of --rules. Each unsupported pattern gets a note, and is left out.
bool load_rules_option(Arena *arena, const Options *options, Rewrites *rewrites);

// The start of a verdict's report. It names a pattern's line, and has `members`.
Report rewrite_report(Arena *arena, const Options *options, const Rewrite *rewrite,
                      CheckResult result);

#endif
