// The table of harnesses, and their settings.
#include "fuzz/continuous/harness.h"

#include "fuzz/generate/generate.h"
#include "fuzz/generate/vocabularies.h"
#include "rewrites/shuffle/unshuffle.h"

#include <stdlib.h>

enum { LARGE_PROGRAM_SHARE = 16 };

typedef struct {
  const char *name;
  HarnessKind kind;
  // Starting Z3 takes as long as a hundred runs of a built-in harness, or ten of a compiler's.
  uint32_t solver_share;
  const char *rules[2];
  const char *passes, *dialects;
} Row;

static const Row rows[] = {
    {"umod", HARNESS_REWRITES, 2000, {"umod-chain"}},
    {"carry",
     HARNESS_REWRITES,
     2000,
     {"iaddcarry-zero,isubborrow-zero,iaddcarry-const,isubborrow-const"}},
    {"shuffle", HARNESS_REWRITES, 2000, {"unshuffle-constant"}},
    {"address", HARNESS_REWRITES, 4000, {"strided-address", "strided-address-chain"}},
    {"cir",
     HARNESS_REWRITES,
     4000,
     {"cir-cmp,cir-int-cast,cir-bool,cir-const,cir-ptr-stride,cir-base-class-addr,"
      "cir-derived-class-addr,cir-copy,cir-memcpy,cir-memmove,cir-memset,cir-memchr,cir-symbols,"
      "cir-annotations"}},
    {"oracle", HARNESS_EVALUATORS, 10000},
    {"rules", HARNESS_RULE_PARSER},
    {"llvm", HARNESS_LLVM, 100, .passes = "instcombine<no-verify-fixpoint>", .dialects = "llvm"},
    {"mlir", HARNESS_MLIR, 100, .passes = "canonicalize", .dialects = "spirv,arith"},
};

const char *harness_names(Arena *arena) {
  const char *names = rows[0].name;
  for (size_t i = 1; i < COUNT_OF(rows); i++)
    names = arena_format(arena, "%s %s", names, rows[i].name);
  return names;
}

Effort harness_effort(const Harness *harness, Input input) {
  uint64_t hash = input_hash(input);
  if (harness->solver_share && hash % harness->solver_share == 0)
    return EFFORT_SOLVE;
  return harness->large_share && (hash >> 16) % harness->large_share == 0 ? EFFORT_RUN
                                                                          : EFFORT_RUN_IF_SMALL;
}

// An empty variable counts as unset.
static const char *setting(const char *name, const char *otherwise) {
  const char *value = getenv(name);
  return value && *value ? value : otherwise;
}

static const char *add_theme(Arena *arena, Harness *harness, const char *dialect,
                             RuleOperations operations, const Rule *rule) {
  Vocabulary *narrowed = vocabulary_new(arena, dialect);
  if (!narrowed || !vocabulary_suits(narrowed, STRATEGY_FRESH))
    return arena_format(arena, "cannot generate the dialect '%s'; there are: %s", dialect,
                        vocabulary_names(arena, false));
  if ((harness->kind == HARNESS_LLVM && narrowed->language != LANGUAGE_LLVM) ||
      (harness->kind == HARNESS_MLIR && narrowed->language != LANGUAGE_MLIR))
    return arena_format(arena, "the %s harness does not take the dialect '%s'", harness->name,
                        dialect);
  vocabulary_keep(narrowed, operations.items, operations.count);
  LIST_PUSH(arena, harness->themes, (Theme){vocabulary_new(arena, dialect), narrowed, rule});
  return NULL;
}

static const char *add_themes_of(Arena *arena, Harness *harness, const Rewrite *rewrite) {
  if (rewrite->rule)
    return add_theme(arena, harness, rewrite->dialect, rule_source_operations(arena, rewrite->rule),
                     rewrite->rule);
  if (rewrite->each_shape != each_unshuffle_shape)
    return add_theme(arena, harness, rewrite->dialect, (RuleOperations){0}, NULL);
  for (const char *const *name = llvm_binary_operators; *name; name++) {
    const OpInfo *pair[] = {op_named("llvm.shufflevector"), op_named(*name)};
    add_theme(arena, harness, rewrite->dialect, (RuleOperations){pair, 2}, NULL);
  }
  return NULL;
}

static const char *add_rewrites(Arena *arena, Harness *harness, const char *list) {
  RewriteSet set = {arena_string(arena, list)};
  const char *error = NULL;
  if (!rewrites_load(arena, list, &set.rewrites, &error))
    return error;
  LIST_PUSH(arena, harness->sets, set);
  for (uint32_t i = 0; i < set.rewrites.count && !error; i++)
    error = add_themes_of(arena, harness, set.rewrites.items[i]);
  return error;
}

static const char *add_dialects(Arena *arena, Harness *harness, const char *list) {
  const char *error = NULL;
  for (char *rest = arena_string(arena, list); rest && !error;) {
    const char *name = strsep(&rest, ",");
    error = add_theme(arena, harness, name + strspn(name, " "), (RuleOperations){0}, NULL);
  }
  return error;
}

static const char *read_share(Arena *arena, const char *name, uint32_t *share) {
  const char *text = setting(name, NULL);
  if (text && (text[strspn(text, "0123456789")] || strlen(text) > 9))
    return arena_format(arena, "%s must be a whole number, not '%s'", name, text);
  *share = text ? (uint32_t)strtoul(text, NULL, 10) : *share;
  return NULL;
}

static const char *configure(Arena *arena, Harness *harness, const Row *row) {
  harness->solver_share = row->solver_share;
  // Beside a compiler's passes, running a program costs little.
  harness->large_share = row->passes ? 1 : LARGE_PROGRAM_SHARE;
  const char *error = read_share(arena, "FOLDCHECK_SOLVE", &harness->solver_share);
  error = error ? error : read_share(arena, "FOLDCHECK_LARGE", &harness->large_share);
  if (error)
    return error;
  harness->passes = setting("FOLDCHECK_PASSES", row->passes);
  if (row->kind == HARNESS_RULE_PARSER)
    return NULL;
  if (row->kind != HARNESS_REWRITES)
    return add_dialects(arena, harness,
                        setting("FOLDCHECK_DIALECTS",
                                row->dialects ? row->dialects : vocabulary_names(arena, false)));
  const char *chosen = setting("FOLDCHECK_RULES", NULL);
  error = add_rewrites(arena, harness, chosen ? chosen : row->rules[0]);
  return error || chosen || !row->rules[1] ? error : add_rewrites(arena, harness, row->rules[1]);
}

Harness *harness_open(Arena *arena, const char *name, const char **error) {
  for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
    if (strcmp(row->name, name) != 0)
      continue;
    Harness *harness = ARENA_NEW(arena, Harness);
    *harness = (Harness){row->name, row->kind};
    *error = configure(arena, harness, row);
    return *error ? NULL : harness;
  }
  *error =
      arena_format(arena, "no harness is named '%s'; there are: %s", name, harness_names(arena));
  return NULL;
}
