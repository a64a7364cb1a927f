#include "cli/llvm_choice.h"

#include "cli/report.h"
#include "oracle/process/command.h"
#include "oracle/process/words.h"
#include "oracle/read/llvm/library.h"
#include "oracle/read/read.h"

#include <stdlib.h>

static Arena arena;
static Map programs_seen;

// A program that is linked statically may have the shared library beside it.
static const char *library_listing(const char *program) {
  static const CommandLimits limits = {.seconds = 10, .megabytes = 2048};
  bool is_llvms = strstr(basename(program), "opt") || strstr(basename(program), "clang");
  const char *command = arena_format(
      &arena, "p=$(command -v %s) && ldd \"$p\" | grep libLLVM%s", shell_quoted(&arena, program),
      is_llvms ? " || ls \"$(dirname \"$(realpath \"$p\")\")\"/../lib/libLLVM*.so*" : "");
  return command_execute(&arena, command, "", 0, limits).output;
}

// A line is a path, or "NAME => PATH (ADDRESS)". The name is such as libLLVM.so.23.1 or
// libLLVM-23.so.
static void choose_llvm_of_program(const char *program) {
  char *rest = arena_string(&arena, library_listing(program));
  for (char *line; (line = strsep(&rest, "\n"));) {
    char *address = strstr(line, " (0x");
    if (address)
      *address = '\0';
    const char *path = strstr(line, "=> ") ? strstr(line, "=> ") + strlen("=> ") : line;
    const char *name = basename(path);
    if (strtol(name + strcspn(name, "0123456789"), NULL, 10) <=
        strtol(linked_llvm_version(), NULL, 10))
      continue;
    const char *error = llvm_use_library(&arena, path);
    if (error)
      report_note("cannot read with %s, the library of %s: %s", path, program, error);
  }
}

void choose_llvm_of_command(const Options *options, const char *command) {
  bool is_operator;
  bool starts_stage = true;
  for (const char *word;
       command && !options->llvm && (word = shell_token(&arena, &command, &is_operator));
       starts_stage = is_operator)
    if (starts_stage && !is_operator && !map_get_name(&programs_seen, word)) {
      map_put_name(&arena, &programs_seen, word, word);
      choose_llvm_of_program(word);
    }
}

void choose_llvm(const Options *options) {
  const char *path = options->llvm;
  const char *error =
      path ? llvm_use_library(&arena, strchr(path, '/') ? path : arena_format(&arena, "./%s", path))
           : NULL;
  if (error)
    report_error("cannot use --llvm %s: %s", path, error);
  choose_llvm_of_command(options, options->with);
  choose_llvm_of_command(options, options->baseline);
}
