// The table of commands, and the help that derives from it.
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/suggest.h"
#include "fuzz/findings/version.h"
#include "oracle/read/read.h"
#include "oracle/solver/context.h"

#include <signal.h>

typedef struct {
  const char *name;
  void (*run)(Arena *arena, const Options *options);
  const char *summary;
  uint32_t least_arguments, most_arguments;
  const char *options;
  const char *usages[5], *examples[4]; // what follows the name; each list ends with NULL
} Command;

#define ANY UINT32_MAX
#define CHECKER "undef-inputs no-undef-inputs index-bits loop-bound timeout memory jobs json "
#define REWRITER "with rules baseline tool-timeout "

static const Command commands[] = {
    {"check",
     command_check,
     "decide whether each function of a target refines its source",
     1,
     ANY,
     CHECKER REWRITER "function",
     {"SRC TGT", "FILE...   (@src against @tgt, @src_x against @tgt_x)", "FILE... --with CMD",
      "FILE... --rules LIST"},
     {"before.ll after.ll", "test/ --with 'opt-22 -passes=instcombine'"}},
    {"run",
     command_run,
     "run a function on the reference interpreter",
     1,
     ANY,
     "function index-bits loop-bound json",
     {"FILE [--function NAME] ARG..."},
     {"a.ll --function f -1 0x10 '[1,2,poison]'"}},
    {"prove",
     command_prove,
     "prove rewrites sound for all inputs, constants and widths",
     0,
     ANY,
     "emit smt undef-inputs no-undef-inputs timeout memory jobs json",
     {"[NAME or FILE.rules]...   (with none, every sound built-in rewrite)"},
     {"umod-chain my.rules", "my.rules --emit alive2"}},
    {"rewrite",
     command_rewrite,
     "print what built-in rewrites or rules make of a file",
     1,
     1,
     "rules index-bits",
     {"FILE --rules LIST"},
     {"a.mlir --rules umod-chain,my.rules"}},
    {"rules",
     command_rules,
     "list the built-in rewrites",
     0,
     ANY,
     "json",
     {"[NAME or FILE.rules]..."},
     {"", "umod-chain"}},
};

static void print_overview(FILE *out) {
  fputs("foldcheck finds miscompiles in MLIR and LLVM rewrites, and proves rewrites sound.\n\n"
        "Usage: foldcheck COMMAND [ARGUMENT or OPTION]...\n\nCommands:\n",
        out);
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    fprintf(out, "  %-9s%s\n", commands[i].name, commands[i].summary);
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
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (strcmp(commands[i].name, name) == 0)
      return &commands[i];
    LIST_PUSH(arena, names, commands[i].name);
  }
  const char *hint = suggestion(arena, name, &names, "");
  report_error("unknown command '%s'%s", name, *hint ? hint : "; see foldcheck --help");
  return NULL;
}

static void run_command(Arena *arena, const char *name, char **words) {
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
    run_command(&arena, words[2], (char *[]){"--help", NULL});
  else if (wants_help)
    print_overview(stdout);
  else if (strcmp(name, "--version") == 0)
    printf("foldcheck %s (Z3 %s, LLVM %s)\n", FOLDCHECK_VERSION, z3_version(),
           linked_llvm_version());
  else
    run_command(&arena, name, words + 2);
  if (fflush(stdout) != 0 || ferror(stdout))
    report_error("cannot write to standard output");
  arena_free(&arena);
  return (int)report_status();
}
