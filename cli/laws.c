#include "cli/laws.h"

#include "cli/input.h"
#include "oracle/process/files.h"
#include "oracle/process/pool.h"
#include "oracle/support/clock.h"
#include "oracle/support/text.h"

#include <ctype.h>
#include <libgen.h>
#include <strings.h>
#include <unistd.h>

static const char *const extensions[] = {".ll", ".bc", ".mlir", ".cir"};

// For one finding: each proof, and the whole search.
static const double PROOF_SECONDS = 1, FINDING_SECONDS = 4;
// No finding is begun after this share of the run's own time, or these seconds if that is longer.
static const double SHARE_OF_RUN = 0.1, LEAST_SECONDS = 2;

bool names_example(Arena *arena, const char *argument) {
  const char *dot = strrchr(argument, '.');
  for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
    if (strcasecmp(dot, extensions[i]) == 0) {
      const char *text = file_read(arena, argument, &(size_t){0});
      return !text || !strstr(text, "pdl.pattern");
    }
  LIST_EACH (builtin, *builtin_rewrites())
    if (strcmp((*builtin)->name, argument) == 0)
      return false;
  return is_folder(argument) && strcmp(argument, "all") != 0;
}

static const char *file_in_finding(Arena *arena, const char *folder, const char *stem) {
  for (size_t i = 0; i < COUNT_OF(extensions); i++) {
    const char *path = arena_format(arena, "%s/%s%s", folder, stem, extensions[i]);
    if (access(path, F_OK) == 0)
      return path;
  }
  return NULL;
}

static const char *rule_name(Arena *arena, const char *text) {
  char *name = arena_string(arena, *text ? text : "fold");
  for (char *at = name; *at; at++)
    *at = isalnum((unsigned char)*at) || strchr("_.-", *at) ? *at : '-';
  return name;
}

static const char *read_file_module(Arena *arena, const char *path, const Module **module) {
  Chunk whole;
  ReadError error;
  if (!input_whole(arena, path, &whole))
    return "no example was read";
  *module = read_module(arena, whole.language, whole.bytes, whole.size, &error);
  return *module ? NULL : input_complaint(arena, &whole, &error);
}

const char *read_examples(Arena *arena, const char *first, const char *second,
                          FoldExamples *examples) {
  const char *folder = is_folder(first) ? first : NULL;
  if (folder) {
    first = file_in_finding(arena, folder, "src");
    second = file_in_finding(arena, folder, "tgt");
    if (!first || !second)
      return arena_format(arena, "%s is not a finding that has a source and a target", folder);
  }
  const Module *sources = NULL, *targets = NULL;
  const char *error = read_file_module(arena, first, &sources);
  if (!error && second)
    error = read_file_module(arena, second, &targets);
  if (error)
    return error;
  uint32_t earlier = examples->count;
  LIST_EACH (source, sources->functions) {
    const char *name = (*source)->name;
    const Function *target = second ? module_function(targets, name)
                             : strncmp(name, "src", 3) == 0
                                 ? module_function(sources, arena_format(arena, "tgt%s", name + 3))
                                 : NULL;
    if (!target || function_is_declaration(*source))
      continue;
    name = folder   ? basename(arena_string(arena, folder))
           : second ? name
                    : name + 3 + (name[3] == '_');
    LIST_PUSH(arena, *examples, (FoldExample){rule_name(arena, name), first, *source, target});
  }
  if (examples->count > earlier)
    return NULL;
  return second
             ? arena_format(arena, "%s and %s have no function in common", first, second)
             : arena_format(arena, "%s has no @src and @tgt; or give a source and a target", first);
}

static const char *strength_text(Arena *arena, const InferredRule *inferred) {
  if (!inferred->rule->condition)
    return "It needs no condition";
  if (!inferred->is_weakest)
    return "The condition is sufficient, but may not be the weakest";
  if (!inferred->rule->constants.count && !inferred->exhausted_width)
    return "It needs no further condition";
  if (!inferred->exhausted_width)
    return "The condition is exactly weakest on all the constants tried";
  return arena_format(
      arena, "The condition is exactly weakest (for all values at widths 1-%u, and samples above)",
      inferred->exhausted_width);
}

