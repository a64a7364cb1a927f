#include "fuzz/continuous/judge.h"

#include "fuzz/generate/generate.h"
#include "fuzz/reduce/reduce.h"
#include "oracle/check/index_width.h"
#include "oracle/check/inputs.h"
#include "oracle/check/symbols.h"
#include "oracle/eval/batch.h"
#include "oracle/report/report.h"
#include "oracle/support/text.h"

enum { LOOP_BOUND = 2, CERTAIN_TRIPS = 16, MOST_REDUCTION_TESTS = 2000 };
enum { SMALL_PROGRAM_TERMS = 300, LARGE_PROGRAM_TERMS = 20000 };

Refinement *encode_briefly(Arena *arena, const Function *source, const Function *target,
                           Effort effort) {
  uint32_t index_width = implied_index_width(source, target);
  Refinement *refinement = ARENA_NEW(arena, Refinement);
  *refinement =
      (Refinement){.encoding = {.terms = terms_new(arena),
                                .index_width = index_width ? index_width : USUAL_INDEX_WIDTH,
                                .vscale = MAX(1, source->attributes.vscale_min),
                                .loop_bound = LOOP_BOUND,
                                .certain_trips = CERTAIN_TRIPS},
                   .source = {.function = source, .reading = READING_STRICT},
                   .target = {.function = target, .reading = READING_LENIENT}};
  refinement->encoding.terms->limit =
      effort == EFFORT_RUN ? LARGE_PROGRAM_TERMS : SMALL_PROGRAM_TERMS;
  return refinement_encode(refinement) ? NULL : refinement;
}

// Left to chance the two sides would choose differently, and nearly every program with a choice
// would be suspected. So it must also fail when both choose zero.
static Term also_at_zero_choices(Arena *arena, Term fails) {
  TermList ours = term_variables(arena, fails, VARIABLE_SOURCE_CHOICE);
  TermList theirs = ours.count ? term_variables(arena, fails, VARIABLE_TARGET_CHOICE) : ours;
  TermMap zeros = {0};
  LIST_EACH (choice, ours)
    term_map_put(arena, &zeros, *choice, term_like(*choice, 0));
  LIST_EACH (choice, theirs)
    term_map_put(arena, &zeros, *choice, term_like(*choice, 0));
  return ours.count ? term_and(fails, term_substitute(arena, &zeros, fails)) : fails;
}

static bool fails_on_a_sample(Arena *arena, const Trial *trial, Effort effort) {
  const Refinement *refinement = encode_briefly(arena, trial->source, trial->target, effort);
  if (!refinement || refinement->encoding.approximation)
    return false;
  Term fails = also_at_zero_choices(arena, refinement->surely_fails);
  if (term_is_constant(fails))
    return term_is_true(fails);
  Batch *batch = batch_new(fails, isa_best());
  batch_sample(batch, &(Random){fails->id});
  batch_run(batch);
  bool found = batch_first_true(batch) >= 0;
  batch_free(batch);
  return found;
}

static bool changes_a_symbol(Arena *arena, const Trial *trial) {
  SymbolResults symbols = check_symbols(arena, trial->source->module, trial->target->module);
  LIST_EACH (symbol, symbols)
    if (verdict_is_fault(symbol->result.verdict))
      return true;
  return false;
}

static Judgement judge(Arena *arena, Transformer transformer, const Module *program,
                       CheckOptions options, Effort effort) {
  Outcome outcome = transformer.apply(arena, transformer.context, program);
  Judgement judgement = {program, trial_of(arena, program_subject(program), outcome)};
  const Trial *trial = &judgement.trial;
  if (effort == EFFORT_SOLVE || !trial->target || changes_a_symbol(arena, trial) ||
      (trial_changed(arena, trial) && fails_on_a_sample(arena, trial, effort)))
    judgement.result = trial_check_program(arena, trial, &options);
  return judgement;
}

Judgement judge_program(Arena *arena, Transformer transformer, const Module *program,
                        Effort effort) {
  CheckOptions options = {effort == EFFORT_SOLVE ? METHOD_LADDER : METHOD_NO_SOLVER,
                          .resources = HARNESS_RESOURCES, .skip_shrinking = true};
  return judge(arena, transformer, program, options, effort);
}

typedef struct {
  Transformer transformer;
  CheckOptions options;
  Verdict verdict;
  uint32_t tests;
} Search;

static bool test_candidate(void *context, Module *const *candidates, uint32_t count, bool *fails) {
  Search *search = context;
  Arena arena = {0};
  for (uint32_t i = 0; i < count; i++)
    fails[i] = program_subject(candidates[i]) &&
               judge(&arena, search->transformer, candidates[i], search->options, EFFORT_SOLVE)
                       .result.verdict == search->verdict;
  arena_free(&arena);
  search->tests += count;
  return search->tests < MOST_REDUCTION_TESTS;
}

Judgement judge_reduced(Arena *arena, Transformer transformer, const Judgement *fault) {
  Search search = {transformer,
                   {METHOD_NO_SOLVER, .resources = HARNESS_RESOURCES, .skip_shrinking = true},
                   fault->result.verdict};
  if (trial_check_program(arena, &fault->trial, &search.options).verdict != search.verdict)
    search.options.method = METHOD_LADDER;
  const Module *program =
      reduce_program(arena, fault->program, &(Reduction){test_candidate, &search, 1});
  search.options.skip_shrinking = false;
  Judgement reduced = judge(arena, transformer, program, search.options, EFFORT_SOLVE);
  return reduced.result.verdict == search.verdict ? reduced : *fault;
}

const char *judgement_report(Arena *arena, const Judgement *fault, const char *tested) {
  Text text;
  FILE *out = text_begin(&text);
  const char *headline = result_headline(arena, &fault->result);
  fprintf(out, "%s: %s\n", verdict_name(fault->result.verdict), headline ? headline : "");
  const Strings *fired = &fault->trial.outcome.fired;
  fputs("after:", out);
  LIST_EACH (name, *fired)
    fprintf(out, " %s", *name);
  fprintf(out, " %s\n", fired->count ? "" : tested);
  explain_fault(out, fault->trial.source, fault->trial.target, &fault->result);
  return text_finish(&text, arena);
}
