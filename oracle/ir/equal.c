// Structural equality of functions (edit.h).
#include "oracle/ir/edit.h"

typedef struct {
  Arena *arena;
  const Function *a, *b;
  ValueId *partners; // for each value that `a` defines, the one that `b` defines in its place
} Comparison;

static bool pair_definitions(Comparison *comparison, const ValueIds *a, const ValueIds *b) {
  if (a->count != b->count)
    return false;
  for (uint32_t i = 0; i < a->count; i++) {
    if (value_type(comparison->a, a->items[i]) != value_type(comparison->b, b->items[i]))
      return false;
    comparison->partners[a->items[i]] = b->items[i];
  }
  return true;
}

static bool pair_blocks(Comparison *comparison, const Block *a, const Block *b) {
  if (a->instrs.count != b->instrs.count ||
      !pair_definitions(comparison, &a->parameters, &b->parameters))
    return false;
  for (uint32_t i = 0; i < a->instrs.count; i++)
    if (a->instrs.items[i]->op != b->instrs.items[i]->op ||
        !pair_definitions(comparison, &a->instrs.items[i]->results, &b->instrs.items[i]->results))
      return false;
  return true;
}

static bool uses_equal(const Comparison *comparison, const ValueIds *a, const ValueIds *b) {
  if (a->count != b->count)
    return false;
  for (uint32_t i = 0; i < a->count; i++) {
    const Constant *in_a = value_of(comparison->a, a->items[i])->constant;
    const Constant *in_b = value_of(comparison->b, b->items[i])->constant;
    if (in_a ? !in_b || !constant_equal(comparison->arena, in_a, in_b)
             : comparison->partners[a->items[i]] != b->items[i])
      return false;
  }
  return true;
}

#define SAME_ITEMS(a, b)                                                                           \
  ((a).count == (b).count &&                                                                       \
   (!(a).count || memcmp((a).items, (b).items, (a).count * sizeof *(a).items) == 0))

static bool instrs_equal(const Comparison *comparison, const Instr *a, const Instr *b) {
  if (a->flags != b->flags || a->predicate != b->predicate || a->type != b->type ||
      a->align != b->align || !SAME_ITEMS(a->immediates, b->immediates) ||
      !SAME_ITEMS(a->regions, b->regions) || a->successors.count != b->successors.count ||
      !call_attributes_equal(a->attributes, b->attributes) ||
      !atomicity_equal(a->atomicity, b->atomicity) || !texts_equal(a->symbol, b->symbol))
    return false;
  for (uint32_t i = 0; i < a->successors.count; i++)
    if (a->successors.items[i].block != b->successors.items[i].block ||
        !uses_equal(comparison, &a->successors.items[i].arguments,
                    &b->successors.items[i].arguments))
      return false;
  return uses_equal(comparison, &a->operands, &b->operands);
}

bool function_equal(Arena *arena, const Function *a, const Function *b) {
  if (a->unsupported || b->unsupported || a->blocks.count != b->blocks.count ||
      a->variadic != b->variadic || !texts_equal(a->personality, b->personality) ||
      !SAME_ITEMS(a->results, b->results) || !call_attributes_equal(&a->attributes, &b->attributes))
    return false;
  Comparison comparison = {arena, a, b, ARENA_ARRAY(arena, ValueId, a->values.count)};
  for (BlockId block = 0; block < a->blocks.count; block++)
    if (!pair_blocks(&comparison, &a->blocks.items[block], &b->blocks.items[block]))
      return false;
  for (BlockId block = 0; block < a->blocks.count; block++)
    for (uint32_t i = 0; i < a->blocks.items[block].instrs.count; i++)
      if (!instrs_equal(&comparison, a->blocks.items[block].instrs.items[i],
                        b->blocks.items[block].instrs.items[i]))
        return false;
  return true;
}
