#include "cli/project/compile.h"

#include "cli/llvm_choice.h"
#include "cli/report.h"
#include "oracle/process/words.h"
#include "oracle/read/llvm/library.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRONT_END_SECONDS = 600 };

typedef struct {
  const char *pattern;
  uint32_t values; // how many words after it belong to it
} Flag;

// These choose what is made, or write a file beside it.
static const Flag outputs[] = {{"-o", 1},
                               {"--output", 1},
                               {"--output=*"},
                               {"-o[!bp]*"},
                               {"-ob[!j]*"},
                               {"-obj[!c]*"},
                               {"-op[!e]*"},
                               {"-c"},
                               {"-S"},
                               {"-E"},
                               {"-emit-*"},
                               {"-fsyntax-only"},
                               {"--"},
                               {"-M[FTQJ]", 1},
                               {"-M*"},
                               {"--write-*dependencies"},
                               {"-Wp,-M*"},
                               {"-dependency-file", 1},
                               {"-serialize-diagnostics", 1},
                               {"--serialize-diagnostics", 1},
                               {"-gen-cdb-fragment-path", 1},
                               {"-save-temps*"},
                               {"--save-temps*"},
                               {"-save-stats*"},
                               {"--save-stats*"},
                               {"-ftime-trace*"},
                               {"-fsave-optimization-record*"},
                               {"-foptimization-record-*"},
                               {"-fproc-stat-report*"},
                               {"-fstack-usage"},
                               {"-coverage"},
                               {"--coverage"},
                               {"-f*-coverage"},
                               {"-fprofile-arcs"},
                               {"-fmodule-output*"},
                               {"-fmodules-cache-path=*"},
                               {"-fthin-link-bitcode=*"},
                               {"-fcrash-diagnostics*"},
                               {"-gsplit-dwarf*"},
                               {"-Werror*"},
                               {"-Rpass*"},
                               {"-v"},
                               {0}};
// These add code, which no rewrite may; or concern only the front end, and may be many.
static const Flag not_for_the_optimiser[] = {{"-fsanitize*"},
                                             {"-fprofile-generate*"},
                                             {"-fprofile-instr-generate*"},
                                             {"-fcs-profile-generate*"},
                                             {"-fcoverage-mapping"},
                                             {"-fmemory-profile*"},
                                             {"-fembed-bitcode*"},
                                             {"-x", 1},
                                             {"-x*"},
                                             {"-[IDU]", 1},
                                             {"-[IDU]*"},
                                             {"-isystem", 1},
                                             {"-iquote", 1},
                                             {"-include", 1},
                                             {"-include-pch", 1},
                                             {"-isystem*"},
                                             {0}};

// The word after one of these is not clang's.
static const Flag for_another_tool[] = {{"-mllvm"}, {"-Xlinker"}, {"-Xassembler"}, {0}};

static const Flag *flag_in(const Flag *flags, const char *word) {
  while (flags->pattern && fnmatch(flags->pattern, word, 0) != 0)
    flags++;
  return flags->pattern ? flags : NULL;
}

// `-Xclang -include -Xclang a.h` goes as a whole.
static Strings without(Arena *arena, Strings words, const Flag *flags) {
  Strings kept = {0};
  for (uint32_t i = 0; i < words.count;) {
    bool is_last = i + 1 == words.count;
    bool is_passed_on = !is_last && strcmp(words.items[i], "-Xclang") == 0;
    bool is_foreign = !is_last && flag_in(for_another_tool, words.items[i]);
    uint32_t width = is_passed_on || is_foreign ? 2 : 1;
    const Flag *flag = is_foreign ? NULL : flag_in(flags, words.items[i + width - 1]);
    for (uint32_t part = 0; !flag && part < width; part++)
      LIST_PUSH(arena, kept, words.items[i + part]);
    i += width * (1 + (flag ? flag->values : 0));
  }
  return kept;
}

