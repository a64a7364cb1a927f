#include "fuzz/coverage/coverage.h"

#include "oracle/process/system.h"
#include "oracle/report/report.h"
#include "rewrites/tool/link.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <unistd.h>

// C17 has no #embed, so the assembler reads the file.
__asm__(".pushsection .rodata\n"
        ".hidden tracer_start, tracer_end\n"
        "tracer_start: .incbin \"" TRACER_PATH "\"\n"
        "tracer_end:\n"
        ".popsection\n");
extern const char tracer_start[], tracer_end[];

enum { BYTES_PER_EXTRA_SECOND = 20000, BREAKPOINT_MEGABYTES = 1024 };

// Page faults are otherwise a third of the tool's time on a batch.
static const char HUGE_PAGES[] = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
static const char OPT_OPTIONS[] = " -disable-output -disable-verify -debug-pass-manager=quiet";

Blocks coverage_all_blocks(Arena *arena, const Coverage *coverage) {
  uint32_t count = coverage->places.count;
  Blocks all = {arena_reserve(arena, count * sizeof(uint32_t)), count, count};
  for (uint32_t i = 0; i < count; i++)
    all.items[i] = i;
  return all;
}

// Returns what follows REPLY_MAGIC, or NULL. LLVM hashes addresses, so it takes the same path each
// time only if they are the same.
static const char *ask_tracer(Arena *arena, const Coverage *coverage, const Tool *tool,
                              const char *request, size_t size, CommandLimits limits,
                              size_t *reply_size) {
  Tool traced = *tool;
  traced.missed_fixpoint |= coverage->skips_fixpoint;
  const char *command =
      arena_format(arena, "%s LD_PRELOAD=\"%s $LD_PRELOAD\" %s%s", HUGE_PAGES, coverage->library,
                   tool_command(arena, &traced), coverage->names_functions ? OPT_OPTIONS : "");
  int persona = personality(UINT32_MAX);
  personality((unsigned long)persona | ADDR_NO_RANDOMIZE);
  Execution execution = command_execute(arena, command, request, size, limits);
  personality((unsigned long)persona);
  size_t skipped = strlen(REPLY_MAGIC);
  if (strncmp(execution.output, REPLY_MAGIC, skipped) != 0)
    return NULL;
  *reply_size = execution.output_size - skipped;
  return execution.output + skipped;
}

