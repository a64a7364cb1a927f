// The format is that of clang's JSON Compilation Database Format Specification.
#include "cli/project/units.h"

#include "cli/input.h"
#include "cli/lit/opt_flags.h"
#include "cli/report.h"
#include "oracle/process/command.h"
#include "oracle/process/files.h"
#include "oracle/process/words.h"
#include "oracle/report/json.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DATABASE_BYTES = 64 << 20, MOST_ENTRIES = 100000, MOST_RESPONSE_FILES = 32 };
// Linux allows 128 kB for a command, of which printing the passes needs most.
enum { LONGEST_COMMAND = 120000 };

typedef struct {
  Arena *arena;
  const Options *options;
  Units units;
  Map seen;
} Project;

static bool has_extension(const char *path, const char *list) {
  const char *dot = strrchr(path, '.');
  for (const char *at = list; dot && dot[1] && (at = strstr(at, dot)); at++)
    if (at[strlen(dot)] == ' ')
      return true;
  return false;
}

static bool is_source(const char *path) {
  return has_extension(path, ".c .cc .cp .cpp .cxx .c++ .C .CC .CPP .CXX .i .ii ");
}

static bool is_database(const char *path) { return has_extension(path, ".json .JSON "); }

// Words after `--` are flags, unless none came before it.
static uint32_t file_count(const Options *options) {
  return options->arguments_before_dashes ? options->arguments_before_dashes
                                          : options->arguments.count;
}

bool names_project(const Options *options) {
  for (uint32_t i = 0; i < file_count(options); i++)
    if (!is_folder(options->arguments.items[i]) &&
        (is_source(options->arguments.items[i]) || is_database(options->arguments.items[i])))
      return true;
  return false;
}

static const char *path_from(Arena *arena, const char *folder, const char *path) {
  return *path == '/' || strcmp(folder, ".") == 0 ? path
                                                  : arena_format(arena, "%s/%s", folder, path);
}

// The same for every spelling of a file that exists, and short if it lies below this folder.
static const char *plain_path(Arena *arena, const char *path) {
  char *real = realpath(path, NULL);
  char *here = realpath(".", NULL);
  size_t length = here ? strlen(here) : 0;
  bool is_below = real && here && strncmp(real, here, length) == 0 && real[length] == '/';
  const char *plain = real ? arena_string(arena, real + (is_below ? length + 1 : 0)) : path;
  free(real);
  free(here);
  return plain;
}

static Strings split_words(Arena *arena, const char *text) {
  Strings words = {0};
  bool is_operator;
  for (const char *word; (word = shell_token(arena, &text, &is_operator));)
    if (*word != '\n')
      LIST_PUSH(arena, words, word);
  return words;
}

// Puts in the words of each @FILE, so that they are sifted like the rest.
static bool add_flags(Arena *arena, Unit *unit, Strings words, uint32_t *files_read) {
  LIST_EACH (word, words) {
    Chunk file;
    if (**word != '@') {
      if (**word == '-' ||
          strcmp(plain_path(arena, path_from(arena, unit->folder, *word)), unit->name) != 0 ||
          (word > words.items && strcmp(word[-1], "-MT") == 0))
        LIST_PUSH(arena, unit->flags, *word);
    } else if (++*files_read > MOST_RESPONSE_FILES) {
      report_error("%s: its command is past the limit of %d response files", unit->name,
                   MOST_RESPONSE_FILES);
      return false;
    } else if (!input_whole(arena, path_from(arena, unit->folder, *word + 1), &file) ||
               !add_flags(arena, unit, split_words(arena, file.bytes), files_read)) {
      return false;
    }
  }
  return true;
}

static void add_unit(Project *project, Unit unit, Strings words) {
  Arena *arena = project->arena;
  unit.name = plain_path(arena, path_from(arena, unit.folder, unit.file));
  if (!add_flags(arena, &unit, words, &(uint32_t){0}))
    return;
  const char *key = arena_format(arena, "%s\n%s\n%s %s", unit.folder, unit.name, unit.compiler,
                                 shell_command(arena, unit.flags));
  if (strlen(key) > LONGEST_COMMAND)
    report_error("%s: its command is past the limit of %d bytes", unit.name, LONGEST_COMMAND);
  else if (!map_get_name(&project->seen, key))
    LIST_PUSH(arena, project->units, unit);
  map_put_name(arena, &project->seen, key, key);
}

