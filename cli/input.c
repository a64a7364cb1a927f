#include "cli/input.h"

#include "cli/expected.h"
#include "cli/report.h"
#include "oracle/process/files.h"
#include "oracle/support/suggest.h"
#include "rewrites/tool/language.h"

#include "oracle/support/limits.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_LINE_SHOWN = 300 };

// Returns false if the name has no extension of IR.
static bool language_of_name(const char *path, Language *language) {
  static const struct {
    const char *extension;
    Language language;
  } extensions[] = {{".ll", LANGUAGE_LLVM},
                    {".bc", LANGUAGE_LLVM},
                    {".mlir", LANGUAGE_MLIR},
                    {".mlirbc", LANGUAGE_MLIR},
                    {".cir", LANGUAGE_MLIR}};
  const char *dot = strrchr(path, '.');
  for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
    if (strcasecmp(dot, extensions[i].extension) == 0) {
      *language = extensions[i].language;
      return true;
    }
  return false;
}

// Links are followed, but to no folder twice.
static void add_files_below(Arena *arena, const char *folder, Map *visited, Strings *files) {
  struct stat status;
  if (stat(folder, &status) != 0 || access(folder, R_OK | X_OK) != 0) {
    report_error("%s: %s", folder, strerror(errno));
    return;
  }
  const uint64_t identity[] = {status.st_dev, status.st_ino};
  if (map_get(visited, identity, sizeof identity))
    return;
  map_put(arena, visited, identity, sizeof identity, folder);
  Strings entries = folder_entries(arena, folder);
  LIST_EACH (entry, entries)
    if (is_folder(*entry))
      add_files_below(arena, *entry, visited, files);
    else if (language_of_name(*entry, &(Language){0}))
      LIST_PUSH(arena, *files, *entry);
    else if (access(*entry, F_OK) != 0)
      report_note("%s: passed over a link that leads nowhere", *entry);
}

Strings input_paths(Arena *arena, Strings paths) {
  Strings files = {0};
  LIST_EACH (path, paths) {
    uint32_t before = files.count;
    if (is_folder(*path))
      add_files_below(arena, *path, &(Map){0}, &files);
    else
      LIST_PUSH(arena, files, *path);
    if (files.count == before)
      report_error("%s: the folder holds no .ll, .bc, .mlir or .cir file", *path);
  }
  return files;
}

// Drops a byte-order mark, and ends every line with LF. Returns the new size.
static size_t normalise_text(char *text, size_t size) {
  bool has_line_feeds = memchr(text, '\n', size) != NULL;
  size_t kept = 0;
  for (size_t i = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++)
    if (text[i] != '\r' || text[i + 1] != '\n')
      text[kept++] = (char)(text[i] == '\r' && !has_line_feeds ? '\n' : text[i]);
  text[kept] = '\0';
  return kept;
}

static bool is_split_marker(const char *line, const char *marker) {
  line += strspn(line, " \t");
  if (strncmp(line, marker, strlen(marker)) != 0)
    return false;
  line += strlen(marker);
  line += strspn(line, " \t");
  return *line == '\n' || !*line;
}

void input_split(Arena *arena, Chunk rest, const char *marker, Chunks *chunks) {
  bool is_text = marker && !is_binary_ir(rest.bytes, rest.size);
  uint32_t lines = 0;
  for (const char *line = rest.bytes, *next; is_text && *line; line = next) {
    next = strchrnul(line, '\n');
    next += *next != '\0';
    lines++;
    if (!is_split_marker(line, marker))
      continue;
    Chunk chunk = rest;
    chunk.size = (size_t)(line - rest.bytes);
    chunk.bytes = arena_text(arena, rest.bytes, chunk.size);
    LIST_PUSH(arena, *chunks, chunk);
    rest.size -= (size_t)(next - rest.bytes);
    rest.bytes = next;
    rest.lines_before = lines;
  }
  LIST_PUSH(arena, *chunks, rest);
}

