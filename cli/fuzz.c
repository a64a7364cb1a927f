// `foldcheck fuzz`: sets up a campaign, and tells of its progress and findings.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/laws.h"
#include "cli/report.h"
#include "cli/rewriter.h"
#include "cli/salvage.h"
#include "cli/terminal.h"
#include "fuzz/campaign/campaign.h"
#include "oracle/check/strings.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const double LOG_SECONDS = 60;

typedef struct {
  const Options *options;
  const Progress *progress;
  double last_logged;
  Arena *arena;
  Strings miscompiles; // the folders of the findings that are `wrong`
} Display;

static const char *progress_text(Arena *arena, const Options *options, const Progress *progress) {
  const Counts *counts = &progress->counts;
  const char *verdicts = verdict_counts_text(arena, counts->verdicts);
  unsigned long long changed = counts->changed;
  return arena_format(
      arena, "%u finding%s in %.0f s; %s%llu programs, %.0f a second, %s%s%s", progress->findings,
      progress->findings == 1 ? "" : "s", progress->seconds,
      progress->has_coverage ? arena_format(arena, "%u blocks, ", progress->blocks) : "",
      (unsigned long long)counts->programs, (double)counts->programs / MAX(progress->seconds, 1e-3),
      options->baseline
          ? arena_format(arena, "%llu differed from the baseline", changed)
          : arena_format(arena, "%llu%% changed", 100 * changed / MAX(counts->programs, 1)),
      *verdicts ? ": " : "", verdicts);
}

// A terminal has one line that is rewritten; a log gets a line now and then.
static void show_progress(void *context, const Progress *progress) {
  Display *display = context;
  bool logs = !isatty(STDERR_FILENO) && progress->seconds > display->last_logged + LOG_SECONDS;
  if (!logs && !progress_is_due())
    return;
  Arena arena = {0};
  const char *text = progress_text(&arena, display->options, progress);
  if (logs) {
    display->last_logged = progress->seconds;
    fprintf(stderr, "foldcheck: %s\n", text);
  } else {
    progress_show(text);
  }
  arena_free(&arena);
}

static void show_finding(void *context, Verdict verdict, json_t *record, const char *text) {
  Display *display = context;
  Arena arena = {0};
  const char *path = json_string_value(json_object_get(record, "path"));
  if (path && verdict == VERDICT_WRONG)
    LIST_PUSH(display->arena, display->miscompiles, arena_string(display->arena, path));
  json_object_set_new(record, "seconds", json_real(display->progress->seconds));
  json_object_set_new(record, "programs",
                      json_integer((json_int_t)display->progress->counts.programs));
  const char *shown = display->options->json ? json_to_text(&arena, json_incref(record)) : text;
  report_as_text(verdict, arena_format(&arena, "%s\n", shown));
  report_test_case(&(Report){json_string_value(json_object_get(record, "cause")),
                             json_string_value(json_object_get(record, "file")),
                             {verdict, path},
                             .details = text});
  arena_free(&arena);
}

static void show_note(void *context, const char *text) {
  (void)context;
  report_note("%s", text);
}

static json_t *harvest_json(const Harvest *harvest) {
  json_t *object = json_object();
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
    const Yield *yield = &harvest->of[strategy];
    if (yield->made)
      json_object_set_new(object, strategy_name(strategy),
                          json_pack("{sI sI sI sI}", "made", (json_int_t)yield->made, "changed",
                                    (json_int_t)yield->changed, "kept", (json_int_t)yield->kept,
                                    "found", (json_int_t)yield->found));
  }
  return object;
}

static void print_harvest(const Harvest *harvest) {
  report_output("%-10s %10s %10s %7s %6s\n", "strategy", "made", "changed", "kept", "found");
  for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
    const Yield *yield = &harvest->of[strategy];
    if (yield->made)
      report_output("%-10s %10" PRIu64 " %10" PRIu64 " %7" PRIu64 " %6" PRIu64 "\n",
                    strategy_name(strategy), yield->made, yield->changed, yield->kept,
                    yield->found);
  }
}

