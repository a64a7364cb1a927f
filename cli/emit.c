#include "cli/emit.h"

#include "cli/report.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/report/report.h"
#include "oracle/support/text.h"
#include "rewrites/emit/emit.h"
#include "rewrites/rules/instance.h"
#include "rewrites/rules/modifiers.h"

static void emit_alive2(Arena *arena, const Options *options, const Rewrite *rewrite) {
  Text text;
  FILE *out = text_begin(&text);
  const char *refusal = rewrite->rule ? NULL : "it is not a rule";
  RuleCases cases = rewrite->rule ? rule_cases(arena, rewrite->rule) : (RuleCases){0};
  LIST_EACH (values, cases)
    refusal = refusal ? refusal : rule_print_alive2(out, rule_case(arena, rewrite->rule, values));
  const char *ir = text_finish(&text, arena);
  if (refusal)
    report_error("%s cannot be written for Alive2: %s", rewrite->name, refusal);
  else if (options->json)
    report_json(json_pack("{soso}", "name", json_text(rewrite->name), "ir", json_text(ir)));
  else
    report_output("%s", ir);
}

// A refusal is tagged with its Verdict.
enum { SENT_BOUND = VERDICT_COUNT, SENT_CODE };

typedef struct {
  Arena *arena;
  const Options *options;
  Folds folds;
  bool has_refused;
} Job;

static void send_text(uint32_t tag, const char *text) { pool_send(tag, text, strlen(text)); }

static void write_one(void *context, Arena *arena, uint32_t task) {
  const Job *job = context;
  Fold fold = job->folds.items[task];
  CheckOptions checking = options_for_checker(job->options, true);
  Proof proof = prove_rule(arena, fold.rule, &checking);
  Verdict verdict = proof.result.verdict;
  if (verdict != VERDICT_PROVED && verdict != VERDICT_BOUNDED) {
    const char *headline = result_headline(arena, &proof.result);
    send_text(verdict == VERDICT_VACUOUS ? VERDICT_UNSUPPORTED : verdict,
              arena_format(arena, "it is not proved, but %s: %s", verdict_name(verdict),
                           headline ? headline : "see `foldcheck prove`"));
    return;
  }
  const char *refusal = fold_write(arena, &fold, &proof, &checking);
  if (fold.bound)
    send_text(SENT_BOUND, fold.bound);
  send_text(refusal ? VERDICT_UNSUPPORTED : SENT_CODE, refusal ? refusal : fold.code);
}

static void refuse(Job *job, const char *name, Verdict verdict, const char *reason) {
  job->has_refused = true;
  report_note("%s cannot be written as C++: %s", name, reason);
  report_as_text(verdict, "");
}

static void receive(void *context, uint32_t task, Message message) {
  Job *job = context;
  Fold *fold = &job->folds.items[task];
  if (message.tag < VERDICT_COUNT)
    refuse(job, fold->rule->name, (Verdict)message.tag, message.bytes);
  else
    *(message.tag == SENT_BOUND ? &fold->bound : &fold->code) =
        arena_string(job->arena, message.bytes);
}

static void lose(void *context, uint32_t task, Loss loss) {
  Job *job = context;
  refuse(job, job->folds.items[task].rule->name, VERDICT_UNKNOWN,
         arena_format(job->arena, "its proof %s", loss.phrase));
}

// Nothing is printed unless every rule can be, so that no plugin lacks one unnoticed.
static void emit_cpp(Arena *arena, const Options *options, Rewrites rewrites, double seconds) {
  Job job = {arena, options};
  LIST_EACH (rewrite, rewrites) {
    const Rule *rule = (*rewrite)->rule;
    if (!rule) {
      refuse(&job, (*rewrite)->name, VERDICT_UNSUPPORTED,
             (*rewrite)->unsupported ? (*rewrite)->unsupported : "it is not a rule");
      continue;
    }
    if (job.folds.count && job.folds.items[0].rule->is_llvm != rule->is_llvm) {
      report_error("a plugin is for LLVM or for MLIR, but %s and %s are one of each; choose with "
                   "--dialect llvm, or such as --dialect arith,spirv",
                   job.folds.items[0].rule->name, rule->name);
      return;
    }
    LIST_PUSH(arena, job.folds, (Fold){rule, fold_name(arena, rule, job.folds)});
  }
  pool_run(&(Pool){job.folds.count, options->jobs, seconds, options->memory, &job, write_one,
                   receive, lose});
  if (job.has_refused)
    return;
  const char *source = plugin_source(arena, job.folds);
  if (options->json)
    report_json(json_pack("{so}", "cpp", json_text(source)));
  else
    report_output("%s", source);
}

void emit_rewrites(Arena *arena, const Options *options, Rewrites rewrites, double seconds) {
  bool is_cpp = strcmp(options->emit, "cpp") == 0;
  bool takes_all = !options->arguments.count;
  LIST_EACH (argument, options->arguments)
    takes_all |= strcmp(*argument, "all") == 0;
  for (uint32_t i = rewrites.count; takes_all && i-- > 0;) {
    const Rewrite *rewrite = rewrites.items[i];
    if (!rewrite->file && !(rewrite->rule && (is_cpp || rewrite->rule->is_llvm)))
      LIST_REMOVE(rewrites, i);
  }
  if (!is_cpp && strcmp(options->emit, "alive2") != 0)
    report_error("--emit knows cpp and alive2, not '%s'", options->emit);
  else if (!rewrites.count)
    report_error("none of these rewrites is a rule that can be written so");
  else if (is_cpp)
    emit_cpp(arena, options, rewrites, seconds);
  else
    LIST_EACH (rewrite, rewrites)
      emit_alive2(arena, options, *rewrite);
}
