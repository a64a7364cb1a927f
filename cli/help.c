#include "cli/help.h"

const char *const status_meanings[] = {
    "nothing is wrong",
    "something is wrong, invalid or crashes",
    "bad usage, input that cannot be read, or a command that cannot be run",
    "nothing is wrong, but something is unknown or unsupported",
    NULL,
};

void print_overview(FILE *out) {
  fputs("foldcheck " PURPOSE ".\n\n"
        "Usage: foldcheck COMMAND [ARGUMENT or OPTION]...\n"
        "       foldcheck --help | --version | --man-page | --bash-completion\n\nCommands:\n",
        out);
  for (size_t i = 0; commands[i]; i++)
    fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
  fputs("\nExit status:\n", out);
  for (size_t i = 0; status_meanings[i]; i++)
    fprintf(out, "  %zu  %s\n", i, status_meanings[i]);
  fputs("\n`foldcheck COMMAND --help` gives its options and examples.\n", out);
}

static void print_forms(FILE *out, const char *title, const Command *command,
                        const char *const *forms) {
  fprintf(out, "%s:\n", title);
  for (; *forms; forms++)
    fprintf(out, "  foldcheck %s%s%s\n", command->name, **forms ? " " : "", *forms);
}

void print_usage(FILE *out, const Command *command) {
  print_forms(out, "Usage", command, command->usages);
}

void print_help(FILE *out, const Command *command) {
  enum { HELP_COLUMN = 24 };
  fprintf(out, "foldcheck %s: %s\n\n", command->name, command->summary);
  print_usage(out, command);
  fputs("\nOptions:\n", out);
  Arena arena = {0};
  OptionNotes notes = options_describe(&arena, command->options);
  LIST_EACH (note, notes) {
    int width = fprintf(out, "  --%s %s", note->name, note->placeholder);
    fprintf(out, "%*s%s\n", MAX(HELP_COLUMN - width, 1), "", note->help);
  }
  arena_free(&arena);
  print_forms(out, "\nExamples", command, command->examples);
}
