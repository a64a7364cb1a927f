#include "cli/pairs.h"

#include "cli/report.h"
#include "oracle/check/symbols.h"

static Functions definitions(Arena *arena, const Module *module) {
  Functions functions = {0};
  LIST_EACH (function, module->functions)
    if (!function_is_declaration(*function))
      LIST_PUSH(arena, functions, *function);
  return functions;
}

static Pair pair_of(Arena *arena, const Function *source, Outcome outcome) {
  return (Pair){source->name, trial_of(arena, source, outcome)};
}

// A wrong property of a function's symbol replaces the verdict on its body.
static void add_symbols(Arena *arena, Pairs *pairs, const Module *source, const Module *target) {
  SymbolResults symbols = check_symbols(arena, source, target);
  LIST_EACH (symbol, symbols) {
    uint32_t place = 0;
    while (place < pairs->count && strcmp(pairs->items[place].name, symbol->name) != 0)
      place++;
    if (place == pairs->count)
      LIST_PUSH(arena, *pairs, (Pair){symbol->name});
    pairs->items[place].settled = &symbol->result;
  }
}

static Pairs pairs_by_name(Arena *arena, const Module *source, const Module *target) {
  Pairs pairs = {0};
  Functions sources = definitions(arena, source);
  LIST_EACH (function, sources)
    LIST_PUSH(arena, pairs, pair_of(arena, *function, (Outcome){OUTCOME_REWRITTEN, target}));
  add_symbols(arena, &pairs, source, target);
  return pairs;
}

Pairs pairs_in_two_files(Arena *arena, const Module *source, const Module *target) {
  Pairs pairs = pairs_by_name(arena, source, target);
  Functions targets = definitions(arena, target);
  LIST_EACH (function, targets) {
    const char *name = (*function)->name;
    if ((*function)->symbol.linkage == LINKAGE_EXTERNAL && !module_function(source, name))
      LIST_PUSH(arena, pairs, (Pair){name, trial_without_partner(arena, *function, name)});
  }
  return pairs;
}

Pairs pairs_in_module(Arena *arena, const Module *module) {
  Pairs pairs = {0};
  Functions functions = definitions(arena, module);
  LIST_EACH (function, functions) {
    const char *name = (*function)->name;
    bool is_source = strncmp(name, "src", 3) == 0;
    if (!is_source && strncmp(name, "tgt", 3) != 0)
      continue;
    const char *wanted = arena_format(arena, "%s%s", is_source ? "tgt" : "src", name + 3);
    const Function *partner = module_function(module, wanted);
    if (!partner || function_is_declaration(partner))
      LIST_PUSH(arena, pairs, (Pair){name, trial_without_partner(arena, *function, wanted)});
    else if (is_source)
      LIST_PUSH(arena, pairs, (Pair){name, {*function, partner}});
  }
  return pairs;
}

// Adds a verdict on the module if that fails and none of its functions does alone. A tool that is
// merely slow on the whole is not at fault.
static void blame_module(Arena *arena, Pairs *pairs, const Outcome *whole) {
  LIST_EACH (pair, *pairs)
    if (outcome_is_fault(&pair->trial.outcome))
      return;
  if (outcome_is_fault(whole) && !(whole->hung && pairs->count))
    LIST_PUSH(arena, *pairs, (Pair){"<module>", .trial.outcome = *whole});
}

Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites) {
  Outcome whole = apply_rewrites(arena, rewrites, source);
  if (whole.kind == OUTCOME_REWRITTEN)
    return pairs_by_name(arena, source, whole.module);
  Pairs pairs = {0};
  Functions sources = definitions(arena, source);
  LIST_EACH (function, sources) {
    Outcome alone = apply_rewrites(arena, rewrites, module_extract(arena, *function));
    LIST_PUSH(arena, pairs, pair_of(arena, *function, alone));
  }
  blame_module(arena, &pairs, &whole);
  return pairs;
}

// Returns NULL, or why the pairs show that the tool is of no use on this chunk.
static const char *useless(Arena *arena, const Tool *tool, const Pairs *pairs,
                           const Outcome *whole) {
  LIST_EACH (pair, *pairs)
    if (pair->trial.target || pair->trial.outcome.kind != OUTCOME_REFUSED)
      return NULL;
  if (whole->kind == OUTCOME_REFUSED && !tool->missed_fixpoint)
    return tool_failure_message(arena, tool, whole);
  if (whole->kind == OUTCOME_REWRITTEN && pairs->count && !whole->module->functions.count &&
      pairs->items[0].trial.source->symbol.linkage == LINKAGE_EXTERNAL)
    return arena_format(arena, "%s wrote none of the functions to its standard output",
                        shell_quoted(arena, tool->command));
  return NULL;
}

Pairs pairs_by_tool(Arena *arena, const Chunk *chunk, const Module *source, Tool *tool) {
  Outcome whole = tool_run(arena, tool, chunk->language, chunk->bytes, chunk->size);
  const char *trouble =
      whole.kind == OUTCOME_REWRITTEN ? NULL : tool_trouble(arena, tool, chunk->language);
  if (trouble) {
    report_error("%s", trouble);
    return (Pairs){0};
  }
  Isolation isolation = {tool, source, definitions(arena, source), &whole};
  const Outcome *outcomes = &whole;
  if (isolation.subjects.count > 1)
    outcomes = isolate_failures(arena, &isolation);
  else
    tool_diagnose(arena, tool, chunk->bytes, chunk->size, &whole);
  Pairs pairs = {0};
  for (uint32_t i = 0; i < isolation.subjects.count; i++)
    LIST_PUSH(arena, pairs, pair_of(arena, isolation.subjects.items[i], outcomes[i]));
  blame_module(arena, &pairs, &whole);
  if (tool->missed_fixpoint)
    report_note("%s", fixpoint_advice);
  trouble = useless(arena, tool, &pairs, &whole);
  if (trouble) {
    report_error("%s: %s", chunk->file, trouble);
    return (Pairs){0};
  }
  if (whole.kind == OUTCOME_REWRITTEN)
    add_symbols(arena, &pairs, source, whole.module);
  return pairs;
}

// Both lists start with the source's functions, in order.
Pairs pairs_against_baseline(Arena *arena, const Chunk *chunk, const Module *source,
                             Rewriter *rewriter) {
  Pairs before = pairs_by_tool(arena, chunk, source, &rewriter->baseline);
  Pairs after = before.count ? pairs_by_tool(arena, chunk, source, &rewriter->tool) : before;
  Pairs differing = {0};
  for (uint32_t i = 0; i < after.count; i++) {
    Trial *trial = &after.items[i].trial;
    trial->baseline = i < before.count ? &before.items[i].trial : NULL;
    bool both_fail = trial->baseline && outcome_is_fault(&trial->outcome) &&
                     outcome_is_fault(&trial->baseline->outcome);
    if (trial->target ? trial_changed(arena, trial) : !both_fail)
      LIST_PUSH(arena, differing, after.items[i]);
  }
  return differing;
}
