// The help, the man page and bash completion, all from the descriptions of commands and options.
#ifndef FOLDCHECK_CLI_HELP_H
#define FOLDCHECK_CLI_HELP_H

#include "cli/commands.h"

#define PURPOSE "finds miscompiles in MLIR and LLVM rewrites, and proves rewrites sound"
// What each ExitStatus means. Ends with NULL.
extern const char *const status_meanings[];

void print_overview(FILE *out);
void print_usage(FILE *out, const Command *command);
void print_help(FILE *out, const Command *command);
void print_man_page(FILE *out);
void print_bash_completion(FILE *out);

#endif
