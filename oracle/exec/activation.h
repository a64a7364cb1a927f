// One execution of a function's body or of a region, for the files of this folder.
//
// Each edge carries the condition under which it is taken, and the state of memory on it. The
// conditions of the edges that wait at any moment exclude each other. Blocks run in an order that
// agrees with every path, and a definition dominates its uses, so one table holds the latest
// definition of each value.
#ifndef FOLDCHECK_EXEC_ACTIVATION_H
#define FOLDCHECK_EXEC_ACTIVATION_H

#include "oracle/exec/order.h"
#include "oracle/exec/slot.h"
#include "oracle/memory/model.h"

typedef struct {
  Term guard;
  const MemoryState *state;
  Slot *arguments;
} Edge;
typedef LIST(Edge) Edges;

typedef struct {
  Step step;
  Edges *waiting; // by block
  Edges returns;
  uint32_t return_count;
  bool is_function;
} Activation;

// control.c

Term any_guard(Terms *terms, const Edges *edges);
// Makes one edge of several, and puts the step on it.
Edge merge_edges(Step *step, Edges edges, uint32_t argument_count);
void execute_block(Activation *activation, BlockId id);
void execute_components(Activation *activation, const BlockOrder *order);
// The component's head, and then the rest of it, once.
void execute_trip(Activation *activation, const Component *component);
// Returns the edge on which it returns, whose guard may be false.
Edge activate(const Step *caller, const Function *function, BlockId entry, Edge start,
              uint32_t *count);

// unroll.c and reshape.c. Each executes a loop whose entries wait.

void unroll_loop(Activation *activation, const Component *loop);
void induct_on_loop(Activation *activation, const Component *component);
// Moves the values that outlive the loop from the scope to `kept`, so that a use after the loop
// sees the last definition on its own path.
void keep_live_out(Step *step, const Component *loop, Slot **kept);

#endif
