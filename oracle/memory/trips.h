// A loop under induction, for trips.c and sweeps.c.
#ifndef FOLDCHECK_MEMORY_TRIPS_H
#define FOLDCHECK_MEMORY_TRIPS_H

#include "oracle/memory/side.h"

typedef struct {
  const Site *site;
  uint64_t offset, size;
  const Type *pointer_type; // of a cell that holds a pointer
} Cell;
typedef LIST(Cell) Cells;

typedef struct {
  uint32_t id, origin;
} Escaper;

typedef struct {
  Footprints footprints;
  Cells written, carried;
  LIST(Escaper) escapers;
  LIST(const Scope *) scopes;
  bool frees;
} LoopPlan;

struct LoopMemory {
  LoopPlan *plan;
  void *owner;
  const Call *model;
  uint32_t first_local, first_cell, cell_count;
  const Frame *frame;
  Term *alive; // each earlier local's, at the entry
  const Carried *cells;
  Memory *memory;
  uint32_t first_call;
  bool sweeps;
  Term on_entry;                  // the shared history
  uint32_t first_term, last_term; // the ids of those that were made in the trip
  uint32_t first_time;            // how many scopes were declared before it
  Term invariant;
};

// At the head of a loop that declares the scope (claims.c).
void assume_scope_declared(Step *step, const Scope *scope);

#endif
