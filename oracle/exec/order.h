// The order in which blocks are executed: a weak topological order (Bourdoncle, 1993). Every
// edge leads forwards, except those to the head of an enclosing loop.
#ifndef FOLDCHECK_EXEC_ORDER_H
#define FOLDCHECK_EXEC_ORDER_H

#include "oracle/ir/function.h"

typedef LIST(struct Component) BlockOrder;

typedef struct Component {
  BlockId head;
  bool is_loop;
  BlockOrder body;   // the loop's other blocks
  ValueIds live_out; // the values that the loop defines and that are used outside it
} Component;

bool component_has(const Component *component, BlockId block);

// Orders the blocks that `entry` reaches, not counting their regions.
BlockOrder order_blocks(Arena *arena, const Function *function, BlockId entry);

#endif