static bool is_launcher(const char *program) {
  static const char *const launchers[] = {"ccache", "sccache", "distcc", "icecc"};
  const char *slash = strrchr(program, '/');
  for (size_t i = 0; i < COUNT_OF(launchers); i++)
    if (strcmp(slash ? slash + 1 : program, launchers[i]) == 0)
      return true;
  return false;
}

static Strings extra_flags(const Options *options) {
  return (Strings){options->arguments.items + file_count(options),
                   options->arguments.count - file_count(options)};
}

// Returns false if the entry is malformed.
static bool add_entry(Project *project, const char *base, const json_t *entry) {
  Arena *arena = project->arena;
  const char *folder = json_member_text(arena, entry, "directory");
  const char *file = json_member_text(arena, entry, "file");
  const char *command = json_member_text(arena, entry, "command");
  const json_t *arguments = json_object_get(entry, "arguments");
  Strings words =
      arguments || !command ? strings_from_json(arena, arguments) : split_words(arena, command);
  if (!folder || !file || !words.count || (arguments && words.count != json_array_size(arguments)))
    return false;
  if (!is_source(file)) {
    report_note("%s: passed over, since it is not C or C++", file);
    return true;
  }
  Strings extra = extra_flags(project->options);
  LIST_EACH (flag, extra)
    LIST_PUSH(arena, words, *flag);
  uint32_t first = words.count > 1 && is_launcher(words.items[0]);
  folder = path_from(arena, base, folder);
  const char *program = words.items[first];
  if (strchr(program, '/'))
    program = path_from(arena, folder, program);
  const char *compiler = project->options->with ? project->options->with
                                                : shell_command(arena, (Strings){&program, 1});
  add_unit(project, (Unit){.folder = folder, file, compiler},
           (Strings){words.items + first + 1, words.count - first - 1});
  return true;
}

// Parsing too many would take seconds.
static size_t count_entries(const char *text) {
  size_t count = 0;
  for (bool is_in_string = false; *text; text++)
    if (*text == '\\' && text[1])
      text++;
    else if (*text == '"')
      is_in_string = !is_in_string;
    else
      count += *text == '{' && !is_in_string;
  return count;
}

static void add_database(Project *project, const char *path) {
  Arena *arena = project->arena;
  struct stat status;
  Chunk file;
  if (stat(path, &status) == 0 && status.st_size > MOST_DATABASE_BYTES) {
    report_error("%s: larger than the limit of %d MiB", path, MOST_DATABASE_BYTES >> 20);
    return;
  }
  if (!input_whole(arena, path, &file))
    return;
  if (count_entries(file.bytes) > MOST_ENTRIES) {
    report_error("%s: past the limit of %d entries", path, MOST_ENTRIES);
    return;
  }
  json_error_t error;
  json_t *entries = json_loadb(file.bytes, file.size, 0, &error);
  size_t count = json_array_size(entries);
  if (!entries)
    report_error("%s:%d:%d: %s", path, error.line, error.column, error.text);
  else if (!count)
    report_error("%s: a compilation database is an array with at least one entry", path);
  const char *base = dirname(arena_string(arena, path));
  for (size_t i = 0; i < count; i++)
    if (!add_entry(project, base, json_array_get(entries, i)))
      report_error("%s: entry %zu needs \"directory\", \"file\", and \"arguments\" or \"command\"",
                   path, i + 1);
  json_decref(entries);
}

// A later -O takes the place of the first.
static void add_source(Project *project, const char *path) {
  Arena *arena = project->arena;
  if (access(path, R_OK) != 0) {
    report_error("%s: %s", path, strerror(errno));
    return;
  }
  Strings words = {0};
  LIST_PUSH(arena, words, "-O2");
  Strings extra = extra_flags(project->options);
  LIST_EACH (flag, extra)
    LIST_PUSH(arena, words, *flag);
  const char *compiler =
      project->options->with ? project->options->with : matching_program(arena, "clang");
  add_unit(project, (Unit){.folder = ".", path, compiler}, words);
}

Units project_units(Arena *arena, const Options *options) {
  Project project = {arena, options};
  for (uint32_t i = 0; i < file_count(options); i++) {
    const char *path = options->arguments.items[i];
    if (is_database(path))
      add_database(&project, path);
    else if (is_source(path))
      add_source(&project, path);
    else
      report_error("%s: IR cannot be checked in one run with C, C++ or a compilation database",
                   path);
  }
  return project.units;
}
