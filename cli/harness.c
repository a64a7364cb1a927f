// `foldcheck pack`, `unpack` and `triage`: between IR, the harnesses' inputs, and findings.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/rewriter.h"
#include "fuzz/continuous/compiler.h"
#include "fuzz/continuous/inputs.h"
#include "fuzz/findings/blame.h"
#include "fuzz/findings/store.h"
#include "oracle/process/files.h"
#include "oracle/report/json.h"
#include "oracle/report/report.h"

#include <errno.h>
#include <unistd.h>

static const double REDUCTION_SECONDS = 20;

static bool pack_function(Arena *arena, const char *folder, const Function *function) {
  Bytes bytes = pack_program(arena, module_extract(arena, function));
  const char *path = arena_format(arena, "%s/%016llx", folder,
                                  (unsigned long long)hash_bytes(bytes.items, bytes.count, 0));
  if (file_write(path, bytes.items, bytes.count, false))
    return true;
  report_error("cannot write %s: %s", path, strerror(errno));
  unlink(path);
  return false;
}

static void command_pack(Arena *arena, const Options *options) {
  const char *folder = options->arguments.items[0];
  if (!folder_make(arena, folder)) {
    report_error("cannot keep a corpus in %s: %s", folder, strerror(errno));
    return;
  }
  Chunks chunks = {0};
  Strings paths =
      input_paths(arena, (Strings){options->arguments.items + 1, options->arguments.count - 1});
  LIST_EACH (path, paths)
    input_chunks(arena, *path, &chunks);
  uint32_t packed = 0;
  uint32_t unsupported = 0;
  LIST_EACH (chunk, chunks) {
    const Module *module = input_module(arena, chunk);
    for (uint32_t i = 0; module && i < module->functions.count; i++) {
      const Function *function = module->functions.items[i];
      unsupported += function->unsupported != NULL;
      if (function->unsupported || function_is_declaration(function))
        continue;
      if (!pack_function(arena, folder, function))
        return;
      packed++;
    }
  }
  report_output("%u packed, %u unsupported\n", packed, unsupported);
}

typedef struct {
  const Options *options;
  const Harness *harness;
  Strings paths;
} Inputs;

// The first argument names the harness, and the others files or folders of them.
static bool open_inputs(Arena *arena, const Options *options, Inputs *inputs) {
  const char *error = NULL;
  *inputs = (Inputs){options, harness_open(arena, options->arguments.items[0], &error)};
  if (error)
    report_error("%s", error);
  for (uint32_t i = 1; i < options->arguments.count; i++) {
    const char **path = &options->arguments.items[i];
    Strings files = is_folder(*path) ? folder_entries(arena, *path) : (Strings){path, 1};
    LIST_EACH (file, files)
      if (!is_folder(*file))
        LIST_PUSH(arena, inputs->paths, *file);
  }
  return !error;
}

static bool read_input(Arena *arena, const char *path, Input *input) {
  input->bytes = (const uint8_t *)file_read(arena, path, &input->size);
  if (!input->bytes)
    report_error("cannot read %s: %s", path, strerror(errno));
  return input->bytes;
}

static void command_unpack(Arena *arena, const Options *options) {
  Inputs inputs;
  if (!open_inputs(arena, options, &inputs))
    return;
  LIST_EACH (path, inputs.paths) {
    Arena scratch = {0};
    Input input;
    if (path != inputs.paths.items)
      report_output("// -----\n");
    if (read_input(&scratch, *path, &input))
      report_output("%s",
                    inputs.harness->kind == HARNESS_RULE_PARSER
                        ? (const char *)input.bytes
                        : module_text(&scratch, input_program(&scratch, inputs.harness, input)));
    arena_free(&scratch);
  }
}

