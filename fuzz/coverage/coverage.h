// Which blocks of its machine code a tool reaches. It needs no special build: tracer/tracer.c sets
// breakpoints in it. These runs are apart from those whose output is judged.
#ifndef FOLDCHECK_COVERAGE_COVERAGE_H
#define FOLDCHECK_COVERAGE_COVERAGE_H

#include "fuzz/coverage/blocks.h"
#include "fuzz/coverage/request.h"
#include "rewrites/tool/tool.h"

// Numbers of blocks, in order. They hold for one build of the tool.
typedef Numbers Blocks;

typedef struct {
  LIST(Stretch) stretches;
  Strings files;  // of the stretches
  Numbers places; // of each block
  uint64_t build;
  const char *library;  // the tracer's path
  bool skips_fixpoint;  // from the start, or its blocks would depend on when it first missed one
  bool names_functions; // so that a Hit tells its program
} Coverage;

// Returns NULL, and sets `*why_not`, if the tool cannot be traced.
const Coverage *coverage_open(Arena *arena, const Tool *tool, Language language,
                              const char **why_not);

// Programs that the tool gets as one module. They must be compatible (tool/link.h).
typedef struct {
  Module *const *programs;
  uint32_t count;
} Bundle;
typedef LIST(Bundle) Bundles;

typedef enum { TRACE_ALL, TRACE_FIRST } TraceKind;

Strings bundles_text(Arena *arena, Bundles bundles);

typedef struct {
  Blocks blocks;
  const Hit *hits; // for each block
} Footprint;

// For each input, the watched blocks that it reaches; with TRACE_FIRST, less those that an earlier
// one reached. Returns NULL if the tool failed.
Footprint *coverage_trace(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks watched,
                          Strings inputs, TraceKind kind);

Blocks coverage_all_blocks(Arena *arena, const Coverage *coverage);

#endif
