#include "rewrites/tool/lower.h"

#include "rewrites/tool/isolate.h"

// From each function's name to the outcome of lowering it.
static const Map *lower_module(Lowering *lowering, const Module *module) {
  Arena *arena = lowering->arena;
  uintptr_t key = (uintptr_t)module;
  Map *by_name = map_get(&lowering->lowered_by_module, &key, sizeof key);
  if (by_name)
    return by_name;
  by_name = ARENA_NEW(arena, Map);
  Isolation isolation = {lowering->tool, module, module_definitions(arena, module)};
  const Outcome *outcomes = isolate_failures(arena, &isolation);
  for (uint32_t i = 0; i < isolation.subjects.count; i++)
    map_put_name(arena, by_name, isolation.subjects.items[i]->name, &outcomes[i]);
  map_put(arena, &lowering->lowered_by_module, &key, sizeof key, by_name);
  return by_name;
}

// Returns NULL after saying why in `failure`. That is never a fault, even if the lowering crashed.
static const Function *lower_side(Lowering *lowering, const Function *function, const char *side,
                                  Outcome *failure) {
  const Outcome *outcome = map_get_name(lower_module(lowering, function->module), function->name);
  Trial trial = trial_of(lowering->arena, function, *outcome);
  if (!trial.target)
    *failure = (Outcome){.kind = OUTCOME_REFUSED,
                         .reason = arena_format(lowering->arena, "--lower failed on the %s: %s",
                                                side, trial.outcome.reason)};
  return trial.target;
}

void lower_trial(Lowering *lowering, Trial *trial) {
  if (!lowering->tool->command || !trial->target ||
      (!trial->source->unsupported && !trial->target->unsupported))
    return;
  Trial *lowered = ARENA_NEW(lowering->arena, Trial);
  lowered->source = lower_side(lowering, trial->source, "source", &lowered->outcome);
  if (lowered->source)
    lowered->target = lower_side(lowering, trial->target, "target", &lowered->outcome);
  trial->lowered = lowered;
  trial->lowering = lowering->tool->command;
}