static json_t *summary_json(const Options *options, const Progress *progress) {
  const Counts *counts = &progress->counts;
  json_t *verdicts = json_object();
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    if (counts->verdicts[verdict])
      json_object_set_new(verdicts, verdict_name(verdict),
                          json_integer((json_int_t)counts->verdicts[verdict]));
  json_t *summary =
      json_pack("{sI sI sf si so sI si}", "programs", (json_int_t)counts->programs, "changed",
                (json_int_t)counts->changed, "seconds", progress->seconds, "findings",
                (int)progress->findings, "verdicts", verdicts, "passed_over",
                (json_int_t)counts->passed_over, "known", (int)progress->known);
  if (counts->disputed)
    json_object_set_new(summary, "disputed", json_integer((json_int_t)counts->disputed));
  if (progress->has_coverage)
    json_object_set_new(summary, "blocks", json_integer(progress->blocks));
  if (options->stats)
    json_object_set_new(summary, "strategies", harvest_json(&progress->harvest));
  if (options->baseline)
    json_object_set_new(summary, "differed", json_integer((json_int_t)counts->changed));
  return json_pack("{so}", "summary", summary);
}

// A run that judged no rewrite must not pass for a clean one.
static void warn_if_idle(const Options *options, const Progress *progress) {
  const Counts *counts = &progress->counts;
  uint64_t judged = 0;
  uint64_t rewritten = counts->programs - counts->passed_over + counts->changed;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    judged += verdict_is_undecided(verdict) ? 0 : counts->verdicts[verdict];
    rewritten -= counts->verdicts[verdict];
  }
  if (judged || progress->findings)
    return;
  if (options->from.count && rewritten && counts->verdicts[VERDICT_UNSUPPORTED]) {
    report_note(
        "the programs have no semantics, so only crashes and invalid output were looked for");
    return;
  }
  bool unchanged = rewritten && !counts->changed;
  if (unchanged && !options->baseline) {
    report_note("no program was changed; is --dialect right for these rewrites?");
    return;
  }
  report_shortfall(unchanged ? "no program differed from the baseline, so nothing was tested"
                             : "no program could be judged, so nothing was tested");
}

// With no --time and no --count, a signal is how the run is meant to end.
static void warn_if_unfinished(const Options *options, const Progress *progress) {
  const uint64_t *verdicts = progress->counts.verdicts;
  bool has_faults = verdicts[VERDICT_WRONG] > progress->counts.disputed ||
                    verdicts[VERDICT_INVALID] || verdicts[VERDICT_CRASH];
  if (has_faults && !progress->findings && !progress->known && !options->baseline)
    report_shortfall("some programs failed, but no finding could be made of them");
  if (progress->was_interrupted && (options->time > 0 || options->count))
    report_shortfall("the run was interrupted");
}

static void summarise(Arena *arena, const Options *options, const Progress *progress) {
  if (options->stats && !options->json)
    print_harvest(&progress->harvest);
  if (options->json)
    report_json(summary_json(options, progress));
  else
    report_output("%s\n", progress_text(arena, options, progress));
  if (progress->counts.disputed && !options->json)
    report_note("%" PRIu64 " of the wrong programs show disputed rewrites, which make no findings",
                progress->counts.disputed);
  if (progress->known && !options->json)
    report_note("the causes of %u earlier finding%s were passed over", progress->known,
                progress->known == 1 ? "" : "s");
  if (report_status() == STATUS_ERROR)
    return;
  warn_if_idle(options, progress);
  warn_if_unfinished(options, progress);
}

