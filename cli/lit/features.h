// The conditions under which lit runs a test.
#ifndef FOLDCHECK_CLI_LIT_FEATURES_H
#define FOLDCHECK_CLI_LIT_FEATURES_H

#include "cli/lit/script.h"

// The features that LLVM's own lit.cfg.py would give this `opt`, as far as the program tells.
// Of the targets, it has only those that the test's `text` mentions.
Strings features_of_program(Arena *arena, const char *program, const char *text);
// Returns NULL, or the directive that keeps lit from running the test or from expecting it to pass.
const char *script_obstacle(Arena *arena, const Script *script, Strings features);
// Resolves each `%if CONDITION %{ ... %} %else %{ ... %}`. One that is malformed stays.
const char *without_conditionals(Arena *arena, const char *line, Strings features);

#endif
