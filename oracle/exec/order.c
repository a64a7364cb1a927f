// Tarjan's strongly connected components, applied again inside each without its head.
#include "oracle/exec/order.h"

typedef struct {
  Arena *arena;
  const Function *function;
  uint32_t *loop;     // by block: the innermost loop found so far, from 1; 0 for none
  uint32_t *position; // by block: 0 before its visit, then on the stack from 1, then FINISHED
  LIST(BlockId) stack;
  uint32_t loops;
} Search;

#define FINISHED UINT32_MAX

static const Instr *terminator_of(const Search *search, BlockId block) {
  return LIST_LAST(search->function->blocks.items[block].instrs);
}

static uint32_t visit(Search *search, BlockId block, uint32_t loop, BlockOrder *order);

// Returns the lowest position on the stack that the block's successors reach.
static uint32_t visit_successors(Search *search, BlockId block, uint32_t loop, BlockOrder *order) {
  const Instr *terminator = terminator_of(search, block);
  uint32_t lowest = FINISHED;
  for (uint32_t i = terminator->successors.count; i-- > 0;) {
    BlockId next = terminator->successors.items[i].block;
    if (search->loop[next] != loop)
      continue;
    uint32_t reached =
        search->position[next] ? search->position[next] : visit(search, next, loop, order);
    lowest = MIN(lowest, reached);
  }
  return lowest;
}

static void reverse(BlockOrder *order) {
  for (uint32_t i = 0; i < order->count / 2; i++) {
    Component first = order->items[i];
    order->items[i] = order->items[order->count - 1 - i];
    order->items[order->count - 1 - i] = first;
  }
}

static uint32_t visit(Search *search, BlockId block, uint32_t loop, BlockOrder *order) {
  LIST_PUSH(search->arena, search->stack, block);
  uint32_t position = search->position[block] = search->stack.count;
  uint32_t lowest = visit_successors(search, block, loop, order);
  if (lowest < position)
    return lowest;
  Component component = {.head = block, .is_loop = lowest == position};
  uint32_t inner = ++search->loops;
  while (search->stack.count > position) {
    BlockId member = search->stack.items[--search->stack.count];
    search->loop[member] = inner;
    search->position[member] = 0;
  }
  search->stack.count--;
  search->position[block] = FINISHED;
  visit_successors(search, block, inner, &component.body);
  reverse(&component.body);
  LIST_PUSH(search->arena, *order, component);
  return FINISHED;
}

BlockOrder order_blocks(Arena *arena, const Function *function, BlockId entry) {
  uint32_t count = function->blocks.count;
  Search search = {.arena = arena,
                   .function = function,
                   .loop = ARENA_ARRAY(arena, uint32_t, count),
                   .position = ARENA_ARRAY(arena, uint32_t, count)};
  BlockOrder order = {0};
  visit(&search, entry, 0, &order);
  reverse(&order);
  return order;
}
