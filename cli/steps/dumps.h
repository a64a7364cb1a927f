// Has the tool under test print the module around its passes.
#ifndef FOLDCHECK_CLI_STEPS_DUMPS_H
#define FOLDCHECK_CLI_STEPS_DUMPS_H

#include "cli/input.h"
#include "rewrites/tool/tool.h"

// A pass at work on a part of the module.
typedef struct {
  const char *pass;
  const char *function;    // NULL unless that part is one function, or a loop in it
  bool is_interprocedural; // it may look into other functions
  uint32_t number;         // among all that run; 0 if the tool does not say
} Turn;

typedef struct {
  Turn turn;
  bool is_before;
  const char *start, *end;
} Dump;

typedef struct {
  LIST(Dump) list;
  void *mapping;
  size_t size;
} Dumps;

typedef struct {
  Arena *arena;
  const Tool *tool;
  const Chunk *input;
  // Filled in on first use.
  bool has_asked;
  LIST(Turn) changes; // none unless the tool can print passes by number
  Map change_counts;  // for each function
} Dumper;

// Whether the tool is one that prints IR between passes.
bool tool_shows_passes(Arena *arena, const Tool *tool);
// Whether its options seem to ask for more than one.
bool tool_has_several_passes(Arena *arena, const Tool *tool, Language language);

// About how many bytes the dumps of this function's passes add; 0 if all are printed anyway.
uint64_t dump_size_estimate(Dumper *dumper, const char *function);
// Gives the module before and after at least each turn that changes one of the functions. Returns
// NULL, or why there are no dumps. Release them either way.
const char *dump_passes(Arena *arena, Dumper *dumper, Strings functions, Dumps *dumps);
void dumps_release(Dumps *dumps);

#endif