bool input_whole(Arena *arena, const char *path, Chunk *whole) {
  *whole = (Chunk){.file = strcmp(path, "-") == 0 ? "<stdin>" : path};
  char *bytes = file_read(arena, path, &whole->size);
  if (!bytes) {
    if (errno == EFBIG)
      report_error("%s: larger than the limit of %d MiB", whole->file, LIMIT_FILE_BYTES >> 20);
    else
      report_error("%s: %s", whole->file, strerror(errno));
    return false;
  }
  if (strncmp(bytes, "\xFF\xFE", 2) == 0 || strncmp(bytes, "\xFE\xFF", 2) == 0) {
    report_error("%s: the text is UTF-16; save it as UTF-8", whole->file);
    return false;
  }
  whole->bytes = bytes;
  bool is_binary = is_binary_ir(bytes, whole->size);
  if (!is_binary)
    whole->size = normalise_text(bytes, whole->size);
  if (is_binary || !language_of_name(path, &whole->language))
    whole->language = language_of_ir(bytes, whole->size, LANGUAGE_MLIR);
  return true;
}

bool input_chunks(Arena *arena, const char *path, Chunks *chunks) {
  Chunk whole;
  if (!input_whole(arena, path, &whole))
    return false;
  input_split(arena, whole, SPLIT_MARKER, chunks);
  return true;
}

// The line at fault with a caret under it, after a newline; or nothing.
static const char *excerpt(Arena *arena, const Chunk *chunk, const ReadError *error) {
  const char *line = chunk->bytes;
  for (uint32_t i = 1; i < error->line && *line; i++) {
    line = strchrnul(line, '\n');
    line += *line != '\0';
  }
  size_t length = strcspn(line, "\n");
  if (!length || length > LONGEST_LINE_SHOWN || !error->column || error->column > length + 1)
    return "";
  for (size_t i = 0; i < length; i++)
    if (iscntrl((unsigned char)line[i]) && line[i] != '\t')
      return "";
  char *indent = arena_text(arena, line, error->column - 1);
  for (char *at = indent; *at; at++)
    *at = *at == '\t' ? '\t' : ' ';
  return arena_format(arena, "\n%.*s\n%s^", (int)length, line, indent);
}

const char *input_complaint(Arena *arena, const Chunk *chunk, const ReadError *error) {
  if (!error->line || is_binary_ir(chunk->bytes, chunk->size))
    return arena_format(arena, "%s: %s", chunk->file, error->message);
  return arena_format(arena, "%s:%u:%u: %s%s", chunk->file, chunk->lines_before + error->line,
                      error->column, error->message, excerpt(arena, chunk, error));
}

Module *input_module(Arena *arena, const Chunk *chunk) {
  ReadError error;
  Module *module = read_module(arena, chunk->language, chunk->bytes, chunk->size, &error);
  if (!module)
    report_error("%s", input_complaint(arena, chunk, &error));
  return module;
}

const Function *input_function(Arena *arena, const char *path, const char *name) {
  Chunks chunks = {0};
  if (!input_chunks(arena, path, &chunks))
    return NULL;
  if (name && *name == '@')
    name++;
  Strings names = {0};
  const Function *last = NULL;
  bool is_partial = false;
  LIST_EACH (chunk, chunks) {
    const Module *module = chunk_expects_error(chunk) ? NULL : input_module(arena, chunk);
    is_partial |= !module;
    if (!module)
      continue;
    LIST_EACH (function, module->functions) {
      if (function_is_declaration(*function))
        continue;
      last = *function;
      if (name && strcmp(last->name, name) == 0)
        return last;
      LIST_PUSH(arena, names, last->name);
    }
  }
  const char *file = chunks.items[0].file;
  if (name)
    report_error("%s: no function @%s%s", file, name,
                 suggestion(arena, name, names.items, names.count, "@"));
  else if (names.count > 1)
    report_error("%s has %u functions: name one, as in --function %s", file, names.count,
                 names.items[0]);
  else if (!last)
    report_error("%s: no function %s", file, is_partial ? "can be read" : "has a body");
  return !name && names.count == 1 ? last : NULL;
}
