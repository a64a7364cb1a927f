#include "fuzz/findings/bug_report.h"

#include "oracle/foldcheck.h"
#include "oracle/report/json.h"
#include "oracle/support/text.h"
#include "rewrites/tool/language.h"

static const char *file_name(Arena *arena, const char *stem, Language language, const char *text) {
  bool is_cir = language == LANGUAGE_MLIR && strstr(text, "\"cir.");
  return arena_format(arena, "%s.%s", stem, is_cir ? "cir" : language_extension(language));
}

Exhibits fault_exhibits(Arena *arena, const Fault *fault) {
  const Outcome *outcome = &fault->trial.outcome;
  Language language = fault->program->language;
  Exhibits exhibits = {.source = module_text(arena, fault->program), .target = outcome->text};
  exhibits.source_file = file_name(arena, "src", language, exhibits.source);
  if (!exhibits.target && outcome->module && outcome->kind != OUTCOME_CRASH)
    exhibits.target = module_text(arena, outcome->module);
  if (exhibits.target)
    exhibits.target_file = file_name(
        arena, "tgt", outcome->module ? outcome->module->language : language, exhibits.target);
  return exhibits;
}

// The fence is longer than any run of backticks in the text, which so stays text.
static void print_section(FILE *out, const char *title, const char *syntax, const char *text) {
  size_t fence = 3;
  for (const char *at = strchr(text, '`'); at; at = strchr(at + 1, '`'))
    fence = MAX(fence, strspn(at, "`") + 1);
  size_t length = strlen(text);
  while (length && text[length - 1] == '\n')
    length--;
  Arena arena = {0};
  const char *ticks = memset(arena_alloc(&arena, fence + 1), '`', fence);
  fprintf(out, "\n## %s\n\n%s%s\n%.*s\n%s\n", title, ticks, syntax, (int)length, text, ticks);
  arena_free(&arena);
}

static const char *syntax_of(const char *file) { return strstr(file, ".ll") ? "llvm" : "mlir"; }

static const char *text_option(Arena *arena, const char *name, const char *value) {
  return value ? arena_format(arena, " --%s %s", name, shell_quoted(arena, value)) : "";
}

// foldcheck's arguments that reproduce the finding from `file`.
static const char *reproducer(Arena *arena, const Minimiser *minimiser, const char *file) {
  const Rewriter *rewriter = minimiser->rewriter;
  const CheckOptions *checker = &minimiser->checker;
  bool is_tool = rewriter->tool.command;
  return arena_format(
      arena, "foldcheck check %s --%s %s%s%s%s%s", file, is_tool ? "with" : "rules",
      shell_quoted(arena, is_tool ? tool_command(arena, &rewriter->tool) : rewriter->rules),
      text_option(arena, "lower", rewriter->lowering.command),
      text_option(arena, "semantics", minimiser->semantics),
      checker->index_width ? arena_format(arena, " --index-bits %u", checker->index_width) : "",
      checker->loop_bound ? arena_format(arena, " --loop-bound %u", checker->loop_bound) : "");
}

// It fails as long as the bug stands: on a crash, in the tool, and otherwise in foldcheck.
static const char *lit_test(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                            const char *source) {
  const Tool *tool = &minimiser->rewriter->tool;
  const char *comment = fault->program->language == LANGUAGE_LLVM ? ";" : "//";
  if (!tool->command || minimiser->rewriter->lowering.command || minimiser->semantics)
    return arena_format(arena, "%s RUN: %s\n\n%s", comment, reproducer(arena, minimiser, "%s"),
                        source);
  char *command = arena_string(arena, tool_command(arena, tool));
  for (char *at = strchr(command, '\n'); at; at = strchr(at, '\n'))
    *at = ';';
  return arena_format(arena, "%s RUN: cat %%s | %s > %%t\n%s RUN: foldcheck check %%s %%t\n\n%s",
                      comment, command, comment, source);
}

// Returns NULL unless both sides are LLVM IR.
static const char *alive2_pair(Arena *arena, const Trial *trial) {
  if (!trial->target || trial->source->module->language != LANGUAGE_LLVM ||
      trial->target->module->language != LANGUAGE_LLVM)
    return NULL;
  Module *pair = module_extract(arena, trial->source);
  pair->functions.items[0]->name = "src";
  module_reindex(pair);
  const Module *target = module_extract(arena, trial->target);
  LIST_EACH (function, target->functions)
    if (function == target->functions.items)
      module_copy_function(pair, *function, "tgt");
    else if (!module_function(pair, (*function)->name))
      module_copy_function(pair, *function, (*function)->name);
  LIST_EACH (global, target->globals)
    if (!module_global(pair, (*global)->name))
      module_copy_global(pair, *global);
  return module_text(arena, pair);
}

static const char *counterexample(Arena *arena, const CheckResult *result) {
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%s: %s\n", verdict_name(result->verdict), result_headline(arena, result));
  explain_fault(out, NULL, NULL, result);
  LIST_EACH (assumption, result->assumes)
    fprintf(out, "Assumes %s\n", *assumption);
  return text_finish(&text, arena);
}

const char *bug_report(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                       const Example *example, const char *version) {
  static const char *const titles[] = {
      [VERDICT_WRONG] = "Miscompile", [VERDICT_INVALID] = "Invalid IR", [VERDICT_CRASH] = "Crash"};
  const Tool *tool = &minimiser->rewriter->tool;
  Exhibits exhibits = fault_exhibits(arena, fault);
  const char *syntax = syntax_of(exhibits.source_file);
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "# %s: `` %s ``\n\nFound%s by a fuzzer, foldcheck %s.\n",
          titles[fault->result.verdict], example->identity,
          example->is_unreduced ? "" : " and reduced", FOLDCHECK_VERSION);
  if (version)
    print_section(out, "Version", "", version);
  if (tool->command)
    print_section(out, "Command", "sh", tool_command(arena, tool));
  if (example->pass)
    print_section(out, "Guilty pass", "", example->pass);
  print_section(out, "Source", syntax, exhibits.source);
  if (exhibits.target)
    print_section(out, "Target", syntax_of(exhibits.target_file), exhibits.target);
  print_section(out, "What goes wrong", "", counterexample(arena, &fault->result));
  if (fault->trial.outcome.errors)
    print_section(out, "Error output", "", fault->trial.outcome.errors);
  print_section(out, "To reproduce", "sh", reproducer(arena, minimiser, exhibits.source_file));
  print_section(out, "As a lit test", syntax, lit_test(arena, minimiser, fault, exhibits.source));
  const char *pair = alive2_pair(arena, &fault->trial);
  if (pair)
    print_section(out, "For Alive2", syntax, pair);
  return printable_text(arena, text_finish(&text, arena));
}
