// `foldcheck merge`: gathers the findings of several runs, keeping the smallest of each cause.
#include "cli/commands.h"
#include "cli/report.h"
#include "fuzz/findings/store.h"
#include "fuzz/generate/generate.h"
#include "oracle/ir/edit.h"
#include "oracle/report/json.h"

#include <stdlib.h>

static int compare_findings(const void *left, const void *right) {
  const Finding *a = left;
  const Finding *b = right;
  uint32_t a_size = function_operation_count(program_subject(a->example.program));
  uint32_t b_size = function_operation_count(program_subject(b->example.program));
  return a_size != b_size ? (a_size < b_size ? -1 : 1) : strcmp(a->path, b->path);
}

static bool has_cause(Arena *arena, const Findings *kept, const Finding *finding) {
  LIST_EACH (other, *kept)
    if (strcmp(other->tested, finding->tested) == 0 &&
        examples_share_cause(arena, &other->example, &finding->example))
      return true;
  return false;
}

static void show(const Options *options, const Finding *finding) {
  json_t *object = example_to_json(&finding->example);
  json_object_set_new(object, "path", json_text(finding->path));
  if (options->json)
    report_json(json_incref(object));
  else
    report_output("%s\n", finding->path);
  json_decref(object);
}

static void command_merge(Arena *arena, const Options *options) {
  Findings given = {0};
  Findings kept = {0};
  LIST_EACH (folder, options->arguments) {
    const char *error = store_load(arena, *folder, &given);
    if (error)
      report_error("%s", error);
  }
  const char *error = store_prepare(arena, options->out);
  error = error ? error : store_load(arena, options->out, &kept);
  uint32_t before = kept.count;
  if (given.count)
    qsort(given.items, given.count, sizeof *given.items, compare_findings);
  LIST_EACH (finding, given)
    if (!error && !has_cause(arena, &kept, finding)) {
      error = store_copy(arena, options->out, finding);
      LIST_PUSH(arena, kept, *finding);
      if (!error)
        show(options, finding);
    }
  if (error)
    report_error("%s", error);
  else if (!options->json)
    report_output("%u read, %u added, %u now in %s\n", given.count, kept.count - before, kept.count,
                  options->out);
}

const Command merge_command = {
    .name = "merge",
    .run = command_merge,
    .summary = "gather the findings of several runs, one for each cause",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = "out json",
    .usages = {"DIR... [--out DIR]"},
    .examples = {"shard-* --out findings"},
};
