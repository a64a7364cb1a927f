#include "tests/support/rule_programs.h"
#include "fuzz/generate/vocabularies.h"

#include "fuzz/continuous/inputs.h"
#include "fuzz/mutate/mutate.h"
#include "oracle/ir/edit.h"
#include "rewrites/emit/examples.h"
#include "rewrites/rules/modifiers.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <stdlib.h>

Rewrites rules_in(const char *list, Language language) {
  Finished run = shell(NULL,
                       "$FOLDCHECK rules --json %s | jq -r 'select(.form == \"rule\") | "
                       "\"rule \\(.name): \\(.summary)\"'",
                       list);
  assert_string_equal(run.err, "");
  Rewrites all = {0}, chosen = {0};
  const char *error = NULL;
  if (!rewrites_load(test_arena, write_scratch("listed.rules", run.out), &all, &error))
    fail_msg("%s", error);
  LIST_EACH (rewrite, all)
    if ((*rewrite)->rule->is_llvm == (language == LANGUAGE_LLVM))
      LIST_PUSH(test_arena, chosen, *rewrite);
  return chosen;
}

static void add_programs(Module *module, const Rewrite *rewrite, uint32_t position,
                         uint32_t count) {
  Arena arena = {0};
  const Rule *rule = rewrite->rule;
  RuleCases cases = rule_cases(&arena, rule);
  RuleOperations operations = rule_source_operations(&arena, rule);
  Vocabulary *vocabulary =
      vocabulary_new(&arena, rule->is_llvm                      ? "llvm"
                             : strcmp(rewrite->dialect, "math") ? rewrite->dialect
                                                                : "arith");
  vocabulary_keep(vocabulary, operations.items, operations.count);
  FoldTests firing = fold_tests(&arena, &(Fold){rule});
  for (uint32_t i = 0; i < count; i++) {
    Decisions decisions = decisions_from_seed(position, i);
    const Module *program =
        i % 4 == 0 && firing.count
            ? firing.items[0].program
            : rule_source_program(&arena, rule_case(&arena, rule, &DECIDE_ITEM(&decisions, cases)),
                                  &decisions);
    if (program && i && decide_chance(&decisions, i % 4 ? 40 : 100))
      program = mutate_program(&arena, program, NULL, vocabulary, &decisions);
    if (program && program->functions.count == 1 &&
        program->functions.items[0]->blocks.count == 1 && !program->globals.count)
      function_erase_dead(module_copy_function(module, program->functions.items[0],
                                               arena_format(test_arena, "r%u_%u", position, i)));
  }
  arena_free(&arena);
}

Module *programs_for(const Rewrites *rules, uint32_t count) {
  Language language = rules->items[0]->rule->is_llvm ? LANGUAGE_LLVM : LANGUAGE_MLIR;
  Module *module = module_new(test_arena, language);
  for (uint32_t i = 0; i < rules->count; i++)
    add_programs(module, rules->items[i], i, count);
  return parsed(language, printed(module));
}

const Rewrite *rule_behind(const Rewrites *rules, const Function *program) {
  return rules->items[strtoul(program->name + 1, NULL, 10)];
}
