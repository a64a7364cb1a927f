#include "fuzz/campaign/dialects.h"

#include "fuzz/generate/generate.h"
#include "rewrites/rules/rule.h"

enum { MOST_PROBE_FAULTS = 3 };

// Whether a pass such as --arith-expand or --convert-spirv-to-llvm takes the dialect as its input.
static bool command_mentions(const char *command, const char *dialect) {
  for (const char *at = command; (at = strstr(at, dialect)); at++)
    if (at - command >= 3 && strchr("-(,", at[-1]) && strncmp(at - 3, "to-", 3) != 0 &&
        at[strlen(dialect)] == '-')
      return true;
  return false;
}

static Strings dialects_of_tool(Arena *arena, Tool *tool) {
  Strings names = {0};
  if (strstr(tool->command, "-passes") || tool_trouble(arena, tool, LANGUAGE_MLIR)) {
    LIST_PUSH(arena, names, "llvm");
    return names;
  }
  for (const Generator *generator = generators; generator->name; generator++)
    if (generator->language == LANGUAGE_MLIR && command_mentions(tool->command, generator->name))
      LIST_PUSH(arena, names, generator->name);
  if (!names.count) {
    LIST_PUSH(arena, names, "arith");
    LIST_PUSH(arena, names, "spirv");
  }
  return names;
}

static Strings suggested_dialects(Arena *arena, Rewriter *rewriter) {
  if (rewriter->tool.command)
    return dialects_of_tool(arena, &rewriter->tool);
  Strings names = {0};
  LIST_EACH (rewrite, rewriter->rewrites)
    LIST_PUSH(arena, names, (*rewrite)->dialect);
  return names;
}

static void narrow_to_rules(Arena *arena, const Rewrites *rewrites, Ground *ground) {
  const char *name = ground->vocabulary->name;
  LIST_EACH (rewrite, *rewrites) {
    if (strcmp((*rewrite)->dialect, name) != 0)
      continue;
    Vocabulary *narrowed = vocabulary_new(arena, name);
    if ((*rewrite)->rule) {
      RuleOperations operations = rule_source_operations(arena, (*rewrite)->rule);
      vocabulary_keep(narrowed, operations.items, operations.count);
    }
    LIST_PUSH(arena, ground->narrowed, narrowed);
  }
}

static bool is_refused(const Trial *trial) {
  return trial->target
             ? trial->target->unsupported != NULL
             : trial->outcome.kind == OUTCOME_REFUSED || trial->outcome.kind == OUTCOME_UNREADABLE;
}

// A probe that crashes the tool stays in the vocabulary, for the campaign to report.
static const char *drop_refused(Arena *arena, Rewriter *rewriter, Vocabulary *vocabulary) {
  const char *trouble = rewriter_trouble(arena, rewriter, vocabulary->language);
  if (trouble)
    return trouble;
  Probes probes = vocabulary_probes(arena, vocabulary);
  Module **programs = ARENA_ARRAY(arena, Module *, probes.count);
  for (uint32_t i = 0; i < probes.count; i++)
    programs[i] = probes.items[i].program;
  const Trial *trials = rewrite_programs(arena, rewriter, programs, probes.count,
                                         (Patience){.faults = MOST_PROBE_FAULTS});
  bool any_taken = !probes.count;
  for (uint32_t i = 0; i < probes.count; i++) {
    any_taken |= trials[i].target != NULL;
    if (is_refused(&trials[i]) || (trials[i].baseline && is_refused(trials[i].baseline)))
      vocabulary_drop(vocabulary, &probes.items[i]);
  }
  if (any_taken)
    return NULL;
  return arena_format(arena, "on every %s program tried, %s", vocabulary->name,
                      tool_failure_message(arena, &rewriter->tool, &trials[0].outcome));
}

static bool has_ground(const Grounds *grounds, const char *name) {
  LIST_EACH (ground, *grounds)
    if (strcmp(ground->vocabulary->name, name) == 0)
      return true;
  return false;
}

const char *choose_grounds(Arena *arena, Rewriter *rewriter, Strings names, Grounds *grounds) {
  bool named = names.count;
  if (!named)
    names = suggested_dialects(arena, rewriter);
  const char *error = "there is nothing to generate";
  LIST_EACH (name, names) {
    if (has_ground(grounds, *name))
      continue;
    Ground ground = {vocabulary_new(arena, *name)};
    if (!ground.vocabulary)
      return arena_format(arena, "cannot generate the dialect '%s'; there are: %s", *name,
                          vocabulary_names(arena));
    narrow_to_rules(arena, &rewriter->rewrites, &ground);
    error = rewriter->tool.command ? drop_refused(arena, rewriter, ground.vocabulary) : NULL;
    if (!error)
      LIST_PUSH(arena, *grounds, ground);
    else if (named)
      return error;
  }
  return grounds->count ? NULL : error;
}
