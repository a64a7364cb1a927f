#include "cli/help.h"

#include "oracle/foldcheck.h"

// One line of text, in which hyphens and quotes stay as a shell needs them.
static void print_line(FILE *out, const char *text) {
  static const char specials[] = "-'`\\";
  static const char *const spellings[] = {"\\-", "\\(aq", "\\(ga", "\\e"};
  fputs("\\&", out);
  for (; *text; text++) {
    const char *special = strchr(specials, *text);
    if (special)
      fputs(spellings[special - specials], out);
    else
      fputc(*text, out);
  }
  fputc('\n', out);
}

static void print_forms(Arena *arena, FILE *out, const Command *command, const char *const *forms) {
  fputs(".PP\n.RS 2\n.EX\n", out);
  for (; *forms; forms++)
    print_line(out, arena_format(arena, "foldcheck %s %s", command->name, *forms));
  fputs(".EE\n.RE\n", out);
}

static void print_command(Arena *arena, FILE *out, const Command *command) {
  fprintf(out, ".SS %s\n", command->name);
  print_line(out, arena_format(arena, "To %s:", command->summary));
  print_forms(arena, out, command, command->usages);
  OptionNotes notes = options_describe(arena, command->options);
  LIST_EACH (note, notes) {
    fputs(".TP\n.B\n", out);
    print_line(out, arena_format(arena, "--%s %s", note->name, note->placeholder));
    print_line(out, note->help);
  }
  fputs(".PP\nExamples:\n", out);
  print_forms(arena, out, command, command->examples);
}

void print_man_page(FILE *out) {
  fputs(".TH FOLDCHECK 1 \"\" \"foldcheck " FOLDCHECK_VERSION "\" \"User Commands\"\n"
        ".SH NAME\nfoldcheck \\- " PURPOSE "\n"
        ".SH SYNOPSIS\n.B foldcheck\n.I command\n.RI [ \"argument or option\" ]...\n"
        ".SH DESCRIPTION\n"
        "A FILE is LLVM IR, MLIR or ClangIR, as text or binary; \\- is standard input.\n"
        "CMD is a shell command that reads IR on standard input and writes IR on standard output.\n"
        "A LIST has commas between its items.\n"
        ".SH COMMANDS\n",
        out);
  Arena arena = {0};
  for (size_t i = 0; commands[i]; i++)
    print_command(&arena, out, commands[i]);
  arena_free(&arena);
  fputs(".SH EXIT STATUS\n", out);
  for (size_t i = 0; status_meanings[i]; i++)
    fprintf(out, ".TP\n.B %zu\n%s\n", i, status_meanings[i]);
  fputs(
      ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is set, verdicts are not coloured on a terminal.\n"
      ".SH SEE ALSO\nThe manual, in\n.I share/doc/foldcheck\nunder the installation's prefix.\n",
      out);
}
