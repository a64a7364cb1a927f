// Loading the files that the user names. Each failure is told through report_error.
#ifndef FOLDCHECK_CLI_INPUT_H
#define FOLDCHECK_CLI_INPUT_H

#include "oracle/check/check.h"
#include "oracle/read/read.h"

// A file, or the part of one between `// -----` lines. Text has no BOM and no CR before LF.
typedef struct {
  const char *file; // "<stdin>" for `-`
  Language language;
  const char *bytes;
  size_t size;
  uint32_t lines_before; // in its file
  bool is_optional;      // what cannot be read of it is passed over with a note
} Chunk;
typedef LIST(Chunk) Chunks;

#define SPLIT_MARKER "// -----"

// The paths, with each folder replaced by the files of IR below it, in order.
Strings input_paths(Arena *arena, Strings paths);
// Loads a file, or standard input for `-`. The extension tells the language, or else the text does.
bool input_whole(Arena *arena, const char *path, Chunk *whole);
// Adds the parts of a file from `rest` on, of which there is at least one. `marker` may be NULL.
void input_split(Arena *arena, Chunk rest, const char *marker, Chunks *chunks);
// Does both.
bool input_chunks(Arena *arena, const char *path, Chunks *chunks);
// Such as "a.ll:3:7: expected type", and then the line with a caret.
const char *input_complaint(Arena *arena, const Chunk *chunk, const ReadError *error);
// Returns NULL if the chunk cannot be read.
Module *input_module(Arena *arena, const Chunk *chunk);
// The function of that name in a file, or its only one if `name` is NULL. Returns NULL on failure.
const Function *input_function(Arena *arena, const char *path, const char *name);

#endif
