#include "fuzz/campaign/dialects.h"

#include "fuzz/campaign/pipelines.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/probes.h"
#include "fuzz/generate/vocabularies.h"
#include "fuzz/mutate/cut.h"
#include "oracle/ir/edit.h"
#include "rewrites/rules/rule.h"

enum { MOST_PROBE_FAULTS = 3 };
// A larger function of the user's is cut in parts, and one past the second size is used only so.
enum { LARGEST_UNCUT = 24, LARGEST_SEED = 100, OPERATIONS_PER_CUT = 6, MOST_CUTS = 200 };

// Whether a pass such as --lower-affine or --convert-spirv-to-llvm takes the dialect as its input.
static bool command_mentions(const char *command, const char *dialect) {
  for (const char *at = command; (at = strstr(at, dialect)); at++)
    if (at - command >= 3 && strchr("-(,", at[-1]) && strncmp(at - 3, "to-", 3) != 0 &&
        strchr("- ,)'\"", at[strlen(dialect)]))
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
  static const char *const usual[] = {"arith", "spirv", "vector", "index", "affine"};
  for (uint32_t i = 0, count = names.count ? 0 : COUNT_OF(usual); i < count; i++)
    LIST_PUSH(arena, names, usual[i]);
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

// What becomes of an operation with a region depends on what that holds, so one probe says little.
static bool is_refused(const Trial *trial) {
  return trial->target
             ? trial->target->unsupported && trial->source->blocks.count == 1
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

static Ground *find_ground(const Grounds *grounds, const char *name) {
  LIST_EACH (ground, *grounds)
    if (strcmp(ground->vocabulary->name, name) == 0)
      return ground;
  return NULL;
}

// "llvm.intr.smax" is also called "llvm.smax" and "smax".
static bool op_is_called(const OpInfo *op, const char *name) {
  size_t prefix = strcspn(op->name, ".") + 1;
  const char *rest = op->name + prefix;
  name += strncmp(name, op->name, prefix) == 0 ? prefix : 0;
  if (op->llvm_name && strcmp(op->llvm_name, name) == 0)
    return true;
  return strcmp(rest, name) == 0 || (strncmp(rest, "intr.", 5) == 0 && strcmp(rest + 5, name) == 0);
}

// Returns false if the vocabulary has none of them.
static bool narrow_to_ops(Arena *arena, Vocabulary *vocabulary, Strings names) {
  LIST(const OpInfo *) ops = {0};
  LIST_EACH (word, vocabulary->words)
    LIST_EACH (name, names)
      if (op_is_called(word->op, *name))
        LIST_PUSH(arena, ops, word->op);
  return vocabulary_keep(vocabulary, ops.items, ops.count);
}

static const char *find_unmet_op(Arena *arena, const Grounds *grounds, Strings names) {
  LIST_EACH (name, names) {
    bool met = false;
    LIST_EACH (ground, *grounds)
      LIST_EACH (word, ground->vocabulary->words)
        met |= op_is_called(word->op, *name);
    if (!met)
      return arena_format(arena,
                          "--ops: '%s' is no operation of the dialects being generated, or the "
                          "tool does not take it",
                          *name);
  }
  return NULL;
}

// None unless every name has its dialect.
static Strings dialects_of_ops(Arena *arena, Strings ops) {
  Strings names = {0};
  LIST_EACH (op, ops) {
    const char *name = arena_text(arena, *op, strcspn(*op, "."));
    if (!vocabulary_new(arena, name))
      return (Strings){0};
    LIST_PUSH(arena, names, name);
  }
  return names;
}

typedef struct {
  const Module *program;
  const char *dialect;
} Seed;
typedef LIST(Seed) Seeds;

static void add_seeds(Arena *arena, Arena *scratch, const Function *function, Seeds *seeds) {
  const Module *whole = program_of_function(scratch, function);
  const char *dialect = vocabulary_of_module(scratch, whole)->name;
  uint32_t size = function_operation_count(function);
  uint32_t before = seeds->count;
  for (uint32_t i = 0; size > LARGEST_UNCUT && i < MIN(size / OPERATIONS_PER_CUT, MOST_CUTS); i++) {
    Decisions decisions = decisions_from_seed(before, i);
    const Module *part = cut_program(arena, whole, &decisions);
    if (part)
      LIST_PUSH(arena, *seeds, (Seed){part, dialect});
  }
  if (size <= LARGEST_SEED || seeds->count == before)
    LIST_PUSH(arena, *seeds, (Seed){module_copy(arena, whole), dialect});
}

static Seeds seeds_of_files(Arena *arena, Modules files) {
  Seeds seeds = {0};
  Arena scratch = {0};
  LIST_EACH (file, files)
    LIST_EACH (function, (*file)->functions) {
      if ((*function)->unsupported || function_is_declaration(*function))
        continue;
      add_seeds(arena, &scratch, *function, &seeds);
      arena_reset(&scratch);
    }
  arena_free(&scratch);
  return seeds;
}

// A seed goes to the ground of its dialect, or else to any of its language. Only grounds with seeds
// are left.
static const char *sow(Arena *arena, Seeds seeds, Grounds *grounds) {
  LIST_EACH (seed, seeds) {
    Ground *home = find_ground(grounds, seed->dialect);
    LIST_EACH (ground, *grounds)
      if (!home && ground->vocabulary->language == seed->program->language)
        home = ground;
    if (home)
      LIST_PUSH(arena, home->seeds, seed->program);
  }
  for (uint32_t i = grounds->count; i-- > 0;)
    if (!grounds->items[i].seeds.count)
      LIST_REMOVE(*grounds, i);
  return grounds->count ? NULL : "--from: no function is in the language of the dialects";
}

static const char *add_grounds(Arena *arena, Rewriter *rewriter, const Aim *aim, Strings names,
                               Grounds *grounds) {
  const char *error = "there is nothing to generate";
  Map tried = {0};
  LIST_EACH (name, names) {
    if (map_get_name(&tried, *name))
      continue;
    map_put_name(arena, &tried, *name, grounds);
    Ground ground = {vocabulary_new(arena, *name)};
    if (!ground.vocabulary)
      return arena_format(arena, "cannot generate the dialect '%s'; there are: %s", *name,
                          vocabulary_names(arena, true));
    ground.vocabulary->read = read_module;
    if (!aim->ops.count) {
      narrow_to_rules(arena, &rewriter->rewrites, &ground);
    } else if (!narrow_to_ops(arena, ground.vocabulary, aim->ops)) {
      error = NULL;
      continue;
    }
    error = rewriter->tool.command ? drop_refused(arena, rewriter, ground.vocabulary) : NULL;
    if (!error)
      LIST_PUSH(arena, *grounds, ground);
    else if (aim->dialects.count)
      return error;
  }
  return grounds->count || !error ? find_unmet_op(arena, grounds, aim->ops) : error;
}

const char *choose_grounds(Arena *arena, Rewriter *rewriter, const Aim *aim, Grounds *grounds) {
  const char *command = rewriter->tool.command;
  if (aim->vary_passes && (!command || pipeline_length(arena, command) < 2))
    return "--vary-passes needs a command with two passes or more";
  Seeds seeds = seeds_of_files(arena, aim->files);
  if (aim->files.count && !seeds.count)
    return "--from: the files hold no function that has semantics";
  Strings names = aim->dialects;
  for (uint32_t i = 0; !aim->dialects.count && i < seeds.count; i++)
    LIST_PUSH(arena, names, seeds.items[i].dialect);
  if (!names.count)
    names = dialects_of_ops(arena, aim->ops);
  if (!names.count)
    names = suggested_dialects(arena, rewriter);
  const char *error = add_grounds(arena, rewriter, aim, names, grounds);
  return error || !seeds.count ? error : sow(arena, seeds, grounds);
}
