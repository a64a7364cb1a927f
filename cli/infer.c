// foldcheck infer: prints each rule again with the weakest condition found. The text form is a
// rule file, with the findings as comments.
#include "cli/commands.h"

#include "cli/report.h"
#include "fuzz/findings/json.h"
#include "fuzz/process/pool.h"
#include "oracle/support/text.h"
#include "rewrites/infer/infer.h"

// One rule takes several proofs: of guesses, of the given condition, and of flags.
static const double PROOFS_FOR_A_RULE = 24;

typedef struct {
  const Options *options;
  Rules rules;
} Job;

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

static const char *rule_text(Arena *arena, const Rule *rule) {
  Text text;
  rule_print(text_begin(&text), rule);
  return text_finish(&text, arena);
}

static const char *commented_rule(Arena *arena, const InferredRule *inferred) {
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
  fprintf(out, "%s\n", rule_text(arena, inferred->rule));
  return text_finish(&text, arena);
}

static json_t *json_members(Arena *arena, const InferredRule *inferred) {
  static const char *const given_names[] = {"none", "kept", "stronger", "unsound", "undecided"};
  const RuleNode *condition = inferred->rule->condition;
  json_t *flags = json_array();
  LIST_EACH (note, inferred->flag_notes)
    json_array_append_new(flags, json_text(*note));
  return json_pack("{ss* ss sb sI ss ss* so ss}", "widths", inferred->proof.widths, "condition",
                   condition ? rule_node_text(arena, inferred->rule, condition) : "true", "weakest",
                   inferred->is_weakest, "exhausted_width", (json_int_t)inferred->exhausted_width,
                   "given", given_names[inferred->given], "given_example", inferred->given_example,
                   "flags", flags, "rule", rule_text(arena, inferred->rule));
}

static void infer_one(void *context, Arena *arena, uint32_t task) {
  const Job *job = context;
  const Rule *rule = job->rules.items[task];
  CheckOptions checking = options_for_checker(job->options, true);
  InferredRule inferred = infer_condition(arena, rule, &checking);
  Report report = {rule->name, rule->file, inferred.proof.result};
  Verdict verdict = report.result.verdict;
  if (job->options->json) {
    report.members = inferred.rule ? json_members(arena, &inferred) : NULL;
    report_verdict(job->options, &report);
  } else if (inferred.rule) {
    report_as_text(verdict, commented_rule(arena, &inferred));
  } else {
    const char *reason = verdict_is_fault(verdict) || !report.result.reason
                             ? "no values that were tried make it sound and useful"
                             : report.result.reason;
    report_as_text(verdict, arena_format(arena, "# %s: %s: %s\n\n", rule->name,
                                         verdict_name(verdict), reason));
  }
}

static void lose_one(void *context, uint32_t task, Loss loss) {
  const Job *job = context;
  const Rule *rule = job->rules.items[task];
  if (job->options->json) {
    report_lost(job->options, rule->name, rule->file, loss);
    return;
  }
  report_output("# %s: unknown: the search %s\n", rule->name, loss.phrase);
  report_as_text(VERDICT_UNKNOWN, "\n");
}

static void command_infer(Arena *arena, const Options *options) {
  Job job = {options};
  LIST_EACH (argument, options->arguments) {
    Rewrites rewrites = {0};
    const char *error = NULL;
    if (!rewrites_load(arena, *argument, &rewrites, &error)) {
      report_error("%s", error);
      return;
    }
    LIST_EACH (rewrite, rewrites)
      if ((*rewrite)->rule)
        LIST_PUSH(arena, job.rules, (*rewrite)->rule);
      else if (strcmp(*argument, "all") != 0)
        report_error("%s is written in C, so it has no condition to infer", (*rewrite)->name);
  }
  double seconds =
      options->timeout > 0 ? solver_allowance(PROOFS_FOR_A_RULE * options->timeout) : 0;
  report_tasks(options, &(Tasks){job.rules.count, seconds, &job, infer_one, lose_one});
}

const Command infer_command = {
    .name = "infer",
    .run = command_infer,
    .summary = "find the weakest condition that makes a rule sound",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = "undef-inputs no-undef-inputs semantics timeout memory jobs json",
    .usages = {"(NAME or FILE.rules)..."},
    .examples = {"umod-chain/reversed", "my.rules"},
};
