// `foldcheck check`. Each chunk of input is read and rewritten in a worker, so that a parser's
// crash costs one chunk, and that worker has the pairs checked by workers of its own.
#include "cli/commands.h"
#include "cli/pairs.h"
#include "cli/report.h"
#include "cli/rewriter.h"
#include "fuzz/process/files.h"
#include "fuzz/process/pool.h"

typedef struct {
  const Options *options;
  Rewriter rewriter;
  Chunks sources, targets; // there are no targets, or one for each source
  size_t total_size;
} Input;

typedef struct {
  const Options *options;
  const char *file;
  Pairs pairs;
} Work;

static void check_pair(void *context, Arena *arena, uint32_t index) {
  const Work *work = context;
  const Pair *pair = &work->pairs.items[index];
  const Trial *trial = &pair->trial;
  CheckOptions checker = options_for_checker(work->options, true);
  Report report = {pair->name, work->file, .source = trial->source, .target = trial->target};
  report.result = pair->settled ? *pair->settled : trial_check(arena, trial, &checker);
  if (verdict_is_fault(report.result.verdict) && outcome_is_fault(&trial->outcome))
    report.details = outcome_evidence(arena, &trial->outcome);
  report_verdict(work->options, &report);
}

static void lose_pair(void *context, uint32_t index, const char *why) {
  const Work *work = context;
  report_lost(work->options, work->pairs.items[index].name, work->file, why);
}

static Pairs pairs_of_chunk(Arena *arena, Input *input, uint32_t index) {
  const Chunk *chunk = &input->sources.items[index];
  const Module *source = input_module(arena, chunk);
  if (!source)
    return (Pairs){0};
  if (input->options->baseline)
    return pairs_against_baseline(arena, chunk, source, &input->rewriter);
  if (input->options->with)
    return pairs_by_tool(arena, chunk, source, &input->rewriter.tool);
  if (input->options->rules)
    return pairs_by_rewrites(arena, source, &input->rewriter.rewrites);
  if (!input->targets.count)
    return pairs_in_module(arena, source);
  const Module *target = input_module(arena, &input->targets.items[index]);
  return target ? pairs_in_two_files(arena, source, target) : (Pairs){0};
}

static void check_chunk(void *context, Arena *arena, uint32_t index) {
  Input *input = context;
  const Chunk *chunk = &input->sources.items[index];
  Options options = *input->options;
  Work work = {&options, chunk->file};
  Pairs all = pairs_of_chunk(arena, input, index);
  LIST_EACH (pair, all)
    if (options_select(&options, pair->name))
      LIST_PUSH(arena, work.pairs, *pair);
  // Chunks run side by side, and each has cores in proportion to its size.
  options.jobs = 1 + (uint32_t)(options.jobs * chunk->size / (input->total_size + 1));
  report_tasks(&options, &(Tasks){work.pairs.count, solver_allowance(options.timeout), &work,
                                  check_pair, lose_pair});
}

static void lose_chunk(void *context, uint32_t index, const char *why) {
  const Input *input = context;
  const Chunk *chunk = &input->sources.items[index];
  report_error("%s:%u: the process that was reading this IR %s", chunk->file,
               chunk->lines_before + 1, why);
}

static void load_two_files(Arena *arena, Input *input, const char *source, const char *target) {
  if (!input_chunks(arena, source, &input->sources) ||
      !input_chunks(arena, target, &input->targets)) {
    input->sources.count = 0;
  } else if (input->sources.count != input->targets.count) {
    report_error("`// -----` splits %s in %u, but %s in %u", source, input->sources.count, target,
                 input->targets.count);
    input->sources.count = 0;
  }
}

static void load(Arena *arena, Input *input) {
  const Options *options = input->options;
  const char *const *arguments = options->arguments.items;
  if (!options->with && !options->rules && options->arguments.count == 2 &&
      !is_folder(arguments[0]) && !is_folder(arguments[1])) {
    load_two_files(arena, input, arguments[0], arguments[1]);
  } else {
    Strings paths = input_paths(arena, options->arguments);
    LIST_EACH (path, paths)
      input_chunks(arena, *path, &input->sources);
  }
  LIST_EACH (chunk, input->sources)
    input->total_size += chunk->size;
}

// Spares a long list of files a command that fails on everything.
static bool tool_works(Arena *arena, Input *input) {
  if (!input->options->with || input->sources.count < 2)
    return true;
  Tool *tool = &input->rewriter.tool;
  const Chunk *first = &input->sources.items[0];
  const char *trouble = tool_trouble(arena, tool, first->language);
  if (!trouble ||
      tool_run(arena, tool, first->language, first->bytes, first->size).kind == OUTCOME_REWRITTEN)
    return true;
  report_error("%s", trouble);
  return false;
}

static void report_nothing_checked(const Input *input) {
  const Options *options = input->options;
  const char *first = options->arguments.items[0];
  if (options->baseline) {
    report_note("no function differed from the baseline, so nothing was tested");
    report_as_text(VERDICT_UNKNOWN, "");
    return;
  }
  if (options->function)
    report_error("%s: no function to check is called %s", first, options->function);
  else if (options->with || options->rules || input->targets.count)
    report_error("%s: nothing to check: no function has a body", first);
  else
    report_error("%s: no @src and @tgt to compare; name a target file, --with or --rules", first);
}

static void command_check(Arena *arena, const Options *options) {
  Input input = {options};
  if ((options->with || options->rules || options->baseline) &&
      !rewriter_from_options(arena, options, &input.rewriter))
    return;
  load(arena, &input);
  if (!tool_works(arena, &input))
    return;
  report_tasks(options, &(Tasks){input.sources.count, 0, &input, check_chunk, lose_chunk});
  if (!report_verdict_count() && report_status() != STATUS_ERROR)
    report_nothing_checked(&input);
  report_summary(options);
}

const Command check_command = {
    .name = "check",
    .run = command_check,
    .summary = "decide whether each function of a target refines its source",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = CHECKER_OPTIONS REWRITER_OPTIONS "function",
    .usages = {"SRC TGT", "FILE...   (@src against @tgt, @src_x against @tgt_x)",
               "FILE... --with CMD", "FILE... --rules LIST"},
    .examples = {"before.ll after.ll", "test/ --with 'opt-22 -passes=instcombine'"},
};
