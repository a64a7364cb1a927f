// The commands that a test file's RUN lines apply to it.
#ifndef FOLDCHECK_CLI_LIT_LIT_H
#define FOLDCHECK_CLI_LIT_LIT_H

#include "cli/input.h"

typedef struct {
  // These read IR on standard input and write IR, as for --with and --baseline.
  const char *command, *baseline;
  const char *excuse; // in their place: why something that lit would run is not run
  const char *marker; // at which the file is split; may be NULL
} LitCommand;
typedef LIST(LitCommand) LitCommands;

// Keeps the `opt` stages that start a pipeline, if they are plain calls
// (rewrites/tool/plain_opt.h). `baseline` is NULL, or a program or a folder of programs to stand
// for those of each command.
LitCommands lit_commands(Arena *arena, const Chunk *whole, const char *baseline);

#endif
