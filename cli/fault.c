#include "cli/fault.h"

#include "cli/input.h"
#include "cli/report.h"
#include "cli/rewriter.h"

#include <math.h>

typedef struct {
  const Options *options;
  FaultHandler handle;
  Rewriter rewriter;
  Chunks chunks;
  uint32_t tried;
  const char *undecided; // why some function got no verdict
} Search;

static void note_undecided(Arena *arena, Search *search, const char *name, const char *reason) {
  if (!search->undecided)
    search->undecided = arena_format(arena, "@%s is undecided: %s", name, reason);
}

// Each function with all that it refers to.
static uint32_t split_module(Arena *arena, Search *search, Module *module, Module **programs) {
  uint32_t count = 0;
  LIST_EACH (function, module->functions) {
    if (function_is_declaration(*function) || !options_select(search->options, (*function)->name))
      continue;
    search->tried++;
    if ((*function)->unsupported)
      note_undecided(arena, search, (*function)->name, (*function)->unsupported);
    else
      programs[count++] = module_extract(arena, *function);
  }
  return count;
}

static bool handle_if_fault(Arena *arena, Search *search, const Minimiser *minimiser,
                            const Module *program) {
  Fault fault = examine_program(arena, minimiser, program);
  if (verdict_is_fault(fault.result.verdict))
    search->handle(arena, search->options, minimiser, &fault);
  return verdict_is_fault(fault.result.verdict);
}

// The tool has only been given programs as foldcheck prints them, and a fault may hang on what that
// leaves out, such as debug information.
static void note_fault_as_written(Arena *arena, Search *search, const Minimiser *minimiser,
                                  const Chunk *chunk, const Module *module) {
  if (!search->rewriter.tool.command || search->undecided)
    return;
  Outcome outcome =
      tool_run(arena, &search->rewriter.tool, chunk->language, chunk->bytes, chunk->size);
  tool_diagnose(arena, &search->rewriter.tool, chunk->bytes, chunk->size, &outcome);
  LIST_EACH (function, module->functions) {
    if (function_is_declaration(*function) || !options_select(search->options, (*function)->name))
      continue;
    Trial trial = trial_of(arena, *function, outcome);
    if (!verdict_is_fault(trial_check(arena, &trial, &minimiser->checker).verdict))
      continue;
    search->undecided = "`check` finds one in the file as it is written. That fault needs "
                        "something that foldcheck does not print, such as debug information";
    return;
  }
}

// Returns true if the search is over.
static bool search_chunk(Arena *arena, Search *search, const Chunk *chunk) {
  Module *module = input_module(arena, chunk);
  if (!module)
    return false;
  const char *trouble = rewriter_trouble(arena, &search->rewriter, module->language);
  if (trouble) {
    report_error("%s", trouble);
    return true;
  }
  Minimiser minimiser = {&search->rewriter, options_for_checker(search->options, true),
                         &(Examples){0},
                         search->options->time > 0 ? search->options->time : INFINITY};
  Module **programs = ARENA_ARRAY(arena, Module *, module->functions.count);
  uint32_t count = split_module(arena, search, module, programs);
  const Trial *trials = rewrite_programs(arena, &search->rewriter, programs, count, (Patience){0});
  for (uint32_t i = 0; i < count; i++) {
    CheckResult result = trial_check_program(arena, &trials[i], &minimiser.checker);
    if (verdict_is_undecided(result.verdict))
      note_undecided(arena, search, programs[i]->functions.items[0]->name, result.reason);
    if (verdict_is_fault(result.verdict) && handle_if_fault(arena, search, &minimiser, programs[i]))
      return true;
  }
  // The fault may need the rest of the module.
  if (count && !search->options->function && handle_if_fault(arena, search, &minimiser, module))
    return true;
  note_fault_as_written(arena, search, &minimiser, chunk, module);
  return false;
}

static void search_file(void *context, Arena *arena, uint32_t task) {
  (void)task;
  Search *search = context;
  LIST_EACH (chunk, search->chunks)
    if (search_chunk(arena, search, chunk))
      return;
  const char *file = search->chunks.items[0].file;
  const char *name = search->options->function;
  if (!search->tried) {
    report_error("%s: no function%s%s has a body that can be read", file, name ? " called " : "",
                 name ? name : "");
    return;
  }
  report_note("%s: no fault was found%s%s", file, search->undecided ? ", but " : "",
              search->undecided ? search->undecided : "");
  report_as_text(search->undecided ? VERDICT_UNKNOWN : VERDICT_PROVED, "");
}

static void lose_search(void *context, uint32_t task, Loss loss) {
  (void)task;
  report_error("%s: the worker %s", ((const Search *)context)->chunks.items[0].file, loss.phrase);
}

void with_first_fault(Arena *arena, const Options *options, FaultHandler handle) {
  Search search = {options, handle};
  if (rewriter_from_options(arena, options, &search.rewriter) &&
      input_chunks(arena, options->arguments.items[0], &search.chunks))
    report_tasks(options, &(Tasks){1, 0, &search, search_file, lose_search});
}
