#include "cli/outline.h"

static const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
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
static bool is_whole_function(const char *line) {
  size_t length = strcspn(line, "\n");
  return length && line[length - 1] == '}';
}

// A function that lacks its closing brace ends where the next starts.
static const char *end_of_function(const char *start, bool *is_closed) {
  *is_closed = true;
  if (is_whole_function(start))
    return next_line(start);
  const char *line = next_line(start);
  for (; *line && !opens_function(line); line = next_line(line))
    if (line[indent_of(line)] == '}' && indent_of(line) <= indent_of(start))
      return indent_of(line) == indent_of(start) ? next_line(line) : line;
  *is_closed = !memchr(start, '{', (size_t)(line - start));
  return line;
}

Outline outline_of(Arena *arena, const char *text) {
  Outline outline = {0};
  for (uint32_t number = 1; *text;) {
    bool is_function = opens_function(text);
    bool is_closed = true;
    Extent extent = {text, is_function ? end_of_function(text, &is_closed) : next_line(text),
                     number};
    for (; text < extent.end; text = next_line(text))
      number++;
    // The want of a brace shows on the line after.
    extent.last_line = number - is_closed;
    if (is_function)
      LIST_PUSH(arena, outline, extent);
  }
  return outline;
}

const Extent *outline_at_line(const Outline *outline, uint32_t line) {
  LIST_EACH (extent, *outline)
    if (extent->first_line <= line && line <= extent->last_line)
      return extent;
  return NULL;
}

const Extent *outline_named(Arena *arena, const Outline *outline, const char *name) {
  const char *heading = arena_format(arena, "@%s(", name);
  LIST_EACH (extent, *outline)
    if (memmem(extent->start, strcspn(extent->start, "\n"), heading, strlen(heading)))
      return extent;
  return NULL;
}
