// The built-in rewrites, and the user's.
#include "rewrites/rewrite.h"

#include "oracle/support/suggest.h"
#include "rewrites/address/address.h"
#include "rewrites/cir/cir.h"
#include "rewrites/embedded.h"
#include "rewrites/rules/engine.h"
#include "rewrites/rules/file.h"
#include "rewrites/shuffle/unshuffle.h"

#include <stdlib.h>
#include <unistd.h>

// Of two rewrites for one operation, `all` applies the earlier.
static const RewriteTable *const structural_tables[] = {&unshuffle_rewrites, &cir_rewrites,
                                                        &address_rewrites, NULL};

static Rewrites builtins;

static RewriteOutcome apply_rule(const Rewrite *rewrite, Module *module) {
  return rules_apply(&rewrite->rule, 1, module, &(bool){false});
}

Rewrite rewrite_of_rule(Arena *arena, const Rule *rule) {
  return (Rewrite){rule->name,
                   rule_summary(arena, rule),
                   op_dialect(rule_root_operation(rule))->name,
                   apply_rule,
                   rule,
                   .line = rule->line};
}

static bool add_rules(Arena *arena, const char *file, const char *text, size_t size,
                      Rewrites *rewrites, const char **error) {
  Rules rules = {0};
  if (!rules_parse(arena, file, text, size, &rules, error))
    return false;
  LIST_EACH (rule, rules) {
    Rewrite *rewrite = ARENA_NEW(arena, Rewrite);
    *rewrite = rewrite_of_rule(arena, *rule);
    rewrite->file = rewrites == &builtins ? NULL : (*rule)->file;
    LIST_PUSH(arena, *rewrites, rewrite);
  }
  if (!rules.count)
    *error = arena_format(arena, "%s holds no rule", file);
  return rules.count != 0;
}

const Rewrites *builtin_rewrites(void) {
  static Arena arena;
  if (builtins.count)
    return &builtins;
  const char *error = NULL;
  for (const EmbeddedFile *file = embedded_rule_files; file->name; file++)
    if (!add_rules(&arena, file->name, file->text, strlen(file->text), &builtins, &error)) {
      fprintf(stderr, "%s\n", error);
      abort();
    }
  for (const RewriteTable *const *table = structural_tables; *table; table++)
    for (uint32_t i = 0; i < (*table)->count; i++)
      LIST_PUSH(&arena, builtins, &(*table)->rows[i]);
  return &builtins;
}

static bool load_file(Arena *arena, const char *path, Rewrites *rewrites, const char **error) {
  size_t size = 0;
  const char *text = rule_file_read(arena, path, &size, error);
  return text && add_rules(arena, path, text, size, rewrites, error);
}

static bool names_file(const char *item) {
  const char *extension = strrchr(item, '.');
  return (extension && strcmp(extension, ".rules") == 0) || *item == '/' || *item == '.';
}

static const char *name_hint(Arena *arena, const char *typed) {
  Strings names = {0};
  LIST_EACH (builtin, *builtin_rewrites())
    LIST_PUSH(arena, names, (*builtin)->name);
  const char *hint = suggestion(arena, typed, names.items, names.count, "");
  return *hint ? hint
               : ": `foldcheck rules` lists the built-in ones, and the name of a rule file ends in "
                 ".rules, .td or .pdll";
}

static bool load_item(Arena *arena, const char *item, Rewrites *rewrites, const char **error) {
  if (names_file(item))
    return load_file(arena, item, rewrites, error);
  bool is_all = strcmp(item, "all") == 0;
  bool is_known = false;
  LIST_EACH (builtin, *builtin_rewrites()) {
    if (is_all ? rewrite_is_faulty(*builtin) : strcmp((*builtin)->name, item) != 0)
      continue;
    is_known = true;
    bool is_new = true;
    LIST_EACH (chosen, *rewrites)
      is_new &= *chosen != *builtin;
    if (is_new)
      LIST_PUSH(arena, *rewrites, *builtin);
  }
  if (!is_known)
    *error = arena_format(arena, "no rewrite is named '%s'%s", item, name_hint(arena, item));
  return is_known;
}

bool rewrites_load(Arena *arena, const char *list, Rewrites *rewrites, const char **error) {
  if (strchr(list, ',') && access(list, F_OK) == 0)
    return load_file(arena, list, rewrites, error);
  for (char *rest = arena_string(arena, list); rest;) {
    const char *item = strsep(&rest, ",");
    if (!load_item(arena, item + strspn(item, " "), rewrites, error))
      return false;
  }
  return true;
}
