// Runs a shell command as a filter, within limits. Nothing that it starts outlives the call, or
// the caller if that is killed.
#ifndef FOLDCHECK_PROCESS_COMMAND_H
#define FOLDCHECK_PROCESS_COMMAND_H

#include "oracle/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double seconds;
  uint32_t megabytes; // resident, in all its processes
  bool is_prolific;   // its output may be as large as any file, however small its input
} CommandLimits;

typedef enum {
  ENDING_EXIT,
  ENDING_SIGNAL, // also where the shell reports one, as 128 plus its number
  ENDING_TIME,
  ENDING_MEMORY,
  ENDING_FLOOD, // its output was out of all proportion to its input
} Ending;

typedef struct {
  Ending ending;
  int code; // the exit status or the signal
  const char *output;
  size_t output_size;
  const char *errors; // the end of them, if there are very many
} Execution;

Execution command_execute(Arena *arena, const char *command, const char *input, size_t size,
                          CommandLimits limits);

// One word that a shell reads as just this text.
const char *shell_quoted(Arena *arena, const char *text);

#endif
