// Reads all that can be read of a chunk, so that one bad function does not hide the rest.
#ifndef FOLDCHECK_CLI_SALVAGE_H
#define FOLDCHECK_CLI_SALVAGE_H

#include "cli/input.h"
#include "rewrites/tool/rewriter.h"

typedef struct {
  Chunk chunk;    // with blanks in place of the functions that cannot be read
  Module *module; // NULL if nothing can be
  bool is_partial;
} Salvage;

// Reports each function that it leaves out: as an error, unless the chunk expects one. The
// rewriter's commands are asked to read syntax that only they know.
Salvage salvage_chunk(Arena *arena, const Chunk *chunk, const Rewriter *rewriter);

#endif
