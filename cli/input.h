// Loading the files that the user names. Each failure is told through report_error.
#ifndef FOLDCHECK_CLI_INPUT_H
#define FOLDCHECK_CLI_INPUT_H

#include "oracle/check/check.h"

// A file, or the part of one between `// -----` lines. Text has no BOM and no CR before LF.
typedef struct {
  const char *file; // "<stdin>" for `-`
  Language language;
  const char *bytes;
  size_t size;
  uint32_t lines_before; // in its file
} Chunk;
typedef LIST(Chunk) Chunks;

// The paths, with each folder replaced by the files of IR below it, in order.
Strings input_paths(Arena *arena, Strings paths);
// Adds the chunks of a file, or of standard input for `-`. There is at least one, or else false is
// returned. The extension tells the language, and failing that the text does.
bool input_chunks(Arena *arena, const char *path, Chunks *chunks);
// Returns NULL if the chunk cannot be read.
Module *input_module(Arena *arena, const Chunk *chunk);
// The function of that name in a file, or its only one if `name` is NULL. Returns NULL on failure.
const Function *input_function(Arena *arena, const char *path, const char *name);

#endif
