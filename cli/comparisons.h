// What the arguments of `check` ask to compare.
#ifndef FOLDCHECK_CLI_COMPARISONS_H
#define FOLDCHECK_CLI_COMPARISONS_H

#include "cli/lit/lit.h"
#include "cli/project/units.h"

typedef struct {
  const char *source, *target; // the target may be NULL
} FilePair;
typedef LIST(FilePair) FilePairs;

bool names_source_and_target(Strings arguments);
// Two files are source and target, and so are NAME.src.EXT and NAME.tgt.EXT among more; but not if
// a rewriter is to make the targets.
FilePairs file_pairs(Arena *arena, Strings arguments, bool has_rewriter);

typedef struct {
  Chunk source;
  Chunk target;   // its file is NULL if the target has none of its own
  LitCommand run; // zeroed, or what stands for --with and --baseline
  bool is_whole_file;
  const Unit *unit; // NULL, or what is to be compiled to give the source
} Comparison;
typedef LIST(Comparison) Comparisons;

// Adds one for each chunk, and under --lit for each RUN line too. A failure is reported.
void comparisons_add(Arena *arena, const Options *options, FilePair files, Comparisons *list);

#endif
