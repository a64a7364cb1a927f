// foldcheck rules: lists the built-in rewrites, or those that the arguments name.
#include "cli/commands.h"

#include "cli/load.h"
#include "oracle/report/json.h"

static void list_rewrite(const Options *options, const Rewrite *rewrite, int name_width) {
  if (!options->json) {
    report_output("%-*s  %s\n", name_width, rewrite->name, rewrite->summary);
    return;
  }
  report_json(json_pack("{so so ss ss sb}", "name", json_text(rewrite->name), "summary",
                        json_text(rewrite->summary), "dialect", rewrite->dialect, "form",
                        rewrite->rule          ? "rule"
                        : rewrite->unsupported ? "unsupported"
                                               : "structural",
                        "faulty", rewrite_is_faulty(rewrite)));
}

static void command_rules(Arena *arena, const Options *options) {
  Rewrites rewrites = options->arguments.count ? (Rewrites){0} : *builtin_rewrites();
  LIST_EACH (argument, options->arguments)
    load_rewrites(arena, options, *argument, &rewrites);
  size_t name_width = 0;
  LIST_EACH (rewrite, rewrites)
    name_width = MAX(name_width, strlen((*rewrite)->name));
  LIST_EACH (rewrite, rewrites)
    list_rewrite(options, *rewrite, (int)name_width);
}

const Command rules_command = {
    .name = "rules",
    .run = command_rules,
    .summary = "list the built-in rewrites",
    .most_arguments = ANY_NUMBER,
    .options = "include bindings semantics json",
    .usages = {"[NAME or FILE.rules]..."},
    .examples = {"", "umod-chain"},
};
