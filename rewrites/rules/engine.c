#include "rewrites/rules/engine.h"

#include "oracle/ir/edit.h"
#include "oracle/ir/layout.h"
#include "rewrites/rules/match.h"

enum { MOST_PASSES = 64, GROWTH_FACTOR = 16, GROWTH_ALLOWANCE = 4096 };

struct Lineage {
  const Rule *rule;
  const Lineage *earlier;
};

typedef struct {
  const Rule *const *rules;
  uint32_t rule_count;
  bool *fired;
  Arena arena, scratch; // for one function, and for one instruction
  Subject subject;
  uint32_t most_values;
  BlockId block;
  Firing firing;
  NodeValues replaced;
  RewriteOutcome outcome;
} Engine;

static Tracked *tracked(const Engine *engine, ValueId value) {
  return &engine->subject.values.items[value];
}

static void track_new_values(Engine *engine) {
  Subject *subject = &engine->subject;
  for (ValueId id = subject->values.count; id < subject->function->values.count; id++)
    LIST_PUSH(&engine->arena, subject->values, (Tracked){.block = engine->block, .successor = id});
}

static void track_instr(Engine *engine, const Instr *instr, const Lineage *lineage) {
  for (uint32_t i = 0, count = instr_use_count(instr); i < count; i++)
    tracked(engine, *instr_use(instr, i))->uses++;
  LIST_EACH (result, instr->results) {
    tracked(engine, *result)->block = engine->block;
    tracked(engine, *result)->lineage = lineage;
  }
}

static bool is_erased(const Engine *engine, const Instr *instr) {
  return instr->results.count && tracked(engine, instr_result(instr))->erased;
}

static bool is_dead(const Engine *engine, const Instr *instr) {
  if (!instr || instr->op->traits & TRAIT_EFFECTS || instr->regions.count ||
      op_is_terminator(instr->op) || is_erased(engine, instr))
    return false;
  LIST_EACH (result, instr->results)
    if (tracked(engine, *result)->uses)
      return false;
  return true;
}

static void erase_if_dead(Engine *engine, Instr *root) {
  Instrs pending = {0};
  LIST_PUSH(&engine->scratch, pending, root);
  while (pending.count) {
    const Instr *instr = pending.items[--pending.count];
    if (!is_dead(engine, instr))
      continue;
    tracked(engine, instr_result(instr))->erased = true;
    subject_refresh(&engine->subject, instr);
    LIST_EACH (operand, instr->operands)
      if (--tracked(engine, *operand)->uses == 0)
        LIST_PUSH(&engine->scratch, pending, value_of(engine->subject.function, *operand)->instr);
  }
}

static bool shrinks(const Rule *rule) {
  int growth = 0;
  LIST_EACH (node, rule->nodes)
    if ((*node)->kind == NODE_OPERATION)
      growth += (*node)->in_target - (*node)->in_source;
  return growth < 0;
}

static bool uses_any(const ValueId *uses, uint32_t count, NodeValues values) {
  for (uint32_t i = 0; i < count * values.count; i++)
    if (uses[i % count] == values.items[i / count])
      return true;
  return false;
}

// In unreachable code an instruction may be its own operand.
static bool is_circular(const Firing *firing, NodeValues replaced) {
  LIST_EACH (instr, firing->instrs)
    if (uses_any((*instr)->operands.items, (*instr)->operands.count, replaced))
      return true;
  return uses_any(firing->results.items, firing->results.count, replaced);
}

static bool try_match(void *context, const Match *match) {
  Engine *engine = context;
  const Rule *rule = match->rule;
  engine->replaced = match->values[rule->source->id];
  const Tracked *root = tracked(engine, engine->replaced.items[0]);
  // Its instruction may live on for its other results, and would match for ever.
  if (rule->source->kind == NODE_MEMBER && !root->uses)
    return false;
  for (const Lineage *maker = root->lineage; maker; maker = maker->earlier)
    if (maker->rule == rule && !shrinks(rule))
      return false;
  engine->firing = match_fire(match);
  track_new_values(engine);
  return engine->firing.kind != FIRING_NONE && !is_circular(&engine->firing, engine->replaced);
}

