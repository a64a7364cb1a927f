// Only a print of the whole module can be parsed, and it is slow. So an opt is first asked which of
// its passes change which function, and then to print the module around just those. One older than
// 22 can do that only by printing it around every pass and comparing, which is ten times slower.
#include "cli/steps/dumps.h"

#include "oracle/process/words.h"
#include "oracle/support/text.h"
#include "rewrites/tool/language.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_DUMP_GIGABYTES = 4, DUMP_SECONDS = 600, USUAL_CHANGES = 20, SMALL_DUMP_BYTES = 100000 };
// Linux allows 128 kB for the whole command.
enum { LONGEST_COMMAND = 130000, LONGEST_LIST = 50000 };

static const char HEADING[] = "IR Dump ", START[] = "*** IR Dump At Start";

bool tool_shows_passes(Arena *arena, const Tool *tool) {
  return tool->command && (tool->is_clang || tool_takes_more_options(arena, tool));
}

static bool is_mlir_pass(const char *word) {
  const char *name = word + strspn(word, "-");
  return name != word && *name && strncmp(name, "mlir-", strlen("mlir-")) != 0 &&
         !is_flag(word, "allow-unregistered-dialect") && !is_flag(word, "emit-bytecode") &&
         !is_flag(word, "verify-each");
}

bool tool_has_several_passes(Arena *arena, const Tool *tool, Language language) {
  uint32_t passes = 0;
  bool is_operator;
  const char *rest = tool->command;
  for (const char *word; (word = shell_token(arena, &rest, &is_operator));)
    if (language == LANGUAGE_MLIR)
      passes += strstr(word, "pipeline") ? 2 : is_mlir_pass(word);
    else if (strchr(word, ',') || strstr(word, "<O") ||
             (*word == '-' && word[strspn(word, "-")] == 'O'))
      passes += 2;
  return passes > 1;
}

// Other passes over the call graph, such as ArgumentPromotionPass, change the callers too.
static bool spares_other_functions(const char *pass) {
  return strcmp(pass, "InlinerPass") == 0 || strcmp(pass, "PostOrderFunctionAttrsPass") == 0;
}

// The part is "f", "(f, g)", "[module]" or "loop %l in function f". Version 16 names only the loop.
static Turn llvm_turn(Arena *arena, const char *line) {
  static const char in_function[] = " in function ";
  Turn turn = {0};
  const char *digits_end = line + strspn(line, "0123456789");
  if (digits_end > line && (*digits_end == '-' || *digits_end == ' ')) {
    turn.number = (uint32_t)strtoul(line, NULL, 10);
    line = digits_end + 1;
  }
  const char *on = strstr(line, " on ");
  turn.pass = on ? arena_text(arena, line, (size_t)(on - line)) : line;
  const char *part = on ? on + strlen(" on ") : "[module]";
  if (strstr(part, in_function))
    turn.function = strstr(part, in_function) + strlen(in_function);
  else if (*part == '(' && !strchr(part, ',') && spares_other_functions(turn.pass))
    turn.function = arena_text(arena, part + 1, strcspn(part + 1, ")"));
  else if (*part != '(' && *part != '[')
    turn.function = part;
  turn.is_interprocedural = *part == '(' || *part == '[';
  return turn;
}

// Such as "CSE (cse) ('func.func' operation: @f)".
static Turn mlir_turn(Arena *arena, const char *line) {
  const char *flag = strchr(line, '(');
  return (Turn){flag ? arena_text(arena, flag + 1, strcspn(flag + 1, ")")) : line,
                .is_interprocedural = !strstr(line, "func' operation")};
}

static const char *line_text(Arena *arena, const char *start) {
  char *line = arena_text(arena, start, strcspn(start, "\n"));
  char *stars = strstr(line, " ***");
  if (stars)
    *stars = '\0';
  return line;
}

// Returns what follows "IR Dump " if the line is a heading, which no line of IR can be.
static const char *heading_at(const char *line) {
  line += strspn(line, ";*/- ");
  return strncmp(line, HEADING, strlen(HEADING)) == 0 ? line + strlen(HEADING) : NULL;
}

static const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
  return end + (*end != '\0');
}

// Files come in no order. Dumps that have no number stay in theirs.
static int compare_dumps(const void *left, const void *right) {
  const Dump *a = left;
  const Dump *b = right;
  if (a->turn.number != b->turn.number)
    return a->turn.number < b->turn.number ? -1 : 1;
  return a->turn.number ? b->is_before - a->is_before
                        : (a->start > b->start) - (a->start < b->start);
}

