#include "fuzz/findings/signature.h"

#include "fuzz/findings/avoid.h"
#include "fuzz/generate/generate.h"
#include "fuzz/mutate/neighbours.h"
#include "rewrites/tool/link.h"

enum { MOST_NEIGHBOURS = 150, MOST_WRONG = 12, EVERYDAY_PROGRAMS = 200, MOST_RUNS = 12 };
enum { FEW_ALONE = 10, FEW_CHANGED = 20, MOST_BLOCKS = 1000 };

typedef LIST(Module *) Programs;

typedef struct {
  Arena *arena;
  const Minimiser *minimiser;
  const Fault *fault;
  Programs wrong;  // neighbours
  Programs others; // on which the faulty rewrite is taken not to fire
} Company;

static void add_unless_harmful(const Company *company, Programs *programs, Module *program) {
  if (program &&
      !examples_predict_failure(company->arena, company->minimiser->known, UINT64_MAX, program))
    LIST_PUSH(company->arena, *programs, program);
}

static const Trial *rewrite_company(const Company *company, Programs programs) {
  const Rewriter *whole = company->minimiser->rewriter;
  Rewriter rewriter = {whole->tool, .lowering = whole->lowering};
  return rewrite_programs(company->arena, &rewriter, programs.items, programs.count,
                          (Patience){MOST_RUNS, .subjects_are_alike = true});
}

static void sort_neighbours(Company *company, const Vocabulary *vocabulary) {
  Arena *arena = company->arena;
  const Minimiser *minimiser = company->minimiser;
  const Fault *fault = company->fault;
  Programs near = {0};
  Moves moves = program_moves(arena, fault->program, vocabulary, MOST_NEIGHBOURS);
  LIST_EACH (move, moves)
    add_unless_harmful(company, &near, program_neighbour(arena, fault->program, vocabulary, *move));
  const Trial *trials = rewrite_company(company, near);
  CheckOptions checker = minimiser->checker;
  checker.method = METHOD_NO_SOLVER;
  checker.hasty = checker.skip_shrinking = true;
  for (uint32_t i = 0; i < near.count; i++) {
    if (!trials[i].target)
      continue;
    if (!trial_changed(arena, &trials[i]))
      LIST_PUSH(arena, company->others, near.items[i]);
    else if (trial_check_program(arena, &trials[i], &checker).verdict == VERDICT_WRONG)
      LIST_PUSH(arena, company->wrong, near.items[i]);
  }
}

// These reach what every rewrite does, such as replacing a value. They lack the fault's operations,
// so that a fold which fires every day still has blocks of its own. Returns how many are changed.
static uint32_t add_everyday_programs(Company *company, const Vocabulary *vocabulary,
                                      Strategy strategy) {
  Arena *arena = company->arena;
  Strings own = essential_operations(arena, company->fault->trial.source);
  Programs made = {0};
  for (uint32_t i = 0; i < EVERYDAY_PROGRAMS; i++) {
    Decisions decisions = decisions_from_seed(0, i);
    Module *program = generate_by(arena, strategy, vocabulary, &decisions);
    if (!program_holds_any(program, own))
      add_unless_harmful(company, &made, program);
  }
  const Trial *trials = rewrite_company(company, made);
  uint32_t changed = 0;
  for (uint32_t i = 0; i < made.count; i++)
    if (trials[i].target) {
      LIST_PUSH(arena, company->others, made.items[i]);
      changed += trial_changed(arena, &trials[i]);
    }
  return changed;
}

static Footprint *trace(const Company *company, Blocks watched, Bundles bundles, TraceKind kind) {
  const Minimiser *minimiser = company->minimiser;
  return coverage_trace(company->arena, minimiser->coverage, &minimiser->rewriter->tool, watched,
                        bundles_text(company->arena, bundles), kind);
}

static Blocks own_blocks(const Company *company, const char *pass) {
  Arena *arena = company->arena;
  const Coverage *coverage = company->minimiser->coverage;
  Module *program = module_copy(arena, company->fault->program);
  Bundles bundles = {0};
  LIST_EACH (other, company->others)
    // The first rewrite in a process reaches code that no later one does.
    if (bundles.count && other + FEW_ALONE < &LIST_LAST(company->others) &&
        link_compatible(*other, other[-1]))
      LIST_LAST(bundles).count++;
    else
      LIST_PUSH(arena, bundles, (Bundle){other, 1});
  LIST_PUSH(arena, bundles, (Bundle){&program, 1});
  const Footprint *prints =
      trace(company, coverage_all_blocks(arena, coverage), bundles, TRACE_FIRST);
  Footprint own = prints ? prints[bundles.count - 1] : (Footprint){0};
  Blocks blocks = {0};
  for (uint32_t i = 0; i < own.blocks.count; i++)
    if (!coverage->names_functions || own.hits[i].pass == pass_number(pass, strlen(pass)))
      LIST_PUSH(arena, blocks, own.blocks.items[i]);
  return blocks;
}

// A few of them may be wrong for another cause.
static Blocks shared_with_wrong(const Company *company, Blocks blocks) {
  Bundles bundles = {0};
  uint32_t count = MIN(company->wrong.count, MOST_WRONG);
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(company->arena, bundles,
              (Bundle){&company->wrong.items[i * company->wrong.count / count], 1});
  const Footprint *prints =
      count && blocks.count ? trace(company, blocks, bundles, TRACE_ALL) : NULL;
  Blocks shared = {0};
  LIST_EACH (block, blocks) {
    uint32_t misses = 0;
    for (uint32_t i = 0; prints && i < count; i++)
      misses += !numbers_hold(prints[i].blocks, *block);
    if (misses <= count / 6 && shared.count < MOST_BLOCKS)
      LIST_PUSH(company->arena, shared, *block);
  }
  return shared;
}

Signature fault_signature(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                          const char *pass) {
  if (!minimiser->coverage || fault->result.verdict != VERDICT_WRONG ||
      (minimiser->hurry && *minimiser->hurry))
    return (Signature){0};
  Arena scratch = {0};
  Company company = {&scratch, minimiser, fault};
  sort_neighbours(&company, minimiser->vocabulary);
  // Sketches make a choosy pass act, but may set off the faulty fold through other operations.
  if (add_everyday_programs(&company, minimiser->vocabulary, STRATEGY_FRESH) < FEW_CHANGED)
    add_everyday_programs(&company, minimiser->vocabulary, STRATEGY_SKETCHES);
  Signature signature = {minimiser->coverage->build,
                         shared_with_wrong(&company, own_blocks(&company, pass))};
  LIST_UNSHARE(arena, signature.blocks);
  arena_free(&scratch);
  return signature;
}