Strings bundles_text(Arena *arena, Bundles bundles) {
  Strings texts = {0};
  Arena scratch = {0};
  LIST_EACH (bundle, bundles) {
    Module *module = module_copy_header(&scratch, bundle->programs[0]);
    for (uint32_t i = 0; i < bundle->count; i++)
      link_program(module, bundle->programs[i], i);
    LIST_PUSH(arena, texts, module_text(arena, module));
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return texts;
}

static Footprint *read_reply(Arena *arena, const char *reply, size_t size, Blocks watched,
                             uint32_t inputs) {
  Footprint *traces = ARENA_ARRAY(arena, Footprint, inputs);
  for (Footprint *trace = traces; trace < traces + inputs; trace++) {
    uint32_t count = 0;
    if (size < sizeof count)
      return NULL;
    memcpy(&count, reply, sizeof count);
    size_t length = sizeof count + count * sizeof(Hit);
    if (size < length)
      return NULL;
    Hit *hits = arena_copy(arena, reply + sizeof count, count * sizeof(Hit));
    qsort(hits, count, sizeof *hits, compare_numbers);
    for (Hit *hit = hits; hit < hits + count && hit->place < watched.count; hit++)
      LIST_PUSH(arena, trace->blocks, watched.items[hit->place]);
    trace->hits = hits;
    reply += length;
    size -= length;
  }
  return traces;
}

Footprint *coverage_trace(Arena *arena, const Coverage *coverage, const Tool *tool, Blocks watched,
                          Strings inputs, TraceKind kind) {
  Arena scratch = {0};
  size_t text_size = 0;
  LIST_EACH (input, inputs)
    text_size += strlen(*input) + 1;
  size_t stretch_bytes = coverage->stretches.count * sizeof(Stretch);
  size_t size = sizeof(Request) + stretch_bytes + watched.count * sizeof(uint32_t) + text_size;
  Request *request = arena_reserve(&scratch, size);
  *request = (Request){REQUEST_MAGIC, coverage->stretches.count, watched.count, inputs.count,
                       kind == TRACE_FIRST};
  uint32_t *place = mempcpy(request + 1, coverage->stretches.items, stretch_bytes);
  LIST_EACH (block, watched)
    *place++ = coverage->places.items[*block];
  char *text = (char *)place;
  LIST_EACH (input, inputs)
    text = stpcpy(text, *input) + 1;
  CommandLimits limits = tool->limits;
  limits.seconds += 10 + inputs.count + (double)text_size / (double)BYTES_PER_EXTRA_SECOND;
  limits.megabytes += BREAKPOINT_MEGABYTES;
  const char *reply = ask_tracer(&scratch, coverage, tool, (char *)request, size, limits, &size);
  Footprint *reached = reply ? read_reply(arena, reply, size, watched, inputs.count) : NULL;
  arena_free(&scratch);
  return reached;
}

// The program, LLVM's libraries, and plugins, which do not lie among the system's. MLIR uses
// little of LLVM, and each megabyte costs time in every trace.
static bool is_worth_tracing(const char *path, uint32_t index, Language language) {
  const char *name = basename(path);
  if (strncmp(name, "libLLVM", strlen("libLLVM")) == 0)
    return language == LANGUAGE_LLVM;
  static const char *const others[] = {"libc.",   "libm.",       "libc++",  "libstdc++", "libgcc",
                                       "libz3",   "libz.",       "libzstd", "libxml",    "libicu",
                                       "libasan", "libclang_rt", "ld-",     "libunwind"};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (strncmp(name, others[i], strlen(others[i])) == 0)
      return false;
  return index == 0 || strstr(name, "MLIR") ||
         (name != path && strncmp(path, "/lib", 4) != 0 && strncmp(path, "/usr/lib", 8) != 0 &&
          strncmp(path, "/proc/", 6) != 0);
}

static void add_files(Arena *arena, Coverage *coverage, const char *lines, Language language) {
  Arena scratch = {0};
  Numbers places = {0};
  uint64_t base = 0;
  for (uint32_t index = 0; *lines; index++) {
    size_t length = strcspn(lines, "\n");
    const char *path = arena_text(arena, lines, length);
    lines += length + (lines[length] != '\0');
    Code code;
    if (!is_worth_tracing(path, index, language) || !code_read(&scratch, path, &code) ||
        base + code.size > UINT32_MAX)
      continue;
    LIST_PUSH(arena, coverage->stretches, (Stretch){code.address, code.size, index});
    LIST_PUSH(arena, coverage->files, path);
    LIST_EACH (start, code.starts)
      LIST_PUSH(&scratch, places, (uint32_t)base + *start);
    base += code.size;
    coverage->build = hash_bytes(&code.build, sizeof code.build, coverage->build);
  }
  coverage->places = places;
  LIST_UNSHARE(arena, coverage->places);
  arena_free(&scratch);
}

// It lasts as long as this process. Its length is fixed, since it moves the tool's stack.
static const char *unpack_tracer(Arena *arena) {
  int file = memfd_create("tracer", MFD_CLOEXEC);
  system_require(file >= 0 && write_all(file, tracer_start, (size_t)(tracer_end - tracer_start)),
                 "store the tracer");
  const char *path = arena_format(arena, "%d/fd/%d", getpid(), file);
  return arena_format(arena, "/proc/%.*s%s", (int)(20 - strlen(path)), "////////////////////",
                      path);
}

// Returns NULL if the tracer does not answer.
static const char *loaded_files(Arena *arena, const Coverage *coverage, const Tool *tool) {
  Request request = {REQUEST_MAGIC};
  return ask_tracer(arena, coverage, tool, (char *)&request, sizeof request, tool->limits,
                    &(size_t){0});
}

const Coverage *coverage_open(Arena *arena, const Tool *tool, Language language,
                              const char **why_not) {
#ifndef __x86_64__
  *why_not = "that works only on x86-64";
  return NULL;
#endif
  *why_not = "the command does not start with an opt or mlir-opt";
  if (!tool_program(arena, tool))
    return NULL;
  Coverage *coverage = ARENA_NEW(arena, Coverage);
  coverage->library = unpack_tracer(arena);
  Tool lenient = *tool;
  lenient.missed_fixpoint = true;
  coverage->skips_fixpoint = strcmp(tool_command(arena, &lenient), tool->command) != 0 &&
                             !tool_trouble(arena, &lenient, language);
  coverage->names_functions = language == LANGUAGE_LLVM && tool_takes_more_options(arena, tool);
  const char *files = loaded_files(arena, coverage, tool);
  if (!files && coverage->names_functions) {
    coverage->names_functions = false;
    files = loaded_files(arena, coverage, tool);
  }
  *why_not = "the program that reads the input is no opt or mlir-opt that can preload a library";
  if (!files || !is_opt_program(arena_text(arena, files, strcspn(files, "\n"))))
    return NULL;
  add_files(arena, coverage, files, language);
  Strings empty = {&(const char *){""}, 1};
  *why_not = "no breakpoint can be set in its code";
  bool works = coverage->places.count &&
               coverage_trace(arena, coverage, tool, (Blocks){0}, empty, TRACE_ALL);
  return works ? coverage : NULL;
}
