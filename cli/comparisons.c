#include "cli/comparisons.h"

#include "cli/report.h"
#include "oracle/process/files.h"

// What precedes `side` in a path such as dir/a.src.ll or dir/src.ll; NULL for any other path.
static const char *stem_before(Arena *arena, const char *path, const char *side) {
  const char *name = basename(path);
  const char *extension = strrchr(name, '.');
  if (!extension || (size_t)(extension - name) < strlen(side))
    return NULL;
  const char *start = extension - strlen(side);
  bool is_side = strncasecmp(start, side, strlen(side)) == 0 && (start == name || start[-1] == '.');
  return is_side ? arena_text(arena, path, (size_t)(start - path)) : NULL;
}

static Map paths_by_stem(Arena *arena, Strings paths, const char *side) {
  Map by_stem = {0};
  LIST_EACH (path, paths) {
    const char *stem = stem_before(arena, *path, side);
    if (stem)
      map_put_name(arena, &by_stem, stem, *path);
  }
  return by_stem;
}

bool names_source_and_target(Strings arguments) {
  return arguments.count == 2 && !is_folder(arguments.items[0]) && !is_folder(arguments.items[1]);
}

FilePairs file_pairs(Arena *arena, Strings arguments, bool has_rewriter) {
  FilePairs pairs = {0};
  if (!has_rewriter && names_source_and_target(arguments)) {
    LIST_PUSH(arena, pairs, (FilePair){arguments.items[0], arguments.items[1]});
    return pairs;
  }
  Strings paths = input_paths(arena, arguments);
  Map sources = has_rewriter ? (Map){0} : paths_by_stem(arena, paths, "src");
  Map targets = has_rewriter ? (Map){0} : paths_by_stem(arena, paths, "tgt");
  LIST_EACH (path, paths) {
    const char *as_source = stem_before(arena, *path, "src");
    const char *as_target = stem_before(arena, *path, "tgt");
    if (!as_target || !map_get_name(&sources, as_target))
      LIST_PUSH(arena, pairs,
                (FilePair){*path, as_source ? map_get_name(&targets, as_source) : NULL});
  }
  return pairs;
}

static void add_run_lines(Arena *arena, const Options *options, const Chunk *whole,
                          Comparisons *list) {
  LitCommands commands = lit_commands(arena, whole, options->baseline);
  LIST_EACH (command, commands) {
    Chunks chunks = {0};
    input_split(arena, *whole, command->marker, &chunks);
    LIST_EACH (chunk, chunks)
      LIST_PUSH(arena, *list, (Comparison){*chunk, {0}, *command, chunks.count == 1});
  }
}

void comparisons_add(Arena *arena, const Options *options, FilePair files, Comparisons *list) {
  Chunk whole;
  Chunks sources = {0};
  Chunks targets = {0};
  if (!input_whole(arena, files.source, &whole) ||
      (files.target && !input_chunks(arena, files.target, &targets)))
    return;
  if (options->lit)
    add_run_lines(arena, options, &whole, list);
  else
    input_split(arena, whole, SPLIT_MARKER, &sources);
  if (files.target && sources.count != targets.count) {
    report_error("`// -----` splits %s in %u, but %s in %u", files.source, sources.count,
                 files.target, targets.count);
    return;
  }
  for (uint32_t i = 0; i < sources.count; i++)
    LIST_PUSH(arena, *list,
              (Comparison){sources.items[i], files.target ? targets.items[i] : (Chunk){0},
                           .is_whole_file = sources.count == 1});
}