static void replace_root(Engine *engine, const Rule *rule, Instr *root) {
  const Function *function = engine->subject.function;
  Lineage *lineage = ARENA_NEW(&engine->arena, Lineage);
  *lineage = (Lineage){rule, tracked(engine, instr_result(root))->lineage};
  LIST_EACH (instr, engine->firing.instrs)
    track_instr(engine, *instr, lineage);
  for (uint32_t i = 0; i < engine->replaced.count; i++) {
    ValueId old = engine->replaced.items[i];
    ValueId fresh = engine->firing.results.items[i];
    tracked(engine, fresh)->uses += tracked(engine, old)->uses;
    tracked(engine, old)->uses = 0;
    tracked(engine, old)->successor = fresh;
    if (tracked(engine, fresh)->lineage == lineage) {
      value_of(function, fresh)->name = value_of(function, old)->name;
      value_of(function, old)->name = NULL;
    }
  }
  erase_if_dead(engine, root);
}

static bool has_default_pointers(const Module *module, const Rule *rule) {
  const Layout *layout = layout_of(module->data_layout), *proved = layout_of(NULL);
  bool agrees = layout_index_width(layout, 0) == layout_index_width(proved, 0) &&
                layout_pointer_width(layout, 0) == layout_pointer_width(proved, 0);
  LIST_EACH (node, rule->nodes)
    if ((*node)->element)
      agrees &= layout_size(layout, (*node)->element) == layout_size(proved, (*node)->element);
  return agrees;
}

static bool can_hold(const Module *module, const Rule *rule) {
  if (rule->has_pointers && !has_default_pointers(module, rule))
    return false;
  return module->language == LANGUAGE_MLIR || rule->is_llvm;
}

// On success the instructions that go before `root` are in `engine->firing`.
static bool rewrite_instr(Engine *engine, Instr *root) {
  const Function *function = engine->subject.function;
  if (!root->results.count || is_erased(engine, root) || engine->outcome.crash ||
      function->values.count > engine->most_values)
    return false;
  for (uint32_t i = 0; i < engine->rule_count; i++) {
    const Rule *rule = engine->rules[i];
    if (!can_hold(function->module, rule) ||
        !match_each(&engine->scratch, &engine->subject, rule, root, try_match, engine))
      continue;
    engine->fired[i] = true;
    if (engine->firing.kind == FIRING_TRAPS) {
      engine->outcome.crash =
          arena_format(function_arena(function), "%s divides by zero", rule->name);
      return false;
    }
    replace_root(engine, rule, root);
    return true;
  }
  return false;
}

static bool rewrite_block(Engine *engine, Block *block) {
  Instrs instrs = {0};
  bool changed = false;
  LIST_EACH (instr, block->instrs) {
    if (rewrite_instr(engine, *instr)) {
      changed = true;
      LIST_EACH (made, engine->firing.instrs)
        LIST_PUSH(&engine->arena, instrs, *made);
    }
    LIST_PUSH(&engine->arena, instrs, *instr);
    arena_reset(&engine->scratch);
  }
  block->instrs.count = 0;
  LIST_EACH (instr, instrs)
    LIST_PUSH(function_arena(engine->subject.function), block->instrs, *instr);
  return changed;
}

static void sweep_block(const Engine *engine, Block *block) {
  uint32_t kept = 0;
  LIST_EACH (instr, block->instrs)
    if (!is_erased(engine, *instr)) {
      subject_refresh(&engine->subject, *instr);
      block->instrs.items[kept++] = *instr;
    }
  block->instrs.count = kept;
}

static void rewrite_function(Engine *engine, Function *function) {
  Block *blocks = function->blocks.items;
  arena_reset(&engine->arena);
  engine->subject = (Subject){function};
  engine->most_values = GROWTH_FACTOR * function->values.count + GROWTH_ALLOWANCE;
  track_new_values(engine);
  for (engine->block = 0; engine->block < function->blocks.count; engine->block++)
    LIST_EACH (instr, blocks[engine->block].instrs)
      track_instr(engine, *instr, NULL);
  bool changed = true;
  for (uint32_t pass = 0; changed && pass < MOST_PASSES; pass++) {
    changed = false;
    for (engine->block = 0; engine->block < function->blocks.count; engine->block++)
      changed |= rewrite_block(engine, &blocks[engine->block]);
    LIST_EACH (block, function->blocks)
      sweep_block(engine, block);
    engine->outcome.changed |= changed;
  }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the engine writes through its copy
RewriteOutcome rules_apply(const Rule *const *rules, uint32_t count, Module *module, bool *fired) {
  Engine engine = {rules, count, fired};
  LIST_EACH (function, module->functions)
    if (count && !(*function)->unsupported && !engine.outcome.crash)
      rewrite_function(&engine, *function);
  arena_free(&engine.arena);
  arena_free(&engine.scratch);
  return engine.outcome;
}
