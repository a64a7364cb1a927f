// The ways to simplify a program. Each walks the sites at which it applies, in a fixed order, and
// changes those that are chosen; with none chosen it only counts them. The result need not be
// valid, or simpler: the reducer checks both.
#ifndef FOLDCHECK_REDUCE_EDITS_H
#define FOLDCHECK_REDUCE_EDITS_H

#include "oracle/ir/module.h"

typedef struct {
  Arena *arena;
  Function *function;
  uint32_t first, end; // the chosen sites
  uint32_t count;      // of the sites met
} Sites;

// Counts one more site.
static inline bool site_is_chosen(Sites *sites) {
  uint32_t site = sites->count++;
  return site >= sites->first && site < sites->end;
}

typedef LIST(Instr *) Instrs;
// A list that stays as it is while the function changes.
Instrs function_instrs(Arena *arena, const Function *function);
// Something to stand for a value that goes: a new parameter, or zero if the function has callers.
ValueId stand_in(Function *function, const Type *type);

// symbols.c
void drop_symbols(Sites *sites);
void drop_caller(Sites *sites);
void drop_definitions(Sites *sites);
void drop_promises(Sites *sites); // flags, attributes, linkage and the target

// values.c
void return_sooner(Sites *sites);
void drop_results(Sites *sites);
void drop_instructions(Sites *sites);
void drop_parameters(Sites *sites);
void forward_operands(Sites *sites);
void free_uses(Sites *sites);

// control.c
void decide_branches(Sites *sites);
void drop_cases(Sites *sites);
void branch_for_switch(Sites *sites);
void merge_blocks(Sites *sites);
void inline_regions(Sites *sites);
void drop_region_results(Sites *sites);

// maps.c
void simplify_maps(Sites *sites);

// types.c
void drop_lanes(Sites *sites);
void simplify_scalars(Sites *sites);

// constants.c
void fold_instructions(Sites *sites);
void simplify_constants(Sites *sites);

#endif
