// foldcheck prove
#include "rewrites/prove/prove.h"
#include "cli/commands.h"
#include "cli/emit.h"
#include "cli/load.h"
#include "cli/report.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/solver/context.h"
#include "rewrites/rules/modifiers.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

// How many times --timeout a task may take: a rule is replayed and checked for being vacuous after
// its own time, and a structural rewrite has that time for each shape.
enum { RULE_TIMEOUTS = 2, STRUCTURAL_TIMEOUTS = 60 };

typedef struct {
  const Options *options;
  Rewrites rewrites;
} Job;

// Where the queries about one rewrite go.
typedef struct {
  Arena *arena;
  const char *stem;
  uint32_t count;
} QueryFiles;

static void write_query(void *context, const char *smtlib, Answer answer) {
  (void)answer; // the text states it
  QueryFiles *files = context;
  const char *path = arena_format(files->arena, "%s.%u.smt2", files->stem, ++files->count);
  FILE *out = fopen(path, "w");
  bool is_written = out && fputs(smtlib, out) >= 0;
  if ((out && fclose(out)) || !is_written)
    report_error("cannot write queries to %s.*: %s", files->stem, strerror(errno));
}

// Rules of different files may share a name, so a repeated one gets its number too.
static const char *query_stem(Arena *arena, const Job *job, uint32_t task) {
  const char *name = job->rewrites.items[task]->name;
  char *stem = arena_string(arena, name);
  for (char *c = stem; *c; c++)
    *c = isalnum((unsigned char)*c) || *c == '-' || *c == '_' ? *c : '+';
  for (uint32_t i = 0; i < task; i++)
    if (!strcmp(job->rewrites.items[i]->name, name))
      return arena_format(arena, "%s/%s@%u", job->options->smt, stem, task + 1);
  return arena_format(arena, "%s/%s", job->options->smt, stem);
}

// Adds the constants of a rule's counterexample to the JSON, and returns them as text.
static const char *describe_constants(Arena *arena, const Rule *rule, const Proof *proof,
                                      json_t *members) {
  json_t *constants = json_object();
  const char *text = "";
  for (uint32_t i = 0; i < rule->constants.count; i++) {
    const RuleNode *constant = rule->constants.items[i];
    Bits bits = proof->constants[i];
    const char *value = proof->typing[constant->types[0]]->kind == TYPE_FLOAT
                            ? arena_format(arena, "0x%llX", (unsigned long long)bits.word)
                            : bits_decimal(arena, bits, bits.width > 1);
    json_object_set_new(constants, constant->name, json_text(value));
    text = arena_format(arena, "%s%s%s = %s", text, i ? ", " : "", constant->name, value);
  }
  json_object_set_new(members, "constants", constants);
  return text;
}

// A literal that does not fit is the usual surprise in a counterexample at a narrow width.
static const char *describe_wrapping(Arena *arena, const Rule *rule, Typing typing) {
  LIST_EACH (node, rule->nodes) {
    const Type *type = typing[(*node)->types[0]];
    Bits bits;
    if ((*node)->kind == NODE_LITERAL && type->kind == TYPE_INT &&
        !bits_parse(arena, (*node)->name, type->width, &bits))
      return arena_format(arena,
                          "Note: %s wraps at i%u. A condition such as `uge(width(x), 8)` compares "
                          "whole numbers, and keeps narrow types out.\n",
                          (*node)->name, type->width);
  }
  return "";
}

static void describe_fault(Arena *arena, const Rewrite *rewrite, const Proof *proof,
                           Report *report) {
  const char *example = report->details = module_text(arena, proof->example);
  json_object_set_new(report->members, "ir", json_text(example));
  if (proof->rewritten) {
    const char *rewritten = module_text(arena, proof->rewritten);
    json_object_set_new(report->members, "rewritten", json_text(rewritten));
    report->details = arena_format(arena, "%sbecomes\n%s", example, rewritten);
  }
  if (proof->typing)
    report->details = arena_format(arena, "%s%s", report->details,
                                   describe_wrapping(arena, rewrite->rule, proof->typing));
  if (proof->typing && rewrite->rule->constants.count)
    report->remark = describe_constants(arena, rewrite->rule, proof, report->members);
}

