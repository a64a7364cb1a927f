#include "cli/load.h"

#include "oracle/process/command.h"
#include "oracle/process/system.h"
#include "rewrites/embedded.h"
#include "rewrites/import/import.h"
#include "rewrites/rules/file.h"
#include "rewrites/rules/rule.h"

#include <libgen.h>
#include <strings.h>
#include <unistd.h>

// TableGen can compute without end, so a small file may be past these too.
static const CommandLimits parser_limits = {.seconds = 10, .megabytes = 1024};
enum { COMMAND_NOT_FOUND = 127 };

static bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

// The parsers take no byte order mark, and count no line that ends in a bare CR.
static const char *as_parsers_take_it(Arena *arena, const char *text) {
  char *copy = arena_string(arena, text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
  for (char *at = copy; (at = strchr(at, '\r')); at++)
    *at = at[1] == '\n' ? ' ' : '\n';
  return copy;
}

// These return NULL after reporting an error.
static const char *file_text(Arena *arena, const char *path) {
  size_t size = 0;
  const char *error = NULL, *text = rule_file_read(arena, path, &size, &error);
  if (!text)
    report_error("%s", error);
  else if (size > LIMIT_RULE_FILE_BYTES)
    report_error("%s is larger than the limit of %d MiB", path, LIMIT_RULE_FILE_BYTES >> 20);
  else if (strlen(text) < size)
    report_error("%s holds a NUL byte, as UTF-16 does; save it as UTF-8", path);
  else
    return as_parsers_take_it(arena, text);
  return NULL;
}

// MLIR's own .td files are in the folder `include` beside the tool's `bin`.
static const char *parser_command(Arena *arena, const Options *options, const char *tool,
                                  const char *flags, const char *path) {
  const char *version = linked_llvm_version();
  const char *command = arena_format(
      arena, "tool=$(command -v %s-%.*s || command -v %s) || exit %d; exec \"$tool\" %s -I %s",
      tool, (int)strcspn(version, "."), version, tool, COMMAND_NOT_FOUND, flags,
      shell_quoted(arena, dirname(arena_string(arena, path))));
  LIST_EACH (folder, options->include)
    command = arena_format(arena, "%s -I %s", command, shell_quoted(arena, *folder));
  return arena_format(arena, "%s -I \"$(dirname \"$(readlink -f \"$tool\")\")/../include\"",
                      command);
}

static const char *with_file_named(Arena *arena, const char *errors, const char *path) {
  const char *text = "";
  for (const char *at; (at = strstr(errors, "<stdin>")) && strlen(text) < 2000; errors = at + 7)
    text = arena_format(arena, "%s%.*s%s", text, (int)(at - errors), errors, path);
  return arena_format(arena, "%s%.*s", text, (int)MIN(strlen(errors) - 1, 2000), errors);
}

// mlir-pdll goes on after an attribute that it cannot parse, and leaves it out of the pattern.
static const char *parsed_by(Arena *arena, const Options *options, const char *tool,
                             const char *flags, const char *path, const char *text) {
  Execution run = command_execute(arena, parser_command(arena, options, tool, flags, path), text,
                                  strlen(text), parser_limits);
  if (run.ending == ENDING_SIGNAL)
    report_error("%s: %s %s", path, tool, death_by_signal(arena, run.code));
  else if (run.ending == ENDING_FLOOD)
    report_error("%s: what %s makes of it is past the limit on its output", path, tool);
  else if (run.ending != ENDING_EXIT)
    report_error("%s: %s went past the limit of %.0f seconds or %u MB", path, tool,
                 parser_limits.seconds, parser_limits.megabytes);
  else if (run.code == COMMAND_NOT_FOUND)
    report_error("reading %s needs %s, which is not on the PATH", path, tool);
  else if (run.code || strstr(run.errors, "error:"))
    report_error("%s cannot read %s:\n%s", tool, path, with_file_named(arena, run.errors, path));
  else
    return run.output;
  return NULL;
}

static bool succeeded(const char *error) {
  if (error)
    report_error("%s", error);
  return !error;
}

// Those that are built in, then those of --bindings or else of NAME.bindings beside the patterns.
static bool load_bindings(Arena *arena, const Options *options, const char *path,
                          NativeBindings *bindings) {
  bindings_add(arena, bindings, "", embedded_bindings);
  bindings->file = options->bindings ? options->bindings
                                     : arena_format(arena, "%.*s.bindings",
                                                    (int)(strrchr(path, '.') - path), path);
  if (!options->bindings && access(bindings->file, F_OK) != 0)
    return true;
  const char *text = file_text(arena, bindings->file);
  return text && succeeded(bindings_add(arena, bindings, bindings->file, text));
}

static bool load_patterns(Arena *arena, const Options *options, const char *path,
                          Rewrites *rewrites) {
  NativeBindings bindings = {0};
  const char *text = file_text(arena, path);
  if (!text || !load_bindings(arena, options, path, &bindings))
    return false;
  if (has_extension(path, ".td")) {
    const char *json = parsed_by(arena, options, "llvm-tblgen", "--dump-json", path, text);
    return json && succeeded(import_tablegen(arena, path, json, &bindings, rewrites));
  }
  if (has_extension(path, ".pdll"))
    text = parsed_by(arena, options, "mlir-pdll", "-x mlir", path, text);
  ReadError error;
  const OutlineOp *module = text ? read_mlir_outline(arena, text, strlen(text), &error) : NULL;
  if (text && !module)
    report_error("%s:%u:%u: %s", path, error.line, error.column, error.message);
  return module && succeeded(import_pdl(arena, path, module, &bindings, rewrites));
}

static bool load_item(Arena *arena, const Options *options, const char *item, Rewrites *rewrites) {
  if (has_extension(item, ".td") || has_extension(item, ".pdll") || has_extension(item, ".pdl") ||
      has_extension(item, ".mlir"))
    return load_patterns(arena, options, item, rewrites);
  const char *error = NULL;
  return rewrites_load(arena, item, rewrites, &error) || succeeded(error);
}

bool load_rewrites(Arena *arena, const Options *options, const char *list, Rewrites *rewrites) {
  if (access(list, F_OK) == 0)
    return load_item(arena, options, list, rewrites);
  Strings items = comma_separated(arena, list);
  LIST_EACH (item, items)
    if (!load_item(arena, options, *item + strspn(*item, " "), rewrites))
      return false;
  return true;
}

bool load_rules_option(Arena *arena, const Options *options, Rewrites *rewrites) {
  Rewrites all = {0};
  if (!load_rewrites(arena, options, options->rules, &all))
    return false;
  LIST_EACH (rewrite, all)
    if ((*rewrite)->unsupported)
      report_note("%s:%u: %s is left out: %s", (*rewrite)->file, (*rewrite)->line, (*rewrite)->name,
                  (*rewrite)->unsupported);
    else
      LIST_PUSH(arena, *rewrites, *rewrite);
  return succeeded(rewrites->count ? NULL : "none of the patterns can be applied");
}

Report rewrite_report(Arena *arena, const Options *options, const Rewrite *rewrite,
                      CheckResult result) {
  Report report = {rewrite->name, rewrite->file, result, .members = json_object()};
  if (rewrite->file)
    json_object_set_new(report.members, "line", json_integer(rewrite->line));
  bool is_pattern = rewrite->unsupported || (rewrite->rule && rewrite->rule->matcher);
  if (is_pattern && !options->json)
    report.file = arena_format(arena, "%s:%u", rewrite->file, rewrite->line);
  return report;
}
