#include "cli/help.h"

// What it leaves empty, bash completes as a file's name.
static const char ENDING[] =
    "  esac\n"
    "  case $previous in\n"
    "  --rules) choices=$(\"$1\" rules | cut -d' ' -f1) ;;\n"
    "  --fail-on) choices=$verdicts ;;\n"
    "  *) [[ $word == -* ]] && choices=$options ;;\n"
    "  esac\n"
    "  ((COMP_CWORD == 1)) && choices=$commands\n"
    "  local listed=${word%\"${word##*,}\"}\n"
    "  mapfile -t COMPREPLY < <(compgen -P \"$listed\" -W \"$choices\" -- \"${word##*,}\")\n"
    "}\n"
    "complete -o default -o bashdefault -F _foldcheck foldcheck\n";

void print_bash_completion(FILE *out) {
  fputs("# shellcheck shell=bash\n"
        "_foldcheck() {\n"
        "  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
        "  local choices='' options=''\n"
        "  local commands='--help --version",
        out);
  for (size_t i = 0; commands[i]; i++)
    fprintf(out, " %s", commands[i]->name);
  fputs("'\n  local verdicts='", out);
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    fprintf(out, " %s", verdict_name(verdict));
  fputs("'\n  case ${COMP_WORDS[1]} in\n", out);
  Arena arena = {0};
  for (size_t i = 0; commands[i]; i++) {
    fprintf(out, "  %s) options='", commands[i]->name);
    OptionNotes notes = options_describe(&arena, commands[i]->options);
    LIST_EACH (note, notes)
      fprintf(out, " --%s", note->name);
    fputs("' ;;\n", out);
  }
  arena_free(&arena);
  fputs(ENDING, out);
}
