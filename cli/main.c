// Finds the command, parses its options and runs it.
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/suggest.h"
#include "fuzz/findings/version.h"
#include "oracle/read/read.h"
#include "oracle/solver/context.h"

#include <signal.h>

static void print_overview(FILE *out) {
  fputs("foldcheck finds miscompiles in MLIR and LLVM rewrites, and proves rewrites sound.\n\n"
        "Usage: foldcheck COMMAND [ARGUMENT or OPTION]...\n\nCommands:\n",
        out);
  for (size_t i = 0; commands[i]; i++)
    fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
  fputs("\n`foldcheck COMMAND --help` gives its options and examples.\n"
        "Exit status: 0 nothing is wrong; 1 something is wrong, invalid or crashes;\n"
        "2 bad usage or input; 3 something is unknown or unsupported.\n",
        out);
}

static void print_forms(FILE *out, const char *title, const Command *command,
                        const char *const *forms) {
  fprintf(out, "%s:\n", title);
  for (; *forms; forms++)
    fprintf(out, "  foldcheck %s %s\n", command->name, *forms);
}

static void print_help(const Command *command) {
  printf("foldcheck %s: %s\n\n", command->name, command->summary);
  print_forms(stdout, "Usage", command, command->usages);
  puts("\nOptions:");
  options_print_help(stdout, command->options);
  print_forms(stdout, "\nExamples", command, command->examples);
}

// Returns NULL after reporting that there is none.
static const Command *command_named(Arena *arena, const char *name) {
  Strings names = {0};
  for (size_t i = 0; commands[i]; i++) {
    if (strcmp(commands[i]->name, name) == 0)
      return commands[i];
    LIST_PUSH(arena, names, commands[i]->name);
  }
  const char *hint = suggestion(arena, name, &names, "");
  report_error("unknown command '%s'%s", name, *hint ? hint : "; see foldcheck --help");
  return NULL;
}

static void dispatch(Arena *arena, const char *name, char **words) {
  const Command *command = command_named(arena, name);
  if (!command)
    return;
  Options options;
  const char *error = options_parse(arena, command->options, words, &options);
  if (error) {
    report_error("%s", error);
  } else if (options.help) {
    print_help(command);
  } else if (options.arguments.count < command->least_arguments) {
    report_error("%s needs an argument", name);
    print_forms(stderr, "Usage", command, command->usages);
  } else if (options.arguments.count > command->most_arguments) {
    report_error("unexpected argument '%s'", options.arguments.items[command->most_arguments]);
    print_forms(stderr, "Usage", command, command->usages);
  } else {
    command->run(arena, &options);
  }
}

int main(int count, char **words) {
  if (count < 2) {
    print_overview(stderr);
    return STATUS_ERROR;
  }
  signal(SIGCHLD, SIG_DFL); // if it is inherited as ignored, exit statuses are lost
  signal(SIGXFSZ, SIG_IGN); // a write that fails is reported
  Arena arena = {0};
  const char *name = words[1];
  bool wants_help = !strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help");
  if (wants_help && count > 2)
    dispatch(&arena, words[2], (char *[]){"--help", NULL});
  else if (wants_help)
    print_overview(stdout);
  else if (strcmp(name, "--version") == 0)
    printf("foldcheck %s (Z3 %s, LLVM %s)\n", FOLDCHECK_VERSION, z3_version(),
           linked_llvm_version());
  else
    dispatch(&arena, name, words + 2);
  if (fflush(stdout) != 0 || ferror(stdout))
    report_error("cannot write to standard output");
  arena_free(&arena);
  return (int)report_status();
}
