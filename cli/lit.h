// The commands that a test file's RUN lines apply to it.
#ifndef FOLDCHECK_CLI_LIT_H
#define FOLDCHECK_CLI_LIT_H

#include "cli/input.h"

typedef struct {
  Strings commands; // each reads IR on standard input and writes IR, as for --with
  bool splits_input;
} RunLines;

// Keeps the `opt` or `mlir-opt` stages at the start of each line. Every word is quoted, and no
// other program is ever named. A line that is of no use gets a note.
RunLines lit_run_lines(Arena *arena, const Chunk *whole);

#endif
