#include "cli/pairs.h"

#include "cli/report.h"
#include "fuzz/tool/isolate.h"

static Functions definitions(Arena *arena, const Module *module) {
  Functions functions = {0};
  LIST_EACH (function, module->functions)
    if (!function_is_declaration(*function))
      LIST_PUSH(arena, functions, *function);
  return functions;
}

static Pair unmatched(const Function *function, const char *reason) {
  return (Pair){function->name, function, .failure = {.kind = OUTCOME_REFUSED, .reason = reason}};
}

static Pair pair_with(Arena *arena, const Function *source, const Module *module,
                      const char *name) {
  const Function *target = module_function(module, name);
  if (target && !function_is_declaration(target))
    return (Pair){source->name, source, target};
  return unmatched(source,
                   arena_format(arena, "it has no partner: the target defines no @%s", name));
}

static Pair pair_from_outcome(Arena *arena, const Function *source, const Outcome *outcome) {
  if (outcome->kind == OUTCOME_REWRITTEN)
    return pair_with(arena, source, outcome->module, source->name);
  return (Pair){source->name, source, .failure = *outcome};
}

Pairs pairs_by_name(Arena *arena, const Module *source, const Module *target) {
  Pairs pairs = {0};
  Functions sources = definitions(arena, source);
  LIST_EACH (function, sources)
    LIST_PUSH(arena, pairs, pair_with(arena, *function, target, (*function)->name));
  return pairs;
}

Pairs pairs_in_module(Arena *arena, const Module *module) {
  Pairs pairs = {0};
  Functions functions = definitions(arena, module);
  LIST_EACH (function, functions) {
    const char *name = (*function)->name;
    if (strncmp(name, "src", 3) == 0) {
      const char *partner = arena_format(arena, "tgt%s", name + 3);
      LIST_PUSH(arena, pairs, pair_with(arena, *function, module, partner));
    } else if (strncmp(name, "tgt", 3) == 0) {
      const char *partner = arena_format(arena, "src%s", name + 3);
      if (!module_function(module, partner))
        LIST_PUSH(arena, pairs,
                  unmatched(*function,
                            arena_format(arena, "it has no partner: there is no @%s", partner)));
    }
  }
  return pairs;
}

static bool is_fault(const Outcome *outcome) {
  return outcome->kind == OUTCOME_CRASH || outcome->kind == OUTCOME_INVALID;
}

// Adds a verdict on the module if that fails and none of its functions does alone. A tool that is
// merely slow on the whole is not at fault.
static void blame_module(Arena *arena, Pairs *pairs, const Outcome *whole) {
  LIST_EACH (pair, *pairs)
    if (is_fault(&pair->failure))
      return;
  if (is_fault(whole) && !(whole->hung && pairs->count))
    LIST_PUSH(arena, *pairs, (Pair){"<module>", .failure = *whole});
}

Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites) {
  Outcome whole = apply_rewrites(arena, rewrites, source);
  if (whole.kind == OUTCOME_REWRITTEN)
    return pairs_by_name(arena, source, whole.module);
  Pairs pairs = {0};
  Functions sources = definitions(arena, source);
  LIST_EACH (function, sources) {
    Outcome alone = apply_rewrites(arena, rewrites, module_extract(arena, *function));
    LIST_PUSH(arena, pairs, pair_from_outcome(arena, *function, &alone));
  }
  blame_module(arena, &pairs, &whole);
  return pairs;
}

// Returns NULL, or why the pairs show that the tool is of no use on this chunk.
static const char *useless(Arena *arena, const Tool *tool, const Pairs *pairs,
                           const Outcome *whole) {
  LIST_EACH (pair, *pairs)
    if (pair->target || pair->failure.kind != OUTCOME_REFUSED)
      return NULL;
  if (whole->kind == OUTCOME_REFUSED && !tool->missed_fixpoint)
    return tool_failure_message(arena, tool, whole);
  if (whole->kind == OUTCOME_REWRITTEN && pairs->count && !whole->module->functions.count &&
      pairs->items[0].source->symbol.linkage == LINKAGE_EXTERNAL)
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
    LIST_PUSH(arena, pairs, pair_from_outcome(arena, isolation.subjects.items[i], &outcomes[i]));
  blame_module(arena, &pairs, &whole);
  if (tool->missed_fixpoint)
    report_note("%s", fixpoint_advice);
  trouble = useless(arena, tool, &pairs, &whole);
  if (!trouble)
    return pairs;
  report_error("%s: %s", chunk->file, trouble);
  return (Pairs){0};
}
