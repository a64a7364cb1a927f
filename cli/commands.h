// The commands, each in a file of its name and with a row in main.c. The row has checked the number
// of arguments. A command tells of verdicts and errors through report.h, which decides the exit
// status. `arena` lasts until the program ends.
#ifndef FOLDCHECK_CLI_COMMANDS_H
#define FOLDCHECK_CLI_COMMANDS_H

#include "cli/options.h"

void command_check(Arena *arena, const Options *options);
void command_run(Arena *arena, const Options *options);
void command_rewrite(Arena *arena, const Options *options);
void command_rules(Arena *arena, const Options *options);
void command_prove(Arena *arena, const Options *options);
void command_infer(Arena *arena, const Options *options);
void command_fuzz(Arena *arena, const Options *options);
void command_reduce(Arena *arena, const Options *options);
void command_merge(Arena *arena, const Options *options);
void command_bisect(Arena *arena, const Options *options);

#endif
