#include "cli/known.h"

#include "cli/input.h"
#include "cli/report.h"
#include "fuzz/generate/generate.h"
#include "oracle/ir/edit.h"
#include "oracle/process/files.h"
#include "oracle/report/report.h"

#include <inttypes.h>

// Users store fingerprints. One that is computed in another way needs another prefix.
#define PREFIX "v1-"
enum { DIGITS = 16 };

// Returns false unless the line is blank, a comment, a fingerprint or a line of `check --json`.
static bool load_line(Arena *arena, char *line, Map *fingerprints) {
  line += strspn(line, " \t");
  if (*line == '{') {
    json_t *verdict = json_loads(line, 0, NULL);
    const char *fingerprint = json_string_value(json_object_get(verdict, "fingerprint"));
    if (fingerprint)
      map_put_name(arena, fingerprints, fingerprint, line);
    bool is_json = verdict != NULL;
    json_decref(verdict);
    return is_json;
  }
  size_t length = strcspn(line, " \t#");
  map_put(arena, fingerprints, line, length, line);
  return !length ||
         (length == strlen(PREFIX) + DIGITS && strncmp(line, PREFIX, strlen(PREFIX)) == 0);
}

static bool load_fingerprints(Arena *arena, const char *path, Map *fingerprints) {
  Chunk file;
  if (!input_whole(arena, path, &file))
    return false;
  char *rest = arena_string(arena, file.bytes);
  for (uint32_t number = 1; rest; number++)
    if (!load_line(arena, strsep(&rest, "\n"), fingerprints)) {
      report_error("%s:%u: expected a fingerprint, or a line of `check --json`", file.file, number);
      return false;
    }
  return true;
}

bool known_load(Arena *arena, const char *list, Known *known) {
  Strings paths = comma_separated(arena, list);
  LIST_EACH (path, paths) {
    const char *error = is_folder(*path) ? store_load(arena, *path, &known->findings) : NULL;
    if (error)
      report_error("%s", error);
    if (error || (!is_folder(*path) && !load_fingerprints(arena, *path, &known->fingerprints)))
      return false;
  }
  return true;
}

// With what it refers to, and without the names of itself, its values and its blocks.
static const char *nameless_text(Arena *arena, const Function *function) {
  if (function->unsupported)
    return function->verbatim;
  Module *module = module_extract(arena, function);
  Function *copy = module->functions.items[0];
  function_compact(copy);
  LIST_EACH (value, copy->values)
    value->name = NULL;
  LIST_EACH (block, copy->blocks)
    block->name = NULL;
  copy->name = "f";
  return module_text(arena, module);
}

const char *fault_fingerprint(Arena *arena, Verdict verdict, const char *name,
                              const Function *source) {
  const char *text = arena_format(arena, "%s %s", verdict_name(verdict),
                                  source ? nameless_text(arena, source) : name);
  return arena_format(arena, PREFIX "%0*" PRIx64, DIGITS, hash_bytes(text, strlen(text), 0));
}

// A finding may hold operations with no semantics, as a crash in a user's own dialect does.
static const Module *program_of(Arena *arena, const Function *source) {
  const Module *program = module_extract(arena, source);
  if (source->unsupported && program->language == LANGUAGE_MLIR) {
    const char *text = module_text(arena, program);
    program = read_mlir_keeping_unknown(arena, text, strlen(text), &(ReadError){0});
  }
  return program && program_subject(program) ? program : NULL;
}

static bool finding_covers(Arena *arena, const Finding *finding, const Minimiser *minimiser,
                           const Suspect *suspect, const Trial *trial) {
  const Example *example = &finding->example;
  bool is_explained = example_explains(arena, example, suspect);
  if (!rewriter_name(minimiser->rewriter))
    return is_explained;
  if (!is_explained && !example_has_shape_of(arena, example, suspect))
    return false;
  Fault replayed = examine_program(arena, minimiser, example->program);
  return replayed.result.verdict == example->verdict &&
         (is_explained || trial_folds_alike(arena, &replayed.trial, trial));
}

bool known_covers(Arena *arena, const Known *known, const Rewriter *rewriter,
                  const char *fingerprint, Verdict verdict, const Trial *trial) {
  if (map_get_name(&known->fingerprints, fingerprint))
    return true;
  Suspect suspect = {
      verdict, known->findings.count && trial->source ? program_of(arena, trial->source) : NULL};
  if (!suspect.program)
    return false;
  if (rewriter->rewrites.count)
    suspect.fired = apply_rewrites(arena, &rewriter->rewrites, suspect.program).fired;
  Rewriter alone = *rewriter;
  alone.baseline.command = NULL;
  LIST_EACH (finding, known->findings)
    if (finding_covers(arena, finding, &(Minimiser){&alone, known->checker}, &suspect, trial))
      return true;
  return false;
}