static void find_dumps(Arena *arena, Language language, Dumps *dumps) {
  bool is_open = false;
  for (const char *line = dumps->mapping; *line; line = next_line(line)) {
    const char *heading = heading_at(line);
    if (!heading)
      continue;
    if (is_open)
      LIST_LAST(dumps->list).end = line;
    bool is_before = strncmp(heading, "Before ", strlen("Before ")) == 0;
    is_open = is_before || strncmp(heading, "After ", strlen("After ")) == 0;
    const char *title = is_open ? line_text(arena, strchr(heading, ' ') + 1) : NULL;
    // The dump after a deleted loop has no number. The next one shows the same.
    is_open = title && !strstr(title, " (invalidated)");
    if (is_open)
      LIST_PUSH(arena, dumps->list,
                (Dump){(language == LANGUAGE_LLVM ? llvm_turn : mlir_turn)(arena, title), is_before,
                       next_line(line), (const char *)dumps->mapping + dumps->size - 1});
  }
  if (dumps->list.count)
    qsort(dumps->list.items, dumps->list.count, sizeof(Dump), compare_dumps);
  // The command's own options may print more, which has no place among dumps that have numbers.
  while (dumps->list.count && LIST_LAST(dumps->list).turn.number &&
         !dumps->list.items->turn.number) {
    dumps->list.items++;
    dumps->list.count--;
  }
}

// LLVM writes to its error stream a word at a time, and to files twenty times as fast. Their folder
// is removed by a process that outlives this one, should it be killed.
static const char *through_folder(Arena *arena, const char *command, const char *option_prefix) {
  return arena_format(arena,
                      "d=$(mktemp -d) && { %s %s-ir-dump-directory=\"$d\" >/dev/null && find "
                      "\"$d\" -type f -exec cat {} + >&2 && echo; } |"
                      " setsid sh -c 'read done; status=$?; rm -rf \"$0\"; exit $status' \"$d\"",
                      command, option_prefix);
}

static const char *dump_command(Arena *arena, const Dumper *dumper, Strings options,
                                bool is_large) {
  const Tool *tool = dumper->tool;
  const char *prefix = tool->is_clang ? "-mllvm " : "";
  const char *command = tool_command(arena, tool);
  LIST_EACH (option, options)
    command = arena_format(arena, "%s %s%s", command, prefix, shell_quoted(arena, *option));
  if (dumper->input->language == LANGUAGE_LLVM && !tool->is_clang)
    command = arena_format(arena, "%s -strip-debug", command);
  return is_large ? through_folder(arena, command, prefix)
                  : arena_format(arena, "%s >/dev/null", command);
}

// The dumps are gathered in a file that has no name, and mapped with a terminator. Returns NULL, or
// what failed.
static const char *run_with(Arena *arena, const Dumper *dumper, Strings options, bool is_large,
                            Dumps *dumps) {
  enum { BLOCKS_IN_GIGABYTE = 1 << 21 };
  const char *folder = getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
  char *name = arena_format(arena, "%s/foldcheck-XXXXXX", folder);
  int file = mkostemp(name, O_CLOEXEC);
  if (file < 0 || unlink(name) != 0)
    return arena_format(arena, "cannot make a file in %s: %s", folder, strerror(errno));
  const char *command = arena_format(arena, "ulimit -f %d; exec 2>/proc/%d/fd/%d; %s",
                                     MOST_DUMP_GIGABYTES * BLOCKS_IN_GIGABYTE, getpid(), file,
                                     dump_command(arena, dumper, options, is_large));
  if (strlen(command) > LONGEST_COMMAND) {
    close(file);
    return "it would be too long with the options that print the IR";
  }
  Execution execution =
      command_execute(arena, command, dumper->input->bytes, dumper->input->size,
                      (CommandLimits){DUMP_SECONDS, dumper->tool->limits.megabytes});
  off_t size = lseek(file, 0, SEEK_END) + 1;
  void *mapping = ftruncate(file, size) == 0
                      ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
  close(file);
  if (mapping != MAP_FAILED)
    *dumps = (Dumps){.mapping = mapping, (size_t)size};
  if (size > (off_t)MOST_DUMP_GIGABYTES << 30)
    return arena_format(arena, "the IR that it prints is past the limit of %d GiB",
                        MOST_DUMP_GIGABYTES);
  if (execution.ending == ENDING_TIME)
    return arena_format(arena, "printing the IR is past the limit of %d s", DUMP_SECONDS);
  return mapping == MAP_FAILED || execution.ending != ENDING_EXIT || execution.code
             ? "it fails when asked to print the IR between passes"
             : NULL;
}

#define OPTIONS(...)                                                                               \
  (Strings) { (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})) }

static void note_change(Dumper *dumper, Turn turn) {
  LIST_PUSH(dumper->arena, dumper->changes, turn);
  if (!turn.function)
    return;
  uint32_t *count = map_get_name(&dumper->change_counts, turn.function);
  count = count ? count : ARENA_NEW(dumper->arena, uint32_t);
  ++*count;
  map_put_name(dumper->arena, &dumper->change_counts, turn.function, count);
}