// Job arrays count from 0 and `seq` from 1, so N/N is 0/N.
static bool parse_shard(const char *text, Campaign *campaign) {
  char *slash;
  char *end = "?";
  unsigned long shard = strtoul(text, &slash, 10);
  unsigned long shards = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
  if (!isdigit((unsigned char)*text) || *end || !shards || shards > UINT32_MAX || shard > shards) {
    report_error("--shard takes I/N, such as 3/8, not '%s'", text);
    return false;
  }
  campaign->shard = (uint32_t)(shard % shards);
  campaign->shards = (uint32_t)shards;
  return true;
}

// Operations with no semantics are kept as they are, while the program around them is mutated.
static const Module *with_unknown_operations(Arena *arena, const Salvage *salvage,
                                             const Rewriter *rewriter) {
  const Chunk *chunk = &salvage->chunk;
  const Module *module =
      read_mlir_keeping_unknown(arena, chunk->bytes, chunk->size, &(ReadError){0});
  const char *generic =
      module ? NULL : tool_print_generic(arena, &rewriter->tool, chunk->bytes, chunk->size);
  if (generic)
    module = read_mlir_keeping_unknown(arena, generic, strlen(generic), &(ReadError){0});
  return module ? module : salvage->module;
}

static bool load_files(Arena *arena, Strings paths, const Rewriter *rewriter, Modules *files) {
  Chunks chunks = {0};
  Strings found = input_paths(arena, paths);
  LIST_EACH (path, found)
    input_chunks(arena, *path, &chunks);
  LIST_EACH (chunk, chunks) {
    // A folder of tests holds some that are meant not to parse.
    chunk->is_optional = !strings_contain(&paths, chunk->file);
    Salvage salvage = salvage_chunk(arena, chunk, rewriter);
    if (salvage.module)
      LIST_PUSH(arena, *files,
                chunk->language == LANGUAGE_MLIR
                    ? with_unknown_operations(arena, &salvage, rewriter)
                    : salvage.module);
  }
  if (paths.count && !files->count && report_status() != STATUS_ERROR)
    report_error("--from: the files hold no valid IR");
  return report_status() != STATUS_ERROR;
}

static void command_fuzz(Arena *arena, const Options *options) {
  Progress progress = {0};
  Display display = {options, &progress, .arena = arena};
  Campaign campaign = {
      .checker = options_for_checker(options, false),
      .aim = {comma_separated(arena, options->dialect), comma_separated(arena, options->ops),
              .vary_passes = options->vary_passes},
      .seed = options->seed,
      .count = options->count,
      .seconds = options->time,
      .jobs = options->jobs,
      .megabytes = options->memory,
      .out = options->out,
      .corpus = options->corpus,
      .semantics = options->semantics,
      .known = comma_separated(arena, options->known),
      .context = &display,
      .on_progress = show_progress,
      .on_finding = show_finding,
      .on_note = show_note,
  };
  if (!parse_shard(options->shard, &campaign) ||
      !rewriter_from_options(arena, options, &campaign.rewriter) ||
      !load_files(arena, options->from, &campaign.rewriter, &campaign.aim.files))
    return;
  const char *error = campaign_run(arena, &campaign, &progress);
  if (error)
    report_error("%s", error);
  if (!progress.was_interrupted)
    add_laws_to_reports(options, display.miscompiles, progress.seconds);
  if (!error || progress.counts.programs)
    summarise(arena, options, &progress);
}

const Command fuzz_command = {
    .name = "fuzz",
    .run = command_fuzz,
    .summary = "generate programs, and keep a reduced one for each way a rewriter fails",
    .options = CHECKER_OPTIONS REWRITER_OPTIONS "dialect time count seed out known corpus shard "
                                                "from ops vary-passes stats lower fail-on junit",
    .usages = {"--with CMD", "--rules LIST"},
    .examples = {"--with 'mlir-opt-19 --canonicalize' --dialect spirv --time 30",
                 "--with 'opt-22 -passes=instcombine' --corpus corpus",
                 "--rules my.rules --count 100000"},
};
