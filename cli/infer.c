// foldcheck infer: prints each rule again, or the rule of an example, with the weakest condition
// found. The text form is a rule file, with the findings as comments.
#include "cli/commands.h"

#include "cli/laws.h"
#include "cli/load.h"
#include "oracle/process/files.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/support/text.h"
#include "rewrites/rules/modifiers.h"

// One rule takes several proofs: of guesses, of the given condition, and of flags.
static const double PROOFS_FOR_A_RULE = 24;

// A rule or an example.
typedef struct {
  const Rewrite *rewrite;
  FoldExample example;
} Subject;

typedef struct {
  const Options *options;
  LIST(Subject) subjects;
} Job;

static const char *rule_text(Arena *arena, const Rule *rule) {
  Text text;
  rule_print(text_begin(&text), rule);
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

static Report subject_report(Arena *arena, const Options *options, const Subject *subject,
                             CheckResult result) {
  return subject->rewrite ? rewrite_report(arena, options, subject->rewrite, result)
                          : (Report){subject->example.name, subject->example.file, result,
                                     .members = json_object()};
}

// `text` is for an inference that has a rule.
static void report_inferred(Arena *arena, const Options *options, Report report,
                            const InferredRule *inferred, const char *text) {
  Verdict verdict = report.result.verdict;
  if (options->json) {
    if (inferred->rule)
      json_object_update_new(report.members, json_members(arena, inferred));
    report_verdict(options, &report);
    return;
  }
  json_decref(report.members);
  const char *reason = verdict_is_fault(verdict) || !report.result.reason
                           ? "no values that were tried make it sound and useful"
                           : report.result.reason;
  if (!inferred->rule)
    text = arena_format(arena, "# %s: %s: %s\n", report.name, verdict_name(verdict), reason);
  report_as_text(verdict, arena_format(arena, "%s\n", text));
}

static void report_rule(Arena *arena, const Options *options, const Subject *subject,
                        const Rule *rule) {
  CheckOptions checking = options_for_checker(options, true);
  InferredRule inferred = infer_condition(arena, rule, &checking);
  infer_flags(arena, &inferred, &checking);
  Report report = subject_report(arena, options, subject, inferred.proof.result);
  report.name = rule->name;
  report_inferred(arena, options, report, &inferred,
                  inferred.rule ? inferred_text(arena, &inferred) : NULL);
}

// Each predicate and each set of flags may need its own condition.
static void infer_rule(Arena *arena, const Options *options, const Subject *subject) {
  const Rule *rule = subject->rewrite->rule;
  CheckOptions checking = options_for_checker(options, true);
  RuleCases cases = rule_cases(arena, rule);
  if (cases.count == 1 || infer_needs_no_cases(arena, rule, &checking)) {
    report_rule(arena, options, subject, rule);
    return;
  }
  LIST_EACH (values, cases) {
    Rule closed = *rule_case(arena, rule, values);
    closed.name = arena_format(arena, "%s.%s", rule->name, rule_case_name(arena, rule, values));
    report_rule(arena, options, subject, &closed);
  }
}

static void infer_example(Arena *arena, const Options *options, const Subject *subject) {
  const FoldExample *example = &subject->example;
  CheckOptions checking = options_for_checker(options, true);
  Law law = infer_law(arena, example->name, example->source, example->target, &checking,
                      2 * options->timeout);
  Report report = subject_report(arena, options, subject, law.inferred.proof.result);
  if (law.inferred.rule)
    json_object_update_new(report.members, json_pack("{ss sb}", "example", law.constants,
                                                     "example_is_outside", law.is_outside));
  report_inferred(arena, options, report, &law.inferred,
                  law.inferred.rule ? law_text(arena, &law) : NULL);
}

static void report_no_rule(Arena *arena, const Options *options, const Subject *subject,
                           CheckResult result) {
  report_inferred(arena, options, subject_report(arena, options, subject, result),
                  &(InferredRule){0}, NULL);
}

static void infer_one(void *context, Arena *arena, uint32_t task) {
  const Job *job = context;
  const Subject *subject = &job->subjects.items[task];
  if (!subject->rewrite)
    infer_example(arena, job->options, subject);
  else if (subject->rewrite->rule)
    infer_rule(arena, job->options, subject);
  else
    report_no_rule(
        arena, job->options, subject,
        (CheckResult){VERDICT_UNSUPPORTED, subject->rewrite->unsupported, .why = WHY_NO_SEMANTICS});
}

static void lose_one(void *context, uint32_t task, Loss loss) {
  const Job *job = context;
  const Subject *subject = &job->subjects.items[task];
  const char *name = subject->rewrite ? subject->rewrite->name : subject->example.name;
  if (job->options->json) {
    report_lost(job->options, name,
                subject->rewrite ? subject->rewrite->file : subject->example.file, loss);
    return;
  }
  report_output("# %s: unknown: the search %s\n", name, loss.phrase);
  report_as_text(VERDICT_UNKNOWN, "\n");
}

static bool add_rules(Arena *arena, Job *job, const char *argument) {
  Rewrites rewrites = {0};
  if (!load_rewrites(arena, job->options, argument, &rewrites))
    return false;
  LIST_EACH (rewrite, rewrites)
    if ((*rewrite)->rule || (*rewrite)->unsupported)
      LIST_PUSH(arena, job->subjects, (Subject){*rewrite});
    else if (strcmp(argument, "all") != 0)
      report_error("%s is written in C, so it has no condition to infer", (*rewrite)->name);
  return true;
}

// As for `check`, two files of IR and nothing else are a source and a target, unless the first
// holds both.
static bool add_examples(Arena *arena, Job *job, uint32_t *position) {
  const Strings *arguments = &job->options->arguments;
  const char *first = arguments->items[*position], *last = LIST_LAST(*arguments);
  FoldExamples examples = {0};
  const char *error = read_examples(arena, first, NULL, &examples);
  if (error && arguments->count == 2 && !*position && !is_folder(first) && !is_folder(last) &&
      names_example(arena, last))
    error = read_examples(arena, first, arguments->items[++*position], &examples);
  if (error)
    report_error("%s", error);
  LIST_EACH (example, examples)
    LIST_PUSH(arena, job->subjects, (Subject){.example = *example});
  return !error;
}

static void command_infer(Arena *arena, const Options *options) {
  Job job = {options};
  for (uint32_t i = 0; i < options->arguments.count; i++) {
    const char *argument = options->arguments.items[i];
    if (names_example(arena, argument) ? !add_examples(arena, &job, &i)
                                       : !add_rules(arena, &job, argument))
      return;
  }
  uint32_t cases = 1;
  LIST_EACH (subject, job.subjects)
    if (subject->rewrite && subject->rewrite->rule)
      cases = MAX(cases, rule_cases(arena, subject->rewrite->rule).count);
  double seconds =
      options->timeout > 0 ? solver_allowance(PROOFS_FOR_A_RULE * cases * options->timeout) : 0;
  report_tasks(options, &(Tasks){job.subjects.count, seconds, &job, infer_one, lose_one});
}

const Command infer_command = {
    .name = "infer",
    .run = command_infer,
    .summary = "find the weakest condition that makes a rule, or an example of one, sound",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = "include bindings undef-inputs no-undef-inputs semantics timeout memory jobs json",
    .usages = {"(NAME or FILE)...   (rules or patterns)",
               "FINDING or FILE or SRC TGT   (an example of a fold)"},
    .examples = {"umod-chain/reversed", "my.rules", "before.ll after.ll"},
};