static void report_proof(Arena *arena, const Options *options, const Rewrite *rewrite,
                         const Proof *proof) {
  Report report = rewrite_report(arena, options, rewrite, proof->result);
  if (proof->widths) {
    json_object_set_new(report.members, "widths", json_text(proof->widths));
    if (proof->result.verdict != VERDICT_BOUNDED)
      report.remark = strcmp(proof->widths, "all") ? arena_format(arena, "widths %s", proof->widths)
                                                   : "all widths";
  }
  if (proof->shapes) {
    json_object_set_new(report.members, "shapes", json_integer(proof->shapes));
    report.remark = arena_format(arena, "%u shapes", proof->shapes);
  }
  if (proof->example)
    describe_fault(arena, rewrite, proof, &report);
  report_verdict(options, &report);
}

static void prove_one(void *context, Arena *arena, uint32_t task) {
  const Job *job = context;
  const Rewrite *rewrite = job->rewrites.items[task];
  CheckOptions checking = options_for_checker(job->options, true);
  QueryFiles files = {arena, job->options->smt ? query_stem(arena, job, task) : NULL};
  z3_observe_queries(files.stem ? write_query : NULL, &files);
  Proof proof = prove_rewrite(arena, rewrite, &checking);
  z3_observe_queries(NULL, NULL);
  report_proof(arena, job->options, rewrite, &proof);
}

static void lose_one(void *context, uint32_t task, Loss loss) {
  const Job *job = context;
  const Rewrite *rewrite = job->rewrites.items[task];
  report_lost(job->options, rewrite->name, rewrite->file, loss);
}

static double allowance(Arena *arena, const Job *job) {
  uint32_t timeouts = RULE_TIMEOUTS;
  LIST_EACH (rewrite, job->rewrites)
    if ((*rewrite)->rule)
      timeouts = MAX(timeouts, RULE_TIMEOUTS * rule_cases(arena, (*rewrite)->rule).count);
    else if (!(*rewrite)->unsupported)
      timeouts = MAX(timeouts, STRUCTURAL_TIMEOUTS);
  return job->options->timeout > 0 ? solver_allowance(timeouts * job->options->timeout) : 0;
}

static void prove_all(Arena *arena, Job *job) {
  const Options *options = job->options;
  if (options->smt && mkdir(options->smt, 0777) && errno != EEXIST) {
    report_error("cannot make the folder %s: %s", options->smt, strerror(errno));
    return;
  }
  report_tasks(options,
               &(Tasks){job->rewrites.count, allowance(arena, job), job, prove_one, lose_one});
  report_summary(options);
}

// An unsupported pattern has no dialect, and stays to be reported.
static void keep_dialects(Arena *arena, const char *list, Rewrites *rewrites) {
  Strings wanted = comma_separated(arena, list);
  for (uint32_t i = rewrites->count; i-- > 0;) {
    bool is_kept = rewrites->items[i]->unsupported != NULL;
    LIST_EACH (dialect, wanted)
      is_kept |= strcmp(*dialect, rewrites->items[i]->dialect) == 0;
    if (!is_kept)
      LIST_REMOVE(*rewrites, i);
  }
}

static void command_prove(Arena *arena, const Options *options) {
  Job job = {options};
  for (uint32_t i = 0; i < MAX(options->arguments.count, 1); i++)
    if (!load_rewrites(arena, options,
                       options->arguments.count ? options->arguments.items[i] : "all",
                       &job.rewrites))
      return;
  if (options->dialect)
    keep_dialects(arena, options->dialect, &job.rewrites);
  if (!job.rewrites.count)
    report_error("none of these rewrites is of the dialect %s", options->dialect);
  else if (options->emit)
    emit_rewrites(arena, options, job.rewrites, allowance(arena, &job));
  else
    prove_all(arena, &job);
}

const Command prove_command = {
    .name = "prove",
    .run = command_prove,
    .summary = "prove rewrites sound for all inputs, constants and widths",
    .most_arguments = ANY_NUMBER,
    .options = GATE_OPTIONS "emit smt dialect include bindings undef-inputs no-undef-inputs "
                            "semantics timeout memory jobs json",
    .usages = {"[NAME or FILE]...   (rules or patterns; with none, every sound built-in rewrite)"},
    .examples = {"umod-chain my.rules", "Patterns.td -I include", "my.rules --emit cpp"},
};
