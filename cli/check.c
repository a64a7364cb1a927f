// `foldcheck check`. Each chunk of input is read and rewritten in a worker, so that a parser's
// crash costs one chunk, and that worker has the pairs checked by workers of its own.
#include "cli/commands.h"
#include "cli/comparisons.h"
#include "cli/llvm_choice.h"
#include "cli/project/compile.h"
#include "cli/report.h"
#include "cli/rewriter.h"
#include "cli/steps/dumps.h"
#include "cli/steps/stepwise.h"
#include "cli/tool_pairs.h"
#include "oracle/read/llvm/library.h"
#include "rewrites/tool/lower.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <sys/time.h>

// Files are loaded in batches of about this size, so that memory does not grow with their number.
enum { BATCH_BYTES = 32 << 20 };

typedef struct {
  const Options *options;
  Rewriter rewriter;
  Known known;
  bool has_rewriter; // if not, the targets are in the files
  FilePairs files;
  Comparisons batch;
  size_t batch_size;
} Check;

// LLVM's parser takes quadratic time on some input. Past this much of its own processor time, the
// worker dies of SIGPROF.
static Salvage salvage_in_time(Arena *arena, const Chunk *chunk, const Rewriter *rewriter) {
  enum { LEAST_SECONDS = 60, BYTES_PER_EXTRA_SECOND = 200000 };
  time_t seconds = LEAST_SECONDS + (time_t)(chunk->size / BYTES_PER_EXTRA_SECOND);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {seconds}}, NULL);
  Salvage salvage = salvage_chunk(arena, chunk, rewriter);
  setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
  return salvage;
}

// Returns false if the reason why there are no pairs has been reported.
static bool find_pairs(Arena *arena, const Check *check, const Comparison *comparison,
                       Rewriter *rewriter, Docket *docket, Pairs *pairs) {
  const Chunk *chunk = &comparison->source;
  if (comparison->run.excuse) {
    const Module *module =
        read_module(arena, chunk->language, chunk->bytes, chunk->size, &(ReadError){0});
    *pairs = pairs_unchecked(arena, module, WHY_NOT_RUN, comparison->run.excuse);
    return true;
  }
  Salvage source = salvage_in_time(arena, chunk, rewriter);
  Salvage target = source;
  if (comparison->target.file)
    target = salvage_in_time(arena, &comparison->target, rewriter);
  if (!source.module || !target.module)
    return false;
  docket->input = ARENA_COPY(arena, &source.chunk, 1);
  docket->source = (Side){source.chunk.bytes, source.chunk.size, source.module};
  if (!check->has_rewriter)
    docket->target = (Side){target.chunk.bytes, target.chunk.size, target.module};
  if (chunk->language == LANGUAGE_LLVM && !comparison->unit)
    docket->places = llvm_source_places(arena, source.chunk.bytes, source.chunk.size);
  if (comparison->target.file)
    *pairs = pairs_in_two_files(arena, &source, &target);
  else if (rewriter->tool.command)
    *pairs = pairs_by_tool(arena, &source, rewriter,
                           check->files.count == 1 && check->batch.count == 1, docket);
  else if (rewriter->rules)
    *pairs = pairs_by_rewrites(arena, source.module, &rewriter->rewrites);
  else
    *pairs = pairs_in_module(arena, &source);
  bool is_one_of_many = check->files.count > 1 || !comparison->is_whole_file;
  if (!pairs->count && is_one_of_many && !check->has_rewriter && !comparison->target.file)
    *pairs = pairs_unchecked(arena, source.module, WHY_NO_PARTNER,
                             "there is no @src and @tgt here, and no target file");
  bool has_bodies = module_definitions(arena, source.module).count != 0;
  return !source.is_partial && !(has_bodies && (check->has_rewriter || comparison->target.file));
}

static const char *why_nothing_to_check(const Check *check, const FilePair *files) {
  return check->has_rewriter || files->target
             ? "nothing to check: no function has a body"
             : "no @src and @tgt to compare; name a target file, --with or --rules";
}

static Rewriter rewriter_of(Arena *arena, const Check *check, const Comparison *comparison) {
  const Options *options = check->options;
  Rewriter rewriter = check->rewriter;
  if (comparison->run.command) {
    rewriter.rules = NULL;
    rewriter.rewrites.count = 0;
    rewriter.tool = (Tool){comparison->run.command, rewriter.tool.limits};
    rewriter.baseline.command = comparison->run.baseline;
  }
  if (comparison->unit)
    rewriter.tool = optimiser_of_unit(arena, options, comparison->unit, NULL);
  if (comparison->unit && options->baseline)
    rewriter.baseline = optimiser_of_unit(arena, options, comparison->unit, options->baseline);
  return rewriter;
}

