// foldcheck rewrite: prints what the rewrites make of a file.
#include "cli/commands.h"

#include "cli/expected.h"
#include "cli/load.h"
#include "oracle/ir/verify.h"
#include "oracle/print/print.h"
#include "oracle/support/text.h"
#include "rewrites/rewrite.h"

// Standard output carries only IR, so a fault is told on standard error.
static void report_fault(const Chunk *chunk, Verdict verdict, const char *reason) {
  report_note("%s: %s: %s", chunk->file, verdict_name(verdict), reason);
  report_as_text(verdict, "");
}

static void rewrite_chunk(Arena *arena, const Options *options, const Rewrites *rewrites,
                          const Chunk *chunk) {
  Module *module = input_module(arena, chunk);
  if (!module)
    return;
  LIST_EACH (function, module->functions)
    if ((*function)->unsupported)
      report_note("%s: @%s is left as it is: %s", chunk->file, (*function)->name,
                  (*function)->unsupported);
  if (options->index_bits)
    module->index_width = options->index_bits;
  RewriteOutcome outcome = rewrites_apply(rewrites, module, NULL);
  if (outcome.crash) {
    report_fault(chunk, VERDICT_CRASH, outcome.crash);
    return;
  }
  const char *fault = module_verify(arena, module);
  if (fault) {
    report_fault(chunk, VERDICT_INVALID, fault);
    return;
  }
  Text text;
  print_module(text_begin(&text), module);
  report_output("%s", text_finish(&text, arena));
}

static void command_rewrite(Arena *arena, const Options *options) {
  Rewrites rewrites = {0};
  if (!options->rules)
    report_error("rewrite needs --rules LIST");
  if (!options->rules || !load_rules_option(arena, options, &rewrites))
    return;
  Chunks chunks = {0};
  if (!input_chunks(arena, options->arguments.items[0], &chunks))
    return;
  Arena scratch = {0};
  LIST_EACH (chunk, chunks) {
    if (chunk != chunks.items)
      report_output("// -----\n");
    if (!chunk_expects_error(chunk))
      rewrite_chunk(&scratch, options, &rewrites, chunk);
    arena_reset(&scratch);
  }
  arena_free(&scratch);
}

const Command rewrite_command = {
    .name = "rewrite",
    .run = command_rewrite,
    .summary = "print what built-in rewrites or rules make of a file",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = "rules index-bits semantics llvm",
    .is_guarded = true,
    .usages = {"FILE --rules LIST"},
    .examples = {"a.mlir --rules umod-chain,my.rules"},
};
