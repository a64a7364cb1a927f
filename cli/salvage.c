// A function is found by its layout, since its brackets cannot be trusted. Without it, its callers
// do not parse either, so every function that remains means what it did.
#include "cli/salvage.h"

#include "cli/report.h"
#include "fuzz/tool/language.h"

// Each function that is left out costs one more reading of the chunk.
enum { MOST_READINGS = 200, MOST_BYTES_READ = 64 << 20 };

typedef struct {
  char *start, *end;
} Lines;

static char *next_line(char *line) {
  char *end = strchrnul(line, '\n');
  return end + (*end != '\0');
}

static size_t indent_of(const char *line) { return strspn(line, " \t"); }

static bool opens_function(const char *line) {
  line += indent_of(line);
  line += *line == '"';
  size_t length = strcspn(line, " \t\n\"(");
  return strncmp(line, "define ", strlen("define ")) == 0 ||
         (length > strlen(".func") &&
          strncmp(line + length - strlen(".func"), ".func", strlen(".func")) == 0);
}

// Whether the first line of a function is its last too.
static bool is_whole_function(char *line) {
  size_t length = strcspn(line, "\n");
  return length && line[length - 1] == '}';
}

// A function that lacks its closing brace ends where the next starts.
static char *end_of_function(char *start, bool *is_closed) {
  *is_closed = true;
  if (is_whole_function(start))
    return next_line(start);
  char *line = next_line(start);
  for (; *line && !opens_function(line); line = next_line(line))
    if (line[indent_of(line)] == '}' && indent_of(line) <= indent_of(start))
      return indent_of(line) == indent_of(start) ? next_line(line) : line;
  *is_closed = !memchr(start, '{', (size_t)(line - start));
  return line;
}

// The function to blame for an error on a line; empty if there is none.
static Lines function_at_line(char *text, uint32_t number) {
  char *blamed = text;
  for (uint32_t i = 1; i < number; i++)
    blamed = next_line(blamed);
  for (char *line = text; *line && line <= blamed;) {
    bool is_closed = true;
    char *end = opens_function(line) ? end_of_function(line, &is_closed) : next_line(line);
    if (opens_function(line) && (blamed < end || (blamed == end && !is_closed)))
      return (Lines){line, end};
    line = end;
  }
  return (Lines){0};
}

// Lines keep their numbers. Returns false if the error is in no function.
static bool blank_function(char *text, const ReadError *error) {
  Lines function = error->line ? function_at_line(text, error->line) : (Lines){0};
  for (char *at = function.start; at != function.end; at++)
    *at = *at == '\n' ? '\n' : ' ';
  return function.start != NULL;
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

static void complain(Arena *arena, const Chunk *chunk, const ReadError *error) {
  if (chunk_expects_error(chunk))
    report_note("%s:%u: passed over, since an error is expected here", chunk->file,
                chunk->lines_before + MAX(error->line, 1));
  else
    report_error("%s", input_complaint(arena, chunk, error));
}

Salvage salvage_chunk(Arena *arena, const Chunk *chunk, const Rewriter *rewriter) {
  ReadError error;
  Salvage salvage = {*chunk,
                     read_module(arena, chunk->language, chunk->bytes, chunk->size, &error)};
  if (!salvage.module && chunk->language == LANGUAGE_MLIR && error.fault != READ_LIMIT &&
      !chunk_expects_error(chunk))
    salvage.module = read_with_tools(arena, chunk, rewriter);
  if (salvage.module)
    return salvage;
  salvage.is_partial = true;
  char *text = arena_text(arena, chunk->bytes, chunk->size);
  salvage.chunk.bytes = text;
  for (size_t readings = 1; !salvage.module; readings++) {
    complain(arena, chunk, &error);
    if (error.fault == READ_LIMIT || is_binary_ir(text, chunk->size) ||
        !blank_function(text, &error))
      break;
    if (readings == MOST_READINGS || readings * chunk->size > MOST_BYTES_READ) {
      report_error("%s: too many errors to check the rest", chunk->file);
      break;
    }
    salvage.module = read_module(arena, chunk->language, text, chunk->size, &error);
  }
  return salvage;
}