const char *inferred_text(Arena *arena, const InferredRule *inferred) {
  const char *widths = inferred->proof.widths;
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "# %s.\n", strength_text(arena, inferred));
  if (inferred->proof.result.verdict == VERDICT_BOUNDED)
    fprintf(out, "# Proved up to a bound: %s.\n", inferred->proof.result.reason);
  else if (strcmp(widths, "all") == 0)
    fputs("# Proved for all widths.\n", out);
  else
    fprintf(out, "# Proved for widths %s.\n", widths);
  LIST_EACH (assumption, inferred->proof.result.assumes)
    fprintf(out, "# Assumed: %s.\n", *assumption);
  const char *example = inferred->given_example;
  if (inferred->given == GIVEN_STRONGER)
    fprintf(out, "# The given condition is stronger than it needs to be%s%s.\n",
            example ? ": the rule also holds for " : "", example ? example : "");
  if (inferred->given == GIVEN_UNSOUND)
    fprintf(out, "# The given condition is unsound%s%s.\n", example ? ": it fails for " : "",
            example ? example : "");
  LIST_EACH (note, inferred->flag_notes)
    fprintf(out, "# Flags: %s.\n", *note);
  rule_print(out, inferred->rule);
  return text_finish(&text, arena);
}

const char *law_text(Arena *arena, const Law *law) {
  const char *constants = law->constants;
  const char *text = inferred_text(arena, &law->inferred);
  if (!law->is_outside)
    return *constants ? arena_format(arena, "# The example has %s.\n%s", constants, text) : text;
  return arena_format(arena, "# The example%s%s%s is outside the condition.\n%s",
                      *constants ? ", with " : "", constants, *constants ? "," : "", text);
}

typedef struct {
  const Options *options;
  Strings findings;
  double deadline;
} Annotating;

static void find_law(void *context, Arena *arena, uint32_t task) {
  const Annotating *job = context;
  FoldExamples examples = {0};
  if (clock_seconds() > job->deadline ||
      read_examples(arena, job->findings.items[task], NULL, &examples))
    return;
  CheckOptions checking = options_for_checker(job->options, false);
  checking.seconds = PROOF_SECONDS;
  Law law = infer_law(arena, "fold", examples.items[0].source, examples.items[0].target, &checking,
                      FINDING_SECONDS / 4);
  if (!law.inferred.rule || !law.is_outside)
    return;
  const char *section = arena_format(
      arena,
      "\n## When this fold is right\n\nIt is right if `%s`, and this input is outside that. "
      "The rule is a guess at what the compiler does, from this one example.\n\n```\n%s```\n",
      rule_node_text(arena, law.inferred.rule, law.inferred.rule->condition),
      law_text(arena, &law));
  pool_send(0, section, strlen(section));
}

// The report is replaced in one step, so that a killed run leaves it whole.
static void add_section(void *context, uint32_t task, Message section) {
  const Annotating *job = context;
  Arena arena = {0};
  const char *path = arena_format(&arena, "%s/report.md", job->findings.items[task]);
  const char *fresh = arena_format(&arena, "%s/.report.md", job->findings.items[task]);
  const char *report = file_read(&arena, path, &(size_t){0});
  const char *longer = report ? arena_format(&arena, "%s%s", report, section.bytes) : NULL;
  if (longer && (!file_write(fresh, longer, strlen(longer), true) || rename(fresh, path) != 0))
    unlink(fresh);
  arena_free(&arena);
}

static void leave_as_it_is(void *context, uint32_t task, Loss loss) {
  (void)context, (void)task, (void)loss;
}

void add_laws_to_reports(const Options *options, Strings findings, double run_seconds) {
  Annotating job = {options, findings,
                    clock_seconds() + MAX(LEAST_SECONDS, SHARE_OF_RUN * run_seconds)};
  pool_run(&(Pool){findings.count, options->jobs, FINDING_SECONDS, options->memory, &job, find_law,
                   add_section, leave_as_it_is});
}
