// Functions that are the same need no encoding (callees.h).
#include "oracle/check/callees.h"
#include "oracle/ir/edit.h"

typedef struct {
  Arena arena;
  const Module *source, *target;
  Map met;
  Strings pending;
} Walk;

static void meet(Walk *walk, const char *name) {
  if (map_get_name(&walk->met, name))
    return;
  map_put_name(&walk->arena, &walk->met, name, walk);
  LIST_PUSH(&walk->arena, walk->pending, name);
}

static void meet_constant(Walk *walk, const Constant *constant) {
  if (constant->kind == CONSTANT_ADDRESS)
    meet(walk, constant->symbol);
  uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
  for (uint32_t i = 0; constant->members && i < count; i++)
    meet_constant(walk, constant->members[i]);
}

static bool same_bodies(Walk *walk, const Function *a, const Function *b) {
  if (!function_equal(&walk->arena, a, b))
    return false;
  LIST_EACH (value, a->values)
    if (value->constant)
      meet_constant(walk, value->constant);
  LIST_EACH (block, a->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->symbol && !((*instr)->op->traits & TRAIT_FIELDS))
        meet(walk, (*instr)->symbol);
  return true;
}

static bool same_binding(const SymbolAttributes *a, const SymbolAttributes *b) {
  return a->linkage == b->linkage && a->unnamed_address == b->unnamed_address &&
         a->is_thread_local == b->is_thread_local;
}

static bool same_globals(Walk *walk, const Global *a, const Global *b) {
  if (a->unsupported || b->unsupported)
    return a->unsupported && b->unsupported && texts_equal(a->verbatim, b->verbatim);
  if (a->initialiser)
    meet_constant(walk, a->initialiser);
  return a->type == b->type && a->is_constant == b->is_constant && a->align == b->align &&
         a->address_space == b->address_space && same_binding(&a->symbol, &b->symbol) &&
         !a->initialiser == !b->initialiser &&
         (!a->initialiser || constant_equal(&walk->arena, a->initialiser, b->initialiser));
}

// A function that neither side can read is taken on trust, and is added to `trusted`.
static bool same_symbols(Walk *walk, const char *name, Strings *trusted) {
  const Function *a = module_function(walk->source, name), *b = module_function(walk->target, name);
  if (!a || !b) {
    const Global *from = module_global(walk->source, name), *to = module_global(walk->target, name);
    return from && to && same_globals(walk, from, to);
  }
  if (!same_binding(&a->symbol, &b->symbol) || a->align != b->align)
    return false;
  if (!a->unsupported || !b->unsupported)
    return same_bodies(walk, a, b);
  LIST_PUSH(&walk->arena, *trusted, name);
  return call_attributes_equal(&a->attributes, &b->attributes) &&
         strcmp(a->unsupported, b->unsupported) == 0;
}

void trust_callee(Check *check, const char *name) {
  check_assume(check, arena_format(check->arena, "@%s, which is unsupported, is unchanged", name));
}

bool functions_are_same(Check *check, const Function *source, const Function *target) {
  Walk walk = {.source = source->module, .target = target->module};
  Strings trusted = {0};
  bool same = texts_equal(walk.source->data_layout, walk.target->data_layout) &&
              same_bodies(&walk, source, target);
  while (same && walk.pending.count && walk.source != walk.target)
    same = same_symbols(&walk, walk.pending.items[--walk.pending.count], &trusted);
  for (uint32_t i = 0; same && i < trusted.count; i++)
    trust_callee(check, trusted.items[i]);
  arena_free(&walk.arena);
  return same;
}
