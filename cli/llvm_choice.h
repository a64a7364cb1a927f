// Chooses the libLLVM that reads LLVM IR.
#ifndef FOLDCHECK_CLI_LLVM_CHOICE_H
#define FOLDCHECK_CLI_LLVM_CHOICE_H

#include "cli/options.h"

// Takes that of --llvm, or else that of --with and --baseline. A failure is reported.
void choose_llvm(const Options *options);
// Takes that of a program in the command if it is newer than the one in use, which reads older IR.
// It does nothing under --llvm. The command may be NULL.
void choose_llvm_of_command(const Options *options, const char *command);

#endif
