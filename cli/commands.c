#include "cli/commands.h"

const Command *const commands[] = {
    &check_command,   //
    &run_command,     //
    &prove_command,   //
    &infer_command,   //
    &rewrite_command, //
    &rules_command,   //
    NULL,
};