static void check_comparison(void *context, Arena *arena, uint32_t index) {
  const Check *check = context;
  Comparison *comparison = ARENA_COPY(arena, &check->batch.items[index], 1);
  Options options = *check->options;
  // Chunks run side by side, and each has cores in proportion to its size.
  options.jobs = 1 + (uint32_t)(options.jobs * comparison->source.size / (check->batch_size + 1));
  Rewriter rewriter = rewriter_of(arena, check, comparison);
  Docket docket = {&options, &rewriter, &check->known, comparison->source.file,
                   comparison->run.command};
  if (comparison->unit && check->batch.count > 1)
    report_activity(arena_format(arena, "[%u/%u] %s", index + 1, check->batch.count, docket.file));
  if (comparison->unit &&
      !compile_unit(arena, &options, comparison->unit, &comparison->source, &docket.places))
    return;
  Pairs pairs = {0};
  if (find_pairs(arena, check, comparison, &rewriter, &docket, &pairs) && !pairs.count &&
      comparison->is_whole_file && check->files.count > 1)
    report_note("%s: %s", docket.file,
                why_nothing_to_check(check, &(FilePair){.target = comparison->target.file}));
  Lowering lowering = {arena, &rewriter.lowering};
  LIST_EACH (pair, pairs)
    if (options_select(&options, pair->name)) {
      lower_trial(&lowering, &pair->trial);
      LIST_PUSH(arena, docket.pairs, *pair);
    }
  report_expect(docket.pairs.count);
  (wants_steps(arena, &docket) ? judge_stepwise : docket_judge)(arena, &docket);
}

static void lose_comparison(void *context, uint32_t index, Loss loss) {
  const Check *check = context;
  const Chunk *chunk = &check->batch.items[index].source;
  report_error("%s:%u: the process that was reading this IR %s", chunk->file,
               chunk->lines_before + 1, loss.phrase);
}

// With --semantics to say what it should do, the lowering is under test too.
static void add_lowerings(Arena *arena, Check *check) {
  const char *lowering = check->rewriter.lowering.command;
  uint32_t count = lowering && check->options->semantics ? check->batch.count : 0;
  for (uint32_t i = 0; i < count; i++) {
    Chunk source = check->batch.items[i].source;
    LIST_PUSH(arena, check->batch, (Comparison){source, .run.command = lowering});
  }
}

// Returns the first file that is left for the next batch.
static uint32_t load_batch(Arena *arena, Check *check, uint32_t file) {
  check->batch = (Comparisons){0};
  check->batch_size = 0;
  for (uint32_t counted = 0; file < check->files.count && check->batch_size < BATCH_BYTES; file++) {
    comparisons_add(arena, check->options, check->files.items[file], &check->batch);
    for (; counted < check->batch.count; counted++) {
      check->batch_size += check->batch.items[counted].source.size;
      choose_llvm_of_command(check->options, check->batch.items[counted].run.command);
    }
  }
  add_lowerings(arena, check);
  return file;
}

// A command may refuse an empty module and still be of use, or know one of two languages.
static bool tool_works(Arena *arena, Tool *tool, const Comparisons *batch) {
  const char *trouble = NULL;
  uint32_t languages_tried = 0;
  for (uint32_t i = 0; tool->command && i < batch->count; i++) {
    const Chunk *chunk = &batch->items[i].source;
    if (languages_tried >> chunk->language & 1)
      continue;
    languages_tried |= 1U << chunk->language;
    trouble = tool_trouble(arena, tool, chunk->language);
    if (!trouble ||
        tool_run(arena, tool, chunk->language, chunk->bytes, chunk->size).kind == OUTCOME_REWRITTEN)
      return true;
  }
  if (trouble)
    report_error("%s", trouble);
  return !trouble;
}

// Spares a long list of files a command that fails on everything.
static bool tools_work(Arena *arena, Check *check) {
  Rewriter *rewriter = &check->rewriter;
  const Comparisons *batch = &check->batch;
  return tool_works(arena, &rewriter->lowering, batch) &&
         (batch->count == 1 || check->options->lit ||
          (tool_works(arena, &rewriter->tool, batch) &&
           tool_works(arena, &rewriter->baseline, batch)));
}

static void check_files(Check *check) {
  Arena arena = {0};
  bool are_tools_tried = false;
  for (uint32_t file = 0; file < check->files.count; arena_reset(&arena)) {
    file = load_batch(&arena, check, file);
    if (!check->batch.count)
      continue;
    if (!are_tools_tried && !tools_work(&arena, check))
      break;
    are_tools_tried = true;
    report_tasks(check->options,
                 &(Tasks){check->batch.count, 0, check, check_comparison, lose_comparison});
  }
  arena_free(&arena);
}

