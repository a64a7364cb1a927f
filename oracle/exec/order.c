// Tarjan's strongly connected components, applied again inside each without its head.
#include "oracle/exec/order.h"

#include "oracle/ir/edit.h"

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

bool component_has(const Component *component, BlockId block) {
  bool has = component->head == block;
  LIST_EACH (inner, component->body)
    has |= component_has(inner, block);
  return has;
}

static void mark_blocks(const Component *component, bool *inside) {
  inside[component->head] = true;
  LIST_EACH (part, component->body)
    mark_blocks(part, inside);
}

static void find_live_out(Arena *arena, const Function *function, Component *loop) {
  Arena scratch = {0};
  bool *inside = ARENA_ARRAY(&scratch, bool, function->blocks.count);
  bool *is_used = ARENA_ARRAY(&scratch, bool, function->values.count);
  mark_blocks(loop, inside);
  for (BlockId id = 0; id < function->blocks.count; id++)
    for (uint32_t i = 0; !inside[id] && i < function->blocks.items[id].instrs.count; i++) {
      const Instr *instr = function->blocks.items[id].instrs.items[i];
      for (uint32_t use = 0; use < instr_use_count(instr); use++)
        is_used[*instr_use(instr, use)] = true;
    }
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    for (uint32_t i = 0; inside[id] && i <= block->instrs.count; i++)
      LIST_EACH (value, *(i ? &block->instrs.items[i - 1]->results : &block->parameters))
        if (is_used[*value])
          LIST_PUSH(arena, loop->live_out, *value);
  }
  arena_free(&scratch);
}

static void find_live_outs(Arena *arena, const Function *function, BlockOrder *order) {
  LIST_EACH (component, *order)
    if (component->is_loop) {
      find_live_out(arena, function, component);
      find_live_outs(arena, function, &component->body);
    }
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
  find_live_outs(arena, function, &order);
  return order;
}
