// Applying several rewrites together: rules first, since a lowering takes away what they match.
#include "rewrites/rewrite.h"

#include "rewrites/rules/engine.h"

// A rule and a structural rewrite might undo each other.
enum { MOST_ROUNDS = 16 };

typedef struct {
  const Rewrites *rewrites;
  Module *module;
  Strings *fired;
  RewriteOutcome outcome;
} Application;

static void note_fired(const Application *application, const char *name) {
  if (!application->fired)
    return;
  LIST_EACH (earlier, *application->fired)
    if (*earlier == name)
      return;
  LIST_PUSH(application->module->arena, *application->fired, name);
}

static void absorb(Application *application, RewriteOutcome outcome) {
  application->outcome.changed |= outcome.changed;
  application->outcome.crash = outcome.crash;
}

static void apply_rules(Application *application) {
  Arena *arena = application->module->arena;
  const Rule **rules = ARENA_ARRAY(arena, const Rule *, application->rewrites->count);
  uint32_t count = 0;
  LIST_EACH (rewrite, *application->rewrites)
    if ((*rewrite)->rule)
      rules[count++] = (*rewrite)->rule;
  bool *fired = ARENA_ARRAY(arena, bool, count);
  absorb(application, rules_apply(rules, count, application->module, fired));
  for (uint32_t i = 0; i < count; i++)
    if (fired[i])
      note_fired(application, rules[i]->name);
}

static bool apply_structural(Application *application) {
  bool changed = false;
  LIST_EACH (rewrite, *application->rewrites) {
    if ((*rewrite)->rule || application->outcome.crash)
      continue;
    RewriteOutcome outcome = (*rewrite)->apply(*rewrite, application->module);
    absorb(application, outcome);
    if (outcome.changed || outcome.crash)
      note_fired(application, (*rewrite)->name);
    changed |= outcome.changed;
  }
  return changed;
}

static void finish_lowerings(Application *application) {
  const Rewrite *const *rewrites = application->rewrites->items;
  for (uint32_t i = 0; i < application->rewrites->count && !application->outcome.crash; i++) {
    bool is_first = rewrites[i]->finish != NULL;
    for (uint32_t earlier = 0; is_first && earlier < i; earlier++)
      is_first = rewrites[earlier]->finish != rewrites[i]->finish;
    if (is_first)
      absorb(application, rewrites[i]->finish(application->module));
  }
}

RewriteOutcome rewrites_apply(const Rewrites *rewrites, Module *module, Strings *fired) {
  Application application = {rewrites, module, fired};
  for (uint32_t round = 0; round < MOST_ROUNDS && !application.outcome.crash; round++) {
    apply_rules(&application);
    if (!apply_structural(&application))
      break;
  }
  finish_lowerings(&application);
  return application.outcome;
}