static void check_project(Arena *arena, Check *check) {
  Units units = units_of_clang(arena, check->options, project_units(arena, check->options));
  LIST_EACH (unit, units) {
    struct stat status;
    Chunk source = {unit->name,
                    .size = stat(unit->name, &status) == 0 ? (size_t)status.st_size : 0};
    LIST_PUSH(arena, check->batch, (Comparison){source, .unit = unit});
    check->batch_size += source.size;
  }
  report_tasks(check->options,
               &(Tasks){check->batch.count, 0, check, check_comparison, lose_comparison});
}

static void conclude_baseline(const Options *options) {
  static const char idle[] = "no function differed from the baseline, so nothing was tested";
  uint64_t old_faults = report_tally_count(TALLY_OLD_FAULT);
  uint64_t differing = report_verdict_count() + old_faults;
  if (differing) {
    report_note("%" PRIu64 " of %" PRIu64
                " functions differed from the baseline, which has %" PRIu64 " of their faults too",
                differing, differing + report_tally_count(TALLY_LIKE_BASELINE), old_faults);
    return;
  }
  if (options->min_decided == 0)
    report_note("%s", idle);
  else
    report_shortfall(idle);
}

static void conclude(const Check *check) {
  const Options *options = check->options;
  const char *first = options->arguments.items[0];
  if (report_tally_count(TALLY_TOOL_FAILED) && !report_tally_count(TALLY_TOOL_WORKED))
    report_error("a command failed on all the input");
  if (report_status() == STATUS_ERROR)
    return;
  if (options->baseline)
    conclude_baseline(options);
  else if (!report_verdict_count() && options->function)
    report_error("%s: no function to check is called %s", first, options->function);
  else if (!report_verdict_count())
    report_error("%s: %s", first,
                 report_has_noted() ? "nothing was checked"
                                    : why_nothing_to_check(check, check->files.items));
}

static bool choose_rewriter(Arena *arena, Check *check) {
  const Options *options = check->options;
  if (names_project(options)) {
    check->has_rewriter = true;
    if (options->lit || options->rules || options->lower)
      report_error("--lit, --rules and --lower take IR, not C, C++ or a compilation database");
    return report_status() != STATUS_ERROR;
  }
  if (options->each_pass && !options->lit && !tool_shows_passes(arena, &(Tool){options->with})) {
    report_error(
        "--each-pass needs --lit, or --with and one opt or mlir-opt that is no part of a pipeline");
    return false;
  }
  bool names_one = options->with || options->rules || (options->baseline && !options->lit);
  if (options->lit && names_one) {
    report_error("--lit takes the commands from the files: leave out --with and --rules");
    return false;
  }
  names_one |= options->lower && options->semantics && !options->lit &&
               !names_source_and_target(options->arguments);
  check->has_rewriter = names_one || options->lit;
  check->rewriter = rewriter_of_commands(options);
  return !names_one || rewriter_from_options(arena, options, &check->rewriter);
}

static void command_check(Arena *arena, const Options *options) {
  Check check = {options};
  if (!choose_rewriter(arena, &check) || !cache_open(options) ||
      (options->known && !known_load(arena, options->known, &check.known)))
    return;
  check.known.checker = options_for_checker(options, true);
  if (names_project(options)) {
    check_project(arena, &check);
  } else {
    check.files = file_pairs(arena, options->arguments, check.has_rewriter);
    check_files(&check);
  }
  conclude(&check);
  report_summary(options);
}

const Command check_command = {
    .name = "check",
    .run = command_check,
    .summary = "decide whether each function of a target refines its source",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = CHECKER_OPTIONS REWRITER_OPTIONS GATE_OPTIONS
    "function lit lower known only-z3 each-pass cache",
    .usages = {"SRC TGT", "FILE...   (@src against @tgt, @src_x against @tgt_x)",
               "FILE... --with CMD", "FILE... --rules LIST", "FILE... --lit",
               "FILE.c... [-- FLAGS]", "compile_commands.json"},
    .examples = {"before.ll after.ll", "test/ --with 'opt-22 -passes=instcombine'",
                 "a.mlir --with 'new/mlir-opt --canonicalize' --baseline 'mlir-opt --canonicalize'",
                 "test/ --lit --fail-on wrong,invalid,crash --junit report.xml",
                 "a.ll --with 'opt-22 -O2' --each-pass",
                 "build/compile_commands.json --cache .foldcheck"},
};
