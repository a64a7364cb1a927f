#include "fuzz/findings/store.h"

#include "fuzz/findings/bug_report.h"
#include "fuzz/generate/generate.h"
#include "oracle/foldcheck.h"
#include "oracle/process/files.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { FORMAT = 1, LONGEST_SLUG = 40, ABANDONED_AFTER_SECONDS = 60 };

static const char METADATA[] = "finding.json";
static const char PARTIAL[] = ".partial-";

typedef struct {
  const char *name, *bytes;
  size_t size;
} File;
typedef LIST(File) Files;

static const char *path_in(Arena *arena, const char *folder, const char *name) {
  return arena_format(arena, "%s%s%s", folder, strchr(folder, '\0')[-1] == '/' ? "" : "/", name);
}

static const char *cannot(Arena *arena, const char *action, const char *path) {
  return arena_format(arena, "cannot %s %s: %s", action, path, strerror(errno));
}

// A link could lead out of a finding that was downloaded.
static bool is_plain_file(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Other runs may be writing to the folder at this moment.
static void remove_abandoned(Arena *arena, const char *folder) {
  DIR *entries = opendir(folder);
  for (const struct dirent *entry; entries && (entry = readdir(entries));) {
    const char *path = path_in(arena, folder, entry->d_name);
    struct stat status;
    if (strncmp(entry->d_name, PARTIAL, sizeof PARTIAL - 1) == 0 && lstat(path, &status) == 0 &&
        S_ISDIR(status.st_mode) && time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
      folder_remove(arena, path);
  }
  if (entries)
    closedir(entries);
}

const char *store_prepare(Arena *arena, const char *folder) {
  if (!folder_make(arena, folder) || access(folder, W_OK | X_OK) != 0)
    return cannot(arena, "keep findings in", folder);
  remove_abandoned(arena, folder);
  return NULL;
}

// Fills a hidden folder and then renames it. If another run got there first, its finding stands.
static const char *publish(Arena *arena, const char *folder, const char *path, Files files) {
  char *partial = arena_format(arena, "%s/%sXXXXXX", folder, PARTIAL);
  if (!mkdtemp(partial))
    return cannot(arena, "write", path);
  struct stat status;
  bool written = stat(folder, &status) == 0 && chmod(partial, status.st_mode & 07777) == 0;
  LIST_EACH (file, files)
    written =
        written && file_write(path_in(arena, partial, file->name), file->bytes, file->size, true);
  if (written && rename(partial, path) == 0)
    return NULL;
  const char *error = written && is_folder(path) ? NULL : cannot(arena, "write", path);
  folder_remove(arena, partial);
  return error;
}

static const char *slug_of(Arena *arena, const char *text) {
  char *slug = arena_text(arena, text, MIN(strcspn(text, " "), LONGEST_SLUG));
  for (char *at = slug; *at; at++)
    *at = isalnum((unsigned char)*at) || *at == '.' ? *at : '-';
  return slug;
}

// Such as "wrong-GVNPass-llvm.load-1a2b3c4d". Every run gives one cause the same name.
static const char *folder_name(Arena *arena, const Example *example, const char *tested) {
  const char *identity = example->identity;
  uint64_t hash = hash_bytes(identity, strlen(identity), hash_bytes(tested, strlen(tested), 0));
  return arena_format(arena, "%s-%s%s%s-%08x", verdict_name(example->verdict),
                      example->pass ? slug_of(arena, example->pass) : "", example->pass ? "-" : "",
                      slug_of(arena, identity), (uint32_t)hash);
}

static void add_text(Arena *arena, Files *files, const char *name, const char *text) {
  LIST_PUSH(arena, *files, (File){name, text, strlen(text)});
}

static json_t *describe(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                        const Example *example, const Exhibits *exhibits) {
  const Rewriter *rewriter = minimiser->rewriter;
  const CheckOptions *checker = &minimiser->checker;
  json_t *object =
      json_pack("{si ss so so}", "format", FORMAT, "foldcheck", FOLDCHECK_VERSION, "name",
                json_text(fault->trial.source->name), "file", json_text(exhibits->source_file));
  result_to_json(object, &fault->result);
  json_object_update_new(object, example_to_json(example));
  json_object_set_new(object, rewriter->tool.command ? "with" : "rules",
                      json_text(rewriter_name(rewriter)));
  json_object_set_new(object, "options",
                      json_pack("{si si sb}", "index_bits", (int)checker->index_width, "loop_bound",
                                (int)checker->loop_bound, "undef_inputs", checker->undef_inputs));
  if (rewriter->lowering.command)
    json_object_set_new(object, "lower", json_text(rewriter->lowering.command));
  if (rewriter->baseline.command)
    json_object_set_new(object, "baseline", json_text(rewriter->baseline.command));
  const char *version = rewriter->tool.command ? tool_version(arena, &rewriter->tool) : NULL;
  if (version)
    json_object_set_new(object, "version", json_text(version));
  return object;
}

static const char *load_folder(Arena *arena, Finding *finding);

// A finding of the same name stands if the rewriter still gets it wrong, and with the same code.
// If not, this is another bug.
static const char *vacant_path(Arena *arena, const char *usual, const Minimiser *minimiser,
                               const Example *example) {
  Finding earlier = {usual};
  for (uint32_t number = 2; is_folder(earlier.path); number++) {
    if (!load_folder(arena, &earlier) && examples_share_cause(arena, &earlier.example, example) &&
        finding_remains(arena, minimiser, &earlier))
      break;
    earlier = (Finding){arena_format(arena, "%s-%u", usual, number)};
  }
  return earlier.path;
}

bool finding_remains(Arena *arena, const Minimiser *minimiser, const Finding *finding) {
  Rewriter rewriter = *minimiser->rewriter;
  rewriter.baseline.command = NULL;
  CheckOptions checker = minimiser->checker;
  checker.undef_inputs |= finding->checker.undef_inputs;
  checker.skip_shrinking = true;
  return examine_program(arena, &(Minimiser){&rewriter, checker}, finding->example.program)
             .result.verdict == finding->example.verdict;
}

const char *store_fault(Arena *arena, const char *folder, const Minimiser *minimiser,
                        const Fault *fault, const Example *example, json_t **record) {
  const Rewriter *rewriter = minimiser->rewriter;
  Exhibits exhibits = fault_exhibits(arena, fault);
  *record = describe(arena, minimiser, fault, example, &exhibits);
  const char *version = json_string_value(json_object_get(*record, "version"));
  Files files = {0};
  add_text(arena, &files, exhibits.source_file, exhibits.source);
  if (exhibits.target)
    add_text(arena, &files, exhibits.target_file, exhibits.target);
  add_text(arena, &files, "report.md", bug_report(arena, minimiser, fault, example, version));
  add_text(arena, &files, METADATA,
           arena_format(arena, "%s\n", json_to_text(arena, json_incref(*record))));
  const char *path = vacant_path(
      arena, path_in(arena, folder, folder_name(arena, example, rewriter_name(rewriter))),
      minimiser, example);
  json_object_set_new(*record, "file", json_text(path_in(arena, path, exhibits.source_file)));
  json_object_set_new(*record, "path", json_text(path));
  return publish(arena, folder, path, files);
}

const char *store_copy(Arena *arena, const char *folder, Finding *finding) {
  Strings paths = folder_entries(arena, finding->path);
  Files files = {0};
  LIST_EACH (path, paths) {
    File file = {basename(*path)};
    if (!is_plain_file(*path))
      continue;
    file.bytes = file_read(arena, *path, &file.size);
    if (!file.bytes)
      return cannot(arena, "read", *path);
    LIST_PUSH(arena, files, file);
  }
  const char *usual =
      path_in(arena, folder, folder_name(arena, &finding->example, finding->tested));
  finding->path = usual;
  for (uint32_t number = 2; is_folder(finding->path); number++)
    finding->path = arena_format(arena, "%s-%u", usual, number);
  return publish(arena, folder, finding->path, files);
}

static const char *load_finding(Arena *arena, const json_t *metadata, Finding *finding) {
  const char *file = json_string_value(json_object_get(metadata, "file"));
  const json_t *with = json_object_get(metadata, "with");
  const char *tested = json_string_value(with ? with : json_object_get(metadata, "rules"));
  if (json_integer_value(json_object_get(metadata, "format")) > FORMAT)
    return "it was written by a newer foldcheck";
  if (!file || !tested || !example_from_json(arena, metadata, &finding->example))
    return arena_format(arena, "%s is damaged", METADATA);
  finding->tested = arena_string(arena, tested);
  finding->by_tool = with != NULL;
  finding->lowering = json_member_text(arena, metadata, "lower");
  finding->file = path_in(arena, finding->path, basename(file));
  const json_t *options = json_object_get(metadata, "options");
  finding->checker = (CheckOptions){
      .index_width = (uint32_t)json_integer_value(json_object_get(options, "index_bits")),
      .loop_bound = (uint32_t)json_integer_value(json_object_get(options, "loop_bound")),
      .undef_inputs = json_is_true(json_object_get(options, "undef_inputs"))};
  if (!is_plain_file(finding->file))
    return arena_format(arena, "%s is missing, or is no plain file", file);
  size_t size;
  const char *text = file_read(arena, finding->file, &size);
  if (!text)
    return cannot(arena, "read", file);
  ReadError error;
  finding->example.program = (strcmp(file, "src.ll") == 0 ? read_llvm : read_mlir_keeping_unknown)(
      arena, text, size, &error);
  if (!finding->example.program)
    return arena_format(arena, "%s:%u:%u: %s", file, error.line, error.column, error.message);
  return program_subject(finding->example.program) ? NULL : "its program has no semantics";
}

static const char *load_folder(Arena *arena, Finding *finding) {
  const char *file = path_in(arena, finding->path, METADATA);
  json_t *metadata = is_plain_file(file) ? json_load_file(file, 0, NULL) : NULL;
  const char *error = load_finding(arena, metadata, finding);
  json_decref(metadata);
  return error ? arena_format(arena, "cannot use the finding %s: %s", finding->path, error) : NULL;
}

// Returns the first error.
static const char *load_below(Arena *arena, const char *folder, Findings *findings) {
  if (access(folder, R_OK | X_OK) != 0)
    return cannot(arena, "read findings in", folder);
  const char *first_error = NULL;
  struct stat status;
  if (lstat(path_in(arena, folder, METADATA), &status) == 0) {
    Finding finding = {folder};
    first_error = load_folder(arena, &finding);
    if (!first_error)
      LIST_PUSH(arena, *findings, finding);
  }
  Strings paths = folder_entries(arena, folder);
  LIST_EACH (path, paths) {
    if (!is_folder(*path))
      continue;
    const char *error =
        lstat(*path, &status) == 0 && S_ISDIR(status.st_mode)
            ? load_below(arena, *path, findings)
            : arena_format(arena, "%s is a link, which is followed only if it is named", *path);
    first_error = first_error ? first_error : error;
  }
  return first_error;
}

const char *store_load(Arena *arena, const char *folder, Findings *findings) {
  if (access(folder, F_OK) == 0 && !is_folder(folder))
    return arena_format(arena, "%s is not a folder of findings", folder);
  return load_below(arena, folder, findings);
}
