// Without a function, its callers do not parse either, so every one that remains means what it did.
#include "cli/salvage.h"

#include "cli/expected.h"
#include "cli/outline.h"
#include "cli/report.h"
#include "rewrites/tool/language.h"

// Each function that is left out costs one more reading of the chunk.
enum { MOST_READINGS = 200, MOST_BYTES_READ = 64 << 20 };

// Lines keep their numbers. Returns false if the error is in no function.
static bool blank_function(char *text, const ReadError *error) {
  Arena arena = {0};
  Outline outline = outline_of(&arena, text);
  const Extent *function = outline_at_line(&outline, error->line);
  bool is_found = function != NULL;
  for (char *at = is_found ? text + (function->start - text) : NULL; at && at < function->end; at++)
    *at = *at == '\n' ? '\n' : ' ';
  arena_free(&arena);
  return is_found;
}

static Module *read_with_tools(Arena *arena, const Chunk *chunk, const Rewriter *rewriter) {
  const Tool *const tools[] = {&rewriter->tool, &rewriter->lowering};
  for (size_t i = 0; i < COUNT_OF(tools); i++) {
    Module *module = tool_read_generic(arena, tools[i], chunk->bytes, chunk->size);
    if (module) {
      report_note("%s: read in the generic form that %s prints", chunk->file,
                  tool_program(arena, tools[i]));
      return module;
    }
  }
  return NULL;
}

static void complain(Arena *arena, const Chunk *chunk, const ReadError *error, bool is_expected) {
  if (is_expected)
    report_note("%s:%u: passed over, since an error is expected here", chunk->file,
                chunk->lines_before + MAX(error->line, 1));
  else
    (chunk->is_optional ? report_note : report_error)("%s", input_complaint(arena, chunk, error));
}

Salvage salvage_chunk(Arena *arena, const Chunk *chunk, const Rewriter *rewriter) {
  ReadError error;
  Salvage salvage = {*chunk,
                     read_module(arena, chunk->language, chunk->bytes, chunk->size, &error)};
  if (salvage.module)
    return salvage;
  // The test's own tool stops at the first error, which may come later if it knows more dialects.
  bool is_expected = expects_error_at_line(chunk, error.line);
  if (chunk->language == LANGUAGE_MLIR && error.fault != READ_LIMIT &&
      (!is_expected || error.fault == READ_VERSION))
    salvage.module = read_with_tools(arena, chunk, rewriter);
  if (salvage.module)
    return salvage;
  is_expected |= error.fault == READ_VERSION && chunk_expects_error(chunk);
  salvage.is_partial = true;
  char *text = arena_text(arena, chunk->bytes, chunk->size);
  salvage.chunk.bytes = text;
  for (size_t readings = 1; !salvage.module; readings++) {
    complain(arena, chunk, &error, is_expected);
    if (error.fault == READ_LIMIT || is_binary_ir(text, chunk->size) ||
        !blank_function(text, &error))
      break;
    if (readings == MOST_READINGS || readings * chunk->size > MOST_BYTES_READ) {
      (chunk->is_optional ? report_note : report_error)("%s: too many errors to check the rest",
                                                        chunk->file);
      break;
    }
    salvage.module = read_module(arena, chunk->language, text, chunk->size, &error);
  }
  return salvage;
}