// A pass that deletes its loop is only said to be "invalidated".
static bool tells_of_change(const char *line) {
  static const char unchanged[] = " omitted because no change ***";
  return !memmem(line, strcspn(line, "\n"), unchanged, strlen(unchanged));
}

// The last option is refused by a tool that takes only one number.
static void ask_for_changes(Dumper *dumper) {
  static const char running[] = " Running pass ";
  if (dumper->has_asked || dumper->input->language != LANGUAGE_LLVM)
    return;
  dumper->has_asked = true;
  Dumps log = {0};
  const char *last = NULL;
  bool has_failed = run_with(dumper->arena, dumper,
                             OPTIONS("-print-changed", "-print-pass-numbers",
                                     "-print-after-pass-number=4000000000,4000000001"),
                             false, &log);
  for (const char *line = has_failed ? "" : log.mapping; *line; line = next_line(line))
    if (strncmp(line, running, strlen(running)) == 0) {
      last = line + strlen(running);
    } else if (last && strncmp(line, "*** IR ", strlen("*** IR ")) == 0 &&
               strncmp(line, START, strlen(START)) != 0) {
      if (tells_of_change(line))
        note_change(dumper, llvm_turn(dumper->arena, line_text(dumper->arena, last)));
      last = NULL;
    }
  dumps_release(&log);
}

uint64_t dump_size_estimate(Dumper *dumper, const char *function) {
  enum { TEXT_FOR_BITCODE = 5 };
  if (dumper->input->language != LANGUAGE_LLVM)
    return 0;
  ask_for_changes(dumper);
  const uint32_t *count = map_get_name(&dumper->change_counts, function);
  uint64_t size = dumper->input->size *
                  (is_binary_ir(dumper->input->bytes, dumper->input->size) ? TEXT_FOR_BITCODE : 1);
  return 2 * size * (count ? *count : dumper->changes.count ? 0 : USUAL_CHANGES);
}

// Returns NULL if there are too many.
static const char *numbers_of_changes(Arena *arena, const Dumper *dumper, Strings functions) {
  Map wanted = {0};
  LIST_EACH (function, functions)
    map_put_name(arena, &wanted, *function, *function);
  Text text;
  FILE *out = text_begin(&text);
  fputs("4000000000", out);
  LIST_EACH (turn, dumper->changes)
    if (!turn->function || map_get_name(&wanted, turn->function))
      fprintf(out, ",%u", turn->number);
  const char *numbers = text_finish(&text, arena);
  return text.size <= LONGEST_LIST ? numbers : NULL;
}

static const char *dump_llvm(Arena *arena, Dumper *dumper, Strings functions, Dumps *dumps) {
  ask_for_changes(dumper);
  const char *numbers = dumper->changes.count ? numbers_of_changes(arena, dumper, functions) : NULL;
  uint64_t size = 2 * dumper->input->size;
  LIST_EACH (function, functions)
    size += dump_size_estimate(dumper, *function);
  if (numbers)
    return run_with(arena, dumper,
                    OPTIONS("-print-module-scope",
                            arena_format(arena, "-print-before-pass-number=%s", numbers),
                            arena_format(arena, "-print-after-pass-number=%s", numbers)),
                    size > SMALL_DUMP_BYTES, dumps);
  const char *filter = "-filter-print-funcs=";
  for (uint32_t i = 0; i < functions.count && strlen(filter) < LONGEST_LIST; i++)
    filter = arena_format(arena, "%s%s%s", filter, i ? "," : "", functions.items[i]);
  Strings options =
      OPTIONS("-print-module-scope", "-print-changed=quiet", "-print-before-changed", filter);
  options.count -= strlen(filter) >= LONGEST_LIST;
  return run_with(arena, dumper, options, false, dumps);
}

const char *dump_passes(Arena *arena, Dumper *dumper, Strings functions, Dumps *dumps) {
  Language language = dumper->input->language;
  *dumps = (Dumps){0};
  const char *failure =
      language == LANGUAGE_LLVM
          ? dump_llvm(arena, dumper, functions, dumps)
          : run_with(arena, dumper,
                     OPTIONS("--mlir-print-ir-after-all", "--mlir-print-ir-after-change",
                             "--mlir-print-ir-module-scope", "--mlir-disable-threading"),
                     false, dumps);
  if (!failure)
    find_dumps(arena, language, dumps);
  return failure;
}

void dumps_release(Dumps *dumps) {
  if (dumps->mapping)
    munmap(dumps->mapping, dumps->size);
  *dumps = (Dumps){0};
}