// The compiler is named from here, and the flags from the unit's folder.
static const char *command_in_folder(Arena *arena, const Unit *unit, const char *compiler,
                                     Strings flags) {
  char *here = strchr(compiler, '/') && !strchr("/'\"~$", *compiler) &&
                       strcspn(compiler, "/") < strcspn(compiler, " ")
                   ? getcwd(NULL, 0)
                   : NULL;
  const char *command =
      arena_format(arena,
                   "cd %s && %s%s%s %s -w -Qunused-arguments -fno-crash-diagnostics "
                   "-fno-discard-value-names -S -emit-llvm -o -",
                   shell_quoted(arena, unit->folder), here ? shell_quoted(arena, here) : "",
                   here ? "/" : "", compiler, shell_command(arena, flags));
  free(here);
  return command;
}

static bool is_clang(Arena *arena, const char *compiler) {
  static const CommandLimits limits = {.seconds = 30, .megabytes = 2048};
  Execution version =
      command_execute(arena, arena_format(arena, "%s --version", compiler), "", 0, limits);
  if (strstr(version.output, "clang version"))
    return true;
  report_error("%s %s; configure the project for clang, or name one as in --with clang", compiler,
               version.code ? "cannot be run" : "is no clang");
  return false;
}

Units units_of_clang(Arena *arena, const Options *options, Units units) {
  Units usable = {0};
  Map answers = {0};
  LIST_EACH (unit, units) {
    bool *answer = map_get_name(&answers, unit->compiler);
    if (!answer) {
      answer = ARENA_COPY(arena, &(bool){is_clang(arena, unit->compiler)}, 1);
      map_put_name(arena, &answers, unit->compiler, answer);
      choose_llvm_of_command(options, unit->compiler);
    }
    if (*answer)
      LIST_PUSH(arena, usable, *unit);
  }
  return usable;
}

static Execution run_front_end(Arena *arena, const Options *options, const Unit *unit,
                               const char *debug_flag) {
  const char *file = *unit->file == '-' ? arena_format(arena, "./%s", unit->file) : unit->file;
  const char *command = arena_format(
      arena, "%s -Xclang -disable-llvm-passes %s %s",
      command_in_folder(arena, unit, unit->compiler, without(arena, unit->flags, outputs)),
      debug_flag, shell_quoted(arena, file));
  return command_execute(arena, command, "", 0,
                         (CommandLimits){FRONT_END_SECONDS, options->memory, .is_prolific = true});
}

// Debug information would make every print of the module several times as long, so the places
// come from a run of their own.
bool compile_unit(Arena *arena, const Options *options, const Unit *unit, Chunk *ir, Map *places) {
  Execution plain = run_front_end(arena, options, unit, "-g0");
  if (plain.ending != ENDING_EXIT || plain.code) {
    report_error("%s: %s cannot compile it%s\n%s", unit->name, unit->compiler,
                 plain.ending == ENDING_EXIT || plain.ending == ENDING_SIGNAL
                     ? ""
                     : " within the limits on time, memory and size",
                 plain.errors);
    return false;
  }
  *ir = (Chunk){unit->name, LANGUAGE_LLVM, plain.output, plain.output_size};
  Arena scratch = {0};
  Execution located = run_front_end(&scratch, options, unit, "-gline-tables-only");
  *places = llvm_source_places(arena, located.output, located.output_size);
  arena_free(&scratch);
  return true;
}

Tool optimiser_of_unit(Arena *arena, const Options *options, const Unit *unit,
                       const char *compiler) {
  Strings flags = without(arena, without(arena, unit->flags, outputs), not_for_the_optimiser);
  const char *command = command_in_folder(arena, unit, compiler ? compiler : unit->compiler, flags);
  return (Tool){arena_format(arena, "%s -g0 -x ir -", command),
                {options->tool_timeout, options->memory},
                .is_clang = true};
}
