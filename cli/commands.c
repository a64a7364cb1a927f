#include "cli/commands.h"

const Command *const commands[] = {
    &check_command,   //
    &run_command,     //
    &fuzz_command,    //
    &reduce_command,  //
    &bisect_command,  //
    &merge_command,   //
    &replay_command,  //
    &pack_command,    //
    &unpack_command,  //
    &triage_command,  //
    &prove_command,   //
    &infer_command,   //
    &rewrite_command, //
    &rules_command,   //
    NULL,
};
