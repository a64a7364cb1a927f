// Finds the command, parses its options and runs it.
#include "cli/help.h"
#include "cli/llvm_choice.h"
#include "cli/report.h"
#include "oracle/foldcheck.h"
#include "oracle/read/read.h"
#include "oracle/solver/context.h"
#include "oracle/support/suggest.h"
#include "rewrites/semantics/semantics.h"

#include <malloc.h>
#include <signal.h>

// Returns NULL after reporting that there is none.
static const Command *command_named(Arena *arena, const char *name) {
  Strings names = {0};
  for (size_t i = 0; commands[i]; i++) {
    if (strcmp(commands[i]->name, name) == 0)
      return commands[i];
    LIST_PUSH(arena, names, commands[i]->name);
  }
  const char *hint = suggestion(arena, name, names.items, names.count, "");
  if (!*hint)
    hint = *name == '-' ? "; options follow the command" : "; see foldcheck --help";
  report_error("unknown command '%s'%s", name, hint);
  return NULL;
}

typedef struct {
  const Command *command;
  const Options *options;
} Call;

static void run_call(void *context, Arena *arena, uint32_t task) {
  (void)task;
  const Call *call = context;
  call->command->run(arena, call->options);
}

static void lose_call(void *context, uint32_t task, Loss loss) {
  (void)task;
  const Call *call = context;
  report_error("%s: the process that was working on it %s", call->options->arguments.items[0],
               loss.phrase);
}

static void start(Arena *arena, const Command *command, const Options *options) {
  const char *error = options->semantics ? semantics_load(options->semantics) : NULL;
  if (error)
    report_error("%s", error);
  choose_llvm(options);
  if (report_status() == STATUS_ERROR)
    return;
  if (command->is_guarded)
    report_tasks(options, &(Tasks){1, 0, &(Call){command, options}, run_call, lose_call});
  else
    command->run(arena, options);
}

static void dispatch(Arena *arena, const char *name, char **words) {
  const Command *command = command_named(arena, name);
  if (!command)
    return;
  static Options options;
  const char *error = options_parse(arena, command->options, words, &options);
  if (error || !options.help)
    report_begin(&options);
  if (error) {
    report_error("%s", error);
  } else if (options.help) {
    print_help(stdout, command);
  } else if (options.arguments.count < command->least_arguments) {
    report_error("%s needs an argument", name);
    print_usage(stderr, command);
  } else if (options.arguments.count > command->most_arguments) {
    report_error("unexpected argument '%s'", options.arguments.items[command->most_arguments]);
    print_usage(stderr, command);
  } else {
    start(arena, command, &options);
  }
}

// The arenas of one case after another would each be mapped, and faulted in, afresh.
static void keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int main(int count, char **words) {
  keep_freed_memory();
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
  else if (strcmp(name, "--man-page") == 0)
    print_man_page(stdout);
  else if (strcmp(name, "--bash-completion") == 0)
    print_bash_completion(stdout);
  else
    dispatch(&arena, name, words + 2);
  ExitStatus status = report_end();
  arena_free(&arena);
  return (int)status;
}