static void keep_fault(Arena *arena, const Options *options, const Minimiser *minimiser,
                       const Fault *original, const char *path) {
  Fault fault = minimise_fault(arena, minimiser, original);
  Example example = example_of(arena, minimiser, &fault);
  LIST_EACH (known, *minimiser->known)
    if (examples_share_cause(arena, known, &example)) {
      report_note("%s: its cause is already in %s: %s", path, options->out, known->identity);
      return;
    }
  json_t *record = NULL;
  const char *error = store_fault(arena, options->out, minimiser, &fault, &example, &record);
  const char *folder = arena_string(arena, json_string_value(json_object_get(record, "path")));
  const char *json = json_to_text(arena, record);
  const char *line = arena_format(arena, "%s: %s: %s", folder, verdict_name(example.verdict),
                                  result_headline(arena, &fault.result));
  if (error)
    report_error("%s", error);
  else
    report_as_text(example.verdict, arena_format(arena, "%s\n", options->json ? json : line));
}

static const char *triage_input(Arena *arena, const Inputs *inputs, const char *path, Input input) {
  const Harness *harness = inputs->harness;
  Options options = *inputs->options;
  if (harness->kind == HARNESS_REWRITES && !options.with)
    options.rules = harness_rewrites(harness, input)->list;
  else if (!options.with)
    options.with = compiler_command(arena, harness);
  Rewriter rewriter;
  if (!rewriter_from_options(arena, &options, &rewriter))
    return NULL;
  const Module *program = input_program(arena, harness, input);
  Findings findings = {0};
  const char *error = rewriter_trouble(arena, &rewriter, program->language);
  error = error ? error : store_load(arena, options.out, &findings);
  if (error)
    return error;
  Examples known = {0};
  LIST_EACH (finding, findings)
    if (strcmp(finding->tested, rewriter_name(&rewriter)) == 0)
      LIST_PUSH(arena, known, finding->example);
  Minimiser minimiser = {&rewriter, options_for_checker(&options, false), &known,
                         REDUCTION_SECONDS};
  Fault fault = examine_program(arena, &minimiser, program);
  if (verdict_is_fault(fault.result.verdict)) {
    keep_fault(arena, &options, &minimiser, &fault, path);
  } else {
    report_note("%s: %s does not get it wrong", path, rewriter_name(&rewriter));
    report_as_text(VERDICT_UNKNOWN, "");
  }
  return NULL;
}

static void triage_task(void *context, Arena *arena, uint32_t task) {
  const Inputs *inputs = context;
  const char *path = inputs->paths.items[task];
  Input input;
  const char *error =
      read_input(arena, path, &input) ? triage_input(arena, inputs, path, input) : NULL;
  if (error)
    report_error("%s", error);
}

static void lose_task(void *context, uint32_t task, Loss loss) {
  report_error("%s: the worker %s", ((const Inputs *)context)->paths.items[task], loss.phrase);
}

static void command_triage(Arena *arena, const Options *options) {
  Options in_turn = *options; // each input must meet the findings of those before it
  in_turn.jobs = 1;
  Inputs inputs;
  if (!open_inputs(arena, &in_turn, &inputs))
    return;
  HarnessKind kind = inputs.harness->kind;
  const char *error = kind == HARNESS_EVALUATORS || kind == HARNESS_RULE_PARSER
                          ? "that harness tests no rewrite: run it on an input to see its report"
                          : store_prepare(arena, options->out);
  if (error)
    report_error("%s", error);
  else
    report_tasks(&in_turn, &(Tasks){inputs.paths.count, 0, &inputs, triage_task, lose_task});
}

const Command pack_command = {
    .name = "pack",
    .run = command_pack,
    .summary = "add each function of some files to a corpus for libFuzzer or AFL++",
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .options = "",
    .usages = {"DIR FILE..."},
    .examples = {"fuzzing/llvm/corpus test/Transforms/InstCombine"},
};

const Command unpack_command = {
    .name = "unpack",
    .run = command_unpack,
    .summary = "print inputs of a harness as IR",
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .options = "",
    .usages = {"HARNESS INPUT..."},
    .examples = {"umod corpus/seeds/umod"},
};

const Command triage_command = {
    .name = "triage",
    .run = command_triage,
    .summary = "turn the inputs that stopped a harness into findings, one for each cause",
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .options = "with tool-timeout timeout memory out json",
    .usages = {"HARNESS INPUT... [--out DIR]"},
    .examples = {"mlir crash-*", "llvm out/default/crashes --with 'opt -passes=gvn'"},
};
